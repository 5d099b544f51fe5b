10 DIM a$(2,3): LET a$(1)="abc": SAVE !"a" DATA a$(): LET b$="x": LOAD !"a" DATA b$(): PRINT LEN b$
