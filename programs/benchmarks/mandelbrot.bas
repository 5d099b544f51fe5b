# machine: ts2068
10 REM The area of the Mandelbrot set in hundredths, from an n by n grid
20 INPUT "Grid? ";n
30 LET inside=0
40 FOR j=1 TO n
50 LET ci=1.25*j/n
60 FOR i=1 TO n
70 LET cr=2.5*i/n-2: LET x=0: LET y=0
80 FOR k=1 TO 100
90 LET xx=x*x: LET yy=y*y
100 IF xx+yy>4 THEN GO TO 140
110 LET y=2*x*y+ci: LET x=xx-yy+cr
120 NEXT k
130 LET inside=inside+1
140 NEXT i
150 NEXT j
160 PRINT INT (625*inside/n/n)
