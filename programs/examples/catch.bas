# machine: ts2068
10 REM Catch the falling stars: INKEY$ and a user-defined graphic
20 FOR i=0 TO 7: READ bits: POKE USR "a"+i,bits: NEXT i
30 DATA 16,16,254,124,56,108,68,0
40 BORDER 1: PAPER 0: INK 7: CLS
50 LET bat=14: LET caught=0
60 FOR s=1 TO 10
70 PRINT AT 0,0;"5 left, 8 right";TAB 22;"Caught ";caught
80 LET star=6+INT (RND*20)
90 FOR y=2 TO 20
100 LET k$=INKEY$
110 LET bat=bat+(k$="8" AND bat<27)-(k$="5" AND bat>0)
120 PRINT AT y-1,star;" ";AT y,star; INK 6;"\a";AT 21,bat; INK 4;" \''\''\'' "
130 PAUSE 3
140 NEXT y
150 PRINT AT 20,star;" "
160 IF ABS (star-bat-2)<2 THEN LET caught=caught+1: BEEP .05,24: GO TO 180
170 BEEP .2,-12
180 NEXT s
190 PRINT AT 0,29;caught;AT 10,6;"You caught ";caught;" of 10."
