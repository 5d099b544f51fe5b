use super::completion::completions;
use super::document::Document;
use super::edits::{self, applied};
use super::hover::hover;
use super::navigation::{definitions, references, symbols};
use super::words::{Extent, Kind};
use crate::Options;

/// The listing without its `‸`, and the offset of that.
fn at_mark(listing: &str) -> (Document, usize) {
    let text = listing.replace(" | ", "\n");
    let document = Document::new("typed.bas".into(), text.replace('‸', ""), Options::default());
    (document, text.find('‸').unwrap_or(0))
}

fn found(listing: &str, find: fn(&Document, usize) -> Vec<Extent>) -> Vec<String> {
    let (document, at) = at_mark(listing);
    find(&document, at).into_iter().map(|extent| document.index().text[extent].to_owned()).collect()
}

fn edited(document: &Document, edits: edits::Answer<edits::Edits>) -> String {
    edits.map_or_else(|why| why, |it| applied(&document.index().text, &it).replace('\n', " | "))
}

fn renamed(listing: &str, name: &str) -> String {
    let (document, at) = at_mark(listing);
    edited(&document, edits::rename(&document, at, name))
}

fn renumbered(listing: &str) -> String {
    let document = at_mark(listing).0;
    edited(&document, edits::renumber(&document))
}

#[track_caller]
fn assert_hover(listing: &str, wanted: &str) {
    let (document, at) = at_mark(listing);
    document.compilation()();
    let text = hover(&document, at).unwrap();
    assert!(text.contains(wanted), "{text}");
}

#[test]
fn a_keyword_inside_a_name_is_none() {
    let document = at_mark("10 LET TOTAL=1E3: FOR i=1 TO TOTAL: REM TO").0;
    let index = document.index();
    let keywords = index.words.iter().filter(|word| matches!(word.kind, Kind::Keyword(_)));
    assert!(keywords.map(|word| &index.text[word.extent.clone()]).eq(["LET", "FOR", "TO", "REM"]));
}

#[test]
fn jumps_lead_to_their_lines_and_back() {
    assert_eq!(found("10 GO TO ‸25 | 20 PRINT ( | 30 CLS", definitions), ["30 CLS"]);
    let computed =
        "10 GO SUB 100+10*INT (RND*2): GO SUB 110: STOP | 100 RETURN | 110 RETURN | 120 CLS";
    assert_eq!(
        found(&computed.replacen("SUB", "S‸UB", 1), definitions),
        ["100 RETURN", "110 RETURN"]
    );
    assert_eq!(
        found(&computed.replace("110 R", "‸110 R"), references),
        ["GO SUB 100+10*INT (RND*2)", "GO SUB 110"]
    );
    assert_eq!(found("GO TO @e‸nd | CLS | @end: STOP", definitions), ["STOP"]);
}

#[test]
fn a_rename_changes_one_variable_and_no_other_text() {
    assert_eq!(
        renamed(
            "10 LET ‸a=1: DIM a(2): PRINT \"£a\";A;a(a);VAL \"a+1\" | 20 DEF FN f(a)=a: REM a",
            "sum"
        ),
        "10 LET sum=1: DIM a(2): PRINT \"£a\";sum;a(sum);VAL \"sum+1\" | 20 DEF FN f(a)=a: REM a"
    );
    assert_eq!(renamed("10 INPUT a$: PRINT a‸$(1)", "n$"), "10 INPUT n$: PRINT n$(1)");
    assert_eq!(renamed("10 DEF FN f(‸x)=x: LET x=1", "y"), "10 DEF FN f(y)=y: LET x=1");
    assert_eq!(renamed("@top: CLS | GO TO @‸top", "again"), "@again: CLS | GO TO @again");
    assert_eq!(renamed("10 LET my\\{16}\\{2}var=1: PRINT ‸myvar", "n"), "10 LET n=1: PRINT n");
    assert_eq!(renamed("10 LET ‸x=1 | 20 PRNT 2", "y"), "10 LET y=1 | 20 PRNT 2");
    let prose = "10 INPUT \"Type x now\";f$: LET ‸x=VAL f$";
    assert_eq!(renamed(prose, "y"), prose.replace("‸x", "y"));
}

