# machine: ts2068
10 REM Count the places where each of n slices of a text occurs in it
20 INPUT "Searches? ";n
30 LET t$="": LET seed=1
40 FOR i=1 TO 4000
50 LET seed=seed*75+74: LET seed=seed-INT (seed/65537)*65537
60 LET t$=t$+"ACGT"(1+INT (seed/16385))
70 NEXT i
80 LET found=0: LET start=1: LET size=3
90 FOR r=1 TO n
100 LET w$=t$(start TO start+size-1)
110 FOR i=1 TO LEN t$-size+1
120 IF t$(i TO i+size-1)=w$ THEN LET found=found+1
130 NEXT i
140 LET start=start+1: IF start>3900 THEN LET start=1
150 LET size=size+1: IF size>8 THEN LET size=3
160 NEXT r
170 PRINT found
