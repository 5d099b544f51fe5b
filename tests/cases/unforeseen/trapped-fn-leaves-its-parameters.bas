10 DEF FN f(x,y)=y/x: DEF FN g(z)=x+z: LET x=5: LET y=6: LET z=7
20 ON ERR GO TO 100: PRINT FN f(0,9)
100 ON ERR RESET: PRINT x;" ";y;" ";z;" ";FN g(1);" ";VAL ("y"+"+1")
110 PRINT FN f(2,8);" ";x;" ";y
