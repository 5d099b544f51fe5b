# machine: spectrum
1 CLEAR 39999
5 RESTORE 5: FOR i=40000 TO 40014: READ b: POKE i,b: NEXT i: DATA 221,42,11,92,221,110,4,221,102,5,52,1,0,0,201
10 DEF FN f$(s$)=("" AND USR 40000)+s$
20 LET a$="cat": PRINT FN f$("d"+"og")'FN f$(a$)'a$
