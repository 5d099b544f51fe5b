# machine: ts2068
10 REM Bubble sort of 200 words in a string array, n times over
20 INPUT "Rounds? ";n
30 DIM w$(200,8)
40 LET seed=1: LET swaps=0
50 FOR r=1 TO n
60 FOR i=1 TO 200
70 FOR j=1 TO 8
80 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
90 LET w$(i,j)=CHR$ (65+INT (seed/2521))
100 NEXT j
110 NEXT i
120 FOR i=199 TO 1 STEP -1
130 FOR j=1 TO i
140 IF w$(j)>w$(j+1) THEN LET t$=w$(j): LET w$(j)=w$(j+1): LET w$(j+1)=t$: LET swaps=swaps+1
150 NEXT j
160 NEXT i
170 NEXT r
180 PRINT swaps
