10 DIM a(3): DIM b$(2,3): LET a(2)=1.5: LET b$(2)="xyz"
20 PRINT "kept": SAVE !"top" CODE 16384,2048: SAVE !"a" DATA a(): SAVE !"B" DATA b$()
30 CLEAR : LOAD !"top" CODE 18432: LOAD !"a" DATA c(): LOAD !"B" DATA d$()
40 PRINT c(2);d$(2): CAT !
50 ERASE !"a": CAT !
