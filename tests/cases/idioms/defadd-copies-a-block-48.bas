# DEFADD is pointed at two made-up string arguments, and LET then copies one part of the screen to another.
10 CLEAR 49999: FOR a=50000 TO 50017: READ b: POKE a,b: NEXT a
20 DATA 97,36,14,0,0,72,0,8,44,98,36,14,0,0,64,0,8,41
30 PRINT "copied"
40 POKE 23563,80: POKE 23564,195: LET a$=b$: POKE 23563,0: POKE 23564,0
50 LET a$="plain": PRINT a$
