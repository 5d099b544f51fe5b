# machine: ts2068
10 REM Heat spreads along a rod for n steps; a temperature in tenths
20 INPUT "Steps? ";n
30 DIM t(1000): DIM u(1000)
40 FOR i=1 TO 1000: LET t(i)=20.5: NEXT i
50 LET t(1)=100
60 FOR s=1 TO n
70 FOR i=2 TO 999
80 LET u(i)=t(i)+.2*(t(i-1)-2*t(i)+t(i+1))
90 NEXT i
100 FOR i=2 TO 999: LET t(i)=u(i): NEXT i
110 NEXT s
120 PRINT INT (10*t(100))
