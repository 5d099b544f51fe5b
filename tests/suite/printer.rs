//! LPRINT, LLIST and COPY, which write to the file that `--printer` names.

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
