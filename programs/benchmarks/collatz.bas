# machine: ts2068
10 REM Count the Collatz steps from each start up to 20000, n times over
20 INPUT "Rounds? ";n
30 LET steps=0
40 FOR r=1 TO n
50 FOR i=r TO 20000
60 LET x=i
70 IF x=1 THEN GO TO 120
80 LET steps=steps+1
90 IF x/2=INT (x/2) THEN LET x=x/2: GO TO 70
100 LET x=3*x+1
110 GO TO 70
120 NEXT i
130 NEXT r
140 PRINT INT (steps/n)
