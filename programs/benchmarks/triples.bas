# machine: ts2068
10 REM Count the Pythagorean triples with no side over n
20 INPUT "Longest side? ";n
30 LET found=0
40 FOR a=1 TO n
50 FOR b=a TO n
60 LET sum=a*a+b*b
70 LET c=b
80 LET c=c+1
90 IF c*c<sum THEN GO TO 80
100 IF c*c=sum AND c<=n THEN LET found=found+1
110 NEXT b
120 NEXT a
130 PRINT found
