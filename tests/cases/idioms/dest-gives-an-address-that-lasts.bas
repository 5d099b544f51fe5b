# Within a LET, DEST points at the part of a string that is being assigned. The address outlasts other strings.
10 DIM b$(2): DIM a$(3,4): LET a$(2)="wxyz"
20 LET a$(2,1)=CHR$ PEEK 23629: LET l=CODE a$(2,1)
30 LET a$(2,1)=CHR$ PEEK 23630: LET p=l+256*CODE a$(2,1)
40 LET t$="a longer string": DIM c(5)
50 POKE p,65: POKE p+4,66
60 PRINT a$(2);a$(3);CHR$ PEEK (p+2);t$
