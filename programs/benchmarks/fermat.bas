# machine: ts2068
10 REM Fermat's test on the odd numbers below 40000, to n bases
20 INPUT "Bases? ";n
30 LET passes=0
40 FOR a=2 TO n+1
50 FOR m=1001 TO 39999 STEP 2
60 LET base=a: LET e=m-1: GO SUB 200
70 IF power=1 THEN LET passes=passes+1
80 NEXT m
90 NEXT a
100 PRINT passes
110 STOP
200 REM Modular power
210 LET power=1
220 IF e-2*INT (e/2)=1 THEN LET power=power*base: LET power=power-m*INT (power/m)
230 LET base=base*base: LET base=base-m*INT (base/m)
240 LET e=INT (e/2)
250 IF e>0 THEN GO TO 220
260 RETURN
