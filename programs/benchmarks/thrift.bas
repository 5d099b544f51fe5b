# machine: ts2068
10 REM Add up a price list n times, written as programs were to save memory
20 INPUT "Rounds? ";n
30 LET total=NOT PI
40 FOR r=SGN PI TO n
50 FOR k=SGN PI TO VAL "100"
60 RESTORE VAL "200": LET bill=NOT PI
70 FOR i=SGN PI TO VAL "12"
80 READ a$,price,count
90 IF LEN a$>INT PI THEN LET price=price+VAL "5"
100 IF count+k>VAL "60" THEN LET price=price-CODE "!"
110 LET bill=bill+price*count
120 NEXT i
130 IF bill>VAL "3000" THEN LET total=total+SGN PI
140 NEXT k
150 NEXT r
160 PRINT total
200 DATA "rope",45,2,"axe",120,1,"lamp",80,3,"oil",35,9
210 DATA "map",60,1,"bread",40,12,"ale",38,6,"sword",250,1
220 DATA "shield",180,1,"bow",140,2,"arrow",34,20,"key",75,4
