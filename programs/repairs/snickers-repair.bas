# Play the original with `bas2rs run PAGE snickers-repair.bas`, where PAGE is its saved page.
# machine: ts2068
1 REM Repairs the original SNICKERS, as its page on timexsinclair.com gives it

# The page has collapsed each run of spaces, which puts these one column too far left.
1810 PRINT TAB 2;"12345678"
1820 PRINT TAB 2;"________"
1900 PRINT TAB 2;"________"
1910 PRINT TAB 2;"12345678"

# The page has lost what lay between a < and a >. These lines follow its account of a legal move.
1970 IF H>A(START) THEN GO TO 1960
1980 INPUT "TO ";ED
1990 IF NOT (A(ED)=B AND (ABS (ED-START)<12 OR A((START+ED)/2)=C)) THEN GO TO 1980
