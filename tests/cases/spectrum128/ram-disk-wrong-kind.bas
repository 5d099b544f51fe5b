10 SAVE !"s" CODE 0,1: LOAD !"s" DATA a()
