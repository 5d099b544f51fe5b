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

/// Plays a cartridge with this listing at 32776, this code at 36864, and RAM from 40960.
fn rows_of_cartridge(reserved: u16, listing: &str, code: &[u8]) -> Vec<String> {
    const TEXT_OFFSET: usize = 24;
    let folder = Folder::new();
    folder.write("game.bas", listing);
    folder.bas2rs(&["list", "game.bas", "--machine", "ts2068", "-o", "game.tap"]).success();
    let tape = std::fs::read(folder.path("game.tap")).unwrap();
    let length = usize::from(u16::from_le_bytes([tape[18], tape[19]]));
    let header = [&b"\x01\x02\x08\x80\xCF\x01"[..], &reserved.to_le_bytes()].concat();
    let mut chunk = [&header, &tape[TEXT_OFFSET..][..length]].concat();
    chunk.resize(8192, 0xFF);
    chunk[0x1000..][..code.len()].copy_from_slice(code);
    let file = folder.write("game.dck", [&b"\0\0\0\0\0\x02\x01\0\0"[..], &chunk].concat());
    Game::from_file(&file, &[])
        .play("")
        .success()
        .rows()
        .iter()
        .map(|row| row.to_string())
        .collect()
}

#[test]
fn a_cartridge_runs_its_own_machine_code_from_the_dock() {
    // LD BC,(9005h); RET; 1234
    let code = b"\xED\x4B\x05\x90\xC9\xD2\x04";
    assert_eq!(rows_of_cartridge(0, "10 PRINT USR 36864", code)[0], "1234");
}

#[test]
fn a_cartridge_keeps_what_is_written_to_its_ram_and_not_to_its_rom() {
    // LD HL,A000h; INC (HL); LD C,(HL); LD H,90h; INC (HL); LD B,(HL); RET
    let code = b"\x21\0\xA0\x34\x4E\x26\x90\x34\x46\xC9";
    let rows = rows_of_cartridge(0, "10 PRINT USR 36864'USR 36864'PEEK 40960", code);
    assert_eq!(rows[..3], ["8449", "8450", "0"]);
}

/// The addresses are those of the ROM: ARSBUF, CHANS, PROG and VARS.
#[test]
fn the_ram_that_a_cartridge_reserves_lies_below_the_channels() {
    let listing = "10 FOR i=26688 TO 27687: POKE i,255: NEXT i\n\
        20 FOR i=1 TO 4: READ a: PRINT PEEK a+256*PEEK (a+1): NEXT i\n\
        30 DATA 23748,23631,23635,23627";
    assert_eq!(rows_of_cartridge(1000, listing, &[])[..4], ["27688", "27896", "27918", "27918"]);
}
