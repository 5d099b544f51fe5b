# machine: ts2068
10 REM Insertion sort of 1000 numbers, n times over
20 INPUT "Rounds? ";n
30 DIM a(1000)
40 LET seed=1: LET total=0
50 FOR r=1 TO n
60 FOR i=1 TO 1000
70 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
80 LET a(i)=seed
90 NEXT i
100 FOR i=2 TO 1000
110 LET item=a(i): LET j=i-1
120 IF a(j)<=item THEN GO TO 150
130 LET a(j+1)=a(j): LET j=j-1
140 IF j>0 THEN GO TO 120
150 LET a(j+1)=item
160 NEXT i
170 LET total=total+a(100)
180 NEXT r
190 PRINT total
