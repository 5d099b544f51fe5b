# machine: ts2068
10 REM A ball knocks bricks from n walls; SCREEN$ tells it what is ahead
20 INPUT "Walls? ";n
30 LET score=0
40 FOR w=1 TO n
50 FOR y=2 TO 7: PRINT AT y,0; INK y-1;"################################": NEXT y
60 LET x=w-30*INT (w/30)+1: LET y=20: LET dx=1: LET dy=-1
70 FOR t=1 TO 500
80 PRINT AT y,x;" "
90 IF x+dx<0 OR x+dx>31 THEN LET dx=-dx
100 IF y+dy<1 OR y+dy>20 THEN LET dy=-dy
110 LET x=x+dx: LET y=y+dy
120 IF SCREEN$ (y,x)="#" THEN LET dy=-dy: LET score=score+1: PRINT AT 0,0;"SCORE ";score
130 PRINT AT y,x; INK 2;"O";AT 21,x-(2 AND x>29);"==="
140 NEXT t
150 CLS
160 NEXT w
170 PRINT score
