10 REM A lullaby in three voices, for the 128K's PLAY
20 BORDER 1: PAPER 1: INK 6: CLS
30 PRINT AT 2,12;"Lullaby"
40 FOR p=1 TO 4
50 READ m$,h$,b$
60 PRINT AT 4+3*p,4;m$; INK 5;AT 5+3*p,4;h$
70 PLAY "T132O5V14N"+m$,"O4V10N"+h$,"O3V12N"+b$
80 NEXT p
100 DATA "5eg3ag5C3ba7g","5gCE7F5E","8c8e"
110 DATA "5fa3ba5D3Cb7a","5aCF7G5F","8f8d"
120 DATA "5gC3EC5b3ag5fd","5EGE5DbG","8e8g"
130 DATA "5e3fe5d8c","5Cab8g","5cfg8c"
