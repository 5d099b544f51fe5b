# machine: ts2068
10 REM Count the coprime pairs up to n, with a GO SUB for each
20 INPUT "Limit? ";n
30 LET pairs=0
40 FOR i=1 TO n
50 FOR j=1 TO i
60 LET a=i: LET b=j: GO SUB 200
70 IF a=1 THEN LET pairs=pairs+1
80 NEXT j
90 NEXT i
100 PRINT pairs
110 STOP
200 REM Common divisor
210 IF b=0 THEN RETURN
220 LET rest=a-b*INT (a/b): LET a=b: LET b=rest
230 GO TO 210
