# Bit 4 of FLAGS2 is set while channel K is the current one.
10 PRINT #0;PEEK 23658;" ";: PRINT PEEK 23658: PAUSE 0
