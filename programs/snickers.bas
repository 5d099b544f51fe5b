# machine: ts2068
10 REM SNICKERS: a race to five points on a draughts board
20 REM After the TS2068 game of that name, author unknown
# The ROM searches for lines and DEF FNs from the top, so the busiest come first.
30 GO TO 4200

# FN t: could the human jump a piece on q?  FN c: could the computer jump from q along d?
100 DEF FN t(q)=a(q-9)=human AND a(q+9)=empty OR a(q-11)=human AND a(q+11)=empty
110 DEF FN c(q,d)=a(q+d)=human AND a(q+2*d)=empty

200 REM List piece moves
210 LET contact=0
220 FOR d=9*ahead TO 11*ahead STEP 2*ahead
230 LET near=q+d
240 IF a(near)=empty THEN LET moves=moves+1: LET m(moves)=100*q+near
250 IF a(near)<>enemy THEN GO TO 280
260 LET contact=1: LET far=near+d
270 IF far>10 THEN IF a(far)=empty THEN LET moves=moves+1: LET m(moves)=100*q+far: LET jumps=jumps+1
280 NEXT d
290 IF contact THEN LET contacts=contacts+1: LET p(contacts)=q
300 RETURN

# A move is stored in m() as 100*origin+target. Of the human's, it is enough to find one.
400 REM List moves
410 LET moves=0: LET jumps=0: LET contacts=0
420 LET ahead=(side=human)-(side=computer)
430 LET enemy=human+computer-side
440 FOR r=1 TO 8
450 FOR q=f(r) TO f(r)+6 STEP 2
460 IF a(q)=side THEN GO SUB 200
470 NEXT q
480 IF moves AND side=human THEN RETURN
490 NEXT r
500 RETURN

# Only pieces in contact with the enemy, listed in p(), can be under threat.
600 REM Count threats
610 LET threats=0
620 FOR i=1 TO contacts
630 IF a(p(i))=computer THEN LET threats=threats+FN t(p(i))
640 NEXT i
650 RETURN

# Tier 4 protects a piece, 5 reaches the back row, 6 is safe, 7 is merely legal.
800 REM Rate step
810 LET a(origin)=empty
820 IF target>20 THEN LET a(target)=computer
830 GO SUB 600
840 LET tier=7
850 IF target>20 THEN LET threats=threats+FN t(target)
860 IF threats=before THEN LET tier=6
870 IF target<20 THEN LET tier=5
880 IF threats<before THEN LET tier=4
890 LET a(target)=empty: LET a(origin)=computer
900 RETURN

# Tier 1 is safe and threatens another piece, 2 is safe, 3 can be taken back.
1000 REM Rate capture
1010 LET tier=2
1020 IF target<20 THEN RETURN
1030 LET taken=INT ((origin+target)/2): LET a(taken)=empty
1040 IF target>30 THEN IF FN c(target,-9) OR FN c(target,-11) THEN LET tier=1
1050 IF FN t(target) THEN LET tier=3
1060 LET a(taken)=human
1070 RETURN

1200 REM Choose move
1210 GO SUB 600: LET before=threats
1220 LET best=8: LET ties=0
1230 FOR n=1 TO moves
1240 LET origin=INT (m(n)/100): LET target=m(n)-100*origin
1250 LET tier=8
1260 IF origin-target>11 THEN GO SUB 1000
1270 IF jumps=0 THEN GO SUB 800
1280 IF tier<best THEN LET best=tier: LET ties=0
1290 IF tier=best THEN LET ties=ties+1: LET b(ties)=m(n)
1300 NEXT n
1310 LET choice=b(1+INT (RND*ties))
1320 LET origin=INT (choice/100): LET target=choice-100*origin
1330 RETURN

1400 REM Draw square
1410 LET row=INT (square/10): LET x=3*(square-10*row)-2: LET y=18-2*row
1420 IF a(square)=empty THEN PRINT PAPER 0; INK 4;AT y,x;" ";square;AT y+1,x;"   ": RETURN
1430 PRINT PAPER 0; INK 5+(a(square)=human); BRIGHT 1;AT y,x;" ";CHR$ a(square);" ";AT y+1,x;"\.:\::\:."
1440 RETURN

