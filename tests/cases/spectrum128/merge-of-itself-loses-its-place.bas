10 SAVE !"a"
20 MERGE !"a": PRINT "not reached"
