10 LET a$="1cdz": PLAY a$
