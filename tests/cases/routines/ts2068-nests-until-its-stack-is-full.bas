# machine: ts2068
10 DEF FN f(n)=VAL (("\{168}f(n-1)" AND n>0)+("7" AND n<=0))
20 PRINT FN f(58): PRINT FN f(65)
