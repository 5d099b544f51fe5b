# machine: ts2068
10 REM Count the numbers up to n thousand that their own digits' sum divides
20 INPUT "Thousands? ";n
30 LET found=0
40 FOR r=0 TO n-1
50 FOR i=1 TO 1000
60 LET x=1000*r+i: LET a$=STR$ x: LET sum=0
70 FOR j=1 TO LEN a$: LET sum=sum+VAL a$(j): NEXT j
80 IF x/sum=INT (x/sum) THEN LET found=found+1
90 NEXT i
100 NEXT r
110 PRINT found
