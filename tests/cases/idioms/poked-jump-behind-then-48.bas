# A jump by NEWPPC and NSPPC to the statement just behind THEN is report C.
10 POKE 23618,20: POKE 23619,0: POKE 23620,3
20 PRINT "no": IF 0 THEN PRINT "behind"
