# machine: spectrum
5 CLEAR 27000
10 DEF FN f(n)=VAL (("\{168}f(n-1)" AND n>0)+("7" AND n<=0))
20 FOR n=46 TO 80 STEP 3: PRINT FN f(n);n;" ";: NEXT n
