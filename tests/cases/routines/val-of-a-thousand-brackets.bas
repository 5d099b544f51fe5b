# machine: spectrum
10 LET a$="7": FOR i=1 TO 100: LET a$="(((((((((("+a$+"))))))))))": NEXT i: PRINT VAL a$
