10 DIM a(3): LET a(2)=5: SAVE !"a" DATA a(): LET a(2)=7: VERIFY !"a" DATA a(): PRINT a(2)
20 SAVE !"p": VERIFY !"p": PRINT "same"
