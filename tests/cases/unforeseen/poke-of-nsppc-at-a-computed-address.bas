10 DIM a(1): LET a(1)=11809: LET n=2*a(1)
20 GO SUB 50: PRINT "back": STOP
50 POKE n,100: POKE n+1,0: POKE n+2,2: PRINT "not here"
100 PRINT "nor here": PRINT "landed";n: RETURN
