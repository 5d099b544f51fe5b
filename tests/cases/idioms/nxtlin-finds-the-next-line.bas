# NXTLIN points at the line after the running one, where a REM may hold data.
100 LET n=PEEK 23637+256*PEEK 23638
110 REM hi
120 PRINT 256*PEEK n+PEEK (n+1);CHR$ PEEK (n+5);CHR$ PEEK (n+6)
130 PRINT PEEK 23621: PRINT PEEK 23623
