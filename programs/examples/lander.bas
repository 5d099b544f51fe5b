# machine: spectrum
# Land on the pad: Q fires the engine, and O and P drift.
10 REM LANDER
20 GO TO 500
30 REM Fly
40 LET k$=INKEY$
50 LET fall=fall+.06
60 IF k$="q" AND fuel>0 THEN LET fall=fall-.16: LET fuel=fuel-1
70 LET drift=drift+((k$="p")-(k$="o"))/10
80 PRINT AT y,x;" "
90 LET x=x+drift: LET y=y+fall
100 IF x<0 THEN LET x=0: LET drift=0
110 IF x>31 THEN LET x=31: LET drift=0
120 IF y<1 THEN LET y=1: LET fall=0
130 LET floor=g(x+1)-1
140 IF y>floor THEN LET y=floor
150 PRINT AT y,x; INK 6;"\a";AT 0,5; INK 7;fuel;" ";AT 0,16;INT (fall*10);" "
160 IF y<floor THEN GO TO 40
170 RETURN
200 REM Draw the ground
210 CLS
220 LET pad=2+INT (RND*25)
230 LET height=18
240 FOR c=1 TO 32
250 IF c<=pad OR c>pad+3 THEN LET height=height+INT (RND*3)-1
260 IF height<13 THEN LET height=13
270 IF height>21 THEN LET height=21
280 LET g(c)=height
290 FOR r=height TO 21
300 PRINT AT r,c-1; PAPER 4;" "
310 NEXT r
320 NEXT c
330 PRINT AT g(pad),pad-1; PAPER 7; INK 2;"===="
340 PRINT AT 0,0;"FUEL";TAB 11;"FALL";TAB 22;"SCORE ";score
350 RETURN
400 REM Crash
410 FOR n=1 TO 8
420 PRINT AT y,x; INK n-1;"*"
430 BEEP .04,-2*n
440 NEXT n
450 LET ships=ships-1
460 RETURN
500 REM Set up
510 FOR n=0 TO 7: READ bits: POKE USR "a"+n,bits: NEXT n
520 DATA 24,60,102,126,60,90,129,195
530 BORDER 0: PAPER 0: INK 7: RANDOMIZE
540 CLEAR
550 LET x=0: LET y=0: LET fall=0: LET drift=0: LET floor=0
560 LET score=0: LET ships=3: DIM g(32)
600 REM A new landing
610 GO SUB 200
620 LET x=15: LET y=1: LET fall=0: LET drift=0: LET fuel=60
630 GO SUB 30
640 LET column=INT (x+1.5)
650 IF fall>.6 OR column<pad OR column>pad+3 THEN GO SUB 400: GO TO 680
660 LET score=score+fuel
670 BEEP .1,12: BEEP .2,19
680 IF ships>0 THEN GO TO 600
690 PRINT AT 8,7;"GAME OVER: ";score;AT 10,7;"Press Y to play again"
700 IF INKEY$<>"y" THEN GO TO 700
710 GO TO 540
