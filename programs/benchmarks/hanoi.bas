# machine: ts2068
10 REM The Towers of Hanoi with n discs, by a GO SUB that calls itself
20 INPUT "Discs? ";n
30 DIM p(3)
40 LET source=1: LET target=3: GO SUB 100
50 PRINT p(2)
60 STOP
100 REM Move tower
110 IF n=0 THEN RETURN
120 LET n=n-1: LET target=6-source-target: GO SUB 100
130 LET target=6-source-target
140 LET p(target)=p(target)+1
150 LET source=6-source-target: GO SUB 100
160 LET source=6-source-target: LET n=n+1
170 RETURN