#[test]
fn the_start_line_is_followed_however_it_is_given() {
    for header in ["Auto @a", "# zmakebas -l -a @a x.bas", "# start: @a"] {
        let listing = format!("{header} | CLS | @‸a: STOP");
        assert_eq!(renamed(&listing, "b"), listing.replace('‸', "").replace("@a", "@b"));
    }
    for header in ["Auto 7", "# zmakebas -a7 x.bas", "# start: 7"] {
        assert_eq!(
            renumbered(&format!("{header} | # restart after 7 | 5 CLS | 7 GO TO 5")),
            format!("{} | # restart after 7 | 10 CLS | 20 GO TO 10", header.replace('7', "20"))
        );
    }
}

#[test]
fn a_warning_is_allowed_only_where_a_comment_can_stand_above_its_line() {
    let is_offered = |listing| {
        let document = at_mark(listing).0;
        let mut found = document.facts().diagnostics.iter();
        edits::silence(&document, found.find(|it| it.code() == "missing-line").unwrap()).is_some()
    };
    assert!(is_offered("10 CLS |  20 GO TO 15") && is_offered("@a: GO TO 15"));
    assert!(!is_offered("10 PRINT 1 20 GO TO 15 30 STOP 40 STOP"));
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    for (listing, name, reason) in [
        ("10 LET ‸a=1: LET b=2", "B", "in use already"),
        ("10 LET ‸a=1: PRINT a", "RND", "is a keyword"),
        ("10 FOR ‸i=1 TO 2: NEXT i", "row", "counter"),
        ("10 DIM ‸a(2)", "ab", "more than a letter"),
        ("10 LET ‸x=1: LET f$=\"x*x\": PRINT VAL f$", "y", "VAL may find"),
        ("10 LET ‸x=1: PRINT VAL (\"x\")", "y", "VAL may find"),
        ("10 LET ‸s$=\"a\": PRINT VAL$ (\"s$\")", "t", "VAL may find"),
        ("10 LET ‸x=1: PRINT VAL \"VAL \"\"x\"\"\"", "y", "VAL may find"),
        ("10 DEF FN f(‸x)=VAL f$ | 20 LET f$=\"x*2\": PRINT FN f(1)", "y", "VAL may find"),
        ("10 DEF FN ‸f()=1: LET f$=\"\\{FN}f()\": PRINT VAL f$", "g", "VAL may find"),
        ("10 LET ‸x=1: READ f$: PRINT VAL f$: DATA \"x - 1\"", "y", "VAL may find"),
        ("10 LET ‸x=1: LET f$=\"\\{SIN} x\": PRINT VAL f$", "y", "VAL may find"),
        ("10 LET ‸a=1: LET f$=\"b\": PRINT VAL f$", "b", "VAL may find `b`"),
        ("Auto 10 | Var f$: Str = \"x\" | 10 LET ‸x=1: PRINT VAL f$", "y", "saved string"),
        ("10 LET ‸x=5 | 30 PRNT x | 40 PRINT x", "y", "Mend the error"),
        ("10 LET ‸x=5 | 20 PRINT \"a;x", "y", "Mend the error"),
        ("10 LET ‸y=1: DEF FN f(x)=x+y", "x", "another name"),
        ("10 IF ‸a&lt;1 THEN LET a=2", "b", "markup"),
    ] {
        assert!(renamed(listing, name).contains(reason), "{}", renamed(listing, name));
    }
}

