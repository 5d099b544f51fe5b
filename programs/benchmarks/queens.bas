# machine: ts2068
10 REM Count the ways to place n queens, by backtracking
20 INPUT "Queens? ";n
30 DIM q(n): DIM c(n): DIM u(2*n): DIM d(2*n)
40 LET ways=0: LET row=1
50 LET q(row)=q(row)+1: LET col=q(row)
60 IF col>n THEN GO TO 120
70 IF c(col) OR u(row+col) OR d(row-col+n) THEN GO TO 50
80 IF row=n THEN LET ways=ways+1: GO TO 50
90 LET c(col)=1: LET u(row+col)=1: LET d(row-col+n)=1
100 LET row=row+1: LET q(row)=0
110 GO TO 50
120 LET row=row-1
130 IF row=0 THEN GO TO 170
140 LET col=q(row)
150 LET c(col)=0: LET u(row+col)=0: LET d(row-col+n)=0
160 GO TO 50
170 PRINT ways
