# An array grows until it no longer fits, and the simple numbers count against it.
10 LET a=1: LET longer=2
20 FOR n=38300 TO 39000: PRINT AT 0,0;n: DIM a$(n): CLS : DIM a$(1): NEXT n
