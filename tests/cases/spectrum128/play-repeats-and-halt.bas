10 PLAY "T240(1c(d)e)5gH","1a))"
20 PRINT "halted"
