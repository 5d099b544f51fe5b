10 FOR o=3 TO 5: LET a$="T240O"+STR$ o+"N1ce": PLAY a$,a$( TO 6)+"g": NEXT o
