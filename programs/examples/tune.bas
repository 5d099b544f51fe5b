10 REM Frere Jacques with BEEP, then a chord on the TS2068's sound chip
20 BORDER 5: PAPER 7: CLS
30 PRINT AT 1,9;"Frere Jacques"
40 LET column=0
50 FOR p=1 TO 4
60 FOR r=1 TO 2
70 RESTORE 190+10*p: READ notes
80 FOR n=1 TO notes
90 READ pitch,beats
100 PRINT AT 14-pitch,column; INK p;"\::"
110 BEEP beats/5,pitch: LET column=column+1
120 NEXT n
130 NEXT r
140 NEXT p
150 SOUND 0,165;1,1;2,78;3,1;4,25;5,1;7,56
160 FOR v=15 TO 0 STEP -1
170 SOUND 8,v;9,v;10,v: PAUSE 6
180 NEXT v
200 DATA 4,0,2,2,2,4,2,0,2
210 DATA 3,4,2,5,2,7,4
220 DATA 6,7,1,9,1,7,1,5,1,4,2,0,2
230 DATA 3,0,2,-5,2,0,4
