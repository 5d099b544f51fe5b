# The ROM cannot resume just behind THEN. It gives report C at the IF, and the next retry runs the IF again.
10 ON ERR GO TO 40: LET a=1
20 PRINT "once": IF a THEN PRINT u
30 ON ERR RESET : STOP
40 PRINT PEEK 23739;" at ";PEEK 23736;":";PEEK 23738: LET u=7
50 ON ERR CONTINUE
