# machine: ts2068
10 REM Draw n patterns of lines, dots and rings, and count the last one's pixels
20 INPUT "Patterns? ";n
30 FOR r=1 TO n
40 CLS: LET k=r-8*INT (r/8)
50 FOR x=k TO 255 STEP 8
60 PLOT x,0: DRAW 255-2*x,175
70 NEXT x
80 FOR y=k TO 175 STEP 8
90 PLOT 0,y: DRAW OVER 1;255,175-2*y
100 FOR x=0 TO 255 STEP 4: PLOT x,y: NEXT x
110 NEXT y
120 FOR i=1 TO 8: CIRCLE 128,88,10*i+k: NEXT i
130 NEXT r
140 LET lit=0
150 FOR y=0 TO 175: FOR x=0 TO 255: LET lit=lit+POINT (x,y): NEXT x: NEXT y
160 CLS: PRINT lit
