10 LET a$="O8N1B#B##B###B######B": PLAY a$
