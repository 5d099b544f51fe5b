# machine: ts2068
10 REM Rosette: PLOT, DRAW and CIRCLE
20 BORDER 0: PAPER 0: INK 5: BRIGHT 1: CLS
30 LET points=13: DIM x(points): DIM y(points)
40 FOR i=1 TO points
50 LET angle=2*PI*i/points
60 LET x(i)=INT (128+80*SIN angle): LET y(i)=INT (88+80*COS angle)
70 NEXT i
80 FOR i=1 TO points-1
90 FOR j=i+1 TO points
100 PLOT x(i),y(i): DRAW x(j)-x(i),y(j)-y(i)
110 NEXT j
120 NEXT i
130 CIRCLE 128,88,85
