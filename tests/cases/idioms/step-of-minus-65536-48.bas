# The malformed -65536 counts as a falling step, though it is not less than zero.
10 LET b=65535: LET d=-1-b: LET z=0
20 FOR k=5 TO 1 STEP d: PRINT k: IF k<0 THEN LET k=0
30 NEXT k
40 FOR k=1 TO 5 STEP d: PRINT k: LET k=k+1
50 NEXT k: PRINT SGN d;" ";d<0;" ";1+(z<=2147483647)
