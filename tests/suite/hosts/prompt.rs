//! The prompt of a `--debug` build, in a pseudo-terminal.

use super::terminal::{CTRL_C, Terminal};
use crate::harness::Game;

fn debug(listing: &str, machine: &str, flags: &[&str]) -> (Game, Terminal) {
    let game = Game::from_listing(listing, &["--debug", "--machine", machine]);
    let terminal = Terminal::of_size(100, 400, &game, flags);
    (game, terminal)
}

/// Waits for the prompt, types a row, and waits for what should follow it.
#[track_caller]
fn ask(terminal: &Terminal, row: &str, answer: &str) {
    let is_prompting = |screen: &vt100::Screen| screen.contents().trim_end().ends_with("\n>");
    let before = terminal.wait_until(is_prompting).contents().trim_end().len();
    terminal.type_keys(&format!("{row}\r"));
    terminal.wait_until(|screen| {
        let text = screen.contents();
        let said = text.get(before..).and_then(|text| text.split_once('\n')).map(|(_, said)| said);
        !screen.alternate_screen() && said.is_some_and(|said| said.contains(answer))
    });
}

#[test]
fn a_variable_is_read_and_changed_and_the_program_goes_on() {
    let listing = "10 DIM a(2,3): DIM n$(2,4): LET t$=\"abc\": DEF FN d(x)=2*x\n\
        20 FOR i=1 TO 2: GO SUB 100: NEXT i\n30 PRINT \"END \";a(2,1);n$(2);t$;total\n40 STOP\n\
        100 IF i=2 THEN STOP\n110 RETURN\n";
    let (_game, terminal) = debug(listing, "spectrum", &[]);
    terminal.wait_for("9 STOP statement, 100:2");
    ask(&terminal, "print i*21;\" \";FN d(len t$), t$(2 to)", "42 6");
    ask(&terminal, "stack", "next RETURN first: 20:3");
    ask(&terminal, "LIST", " 100>IF i=2 THEN STOP");
    ask(
        &terminal,
        "LET a(2,1)=7: LET n$(2)=\"Bo\": LET t$(2)=\"XY\": VARS",
        "a(2,3) = 0, 0, 0, 7, 0, 0",
    );
    ask(&terminal, "vars n$", "\"Bo  \"");
    ask(&terminal, "LET a(3,1)=0", "3 Subscript wrong");
    ask(&terminal, "? nobody", "2 Variable not found");
    ask(&terminal, "PLOT 1,2", "HELP lists them");
    ask(&terminal, "POKE 40000,i*21: ? PEEK 40000+0, PEEK 40000*2", "42      84");
    ask(&terminal, "CONTINUE", "total has no value");
    ask(&terminal, "LET total=5: CONT", "END 7Bo  aXc5");
    ask(&terminal, "RUN", "9 STOP statement, 100:2");
    ask(&terminal, "PRINT total", "2 Variable not found");
    ask(&terminal, "GO TO 40", "9 STOP statement, 40:1");
    terminal.type_keys("quit\r");
    assert_eq!(terminal.end_showing("> quit").code(), Some(0));
}

#[test]
fn breakpoints_and_steps_stop_before_a_statement() {
    let listing = "10 LET a=1\n20 LET a=a+1: LET a=a*10\n30 IF a<999 THEN GO TO 20\n";
    let (_game, terminal) = debug(listing, "ts2068", &["--break", "15"]);
    terminal.wait_for("Breakpoint at 20:1 LET a=a+1");
    ask(&terminal, "STEP", "Next is 20:2 LET a=a*10");
    ask(&terminal, "", "Next is 30:1 IF a<999");
    ask(&terminal, "C", "Breakpoint at 20:1");
    ask(&terminal, "?a", "20");
    ask(&terminal, "BREAK 15: C", "0 OK, 30:1");
    ask(&terminal, "PRINT a: CONTINUE", "2110\nThe program has ended");
    terminal.type_keys("\x04");
    assert_eq!(terminal.end_showing("0 OK").code(), Some(0));
}

#[test]
fn conditions_watches_and_steps_over_a_call() {
    let listing = "10 LET t=0\n20 FOR i=1 TO 9: GO SUB 100: LET u=t: NEXT i: STOP\n\
        100 IF i>5 THEN LET t=t+i\n110 RETURN\n";
    let (_game, terminal) = debug(listing, "spectrum", &["--break", "20"]);
    terminal.wait_for("Breakpoint at 20:1");
    ask(&terminal, "O", "Next is 20:2 GO SUB 100");
    ask(&terminal, "", "Next is 20:3 LET u=t");
    ask(&terminal, "BREAK 100 IF RND<1", "would change the game");
    ask(&terminal, "break 100 if i=4", "It stops at 20, 100 if i=4.");
    ask(&terminal, "C", "Breakpoint at 100:1");
    ask(&terminal, "WATCH t: ?i*11", "It watches t.\n44");
    ask(&terminal, "C", "t has gone from 0 to 6\nNext is 110:1 RETURN");
    ask(&terminal, "WATCH t: C", "9 STOP statement");
}

#[test]
fn a_row_is_edited_and_recalled() {
    let (_game, terminal) = debug("10 STOP\n", "spectrum", &[]);
    terminal.wait_for("9 STOP statement");
    let (left, up, home) = ("\x1b[D", "\x1b[A", "\x01");
    ask(&terminal, &format!("11*3{left}{left}1{home}?"), "333");
    ask(&terminal, "?5*5", "25");
    ask(&terminal, &format!("{up}{up}\x7f7"), "777");
}

#[test]
fn break_opens_the_prompt_in_a_loop_a_pause_and_an_input() {
    let listing = "10 LET N=0\n20 PRINT \"LOOP\"\n30 IF N=0 THEN GOTO 30\n40 PRINT \"PAUSE\"\n\
        50 PAUSE 30000\n60 PRINT \"ASK\"\n70 INPUT A\n80 PRINT A**2+N\n";
    let (_game, terminal) = debug(listing, "zx81", &[]);
    for (shown, row) in [("LOOP", "LET N=2**3: GOTO 40"), ("PAUSE", "GOTO 60"), ("ASK", "C")] {
        terminal
            .wait_until(|screen| screen.alternate_screen() && screen.contents().contains(shown));
        terminal.type_keys(CTRL_C);
        terminal.wait_until(|screen| screen.contents().trim_end().ends_with("\n>"));
        terminal.type_keys(&format!("{row}\r"));
    }
    terminal.wait_until(|screen| screen.alternate_screen() && screen.contents().contains("ASK"));
    terminal.type_keys("30\r");
    terminal.wait_for("908");
}
