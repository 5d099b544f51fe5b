# machine: ts2068
10 REM Pi in thousandths, from n thousand darts thrown at a square
20 INPUT "Thousands of darts? ";n
30 RANDOMIZE 1: LET hits=0
40 FOR r=1 TO n
50 FOR i=1 TO 1000
60 LET x=RND: LET y=RND
70 IF x*x+y*y<1 THEN LET hits=hits+1
80 NEXT i
90 NEXT r
100 PRINT INT (4*hits/n)
