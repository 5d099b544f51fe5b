# The made-up arguments are at the start of a page, so DEFADD's low byte is POKEd with 0.
10 DEF FN a(s$)=PEEK (PEEK 23563+256*PEEK 23564+4)+256*PEEK (PEEK 23563+256*PEEK 23564+5)
20 CLEAR 39935: FOR i=0 TO 17: READ b: POKE 39936+i,b: NEXT i
30 DATA 115,36,14,0,0,72,0,8,44,98,36,14,0,0,64,0,8,41
40 DIM z$(4): DIM a$(2,3): LET p=FN a(a$(1)): DIM z$(9): PRINT p-FN a(a$(1)),FN a(a$(2,2 TO ))-FN a(a$(1))
50 PRINT FN a(z$(10 TO ))>0
60 POKE 23564,156: POKE 23563,0
70 LET s$=b$
80 POKE 23564,0
