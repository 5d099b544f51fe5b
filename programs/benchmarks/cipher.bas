# machine: ts2068
10 REM Encipher a message n times, building each copy letter by letter
20 INPUT "Rounds? ";n
30 LET m$="PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS AND SEND IT BY THE NIGHT TRAIN"
40 LET total=0
50 FOR r=1 TO n
60 LET c$=""
70 FOR i=1 TO LEN m$
80 LET k=CODE m$(i)
90 IF k<>32 THEN LET k=k+7: IF k>90 THEN LET k=k-26
100 LET c$=c$+CHR$ k
110 NEXT i
120 LET m$=c$
130 IF m$(1)<"N" THEN LET total=total+1
140 NEXT r
150 PRINT total