#[test]
fn renumbering_keeps_the_rest_of_the_text() {
    assert_eq!(
        renumbered("# start: 7 | # Goes round. | 5  goto 7 | 7 if rnd then GO TO VAL \"5\""),
        "# start: 20 | # Goes round. | 10  goto 20 | 20 if rnd then GO TO VAL \"10\""
    );
    assert!(
        renumbered("1 INPUT a: GO TO a | 2 CLS").contains("line 1: this line number is computed")
    );
    assert!(renumbered("1 GO TO 2+ | 2 CLS").contains("errors"));
}

#[test]
fn a_hover_knows_the_machine_the_values_and_the_rust() {
    assert_hover("# machine: zx81 | 10 ‸PLOT 1,1", "x is from 0 to 63");
    assert_hover("10 ‸PLOT 1,1", "x is from 0 to 255");
    assert_hover("10 LET d=INT (RND*6)+1: PRINT ‸d", "an integer from 1 to 6");
    assert_hover("10 POKE ‸23692,255", "`SCR_CT`");
    assert_hover("10 CLS: ‸BORDER 2", "zx.border(RED)");
    assert_hover("10 CLS | 20 GO TO ‸10", " ms");
    assert_hover("10 DEF FN ‸f(a$)=LEN \"```\"", "````basic");
}

#[test]
fn completion_suits_the_place() {
    let offers = |listing: &str, text: &str| {
        let (document, at) = at_mark(listing);
        completions(&document, at).1.iter().any(|found| found.text == text)
    };
    assert!(
        offers("10 PR‸", "PRINT") && !offers("10 PR‸", "PEEK") && !offers("10 PRINT ‸", "PRINT")
    );
    assert!(offers("10 LET total=1 | 20 PRINT to‸", "total"));
    assert!(offers("10 SCROLL | 20 ‸", "UNPLOT") && !offers("10 BEEP 1,1: ‸", "UNPLOT"));
    assert!(!offers("10 PRINT \"P‸", "PI") && !offers("10 REM P‸", "PI"));
    assert!(offers("@top: CLS | GO TO @‸", "@top"));
    assert!(offers("10 GO T‸", "GO TO") && offers("10 CLS: go ‸", "GO SUB"));
    assert!(offers("10 DEF F‸", "DEF FN") && offers("10 FOR i=go T‸", "TO"));
    assert_eq!(completions(&at_mark("10 GO S").0, 7).0, 3..7);
}

#[test]
fn the_outline_names_subroutines_by_their_remarks() {
    let listing = "10 GO SUB 100: GO SUB 200: STOP | 99 REM ** draw ** | 100 RETURN | 200 RETURN | 300 DEF FN f()=1";
    let names = symbols(&at_mark(listing).0).into_iter().map(|symbol| symbol.name);
    assert!(names.eq(["draw", "GO SUB 200", "FN f"]));
}

#[test]
fn every_prefix_of_a_listing_is_survived() {
    for listing in [
        "# é😀\r\n10 DEF FN f$(a$,b)=a$(b TO ): PRINT AT 1,2;\"▚£😀\\a\";VAL \"1E-3\"\r\n20 GO SUB 10*k: REM \\{14}",
        "@top:\nLET n a me=BIN 101\n  @b: IF RND THEN GO TO @top\nREAD x$: DATA \"a\"\"b\"",
        "#!basic-start=5\n5 PRINT \"%A\\::\";A**2\n   +3\n7 GOTO 5&lt;\u{A0}1\n7 SCROLL\n5",
    ] {
        for (end, _) in listing.char_indices() {
            let document = at_mark(&listing[..end]).0;
            let (index, _) = (document.index(), symbols(&document));
            assert!(index.words.is_sorted_by(|one, next| one.extent.end <= next.extent.start));
            _ = edits::renumber(&document);
            for (at, _) in index.text.char_indices().rev().take(8) {
                _ = (hover(&document, at), completions(&document, at), references(&document, at));
                _ = (definitions(&document, at), edits::rename(&document, at, "z"));
            }
        }
    }
}
