use super::{remark, routine, variables};
use crate::analyse::listing::Listing;
use crate::ast::Stmt;
use crate::outline::Outline;
use crate::testing;
use bas2rs_runtime::Model;

fn with_listing<T>(model: Model, text: &str, work: impl FnOnce(&Listing) -> T) -> T {
    let (image, tree) = testing::program(model, text);
    let outline = Outline::new(&image, &tree);
    work(&Listing::new(&outline))
}

/// The name of the whole listing as one routine, or nothing.
fn routine_name(model: Model, text: &str) -> String {
    let name = |listing: &Listing| routine(listing, &listing.ids().collect::<Vec<_>>());
    with_listing(model, text, name).unwrap_or_default()
}

/// The guesses, as `s=score k$=key`.
fn variable_names(model: Model, text: &str) -> String {
    with_listing(model, text, |listing| {
        let guesses = variables(listing).into_iter().enumerate();
        let pairs = guesses.filter_map(|(symbol, guess)| {
            Some(format!("{}={}", listing.symbols.spelling(symbol), guess?))
        });
        pairs.collect::<Vec<_>>().join(" ")
    })
}

#[track_caller]
fn check(guess: fn(Model, &str) -> String, model: Model, cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|&(text, _)| (text, guess(model, text))).collect();
    let wrong: Vec<_> = found.iter().zip(cases).filter(|(found, case)| found.1 != case.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_rem_names_its_routine_unless_it_is_no_title() {
    let cases = [
        ("10 REM *** A coin ***\n20 BEEP 1,1", "a_coin"),
        ("10 REM ******\n20 REM Move the ship: twice\n30 BEEP 1,1", "move_ship"),
        ("10 REM \\{INVERSE 1}Budget\\{INVERSE 0}\n20 BEEP 1,1", "budget"),
        ("10 REM M A Z E\n20 BEEP 1,1", "maze"),
        ("10 REM Maze by A. Writer\n20 BEEP 1,1", "maze"),
        ("10 REM (c) A. Writer\n20 BEEP 1,1", "beep"),
        ("10 REM Acme 1983\n20 BEEP 1,1", "beep"),
        ("10 REM xxxxxxxxxxxx\n20 BEEP 1,1", "beep"),
    ];
    check(routine_name, Model::Spectrum, &cases);
}

#[test]
fn a_routine_is_named_by_what_it_does() {
    let cases = [
        ("10 FOR i=0 TO 7: READ b: POKE USR \"a\"+i,b: NEXT i: RETURN", "define_graphics"),
        ("10 FOR i=0 TO 7: READ b: POKE 40000+i,b: NEXT i: RETURN", "poke_data"),
        ("10 PRINT \"Press a key\": PAUSE 0: RETURN", "wait_for_key"),
        ("10 IF INKEY$=\"\" THEN GO TO 10", "wait_for_key"),
        ("10 IF INKEY$<>\"\" THEN GO TO 10", "wait_for_key_release"),
        ("10 IF INKEY$<>CHR$ 13 THEN GO TO 10", "wait_for_enter"),
        ("10 FOR i=1 TO 500: NEXT i: RETURN", "delay"),
        ("10 FOR i=1 TO 9: READ n: BEEP .2,n: NEXT i", "play_tune"),
        ("10 CLS: PRINT AT 9,9;\"G A M E  O V E R\": BEEP 1,0", "show_game_over"),
        ("10 PRINT AT 0,0;\"Score: \";s: RETURN", "show_score"),
        ("10 PRINT \"Record \";r: PRINT a$: PRINT b$: PRINT c$", "show_page"),
        ("10 IF a THEN PRINT \"North\"\n20 IF b THEN PRINT \"South\"", "show_messages"),
        ("10 INPUT \"Enter your name: \";n$", "ask_name"),
        ("10 INPUT \"Play again? \";a$: IF a$=\"y\" THEN RUN", "ask_to_play_again"),
        ("10 PRINT \"1 Add\"'\"2 Find\"'\"3 Quit\": INPUT c: GO TO c*100", "menu"),
        ("10 FOR i=1 TO 9: LET b(i)=0: NEXT i", "fill_b"),
        ("10 LET fuel=fuel-1: IF fuel<0 THEN LET fuel=0", "update_fuel"),
        ("10 LET x=x+(INKEY$=\"p\")-(INKEY$=\"o\")", "read_keys"),
        ("10 SAVE \"game\" LINE 10", "save_program"),
        ("10 PLOT 0,0: DRAW 255,0", "draw_lines"),
        ("10 PAPER 0: CLS", "clear_screen"),
        ("10 LET x=x+(INKEY$=\"p\"): LET y=RND*9: PRINT AT y,x;\"*\": GO TO 10", "game_loop"),
    ];
    check(routine_name, Model::Spectrum, &cases);
}

#[test]
fn a_routine_with_no_one_purpose_has_no_name() {
    let cases = [
        ("10 GO SUB 100: GO SUB 200: RETURN", ""),
        ("10 LET a=b*2: LET c=a+d: LET e=c/a: POKE e,c: GO SUB 90: PRINT a: LET f=e", ""),
        ("10 RETURN", ""),
        ("10 LET q=LEN x$: IF q>4 THEN GO TO 90\n20 IF q<2 THEN GO TO 90", ""),
        ("10 PRINT a: STOP: SAVE \"game\"", ""),
        ("10 CLS: GO TO 100*k", ""),
        ("10 INPUT y$: RANDOMIZE USR 40000", ""),
        ("10 PRINT \"Kill what?\"", ""),
        ("10 INPUT \"Hit ENTER\";y$: GO SUB 90", ""),
        ("10 IF a=7 THEN GO TO 90\n20 PRINT \"Draw\"", ""),
        ("10 PRINT \"Slow\": PAUSE 9: PRINT USR 40000", ""),
    ];
    check(routine_name, Model::Spectrum, &cases);
    assert_eq!(with_listing(Model::Spectrum, "10 STOP", |listing| routine(listing, &[])), None);
}

#[test]
fn a_variable_is_named_by_its_prompt_label_or_role() {
    let cases = [
        ("10 INPUT \"Level (1-3)? \";l", "l=level"),
        ("10 INPUT \"How many players are there? \";p", "p=players"),
        ("10 INPUT \"What is your name?\";n$: PRINT \"Hello \";n$", "n$=name"),
        ("10 INPUT \"Sound? \";a$: IF a$=\"y\" THEN STOP", "a$=answer"),
        ("10 LET s=0: LET s=s+5: PRINT \"Score \";s", "s=score"),
        ("10 LET l=3: PRINT \"You have \";l;\" lives.\"", "l=lives"),
        ("10 LET k$=INKEY$: LET c=CODE INKEY$", "k$=key c=key_code"),
        ("10 LET x=9: LET y=RND: LET x=x+1: IF x<31 THEN PRINT AT y,x-1;1", "x=column y=row"),
        ("10 READ a,b: PRINT AT a,0;AT b,0;", "a=row_a b=row_b"),
    ];
    check(variable_names, Model::Spectrum, &cases);
}

#[test]
fn a_variable_whose_uses_disagree_keeps_its_name() {
    let cases = [
        ("10 INPUT \"Level? \";l: FOR l=1 TO 9: NEXT l", ""),
        ("10 INPUT \"Width? \";a: INPUT \"Age? \";a", ""),
        ("10 LET s=0: PRINT \"Score \";s: PRINT \"Speed \";s", ""),
        ("10 LET k$=INKEY$: LET k$=\"a banner\"", ""),
        ("10 READ a: PRINT AT a,a;", ""),
        ("10 LET k=0: IF k=5 THEN FOR k=1 TO 9: BEEP 1,k: NEXT k", ""),
        ("10 READ a: PRINT AT a,0;: LET b=a*a", ""),
        ("10 READ n$: PRINT \"Goodbye \";n$", ""),
        ("10 READ a,b: PRINT a;\" apples \";b", ""),
        ("10 DIM a(2): INPUT \"Age? \";a(1)", ""),
        ("10 INPUT \"Level? \";skill", ""),
        ("10 INPUT \"First body: Mass? \";m", ""),
        ("10 LET y=1900: PRINT \"Start year \";y: LET y=y+1", ""),
    ];
    check(variable_names, Model::Spectrum, &cases);
}

#[test]
fn a_zx81_prints_its_prompts_and_has_its_own_codes() {
    let asking = "10 PRINT \"ENTER THE %Y%E%A%R\"\n20 INPUT Y";
    check(
        variable_names,
        Model::Zx81,
        &[(asking, "y=year"), ("10 PRINT \"MAZE\"\n20 INPUT Y", "")],
    );
    check(routine_name, Model::Zx81, &[(asking, "ask_year"), ("10 REM %M%A%Z%E", "maze")]);
}

#[test]
fn a_remark_is_text_and_no_rule_or_machine_code() {
    with_listing(Model::Spectrum, "10 REM ** Move  the ship **", |listing| {
        let Stmt::Rem(bytes) = listing.stmt(0) else { panic!("no REM") };
        assert_eq!(remark(listing, bytes).as_deref(), Some("Move the ship"));
        assert_eq!(remark(listing, b"*********"), None);
        assert_eq!(remark(listing, b""), None);
        assert_eq!(remark(listing, b"** -5 is C++ **").as_deref(), Some("-5 is C++"));
        assert_eq!(remark(listing, b"1984").as_deref(), Some("1984"));
        assert_eq!(remark(listing, b"\x21\x00\x40\x11\x01\x40\x01\xff\x17\x77\xed\xb0\xc9"), None);
    });
}
