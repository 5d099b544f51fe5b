//! `check`: what it finds in files and folders, how it says so, and its exit status.

use crate::harness::{BAS2RS, Finish, Folder, Outcome, project_path};
use serde_json::{Value, json};

/// A saved page whose site ate the text from a `<` in line 30 to a `>` in line 50.
const PAGE: &str = "--- title: \"Dice\" download_url: \"https://example.org/dice.zip\" --- \
    Throw 2 dice. # Source Code ``` 10 DIM A(2) 20 INPUT A(1),B 30 IF A(1)B THEN STOP 60 GO TO 20 ```";
const REPAIR: &str = "30 IF A(1)<1 THEN GO TO 20\n40 PRINT B\n50 IF A(2)>B THEN STOP\n";

fn check(listing: &str, flags: &[&str]) -> Outcome {
    let folder = Folder::new();
    folder.command(BAS2RS).args(["check", "-"]).args(flags).finish_with(listing.as_bytes())
}

/// The first row of each error and warning.
fn titles(outcome: &Outcome) -> Vec<&str> {
    let is_title = |row: &&str| row.starts_with("error: ") || row.starts_with("warning: ");
    outcome.stderr.lines().filter(is_title).collect()
}

/// A tape of two programs, the second with a warning, beside a bad listing and some prose.
fn archive() -> Folder {
    let folder = Folder::new();
    let tapes = [("first", "10 CLS\n"), ("second", "10 GO TO 99\n")].map(|(name, listing)| {
        let (text, tape) = (format!("{name}.bas"), format!("{name}.tap"));
        folder.write(&text, listing);
        folder.bas2rs(&["list", &text, "-o", &tape]).success();
        folder.read(&tape)
    });
    folder.write("archive/a/both.tap", tapes.concat());
    folder.write("archive/b.bas", "10 SCROLL\n20 PRINT (1\n");
    folder.write("archive/notes.txt", "Nothing to run here.\n");
    folder.write("archive/.hidden/c.bas", "10 PRINT (");
    folder
}

#[test]
fn our_own_programs_are_clean() {
    // A repair is only a part of a program.
    let whole = ["snickers.bas", "muncher2.bas", "examples", "benchmarks"];
    let paths = whole.map(|name| project_path("programs").join(name));
    let checked = Folder::new().command(BAS2RS).arg("check").args(paths).finish();
    assert_eq!(titles(&checked), [""; 0]);
    assert!(checked.success().stdout.contains("programs checked: 0 errors, 0 warnings"));
}

#[test]
fn every_error_is_shown_at_its_place() {
    let checked = check("10 PRINT (1\n20 CLS\n30 LET a$=5\n", &[]).failure(1, ":3:11\n");
    assert_eq!(
        titles(&checked),
        [
            "error: line 10: expected `)`, found the end of the line",
            "error: line 30: this is a number, but a string is needed",
        ]
    );
    assert_eq!(checked.stdout, "1 program checked: 2 errors, 0 warnings\n");
}

#[test]
fn warnings_come_in_the_order_of_the_lines_and_do_not_fail() {
    let listing = "10 FOR j=1 TO 2\n20 FOR j=1 TO x\n30 LOAD \"a\" CODE: RANDOMIZE USR 1234\n\
        40 NEXT j: NEXT k\n50 GO TO 65\n60 CLS\n70 STOP\n";
    assert_eq!(
        titles(&check(listing, &[]).success()),
        [
            "warning: line 20: FOR j reuses the variable of the loop in line 10",
            "warning: line 20: nothing assigns the variable x",
            "warning: line 30: USR 1234 calls a ROM routine that bas2rs does not supply",
            "warning: line 30: no block of CODE named \"a\" comes after this program on its tape",
            "warning: line 40: NEXT k has no FOR of its own",
            "warning: line 50: this jumps to line 65, which does not exist",
            "warning: line 60: nothing reaches this line",
        ]
    );
}

#[test]
fn a_build_only_counts_the_warnings() {
    let folder = Folder::new();
    folder.write("slip.bas", "10 GO TO 15\n20 PRINT 1\n");
    let built = folder.bas2rs(&["build", "slip.bas"]).success();
    assert!(built.stderr.contains("1 warning, which `bas2rs check` shows"), "{}", built.stderr);
    assert_eq!(titles(&built), [""; 0]);
}

#[test]
fn a_build_shows_in_full_that_it_may_have_misread() {
    let folder = Folder::new();
    folder.write("slip.bas", "10 GO TO 15\n20 PRINT 1 2\n");
    let built = folder.bas2rs(&["build", "slip.bas"]).success();
    let doubt = "warning: line 20: the digits on both sides of this space were read as one number";
    assert_eq!(titles(&built), [doubt]);
    assert!(built.stderr.contains("1 other warning, which"), "{}", built.stderr);
}

