use super::*;
use crate::Syntax;

/// With what the later stages find too.
fn checked(text: &str) -> Reading {
    let diagnostics = crate::check(&[Input::new("test", text.as_bytes())], &Options::default());
    Reading { diagnostics, ..Reading::default() }
}

/// Each text reads as those lines, and with no warning unless one is given.
#[track_caller]
pub fn check(cases: &[(&str, &str, &str)]) {
    for &(text, lines, warning) in cases {
        let reading = reading(text, None);
        assert_eq!(shown(&image(text, None)), lines, "{text}");
        assert_eq!(
            reading.diagnostics.is_empty(),
            warning.is_empty(),
            "{text}\n{}",
            messages(&reading)
        );
        assert_says(&reading, warning);
    }
}

#[test]
fn lines_are_stored_as_the_roms_store_them() {
    let stored = |text, model| image(text, Some(model)).lines.remove(0).bytes;
    assert_eq!(stored("1 PRINT .5", Model::Ts2068), b"\xF5.5\x0E\x80\0\0\0\0");
    assert_eq!(stored("1 PRINT .5", Model::Spectrum), b"\xF5.5\x0E\x7F\x7F\xFF\xFF\xFF");
    assert_eq!(stored("1 PRINT 1", Model::Zx81), b"\xF5\x1D\x7E\x81\0\0\0\0");
    assert_eq!(stored("1 PRINT BIN 1 0", Model::Spectrum), b"\xF5\xC410\x0E\0\0\x02\0\0");
    assert_eq!(stored("1 DEF FN d(s$)=(s$)", Model::Spectrum), b"\xCEd(s$\x0E=(s$$)=(s$)");
    assert_eq!(stored(r"1 PRINT 1\{INK 2};", Model::Spectrum), b"\xF51\x10\x02\x0E\0\0\x01\0\0;");
    assert_eq!(
        stored(r"1 RUN 1\{NUMBER 0x8F25800000}", Model::Spectrum),
        b"\xF71\x0E\x8F\x25\x80\0\0"
    );
    assert_eq!(
        stored(r#"1 PRINT VAL "PI<>a";"PI""#, Model::Spectrum),
        b"\xF5\xB0\"\xA7\xC9a\";\"PI\""
    );
    assert_eq!(stored("1 REM 3Eh 01h 76h", Model::Spectrum), b"\xEA\x3E\x01\x76");
}

#[test]
fn a_name_may_look_like_keywords() {
    let keywords = |text| {
        let line = image(text, Some(Model::Spectrum)).lines.pop().unwrap();
        let codes = line.bytes.into_iter().filter(|&code| code > 164).collect::<Vec<_>>();
        list::plain_text(Model::Spectrum, &codes)
    };
    assert_eq!(keywords("1 LET MOVE=TOTAL+SCORE+LIST"), "LET");
    assert_eq!(keywords("1 LET len=1: LET a=len+LEN a$"), "LET LET LEN");
    assert_eq!(keywords("1 let len=1: let a=len+len a$"), "LET LET LEN");
    assert_eq!(keywords("1 LET time to go=1: PRINT time to go"), "LET PRINT");
    assert_eq!(keywords("1 LET highscore=1: PRINT high sc ore"), "LET PRINT");
    assert_eq!(keywords("1 LET ato=1: FOR i=a TO ato"), "LET FOR TO");
    assert_eq!(keywords("1 LET to1=1: PRINT a$(to1)"), "LET PRINT");
    assert_eq!(keywords("1 INPUT INK 1;line: PRINT line"), "INPUT INK PRINT");
}

#[test]
fn spaces_may_be_left_out() {
    check(&[
        (
            "1FORI=ATOBSTEPC:IFA=BORCTHENPRINTATY,1",
            "1 FOR I=A TO B STEP C: IF A=B OR C THEN PRINT AT Y,1",
            "",
        ),
        ("1LETTOTAL=SINX:PRINTTOTAL;LENA$", "1 LET TOTAL=SIN X: PRINT TOTAL;LEN A$", ""),
        ("1 IF a1AND b THENGOTO10", "1 IF a1 AND b THEN GO TO 10", ""),
        ("1 PRINT LENa$", "1 PRINT LEN a$", ""),
        ("1 PRINT cost", "1 PRINT cost", "read as part of a name"),
        ("1 DATA 1 2", "1 DATA 12", "read as one number"),
    ]);
}

#[test]
fn rows_are_sorted_into_lines() {
    check(&[
        ("20 CLS : CLS\n10 CLS\n30 CLS\n30\n", "10 CLS | 20 CLS : CLS", "deletes the line"),
        ("10 CLS\n10 STOP", "10 STOP", "given twice"),
        ("10 IF a THEN\n20 :: CLS", "10 IF a THEN | 20 :: CLS", ""),
        (
            "10 LET a=1:\n   LET b=\n   2\n20 CLS : CLS : CLS : CLS",
            "10 LET a=1: LET b=2 | 20 CLS : CLS : CLS : CLS",
            "rest of the line above",
        ),
        ("10 REM /\\\n20 CLS", "10 REM /\\ | 20 CLS", ""),
        ("GAME\nby me\n\n10 CLS\n20 CLS\n\nHave fun", "10 CLS | 20 CLS", "left out"),
        ("10 CLS\n20 PRINT a\nRUN", "10 CLS | 20 PRINT a", "no line number"),
        ("10 PRINT \"one\ntwo\"", "10 PRINT \"one two\"", "joined with one space"),
        (
            "@a: CLS \nREM x \nCLS :\\\nCLS \nSTOP ",
            "10 CLS | 12 REM x | 14 CLS : CLS | 16 STOP",
            "",
        ),
        ("CLS\nSTOP", "10 CLS | 12 STOP", "no numbers"),
        (
            "GO TO @b\n100+5\n@a: CLS\n@b:\nRUN VAL \"@a\"",
            "10 GO TO 105 | 100 CLS | 105 RUN VAL \"100\"",
            "",
        ),
        (
            "10 REM 5 FOR HELP 20 CLS 30 PRINT \" 40 CLS \"",
            "10 REM 5 FOR HELP | 20 CLS | 30 PRINT \" 40 CLS \"",
            "each run of spaces",
        ),
        ("My game 10 CLS 20 GO TO 10 30 STOP", "10 CLS | 20 GO TO 10 | 30 STOP", ""),
        ("10 REM see 15 PRINT\n20 CLS", "10 REM see 15 PRINT | 20 CLS", ""),
        (
            r#"10 PRINT "%"%A" 20 SCROLL 30 PRINT "%"""#,
            r#"10 PRINT "%"%A" | 20 SCROLL | 30 PRINT "%"""#,
            "",
        ),
    ]);
}

#[test]
fn margins_and_the_cursor_are_not_part_of_a_line() {
    check(&[
        ("She wrote:\n> > 10 REM a\n> >\n> > 20 CLS", "10 REM a | 20 CLS", ""),
        ("* 10 REM a\n* 20 CLS", "10 REM a | 20 CLS", ""),
        ("  1\t10 REM a\n  2\t\n  3\t20 CLS", "10 REM a | 20 CLS", ""),
        ("1. 10 REM a\n2. 20 CLS", "10 REM a | 20 CLS", ""),
        ("10 PRINT 1 20>PRINT 2", "10 PRINT 1 | 20 PRINT 2", ""),
        ("10 PRINT 1\n20>PRINT 2", "10 PRINT 1 | 20 PRINT 2", ""),
    ]);
}

#[test]
fn typesetting_is_undone_in_escapes_and_around_a_flat_listing() {
    check(&[
        ("1 PRINT “\\’:\\\u{A0}‘”", r#"1 PRINT "▜▝""#, ""),
        ("1 FAST\n2 PRINT “\\!’”", r#"1 FAST | 2 PRINT "🮎""#, ""),
        (&"Type this ``` 10 CLS 20 STOP ```".replace(' ', "\u{A0}"), "10 CLS | 20 STOP", ""),
    ]);
}

#[test]
fn a_mistyped_line_is_not_taken_into_the_one_above() {
    assert_eq!(image("10 REM the longest row\n20 PRNT a\n30 CLS", None).lines.len(), 3);
    assert_eq!(image("10 a=1\n20 CLS", None).lines.len(), 2);
    assert_says(
        &reading("10 CLS\nPRINT a\n20 CLS : CLS : CLS", None),
        "Error None: this statement has no line number",
    );
}

#[test]
fn listings_are_found_in_pages() {
    check(&[
        (
            "<pre>10 IF a<b THEN LET c=d>e\n20 PRINT \"&lt;\"</pre>",
            "10 IF a<b THEN LET c=d>e | 20 PRINT \"<\"",
            "",
        ),
        ("<p>10 <b>CLS</b><br>20&nbsp;STOP<script>30 NEW</script></p>", "10 CLS | 20 STOP", ""),
        ("<pre>10 PRINT&NBSP;&#34;&lbrack;&#x41;&none;&&quot;", "10 PRINT \"[A&none;&\"", ""),
        ("10 IF a&lt;&gt;b THEN CLS", "10 IF a<>b THEN CLS", ""),
        (
            "10 PRINT \"<br>&lt;```\"\n20 PRINT \"```\"",
            "10 PRINT \"<br>&lt;£££\" | 20 PRINT \"£££\"",
            "",
        ),
        ("Hi\n[code]10 CLS[/code] then [code]20 STOP[/code]", "10 CLS | 20 STOP", ""),
        ("```\n20 STOP\n```\nin\n```\n10 CLS\n20 STOP\n```", "10 CLS | 20 STOP", ""),
        ("```\n10 CLS\n```\nor\n```\n10 STOP\n```", "10 CLS", "several listings"),
    ]);
}

#[test]
fn text_that_a_site_ate_is_one_error_which_a_second_file_repairs() {
    let page = "--- title: \"T\" model: - name: \"Timex/Sinclair 2068\" download_url: \"https://example.org/t.zip\" --- \
                # T ## Source Code ``` 10 LET A=1 20 IF A(1)B THEN GO TO 30 50 STOP ```";
    let alone = checked(page);
    assert_eq!(alone.diagnostics.len(), 1);
    assert_says(&alone, "Error Some(20): text between `<` and `>` seems to have been lost");
    assert_says(&alone, "https://example.org/t.zip");

    let repaired = read(
        &[("page", page), ("repair", "20 IF A(1)<B THEN STOP\n30 CLS\n50")],
        &Options::default(),
    );
    assert_eq!(messages(&repaired), "");
    assert_eq!(shown(&repaired.image.unwrap()), "10 LET A=1 | 20 IF A(1)<B THEN STOP | 30 CLS");
}

#[test]
fn a_doubtful_convention_is_named_and_can_be_overridden() {
    check(&[
        ("1 PRINT \"{A}\"", "1 PRINT \"\\a\"", "--syntax plain"),
        ("1 POKE USR \"{A}\",1", "1 POKE USR \"\\a\",1", ""),
        ("1 PRINT \"/\\\";\"\\/\\n\"", "1 PRINT \"/\\\";\"\\/\\n\"", "read as themselves"),
        ("1 PRINT \"[UDG-A]▌\"", "1 PRINT \"\\a▐\"", "mirrored"),
        ("1 FAST\n2 PRINT \"Hi\"", "1 FAST | 2 PRINT \"HI\"", "--syntax zmakebas"),
        ("1 FAST\n2 SAVE \"HEy\"", "1 FAST | 2 SAVE \"HE%Y\"", ""),
    ]);
    let forced = |text, syntax| {
        let options = Options { syntax: Some(syntax), ..Options::default() };
        shown(&read(&[("test", text)], &options).image.unwrap())
    };
    assert_eq!(forced("1 PRINT \"{A}\"", Syntax::Plain), "1 PRINT \"{A}\"");
    assert_eq!(
        forced("1 FAST\n2 PRINT \"Hi\\\"\"", Syntax::Zmakebas),
        "1 FAST | 2 PRINT \"H%I%\"\""
    );
}

#[test]
fn basin_keeps_its_variables_only_with_an_auto_start_line() {
    let listing = |line| {
        format!("Check 1A\nAuto {line}\nVar ab: Num = -2\nVar c$: StrArray(2) = \"\\a \"\n10 CLS")
    };
    assert_eq!(
        image(listing(10), None).variables,
        b"\xA1\xE2\0\xFF\xFE\xFF\0\xC3\x05\0\x01\x02\0\x90 "
    );
    assert_eq!(image(listing(8224), None).variables, b"");
}

#[test]
fn the_listing_chooses_its_machine() {
    for (text, choice) in [
        ("1 PRINT \"100% [A] or [B]\"", "ZX Spectrum (a guess; for another, add --machine ts2068"),
        ("1 LET free=1: PRINT free", "ZX Spectrum (a guess"),
        ("1 RAND USR 16514: BEEP 1,1", "ZX Spectrum (a guess"),
        ("1 PRINT STICK (1,1): POKE 23760,0", "TS2068 (line 1 has STICK"),
        ("1 POKE VAL \"23770\",0", "ZX Spectrum (line 1 has POKE 23770"),
        ("1 RANDOMIZE USR 3582", "ZX Spectrum (line 1 has USR 3582"),
        ("1 RANDOMIZE USR 0", "ZX Spectrum (a guess"),
        ("# machine: spectrum\n1 CLS", "ZX Spectrum (the listing says so"),
        (r#"1 PRINT "TYPE \"Y\" NOW""#, "ZX81 (line 1 has a ZX81's escaped quote"),
        (r#"1 PRINT "/\";"100%""#, "ZX Spectrum (a guess"),
        ("1SCROLL", "ZX81 (line 1 has SCROLL"),
        ("1 PRINT \"%A\"", "ZX81 (line 1 has a ZX81's inverse"),
        ("---\nmodel:\n  - name: \"Timex/Sinclair 1000\"\n---\n1 CLS", "TS1000 (the page says so"),
    ] {
        let said = reading(text, None).choice.unwrap().to_string();
        assert!(said.contains(choice), "{text}: {said}");
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    for (text, model, message) in [
        ("1 SOUND 1,2", Model::Spectrum, "has no `SOUND`; the TS2068 has it"),
        ("1 SCROLL", Model::Ts2068, "the ZX81 has it"),
        ("1 PRINT ATTR (1,2)", Model::Zx81, "the TS2068 and the ZX Spectrum have it"),
        ("1 PLAY \"abc\"", Model::Spectrum, "128K"),
        ("1 LAYER 2", Model::Spectrum, "Next"),
        ("10 HOME\n20 END", Model::Spectrum, "another BASIC"),
        ("SUB twice(x)\n  x = x * 2\nEND SUB", Model::Spectrum, "is a program in another BASIC"),
        ("1 PRINT a MOD b", Model::Spectrum, "`MOD` belongs to"),
        ("1 PRINT LEFT$(a$,1)", Model::Spectrum, "`LEFT$` belongs to"),
        ("1 PRINT \"é\"", Model::Spectrum, "Error Some(1): the ZX Spectrum has no character `é`"),
        ("1 REM é", Model::Spectrum, "Warning Some(1): the ZX Spectrum has no character"),
        (
            "1 PRINT \"\\a\\a\\{256}\"",
            Model::Spectrum,
            "Error Some(1): this backslash starts no escape",
        ),
        ("1 PRINT 1E39", Model::Spectrum, "too big"),
        ("99999999999 REM 10 CLS 20 CLS 30 CLS", Model::Spectrum, "stop at 9999"),
        ("10000 CLS", Model::Spectrum, "stop at 9999"),
        ("@a: GO TO @b", Model::Spectrum, "no line has the label `@b`"),
        ("Dear Sir,\nI enclose 2 tapes.", Model::Spectrum, "holds no BASIC listing"),
        (
            &format!("1 REM {}", "X".repeat(20000)),
            Model::Zx81,
            "Warning None: the program's 20006 bytes are too large",
        ),
    ] {
        assert_says(&reading(text, Some(model)), message);
    }
}

#[test]
fn a_spelt_keyword_gets_a_warning_only_on_its_way_to_val() {
    let text = "1 DATA \"SQR 4\"\n2 READ a$: LET b$=\"1+\"+a$: PRINT FN f(b$)\n3 DEF FN f(x$)=VAL x$\n4 LET c$=\"PI\"";
    let reading = checked(text);
    assert_eq!(reading.diagnostics.len(), 1);
    assert_says(&reading, "Some(1): this string can reach VAL");
    assert_says(&reading, r"`\{187}`");
}

#[test]
fn a_comment_stays_with_the_line_below_it() {
    let lines = image("# machine: spectrum\n# Title\n10 CLS\n#a\n#  b\n20 CLS", None).lines;
    assert_eq!([&lines[0].comments[..], &lines[1].comments], [&["Title"][..], &["a", " b"]]);
}

#[test]
fn a_comment_may_start_with_an_apostrophe() {
    check(&[
        (
            "'\n' Title\n10 PRINT \"a  'b\"\t'Why\n\t'and\n20 REM x  'y",
            "10 PRINT \"a  'b\" | 20 REM x",
            "",
        ),
        ("10 CLS\n'note\n20 PRINT 1\n' and so on\n30 CLS", "10 CLS | 20 PRINT 1 | 30 CLS", ""),
        ("10 PRINT \"a\"\n'b$\n20 CLS", "10 PRINT \"a\"'b$ | 20 CLS", "rest of the line above"),
    ]);
}

#[test]
fn a_zx81s_brackets_are_codes_or_inverse() {
    let remark =
        |text: &str| image(format!("1 REM {text}"), Some(Model::Zx81)).lines.remove(0).bytes;
    assert_eq!(remark("[62][1][201]"), [234, 62, 1, 201]);
    assert_eq!(remark("%A[ THEN ][!block=2][#why]"), [234, 166, 222, 0, 0]);
    assert_eq!(remark("[1][A]"), [234, 157, 166]);
    assert_says(&reading("1 REM [1] TO GO", Some(Model::Zx81)), "--syntax bastop");
    assert_says(&reading("1 REM A[118]B", Some(Model::Zx81)), "read as codes");
}

#[test]
fn eightyone_spells_the_keywords_in_machine_code() {
    let remark =
        |text: &str| image(format!("1 REM {text}"), Some(Model::Zx81)).lines.remove(0).bytes;
    assert_eq!(remark(r"E£RND\7E FAST GOSUB <=TAN"), [234, 42, 12, 64, 126, 229, 237, 219, 201]);
    assert_eq!(remark(r"\7E  PRINT LN  ATO"), [234, 126, 0, 245, 205, 0, 38, 57, 52]);
    assert_eq!(remark("PI"), [234, 53, 46]);
}

#[test]
fn a_hidden_number_may_be_in_decimal() {
    let hidden = |text: &str, model| {
        image(format!("1 PRINT 0\\{{NUMBER {text}}}"), Some(model)).lines[0].bytes[3..].to_vec()
    };
    assert_eq!(hidden("21", Model::Spectrum), [0, 0, 21, 0, 0]);
    assert_eq!(hidden("-0.5", Model::Spectrum), [128, 128, 0, 0, 0]);
    assert_eq!(hidden("1E0", Model::Zx81), [129, 0, 0, 0, 0]);
}

#[test]
fn markdowns_backslashes_are_dropped_outside_a_fence() {
    let escaped = "Notes.\n\n10 LET a=6\\*7\n\n20 IF a\\<\\>9 THEN PRINT \"a\\*b\"";
    assert_eq!(shown(&image(escaped, None)), "10 LET a=6*7 | 20 IF a<>9 THEN PRINT \"a*b\"");
    let named = |name, text| shown(&read(&[(name, text)], &Options::default()).image.unwrap());
    assert_eq!(named("a.md", r#"1 PRINT "\*""#), r#"1 PRINT "*""#);
    assert_eq!(named("a.bas", r#"1 PRINT "\*""#), r#"1 PRINT "©""#);
    assert_eq!(named("a.md", r#"1 PRINT "\*\a""#), r#"1 PRINT "©\a""#);
    assert_eq!(named("a.md", "```\n1 PRINT \"\\*\"\n```"), r#"1 PRINT "©""#);
}

#[test]
fn another_basics_habits_are_named() {
    let page = checked("# Dice\n\n```basic\n10 LET d=INT(RND(1)*6+1)\n```");
    assert_says(&page, "Error Some(10): `RND` takes no argument");
    for text in [
        "FOR K = 1 TO 4\n  H(K) = 20\nNEXT K\n\nW = 300\nREM draw the box\nPSET (W,1)",
        "x = 10\nprint x\ny = 20\nprint y",
    ] {
        assert_says(&reading(text, None), "is a program in another BASIC");
    }
}

#[test]
fn text_in_another_encoding_is_refused_and_not_misread() {
    let text = "10 PRINT \"£5\"\n20 STOP\n";
    let utf32 =
        format!("\u{FEFF}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    let cases: [(Vec<u8>, &str); 6] = [
        (b"10 PRINT \"\x9C5\"".into(), "has no character `œ`"),
        (b"10 PRINT \"\xC2\xA35 \xA35\"".into(), "has no character `Â`"),
        ("10 PRINT \"Â£5\"".into(), "has no character `Â`"),
        (b"10 PRINT \xD2HI\xD3".into(), "has no character `Ò`"),
        (text.encode_utf16().flat_map(u16::to_le_bytes).collect(), "as UTF-8 text"),
        (utf32, "is text in UTF-32"),
    ];
    for (bytes, message) in cases {
        let reading = reading(bytes, None);
        assert_says(&reading, message);
        assert!(reading.diagnostics.iter().any(|note| note.is_error()), "{message}");
    }
}

#[test]
fn a_terminals_colour_codes_are_not_passed_over_in_silence() {
    for text in ["\x1B[1m10 CLS\x1B[0m", "10 \x1B[1mCLS\x1B[0m\n20 STOP", "\x1B[1m10 CLS\n20 STOP"]
    {
        assert!(!reading(text, None).diagnostics.is_empty(), "{text:?}");
    }
}
