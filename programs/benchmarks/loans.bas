# machine: ts2068
10 REM The mean monthly payment on n thousand loans, each at its own rate
20 INPUT "Thousands of loans? ";n
30 LET total=0
40 FOR r=1 TO n
50 LET sum=0
60 FOR i=1 TO 1000
70 LET rate=(1+(i+r/n+100)/5000)^(1/12)-1
80 LET sum=sum+5000*rate/(1-(1+rate)^-36)
90 NEXT i
100 LET total=total+sum/1000
110 NEXT r
120 PRINT INT (total/n)