#[test]
fn nonsense_is_one_warning_on_a_tape_or_when_lenient() {
    let (folder, listing) = (Folder::new(), "# machine: spectrum\n10 \\{164}\"abc\"\n");
    let warning = "warning: line 10: `PLAY` belongs to the 128K Spectrum's BASIC, \
        so reaching it gives report C";
    check(listing, &[]).failure(1, "128K");
    assert_eq!(titles(&check(listing, &["--lenient"]).success()), [warning]);
    folder.write("tune.bas", listing);
    folder.bas2rs(&["list", "tune.bas", "-o", "tune.tap"]).success();
    let checked = folder.bas2rs(&["check", "tune.tap", "--machine", "spectrum"]);
    assert_eq!(titles(&checked.success()), [warning]);
}

#[test]
fn a_page_that_lost_text_is_one_error_and_a_second_file_repairs_it() {
    let folder = Folder::new();
    folder.write("dice.md", PAGE);
    folder.write("repair.bas", REPAIR);
    let checked = folder.bas2rs(&["check", "dice.md"]).failure(1, "https://example.org/dice.zip");
    let [title] = titles(&checked)[..] else { panic!("{}", checked.stderr) };
    assert!(title.starts_with("error: line 30: text between `<` and `>` seems to have been lost"));

    let repaired = folder.bas2rs(&["check", "--merge", "dice.md", "repair.bas"]).success();
    assert_eq!(repaired.stdout, "1 program checked: 0 errors, 0 warnings\n");
    assert_eq!(
        folder.bas2rs(&["list", "dice.md", "repair.bas"]).success().stdout.replace("  ", ""),
        format!("10 DIM A(2)\n20 INPUT A(1),B\n{REPAIR}60 GO TO 20\n")
    );
}

#[test]
fn a_folder_is_searched_for_every_program_on_every_tape() {
    let checked = archive().bas2rs(&["check", "archive"]).failure(1, "program 2 \"second\"");
    assert_eq!(
        checked.stdout,
        "3 programs checked: 1 error in 1 of them, 1 warning; skipped 1 file with no program\n"
    );
}

#[test]
fn json_gives_each_program_with_its_machine() {
    let checked = archive().bas2rs(&["check", "--json", "archive"]);
    assert_eq!((checked.status, checked.stderr.as_str()), (Some(1), ""));
    let report: Value = serde_json::from_str(&checked.stdout).unwrap();
    let pick = |value: &Value, keys: &[&str]| keys.iter().map(|&key| value[key].clone()).collect();
    let keys = ["number", "name", "machine", "errors", "warnings"];
    let programs = report["programs"].as_array().unwrap();
    assert_eq!(
        programs.iter().map(|program| pick(program, &keys)).collect::<Vec<Value>>(),
        [
            json!([1, "first", "spectrum", 0, 0]),
            json!([2, "second", "spectrum", 0, 1]),
            json!([1, "b", "zx81", 1, 0]),
        ]
    );
    let error: Value = pick(&programs[2]["diagnostics"][0], &["severity", "basic_line", "row"]);
    assert_eq!(error, json!(["error", 20, 2]));
    let keys = ["code", "column", "end_row", "end_column"];
    let warning: Value = pick(&programs[1]["diagnostics"][0], &keys);
    assert_eq!(warning, json!(["missing-line", 6, 1, 14]));
}

#[test]
fn a_bad_file_is_named_and_the_others_are_still_checked() {
    let folder = archive();
    folder.write("empty.bas", "");
    folder.write("cut.tap", &folder.read("first.tap")[..26]);
    let checked = folder.bas2rs(&["check", "empty.bas", "cut.tap", "absent.p", "second.tap"]);
    let causes = ["empty.bas is empty", "cut.tap is cut short", "absent.p", "jumps to line 99"];
    assert_eq!((checked.status, titles(&checked).len()), (Some(1), causes.len()));
    for (title, cause) in titles(&checked).into_iter().zip(causes) {
        assert!(title.contains(cause), "{title}");
    }
}

#[test]
fn control_and_direction_characters_do_not_reach_the_terminal() {
    let checked = check("10 PRINT \"\x1b]0;x\x07\u{202e}\";(\n", &[]).failure(1, "line 10");
    assert!(!checked.stderr.contains(['\x1b', '\x07', '\u{202e}']), "{:?}", checked.stderr);
}

#[test]
fn json_escapes_direction_characters() {
    let folder = Folder::new();
    folder.write("a\u{202e}.bas", "10 CLS\n");
    let printed = folder.bas2rs(&["check", ".", "--json"]).success().stdout;
    assert!(printed.contains(r"a\u202e.bas"), "{printed}");
}
