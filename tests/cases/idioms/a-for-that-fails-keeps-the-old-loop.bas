# A FOR whose first value gives a report leaves the variable's earlier limit and step in force.
10 LET z=0: ON ERR GO TO 100
20 FOR j=1 TO 2
30 PRINT j;" ";
40 NEXT j
50 FOR j=u TO 9 STEP 2: PRINT "second ";: NEXT j
100 LET z=z+1: IF z<3 THEN GO TO 30
110 ON ERR RESET