1600 REM Computer turn
1610 PRINT AT 20,0; INK 5;"Thinking...";TAB 31
1620 LET side=computer: GO SUB 400
1630 IF moves=0 THEN PRINT AT 20,0; INK 5;"I cannot move, so I concede.": LET winner=human: RETURN
1640 GO SUB 1200
1650 PRINT AT 20,0; INK 5;origin;" to ";target;": ";t$(best)
1660 GO SUB 2600
1670 RETURN

1800 REM Human turn
1810 LET side=human: GO SUB 400
1820 IF moves=0 THEN PRINT AT 21,0;"You have no move left.";TAB 31: LET winner=computer: RETURN
1830 GO SUB 2000
1840 IF winner THEN RETURN
1850 GO SUB 2400
1860 IF e$<>"" THEN PRINT AT 21,0; INK 6;e$;TAB 31: BEEP .1,-12: GO TO 1830
1870 PRINT AT 21,0;TAB 31
1880 GO SUB 2600
1890 RETURN

2000 REM Ask for move
2010 LET digits=0: LET entry=0
2020 INPUT "Your move: "; LINE k$
2030 IF k$="q" OR k$="Q" THEN PRINT AT 21,0;"You resign.";TAB 31: LET winner=computer: RETURN
2040 GO SUB 2200
2050 IF digits=2 THEN INPUT "From ";(entry);" to: "; LINE k$: GO SUB 2200
2060 RETURN

2200 REM Collect digits
2210 FOR i=1 TO LEN k$
2220 LET digit=CODE k$(i)-48
2230 IF digit<0 OR digit>9 THEN GO TO 2260
2240 LET digits=digits+1
2250 IF digits<5 THEN LET entry=10*entry+digit
2260 NEXT i
2270 RETURN

2400 REM Check move
2410 LET e$="Type two squares, like 22 33."
2420 LET origin=INT (entry/100): LET target=entry-100*origin
2430 IF digits<>4 OR origin<11 OR target<11 THEN RETURN
2440 LET e$="Go one square diagonally up."
2450 IF target-origin>11 THEN LET e$="You can only jump over me."
2460 IF a(target)<>empty THEN LET e$=STR$ target+" is not a free dark square."
2470 IF a(origin)<>human THEN LET e$="You have no piece on "+STR$ origin+".": RETURN
2480 LET moves=0: LET contacts=0: LET q=origin: GO SUB 200
2490 FOR n=1 TO moves
2500 IF m(n)=entry THEN LET e$=""
2510 NEXT n
2520 RETURN

2600 REM Make move
2610 LET points=0
2620 LET square=origin: LET a(square)=empty: GO SUB 1400
2630 LET square=target: LET a(square)=side: FLASH 1: GO SUB 1400: FLASH 0
2640 BEEP .05,12+7*ahead: PAUSE 25: GO SUB 1400
2650 IF ABS (target-origin)>11 THEN LET square=INT ((origin+target)/2): GO SUB 2800
2660 IF target<20 OR target>80 THEN LET square=target: GO SUB 2800
2670 IF points=0 THEN RETURN
2680 IF side=human THEN LET yours=yours+points
2690 IF side=computer THEN LET mine=mine+points
2700 GO SUB 3400
2710 IF mine>=5 OR yours>=5 THEN LET winner=side
2720 RETURN

2800 REM Score piece
2810 LET points=points+1
2820 FOR i=0 TO 3: BEEP .04,12+4*i*ahead: NEXT i
2830 LET a(square)=empty: GO SUB 1400
2840 RETURN

3000 REM Announce winner
3010 LET e$="I WIN!": RESTORE 3070
3020 IF winner=human THEN LET e$="YOU WIN!": RESTORE 3080
3030 FOR y=8 TO 11: PRINT PAPER 2;AT y,7;TAB 19: NEXT y
3040 PRINT PAPER 2;AT 9,8;"GAME  OVER";AT 10,13-LEN e$/2; INK 6; FLASH 1;e$
3050 FOR i=1 TO 6: READ length,pitch: BEEP length/10,pitch: NEXT i
3060 RETURN
3070 DATA 2,7,2,6,2,5,2,4,2,3,6,-5
3080 DATA 1,0,1,4,1,7,2,12,1,7,5,12

