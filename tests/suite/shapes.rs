//! Each kind of BASIC becomes the Rust that a person would expect. `random` tests that it behaves.

use bas2rs::{Input, Options, Translation};

fn translate(listing: &str, plain: bool) -> Translation {
    let mut options = Options::default();
    options.plain = plain;
    bas2rs::translate(&[Input::new("test.bas", listing.as_bytes())], &options).unwrap()
}

/// The fragments stand in the code, comments aside, in this order.
#[track_caller]
fn assert_shape(listing: &str, fragments: &[&str]) -> String {
    let rust = translate(listing, false).rust;
    let rows: Vec<_> = rust.lines().map(str::trim).filter(|row| !row.starts_with("//")).collect();
    let code = rows.join(" ");
    fragments.iter().fold(code.as_str(), |rest, fragment| {
        rest.split_once(fragment).unwrap_or_else(|| panic!("no `{fragment}` in:\n{rust}")).1
    });
    code
}

#[test]
fn for_loops_are_ranges() {
    assert_shape("10 FOR i=1 TO 3: PRINT i: NEXT i", &["for i in 1..=3 {"]);
    assert_shape("10 FOR i=9 TO 0 STEP -1: PRINT i: NEXT i", &["for i in (0..=9).rev() {"]);
    assert_shape("10 FOR i=0 TO 9 STEP 3: PRINT i: NEXT i", &["(0..=9).step_by(3)"]);
    assert_shape("10 FOR x=0 TO 1 STEP .25: PRINT x: NEXT x", &["for x in Number::steps("]);
}

#[test]
fn jumps_out_of_a_loop_and_to_its_next_need_no_state() {
    let listing = "10 FOR i=1 TO 9\n20 IF RND<.5 THEN GO TO 50\n30 PRINT i\n\
                   40 IF RND<.1 THEN GO TO 60\n50 NEXT i\n60 PRINT \"done\"";
    let code = assert_shape(listing, &["for i in 1..=9 {", "break;"]);
    assert!(!code.contains("Ok(line("), "{code}");
}

#[test]
fn a_jump_back_to_a_test_is_a_while() {
    let listing = "10 LET n=1\n20 IF n>99 THEN GO TO 50\n30 LET n=n*2\n40 GO TO 20\n50 PRINT n";
    assert_shape(listing, &["let mut n = 1;", "while n <= 99 {", "n *= 2;"]);
}

#[test]
fn a_jump_over_a_line_is_an_else() {
    let listing = "10 IF RND>.5 THEN PRINT \"a\": GO TO 30\n20 PRINT \"b\"\n30 PRINT \"c\"";
    assert_shape(
        listing,
        &["if zx.rnd() > 0.5 {", "(\"a\")", "} else {", "(\"b\")", "}", "(\"c\")"],
    );
}

#[test]
fn a_subroutine_is_a_function_with_its_rem_for_a_name_and_locals_of_its_own() {
    let listing = "10 LET width=32: LET n=INT (RND*9)\n20 GO SUB VAL \"100\": STOP\n\
                   100 REM Show total\n110 LET t=n*width: IF t>99 THEN RETURN\n120 PRINT t: RETURN";
    assert_shape(listing, &["const WIDTH: i32 = 32;", "show_total(zx, n)?;", "n: i32) ->"]);
    assert_shape(listing, &["let t = n * WIDTH;", "if t > 99 { return Ok(()); }"]);
}

#[test]
fn proved_subscripts_are_not_checked() {
    let listing = "10 DIM a(8): FOR i=1 TO 8: LET a(i)=i*i: NEXT i\n20 PRINT a(PEEK 23672)";
    assert_shape(listing, &["a: Row<i32, 8>", "v.a[i] = i * i;", "v.a.get("]);
}

#[test]
fn a_quick_version_is_for_memory_integers_and_lanes_and_stays_out_of_sight() {
    let has_one = |body| {
        let listing = format!(
            "10 DIM f(99): INPUT x: LET n=PEEK 0\n20 FOR a=1 TO 99: {body}: NEXT a: PRINT n;f(n)"
        );
        let rust = translate(&listing, false).rust;
        let (game, support) = rust.split_once("mod support").unwrap();
        assert!(!game.contains("ahead"), "{game}");
        support.contains(".ahead")
    };
    assert!(
        has_one("POKE a+n,255-PEEK a") && has_one("LET n=n*3+a") && has_one("LET f(a)=f(a)*x+.5")
    );
    assert!(!has_one("POKE a,0: PRINT a"));
}

#[test]
fn the_remainder_idiom_is_an_operator() {
    assert_shape("10 FOR i=1 TO 99: PRINT i-7*INT (i/7): NEXT i", &["i % 7"]);
}

