# DEST points just before the number that is being assigned.
10 LET A=0
20 LET B=0
30 LET B=PEEK 16402+256*PEEK 16403
40 PRINT B-PEEK 16400-256*PEEK 16401
