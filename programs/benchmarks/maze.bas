# machine: ts2068
10 REM Dig n mazes in a string array, and count the steps through each
20 INPUT "Mazes? ";n
30 DIM m$(21,31): DIM a(4): DIM b(4)
40 FOR d=1 TO 4: READ a(d),b(d): NEXT d
50 DATA 0,1,1,0,0,-1,-1,0
60 RANDOMIZE 1: LET steps=0
70 FOR r=1 TO n
80 FOR y=1 TO 21: LET m$(y)="###############################": NEXT y
90 FOR y=2 TO 20 STEP 2: FOR x=2 TO 30 STEP 2
100 LET m$(y,x)=" "
110 IF y>2 AND (RND<.5 OR x=2) THEN LET m$(y-1,x)=" ": GO TO 130
120 IF x>2 THEN LET m$(y,x-1)=" "
130 NEXT x: NEXT y
140 LET y=2: LET x=2: LET d=1
150 LET d=d-1: IF d=0 THEN LET d=4
160 IF m$(y+a(d),x+b(d))<>"#" THEN GO TO 190
170 LET d=d+1: IF d=5 THEN LET d=1
180 GO TO 160
190 LET y=y+a(d): LET x=x+b(d): LET steps=steps+1
200 IF y<20 OR x<30 THEN GO TO 150
210 NEXT r
220 PRINT steps
