10 DIM a(3): LET s$="x": LET k=7: DEF FN f(x)=x*k
20 FOR i=1 TO 3: LET a(i)=i*i: GO SUB 100: PRINT "back ";i;" ";t: NEXT i
30 PRINT a(3);s$;FN f(2): STOP
100 READ d: LET t=i*10: FOR j=1 TO 2: GO SUB VAL (STR$ (d+j)): NEXT j: RETURN
110 DATA 200,2000,300
201 LET t=t+1: LET s$=s$+"a": RETURN
202 LET t=t+2: RETURN
301 LET t=t+3
302 LET t=t+4: RETURN
1000 PRINT "never"
2001 LET t=t+FN f(j)
2002 LET s$=s$+"b": LET k=k+1: RETURN
