use super::{Keys, keys};
use crate::outline::Outline;
use crate::testing;
use bas2rs_runtime::Model;

fn guessed(model: Model, listing: &str) -> Keys {
    let (image, tree) = testing::program(model, listing);
    keys(&Outline::new(&image, &tree))
}

/// The stick of a game whose loop has these lines from 20.
fn stick(lines: &str) -> String {
    let listing = format!("10 LET x=9: LET y=9\n{lines}\n90 PRINT AT y,x;\"*\": GO TO 20");
    guessed(Model::Spectrum, &listing).joystick.unwrap_or_default()
}

#[test]
fn directions_are_found_however_the_keys_are_tested() {
    for (lines, wanted) in [
        ("20 LET x=x+(INKEY$=\"m\")-(INKEY$=\"z\")", "76ZM0"),
        (
            "20 LET k$=INKEY$: IF k$=\"q\" AND y>0 THEN LET y=y-1\n30 IF k$=\"a\" THEN LET y=y+1",
            "QA580",
        ),
        ("20 LET k=CODE INKEY$: LET x=x+(2 AND k=112)-(2 AND k=111)", "76OP0"),
        ("20 IF PEEK 23560=119 THEN IF y>1 THEN LET y=y-1", "W6580"),
        ("20 LET x=x+(IN 57342=190)-(IN 57342=189)", "76OP0"),
        ("20 IF INKEY$<>\"k\" THEN GO TO 90\n30 LET x=x+1", "765K0"),
        (
            "20 IF INKEY$=\"j\" THEN GO SUB 50\n30 GO TO 90\n50 IF x>0 THEN LET x=x-1\n60 RETURN",
            "76J80",
        ),
        (
            "20 LET x=x+d\n30 IF INKEY$=\"1\" THEN LET d=-1\n40 IF INKEY$=\"2\" THEN LET d=1",
            "76120",
        ),
        ("20 LET n=x+(INKEY$=CHR$ 9): IF n<30 THEN LET x=n", "765→0"),
    ] {
        assert_eq!(stick(lines), wanted, "{lines}");
    }
}

#[test]
fn fire_is_never_a_key_that_ends_the_game() {
    let steering = "20 LET x=x+(INKEY$=\"p\")-(INKEY$=\"o\")\n30 IF INKEY$=\" \" THEN";
    assert_eq!(stick(&format!("{steering} BEEP .1,9")), "76OP_");
    assert_eq!(stick(&format!("{steering} STOP")), "76OP0");
    assert_eq!(stick("20 LET y=y+1: IF INKEY$=\"f\" THEN BEEP .1,9"), "7658F");
    assert_eq!(stick("20 IF INKEY$=\"0\" THEN STOP"), "7658-");
}

#[test]
fn no_control_falls_back_on_a_key_that_ends_the_game() {
    let steering = "20 LET k$=INKEY$: LET x=x+(k$=\"p\")-(k$=\"o\")";
    let others = "30 IF k$=\"\" OR k$=\"o\" OR k$=\"p\" THEN GO TO 90\n50 STOP";
    assert_eq!(stick(&format!("{steering}\n{others}")), "--OP-");
    let flag = "30 IF k$=\"0\" THEN LET e=1\n40 IF NOT e THEN GO TO 90\n50 STOP";
    assert_eq!(stick(&format!("15 LET e=0\n{steering}\n{flag}")), "76OP-");
}

#[test]
fn a_plot_counts_upwards_and_an_address_by_rows() {
    let plot = "10 LET Y=Y+(INKEY$=\"W\")-(INKEY$=\"S\")\n20 PLOT 1,Y\n30 GOTO 10";
    assert_eq!(guessed(Model::Zx81, plot).joystick.unwrap(), "WS580");
    let poke = "10 LET P=P+33*(INKEY$=\"Z\")+(INKEY$=\"L\")\n20 POKE P,8\n30 GOTO 10";
    assert_eq!(guessed(Model::Zx81, poke).joystick.unwrap(), "7Z5L0");
}

#[test]
fn a_key_keeps_the_case_that_is_tested() {
    let listing = "10 IF INKEY$=\"Y\" THEN RUN\n20 IF INKEY$<>\"n\" THEN GO TO 10";
    let found = guessed(Model::Spectrum, listing);
    assert_eq!(found, Keys { tested: "nY".into(), joystick: None, takes_letters: false });
}

#[test]
fn a_key_that_is_taken_as_a_letter_is_noticed() {
    let takes = |listing| guessed(Model::Spectrum, listing).takes_letters;
    assert!(takes("10 DIM a(26): PAUSE 0: LET a(CODE INKEY$-96)=1"));
    assert!(!takes("10 IF INKEY$=\"\" THEN GO TO 10"));
}
