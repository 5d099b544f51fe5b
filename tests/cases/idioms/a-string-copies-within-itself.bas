# One part of a string is assigned to another: apart, overlapping either way, cut, padded and empty.
10 LET a$="abcdefghij": LET a$(1 TO 3)=a$(8 TO ): PRINT a$
20 LET a$(2 TO 9)=a$(1 TO 8): PRINT a$
30 LET a$( TO 7)=a$(4 TO ): PRINT a$
40 LET a$(3 TO 4)=a$(6 TO ): PRINT a$
50 LET a$(2 TO 8)=a$(7 TO 9): PRINT a$;"."
60 LET a$(2)=a$(5 TO 4): LET a$(5 TO 4)=a$(1): PRINT a$;"."
70 DIM b$(3,5): LET b$(1)="12345": LET b$(3)=b$(1): LET b$(2,2 TO )=b$(3,4): LET b$(1)=b$(1)
80 PRINT b$(1);b$(2);b$(3): LET b$(1)=b$(4)