3200 REM New game
3210 LET mine=0: LET yours=0: LET winner=0
3220 GO SUB 3600
3230 FOR r=1 TO 8
3240 PRINT AT 18-2*r,0;r;AT 18,3*r-1;r
3250 PRINT PAPER 7;AT 18-2*r,1;TAB 25;AT 19-2*r,1;TAB 25
3260 LET piece=empty
3270 IF r<3 THEN LET piece=human
3280 IF r>6 THEN LET piece=computer
3290 FOR q=f(r) TO f(r)+6 STEP 2
3300 LET square=q: LET a(q)=piece: GO SUB 1400
3310 NEXT q
3320 NEXT r
3330 PRINT AT 2,26; INK 5;"ME";AT 14,26; INK 6;"YOU";AT 9,26; INK 7;"First";AT 10,26;"to 5"
3340 PRINT AT 21,0; INK 6;"Move like 22 33, or Q to resign"
3350 GO SUB 3400
3360 RETURN

3400 REM Show scores
3410 PRINT AT 2,30;mine;AT 14,30;yours
3420 FOR i=1 TO 5
3430 PRINT AT 4,25+i; INK 5;".*"(1+(i<=mine));AT 16,25+i; INK 6;".*"(1+(i<=yours))
3440 NEXT i
3450 RETURN

3600 REM Draw heading
3610 CLS
3620 PRINT PAPER 2; BRIGHT 1;TAB 8;"S N I C K E R S";TAB 0
3630 RETURN

3800 REM Show rules
3810 GO SUB 3600
3820 PRINT '"You are "; INK 6;"H"; INK 7;" and play up the board."'"I am "; INK 5;"C"; INK 7;", and I go first."
3830 PRINT '"Move one square diagonally"'"forward, or jump over one enemy"'"piece to capture it."
3840 PRINT ' INK 5;"A capture";TAB 24;"1 point"'"Reaching the far row";TAB 24;"1 point"
3850 PRINT '"A piece that reaches the far row";"leaves the board. Five points"'"win; a side with no move loses."
3860 PRINT '"A square is its row, then its"'"column. Type "; INK 6;"22 33"; INK 7;" and ENTER"'"to move from 22 to 33."
3870 PRINT AT 21,5; INK 6;"Press any key to play"
3880 PAUSE 0: RANDOMIZE
3890 RETURN

# Square 10*row+column of a() holds a character code; the zeros around it are off the board.
# f() has each row's first dark square, and t$() what the computer says of each tier.
4000 REM Set up
4010 BORDER 1: PAPER 1: INK 7: BRIGHT 0: FLASH 0
4020 LET human=CODE "H": LET computer=CODE "C": LET empty=CODE "."
4030 DIM a(110): DIM m(16): DIM b(16): DIM p(8): DIM f(8): DIM t$(7,22)
4040 RESTORE 4110
4050 FOR i=1 TO 7: READ t$(i): NEXT i
4060 FOR r=1 TO 8: READ f(r): NEXT r
4070 FOR r=10 TO 80 STEP 10
4080 FOR q=r+1 TO r+8: LET a(q)=CODE " ": NEXT q
4090 NEXT r
4100 RETURN
4110 DATA "and you are next!","a safe capture.","a piece for a piece.","guarding my piece."
4120 DATA "home for a point.","a quiet move.","it will have to do."
4130 DATA 11,22,31,42,51,62,71,82

4200 REM Play games
4210 GO SUB 4000
4220 GO SUB 3800
4230 GO SUB 3200
4240 GO SUB 1600
4250 IF winner=0 THEN GO SUB 1800
4260 IF winner=0 THEN GO TO 4240
4270 GO SUB 3000
4280 INPUT "Another game (y/n)? "; LINE k$
4290 IF k$="y" OR k$="Y" THEN GO TO 4230
4300 IF k$<>"n" AND k$<>"N" THEN GO TO 4280
4310 STOP
