# The printer's channel is pointed at code that prints each letter as the next, through the ROM's PRINT-OUT.
10 CLEAR 49999: FOR a=50000 TO 50022: READ b: POKE a,b: NEXT a
20 DATA 254,97,56,1,60,245,62,2,205,1,22,241,205,244,9,62,3,195,1,22,0,0,201
30 RANDOMIZE USR 50022
40 POKE 23749,80: POKE 23750,195
50 LPRINT "hal 9000": LPRINT 1/4;"abc"
60 PRINT "done"
