# machine: ts2068
10 REM Multiply two 30 by 30 matrices n times; the mean trace in thousandths
20 INPUT "Rounds? ";n
30 DIM a(30,30): DIM b(30,30): DIM c(30,30)
40 FOR i=1 TO 30
50 FOR j=1 TO 30
60 LET a(i,j)=1/(i+j): LET b(i,j)=(i+2*j)/70
70 NEXT j
80 NEXT i
90 LET trace=0
100 FOR r=1 TO n
110 LET a(1,1)=r/n
120 FOR i=1 TO 30
130 FOR j=1 TO 30
140 LET sum=0
150 FOR k=1 TO 30: LET sum=sum+a(i,k)*b(k,j): NEXT k
160 LET c(i,j)=sum
170 NEXT j
180 NEXT i
190 LET diagonal=0
200 FOR i=1 TO 30: LET diagonal=diagonal+c(i,i): NEXT i
210 LET trace=trace+diagonal
220 NEXT r
230 PRINT INT (1000*trace/n)
