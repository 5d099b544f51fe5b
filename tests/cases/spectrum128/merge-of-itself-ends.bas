10 LET a=1: SAVE !"a": PRINT "saved"
20 MERGE !"a"
30 PRINT "not reached"
