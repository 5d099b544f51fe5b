# A loop that cannot start looks only at the beginnings of lines for its NEXT.
10 FOR I=2 TO 1
20 IF I=2 THEN NEXT I
30 PRINT "INSIDE"
40 NEXT I
50 PRINT "AFTER"
