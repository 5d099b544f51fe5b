# machine: ts2068
10 REM Scroll the multiplication tables up the screen n times
20 INPUT "Rounds? ";n
30 FOR r=1 TO n
40 FOR a=1 TO 12
50 POKE 23692,255
60 FOR b=1 TO 12: PRINT a;" times ";b;TAB 14;"is ";a*b+r: NEXT b
70 NEXT a
80 NEXT r
90 LET sum=0
100 FOR y=0 TO 20: FOR x=0 TO 31
110 LET s$=SCREEN$ (y,x): LET sum=sum+CODE s$
120 NEXT x: NEXT y
130 CLS: PRINT sum
