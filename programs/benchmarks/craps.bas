# machine: ts2068
10 REM The games of craps that are won out of n thousand
20 INPUT "Thousands of games? ";n
30 RANDOMIZE 1: LET wins=0
40 FOR r=1 TO n
50 FOR g=1 TO 1000
60 GO SUB 200
70 IF throw=7 OR throw=11 THEN GO TO 130
80 IF throw<4 OR throw=12 THEN GO TO 140
90 LET mark=throw
100 GO SUB 200
110 IF throw=7 THEN GO TO 140
120 IF throw<>mark THEN GO TO 100
130 LET wins=wins+1
140 NEXT g
150 NEXT r
160 PRINT wins
170 STOP
200 REM Throw dice
210 LET throw=INT (RND*6)+INT (RND*6)+2
220 RETURN
