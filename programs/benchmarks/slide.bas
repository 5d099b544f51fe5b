# machine: ts2068
10 REM Slide the picture left by one pixel n times, and cycle its colours
20 INPUT "Slides? ";n
30 FOR a=16384 TO 22527: POKE a,a-251*INT (a/251): NEXT a
40 FOR a=22528 TO 23295: POKE a,a-64*INT (a/64): NEXT a
50 FOR r=1 TO n
60 FOR y=16384 TO 22496 STEP 32
70 LET carry=INT (PEEK y/128)
80 FOR x=31 TO 0 STEP -1
90 LET b=2*PEEK (y+x)+carry: LET carry=INT (b/256)
100 POKE y+x,b-256*carry
110 NEXT x
120 NEXT y
130 FOR a=22528 TO 23295
140 LET c=PEEK a+1: IF c=64 THEN LET c=0
150 POKE a,c
160 NEXT a
170 NEXT r
180 LET sum=0
190 FOR a=16384 TO 23295: LET sum=sum+PEEK a: NEXT a
200 CLS: PRINT sum
