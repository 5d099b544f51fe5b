# machine: ts2068
10 REM The sieve of Eratosthenes, n times over
20 INPUT "Rounds? ";n
30 DIM f(6000)
40 FOR r=1 TO n
50 FOR i=2 TO 6000: LET f(i)=1: NEXT i
60 LET primes=0
70 FOR i=2 TO 6000
80 IF f(i)=0 THEN GO TO 110
90 LET primes=primes+1
100 FOR k=i+i TO 6000 STEP i: LET f(k)=0: NEXT k
110 NEXT i
120 NEXT r
130 PRINT primes