#[test]
fn strings_grow_and_shrink_in_place() {
    let listing = "10 INPUT a$\n20 LET a$=a$+\"x\"\n30 LET a$=a$(2 TO )\n40 PRINT a$(1);a$(2 TO 3)";
    let fragments =
        ["zx.append(&mut v.a_text, b\"x\")?", "zx.keep(", ".character(1)", ".slice(2, 3)"];
    assert!(!assert_shape(listing, &fragments).contains("join("));
}

#[test]
fn one_part_of_a_string_is_copied_straight_to_another() {
    let code = assert_shape("10 DIM a$(9,64): LET a$(1)=a$(2)", &["v.a_text.overwrite_from("]);
    assert!(!code.contains("Temp"), "{code}");
}

#[test]
fn a_computed_jump_costs_no_loop_its_structure() {
    let listing = "10 INPUT n: GO TO 100*n\n100 STOP\n200 FOR i=1 TO 3: PRINT i: NEXT i";
    assert_shape(listing, &["match zx.find_line(", "100 =>", "for i in 1..=3 {"]);
}

#[test]
fn a_crossed_loop_keeps_its_limit_as_the_rom_does() {
    let listing = "10 FOR i=1 TO 3\n20 FOR j=1 TO 2\n30 PRINT i;j\n40 NEXT i\n50 NEXT j";
    assert_shape(listing, &["i_loop: Loop<", "for j in 1..=2 {", "v.i_loop.next(&mut v.i)?"]);
}

#[test]
fn plain_recovers_nothing() {
    let rust = translate("10 FOR i=1 TO 3: PRINT i: NEXT i", true).rust;
    assert!(rust.contains("i: Number,") && !rust.contains("for i in"), "{rust}");
}

#[test]
fn explain_counts_and_gives_reasons() {
    let listing = "10 FOR i=1 TO 2: GO SUB 100: NEXT i\n20 FOR j=1 TO 2\n30 STOP\n100 RETURN";
    assert_eq!(
        translate(listing, false).explanation,
        "1 of 2 FOR loops are Rust loops\n  line 20, FOR j: no NEXT of its own can run\n\
         1 of 1 subroutines are Rust functions\n\
         States: 1\nSecond copies: 0, of 0 statements\nSubroutines with parameters: 0 of 1\n"
    );
}

#[test]
fn the_game_shows_no_bookkeeping() {
    let listing =
        "10 INPUT n: FOR i=1 TO n: PRINT 1/(i-3)\n20 IF INKEY$=\"\" THEN GO TO 20\n30 NEXT i";
    let code = assert_shape(listing, &["#[basic]", "mod support", "ledger!"]);
    for call in [".at(", ".spend(", ".poll("] {
        assert!(!code.split("mod support").next().unwrap().contains(call), "{code}");
    }
}

#[test]
fn a_variable_that_holds_only_answers_is_a_bool() {
    assert_shape(
        "10 LET hit=PEEK 0>9\n20 IF hit THEN PRINT \"ow\"",
        &["let hit = zx.peek(0)? > 9;", "if hit {"],
    );
}

#[test]
fn data_decimals_and_graphics_read_as_they_were_written() {
    let listing = "# the ship\n10 READ a,b: PRINT a*.3;b;\"\\a\\::\"\n20 DATA 24,-1";
    assert_shape(listing, &["0.3", "\"{A}█\"", "= [24, -1];"]);
    assert!(translate(listing, false).rust.contains("// the ship"));
}

#[test]
fn an_unresolved_jump_lists_its_likely_targets_and_leaves_the_rest_to_support() {
    let rooms: String = (1..20).map(|room| format!("{room}00 PRINT {room}: RETURN\n")).collect();
    let listing =
        format!("10 LET s=36: POKE 23296,USR 30000: INPUT n: GO SUB s+n: STOP\n40 RETURN\n{rooms}");
    assert_shape(&listing, &["match zx.find_line(", "40 =>", "zx.hand_over(", "mod fallback"]);
}

#[test]
fn defining_graphics_exposes_no_variable_unless_they_may_have_moved() {
    let listing = "20 FOR i=0 TO 7: READ b: POKE USR \"a\"+i,b: NEXT i: DATA 1,2,3,4,5,6,7,8";
    assert_shape(listing, &["let byte =", "zx.poke("]);
    assert_shape(&format!("10 POKE 23676,93\n{listing}"), &["v.byte =", "zx.poke_any("]);
}

#[test]
fn deleting_a_loop_of_one_line_costs_no_structure() {
    let listing = "10 FOR i=1 TO 3: PRINT i: NEXT i\n20 DELETE 10,10";
    assert_shape(listing, &["for i in 1..=3 {"]);
}

#[test]
fn a_program_past_the_budget_stays_in_the_state_machine_and_says_so() {
    let calls = "GO SUB j: ".repeat(5);
    let listing: String = (100..400).map(|line| format!("{line} {calls}RETURN\n")).collect();
    let explanation =
        translate(&format!("1 INPUT j: GO SUB 100: STOP\n{listing}"), false).explanation;
    assert!(explanation.contains("budget of steps"), "{explanation}");
}
