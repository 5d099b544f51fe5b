//! `run --watch` in a pseudo-terminal.

use super::terminal::{CTRL_Q, Terminal};
use crate::harness::{BAS2RS, Folder, Game};
use pty_process::blocking::Command;
use std::fs;

fn watch(folder: &Folder, arguments: &[&str]) -> Terminal {
    // The runtime may take longer to compile than a screen is waited for.
    Game::from_listing("10 PRINT \"HELLO\"\n", &[]);
    let command = Command::new(BAS2RS).args(["run", "--watch", "--mute"]).args(arguments);
    Terminal::start(100, 200, command.current_dir(folder.root()))
}

#[test]
fn each_save_starts_the_program_again_and_a_broken_one_waits() {
    let folder = Folder::new();
    folder.write("game.bas", "10 PRINT \"FIRST\"\n20 GO TO 20\n");
    let terminal = watch(&folder, &["game.bas"]);
    terminal.wait_for("FIRST");

    folder.write("game.bas", "10 PRINT \"SECOND\"\n20 INPUT a: PRINT a*2: PAUSE 0\n");
    terminal.wait_for("SECOND");
    terminal.type_keys("2111\r");
    terminal.wait_for("4222");

    folder.write("game.bas", "10 PRINT \"THIRD\"\n20 PRNT 1\n");
    let screen = terminal.wait_for("Waiting for the next save");
    assert!(!screen.alternate_screen() && screen.contents().contains("`PRINT` for `PRNT`"));
    assert_eq!(screen.contents().matches("machine: ZX Spectrum").count(), 1);

    // As an editor saves that renames.
    let draft = folder.write("game.bas~", "10 PRINT \"MENDED\"\n20 GO TO 20\n");
    fs::rename(draft, folder.path("game.bas")).unwrap();
    terminal.wait_for("MENDED");
    terminal.type_keys(CTRL_Q);
    assert_eq!(terminal.end_showing("MENDED").code(), Some(0));
}

#[test]
fn a_program_that_has_ended_starts_again_when_any_of_its_files_is_saved() {
    let folder = Folder::new();
    folder.write("game.bas", "10 PRINT 1000+n\n");
    folder.write("more.bas", "5 LET n=1\n");
    let terminal = watch(&folder, &["game.bas", "more.bas"]);
    terminal.wait_for("1001");
    terminal.wait_for("Waiting for the next save");
    folder.write("more.bas", "5 LET n=22\n");
    terminal.wait_until(|screen| screen.contents().matches("Waiting for").count() == 2);
    terminal.wait_for("1022");
}

#[test]
fn a_new_warning_is_shown_and_an_old_one_is_counted() {
    let folder = Folder::new();
    folder.write("game.bas", "10 GO TO 15\n20 CLS\n");
    let terminal = watch(&folder, &["game.bas"]);
    terminal.wait_for("Waiting for the next save");
    folder.write("game.bas", "10 GO TO 15\n20 GO TO 99\n");
    terminal.wait_for("1 other warning");
    let shown = terminal.wait_for("jumps to line 99").contents();
    assert!(!shown.contains("jumps to line 15"), "{shown}");
}

#[test]
fn a_game_that_saves_over_its_own_tape_runs_once() {
    let folder = Folder::new();
    let tape_of = |listing: &str| {
        folder.write("game.bas", listing);
        folder.bas2rs(&["list", "game.bas", "-o", "game.tap"]).success();
        folder.read("game.tap")
    };
    let tape = tape_of("10 RANDOMIZE : DIM h(1): LET h(1)=RND: SAVE \"game\" DATA h()\n");
    let terminal = watch(&folder, &["game.tap", "--headless", "--keys", "/dev/null"]);
    terminal.wait_for("Waiting for the next save");
    assert_ne!(folder.read("game.tap"), tape);

    // A watch that took the SAVE for an edit would have read the tape by now.
    std::thread::sleep(std::time::Duration::from_millis(500));
    tape_of("10 PRINT \"EDITED\"\n");
    let shown = terminal.wait_for("EDITED").contents();
    let before_edit = shown.split("EDITED").next().unwrap();
    assert_eq!(before_edit.matches("Waiting for").count(), 1, "{shown}");
}

#[test]
fn a_watch_needs_files_and_a_right_call() {
    let folder = Folder::new();
    folder.write("game.bas", "10 CLS\n");
    folder.bas2rs(&["run", "--watch", "-"]).failure(1, "--watch needs files");
    folder.bas2rs(&["run", "--watch", "absent.bas"]).failure(1, "cannot read absent.bas");
    folder.bas2rs(&["run", "--watch", "game.bas", "--dump", "game.bas"]).failure(2, "is an input");
}
