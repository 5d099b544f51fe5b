10 LET a$="1cV16d": PLAY a$
