# The report names the GO TO, and not the statement before it.
10 LET n=VAL (STR$ 300)
20 PRINT "before"
30 GO TO n*n
40 PRINT "after"
