10 LET a$="1(((((c)))))": PLAY a$
