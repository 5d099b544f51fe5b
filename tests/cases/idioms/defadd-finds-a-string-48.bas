# A function PEEKs its own argument through DEFADD, which gives the address of a string.
10 DEF FN a(s$)=PEEK (PEEK 23563+256*PEEK 23564+4)+256*PEEK (PEEK 23563+256*PEEK 23564+5)
20 LET p=0: LET a$="table"
30 LET p=FN a(a$): POKE p,99: PRINT a$
40 PRINT FN a(a$(3 TO ))-p
