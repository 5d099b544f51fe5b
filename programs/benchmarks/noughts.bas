# machine: ts2068
10 REM Noughts and crosses: the positions searched in replying to n openings
20 INPUT "Openings? ";n
30 DIM b(9): DIM m(9): DIM s(9): DIM w(8,3)
40 FOR i=1 TO 8: FOR j=1 TO 3: READ w(i,j): NEXT j: NEXT i
50 DATA 1,2,3,4,5,6,7,8,9,1,4,7,2,5,8,3,6,9,1,5,9,3,5,7
60 LET nodes=0
70 FOR g=1 TO n
80 LET first=g-9*INT (g/9)+1: LET b(first)=1: LET side=-1: LET d=1
90 GO SUB 200: LET b(first)=0
100 NEXT g
110 PRINT nodes
120 STOP
200 REM Score position
210 LET nodes=nodes+1
220 FOR i=1 TO 8
230 IF b(w(i,1))+b(w(i,2))+b(w(i,3))=-3*side THEN LET score=-1: RETURN
240 NEXT i
250 IF d=9 THEN LET score=0: RETURN
260 LET s(d)=-1: LET m(d)=1
270 IF b(m(d))<>0 THEN GO TO 310
280 LET b(m(d))=side: LET side=-side: LET d=d+1: GO SUB 200
290 LET d=d-1: LET side=-side: LET b(m(d))=0
300 IF -score>s(d) THEN LET s(d)=-score
310 LET m(d)=m(d)+1: IF m(d)<10 AND s(d)<1 THEN GO TO 270
320 LET score=s(d)
330 RETURN
