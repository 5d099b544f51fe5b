# POKE 23617 changes the letter of INPUT's cursor.
10 POKE 23617,236: INPUT "name ";a$
