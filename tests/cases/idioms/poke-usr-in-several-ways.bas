# Rows of a graphic, rows past its end, RANDOMIZE USR as a seed, and an INPUT that only clears.
10 POKE USR "a",255: FOR i=1 TO 9: POKE USR "a"+i,i*i: NEXT i: POKE USR "c"+2.6,-1
20 PRINT CHR$ 144;CHR$ 145;CHR$ 146
30 FOR i=0 TO 3: READ b: POKE 50000+i,b: NEXT i: DATA 1,7,1,201
40 RANDOMIZE USR 50000: PRINT RND
50 PRINT #0;"gone": INPUT "": PAUSE 0
