//! `list --renumber`.

use crate::harness::{Batch, Case, Folder, Outcome, project_path};
use std::fs;

fn renumbered(listing: &str, flag: &str) -> Outcome {
    let folder = Folder::new();
    folder.write("a.bas", listing);
    folder.bas2rs(&["list", "a.bas", flag])
}

#[test]
fn every_number_that_names_a_line_follows_it() {
    let before = "# start: 7\n1 GO TO 7: GO SUB VAL \"8\": RUN 0: RESTORE 5+1: PRINT 7\n# the rest\n\
        7 ON ERR GO TO 9: LIST #2,8: IF 1 THEN GO TO 50: GO TO 11\n\
        8 SAVE \"a,b\" LINE SGN PI+8: DELETE 2,8\n9 DATA 7\n";
    let after = [
        "# start: 105",
        " 100 GO TO 105: GO SUB VAL \"110\": RUN 0: RESTORE 105: PRINT 7",
        "# the rest",
        " 105 ON ERR GO TO 115: LIST #2,110: IF 1 THEN GO TO 116: GO TO 116",
        " 110 SAVE \"a,b\" LINE 115: DELETE 105,110",
        " 115 DATA 7",
    ];
    assert_eq!(renumbered(before, "--renumber=100,5").success().rows(), after);
    let zx81 = renumbered("# machine: zx81\n1 SCROLL\n2 IF 1 THEN GOTO 2\n", "--renumber");
    assert_eq!(zx81.success().rows().last(), Some(&"  20 IF 1 THEN GOTO 20"));
}

#[test]
fn a_computed_jump_is_refused_unless_its_lines_stay() {
    let listing = "10 GO TO 20+10*(RND>.5)\n20 INPUT n: GO SUB n\n30 RESTORE n\n45 STOP\n";
    let refused =
        renumbered(listing, "--renumber").failure(1, "line 20: this line number is computed");
    assert!(refused.stderr.contains("line 30:") && !refused.stderr.contains("line 10:"));
    assert_eq!(refused.stdout, "");
    renumbered("1 CLS\n2 CLS\n", "--renumber=9999").failure(1, "would pass 9999");
    renumbered("1 CLS\n", "--renumber=10,0").failure(2, "from 1 to 9999");
}

#[test]
fn renumbered_cases_show_the_roms_screens() {
    const LOOKS_AT_ITSELF: [&str; 7] = ["PEEK", "POKE", "USR", "LIST", "FREE", "SAVE", "LOAD"];
    const NAMES_A_LINE: [&str; 5] = ["GO", "RESTORE", "RUN", "DELETE", "NEXT"];
    let (copies, mut cases) = (Folder::new(), Vec::new());
    let folders = fs::read_dir(project_path("tests/cases")).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path())).flatten();
    for file in files.map(|file| file.unwrap().path()) {
        let listing = fs::read_to_string(file.with_extension("bas")).unwrap_or_default();
        let has = |words: &[&str]| words.iter().any(|word| listing.to_uppercase().contains(word));
        if file.extension().is_some_and(|ending| ending == "json")
            && has(&NAMES_A_LINE)
            && !has(&LOOKS_AT_ITSELF)
        {
            let name = format!("case_{}", cases.len());
            let copy = copies.path(&format!("{name}.bas"));
            cases.extend(Case::load(&file).renumbered(copy).map(|case| (name, file, case)));
        }
    }
    assert!(cases.len() > 50, "only {}", cases.len());

    let batch = Batch::build("renumbered", cases.iter().map(|(n, _, c)| c.module(n.clone(), &[])));
    let faults = cases.iter().filter_map(|(name, file, case)| {
        let fault = batch.game(name).and_then(|game| case.replay_in(&game)).err()?;
        Some(format!("{}: {fault}", file.display()))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_program_that_reaches_what_would_change_is_refused() {
    let spectrum = |lines: &str| format!("# machine: spectrum\n{lines}\n");
    for (listing, cause) in [
        (
            spectrum("1 GO TO 3\n2 REM \\{1}\\{42}\\{0}\\{201}\n3 PRINT USR 23773"),
            "line 3: renumbering would move the machine code in line 2",
        ),
        (spectrum("1 GO TO 3\n2 REM abc\n3 LET a=23773: PRINT PEEK (a+1)"), "may reach line 2"),
        (spectrum("1 GO TO 2\n2 PRINT PEEK (PEEK 23635+256*PEEK 23636+20)"), "may reach line 2"),
        (spectrum("1 GO TO 3\n2 REM abc\n3 SAVE \"a\" CODE 23700,80"), "this CODE may reach"),
        (spectrum("1 LET a=23618: POKE a,2: POKE a+2,1\n2 STOP"), "may reach NEWPPC"),
        (spectrum("1 READ a,b: POKE a,b: DATA 23662,2\n2 CONTINUE"), "may reach OLDPPC"),
        (
            spectrum("1 DATA 33,100,0,34,66\n2 DATA 92,201: PRINT USR 40000"),
            "code that uses NEWPPC",
        ),
        (spectrum("1 LET a$=\"226E5CC9\": PRINT USR 40000"), "code that uses OLDPPC"),
        (spectrum("1 INPUT a: POKE a,0"), "unknown address"),
        (spectrum("1 POKE 23756,0"), "the number of line 1"),
        (spectrum("1 MERGE \"\""), "would keep their old numbers"),
        ("# machine: ts2068\n1 IF PEEK 23736=1 THEN STOP\n".into(), "may reach ERRC"),
        ("# machine: zx81\n1 GOTO 3\n2 REM AB\n3 POKE 16527,0\n".into(), "may reach line 2"),
    ] {
        assert_eq!(renumbered(&listing, "--renumber=1000,10").failure(1, cause).stdout, "");
    }
}

#[test]
fn addresses_that_stay_right_are_no_obstacle() {
    for listing in [
        "# machine: spectrum\n1 REM \\{1}\\{42}\\{0}\\{201}\n2 PRINT USR 23760: GO TO 2\n",
        "# machine: spectrum\n1 REM ab\n2 POKE PEEK 23635+256*PEEK 23636+5,0: GO TO 2\n",
        "1 FOR i=0 TO 7: READ n: POKE USR \"a\"+i,n: NEXT i: DATA 1: GO TO 1\n",
        "1 FOR a=65368 TO 65375: POKE a,0: NEXT a: INPUT a: CONTINUE: GO TO 2\n",
        "1 DATA 34,66,92: GO TO 1\n",
        "1 INPUT x: POKE 22528+x,0: POKE 23658,8: GO TO 1\n",
        "# machine: zx81\n1 LET D=PEEK 16396+256*PEEK 16397\n2 POKE D+1,0\n3 GOTO 1\n",
    ] {
        assert!(renumbered(listing, "--renumber=1000,10").success().stdout.contains("1000 "));
    }
}
