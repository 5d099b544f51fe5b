# machine: ts2068
10 REM The mean of a curve made of SIN, EXP, LN and SQR, in thousandths
20 INPUT "Thousands of points? ";n
30 LET total=0
40 FOR r=1 TO n
50 LET sum=0
60 FOR i=1 TO 1000
70 LET x=(i+r/n)/100
80 LET sum=sum+SIN x*EXP (-x/5)+LN x/SQR x
90 NEXT i
100 LET total=total+sum
110 NEXT r
120 PRINT INT (total/n)
