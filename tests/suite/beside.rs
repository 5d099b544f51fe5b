//! Bytes that come with a program and are on no tape: a plain file, or the rest of a cartridge.

use crate::harness::{Folder, Game};

#[test]
fn a_build_carries_the_plain_file_that_it_loads() {
    let folder = Folder::new();
    folder.write("sprites.bin", [7, 8, 9]);
    let listing = "10 LOAD \"sprites.bin\" CODE 40000: CLS : PRINT PEEK 40002";
    let game = Game::from_file(&folder.write("game.bas", listing), &[]);
    drop(folder);
    assert_eq!(game.play("").success().rows()[0], "9");
}

#[test]
fn a_plain_file_is_named_and_never_written_over() {
    let folder = Folder::new();
    folder.write("a.bin", [1]);
    folder.write("game.bas", "10 LOAD \"a.bin\" CODE 40000");
    for command in ["build", "emit"] {
        let refused = folder.bas2rs(&[command, "game.bas", "-o", "a.bin"]);
        assert!(refused.stderr.contains("It carries the file a.bin."), "{}", refused.stderr);
        assert!(refused.stderr.contains("it is an input"), "{}", refused.stderr);
        assert_eq!(folder.read("a.bin"), [1]);
    }
    folder.bas2rs(&["list", "game.bas", "-o", "game.tap"]).success();
    let contents = folder.bas2rs(&["list", "--contents", "game.tap"]).success();
    assert!(contents.stdout.contains("CODE 40000,1 `a.bin`"), "{}", contents.stdout);
}

#[test]
fn a_missing_file_is_not_taken_for_one_that_starts_alike() {
    let folder = Folder::new();
    folder.write("abcdefghij1.bin", [1]);
    let loads = ["1", "2"].map(|n| format!("{n} LOAD \"abcdefghij{n}.bin\" CODE 40000\n"));
    folder.write("game.bas", loads.concat());
    folder.bas2rs(&["emit", "game.bas"]).failure(1, "the same ten letters");
}

#[test]
fn a_plain_file_needs_an_address_and_must_be_beside_the_listing() {
    let folder = Folder::new();
    folder.write("a.bin", [1]);
    folder.write("game.bas", "10 LOAD \"a.bin\" CODE");
    folder.bas2rs(&["emit", "game.bas"]).failure(1, "`a.bin` is loaded with no address");

    let listing = folder.write("inner/game.bas", "10 LOAD \"../a.bin\" CODE 40000");
    let played = Game::from_file(&listing, &[]).play("");
    assert!(played.stdout.contains("R Tape loading error"), "{}", played.stdout);
}

#[test]
fn a_cartridge_runs_its_own_machine_code_from_the_dock() {
    const HEADER: &[u8] = b"\x01\x02\x08\x80\xEF\x01\0\0";
    // 10 PRINT USR VAL "36864"
    const LINE: &[u8] = b"\0\x0A\x0B\0\xF5\xC0\xB0\"36864\"\r";
    // LD BC,(9005h); RET; 1234
    const CODE: &[u8] = b"\xED\x4B\x05\x90\xC9\xD2\x04";
    let mut chunk = vec![0xFF; 8192];
    chunk[..HEADER.len() + LINE.len()].copy_from_slice(&[HEADER, LINE].concat());
    chunk[0x1000..][..CODE.len()].copy_from_slice(CODE);
    let folder = Folder::new();
    let file = folder.write("game.dck", [&b"\0\0\0\0\0\x02\0\0\0"[..], &chunk].concat());
    assert_eq!(Game::from_file(&file, &[]).play("").success().rows()[0], "1234");
}
