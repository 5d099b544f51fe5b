# Report 0 names the last statement that ran, not a line that has gone.
10 DELETE 30,40
20 LET a=1: LET b=2
30 PRINT "no"
40 PRINT "no"
