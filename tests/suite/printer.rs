//! LPRINT, LLIST and COPY, which write to the file that `--printer` names or to a new one.

use crate::harness::Game;

#[test]
fn every_machine_prints_lists_and_copies() {
    let listing = "10 LPRINT \"A\";TAB 4;1/2,\"B\"\n20 PRINT AT 1,2;\"SHOWN\"\n30 COPY\n\
                   40 LLIST 50\n50 LPRINT \"END\";\n";
    for machine in ["ts2068", "spectrum", "zx81"] {
        let game = Game::from_listing(listing, &["--machine", machine]);
        assert_eq!(game.play_with("", &["--printer", "paper"]).success().rows().len(), 2);
        let paper = game.folder.text("paper");
        let rows: Vec<_> = paper.lines().collect();
        assert_eq!(rows.len(), 25, "{machine}:\n{paper}");
        assert_eq!(rows[..3], ["A   0.5         B", "", "  SHOWN"], "{machine}");
        assert_eq!(rows[23..], ["  50>LPRINT \"END\";", "END"], "{machine}");
    }
}

#[test]
fn a_printer_that_cannot_be_written_is_a_wrong_call() {
    let game = Game::from_listing("10 LPRINT \"A\"\n", &[]);
    game.play_with("", &["--printer", "no/such/folder"]).failure(2, "cannot write");
    game.play("").success();
}

#[test]
fn a_printout_is_kept_and_nothing_is_lost_to_it() {
    let game = Game::from_listing("10 INPUT a\n20 PRINT \"SHOWN\"\n30 LPRINT a\n", &[]);
    let names = || game.folder.root().read_dir().unwrap().count();
    game.folder.write("printout.txt", "mine");
    // With no keys it prints nothing.
    game.play_with("", &["--printer", "printout.txt"]).success();
    assert_eq!((game.play("").success().stderr.as_str(), names()), ("", 2));

    for (keys, name) in [("7\n", "printout-2.txt"), ("8\n", "printout-3.txt")] {
        let played = game.play(keys).failure(0, &format!("The printout is in {name}."));
        assert_eq!((played.rows()[0], played.rows().len()), ("SHOWN", 2));
        assert_eq!(game.folder.text(name), keys);
    }
    assert_eq!(game.folder.text("printout.txt"), "mine");

    game.play_with("9\n", &["--tapes", "saves"]).success();
    assert_eq!(game.folder.text("saves/printout.txt"), "9\n");
    game.play_with("5\n", &["--tapes", "printout.txt/saves"]).failure(0, "):\n5\n");

    let before = names();
    game.play_with("", &["--fullest", "--screenshot", "a.png"]).success();
    assert_eq!(names(), before + 1);
}
