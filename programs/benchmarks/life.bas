# machine: ts2068
10 REM The Game of Life on a 40 by 40 field, for n generations
20 INPUT "Generations? ";n
30 DIM a(42,42): DIM b(42,42)
40 LET a(20,21)=1: LET a(20,22)=1: LET a(21,20)=1: LET a(21,21)=1: LET a(22,21)=1
50 LET lives=0
60 FOR g=1 TO n
70 FOR y=2 TO 41
80 FOR x=2 TO 41
90 LET near=a(y-1,x-1)+a(y-1,x)+a(y-1,x+1)+a(y,x-1)+a(y,x+1)+a(y+1,x-1)+a(y+1,x)+a(y+1,x+1)
100 LET b(y,x)=near=3 OR near=2 AND a(y,x)=1
110 NEXT x
120 NEXT y
130 FOR y=2 TO 41
140 FOR x=2 TO 41
150 LET a(y,x)=b(y,x): LET lives=lives+b(y,x)
160 NEXT x
170 NEXT y
180 NEXT g
190 PRINT lives
