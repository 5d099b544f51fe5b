//! A damaged tape and a busy snapshot: what `list` and `check` show, and what building them takes.

use crate::harness::{Folder, Game};

const LISTING: &str = "  10 PRINT \"hi\"\n  20 PRINT 6*7\n  30 GO TO 99\n";

fn tape(folder: &Folder) -> Vec<u8> {
    folder.write("a.bas", LISTING);
    folder.bas2rs(&["list", "a.bas", "--machine=spectrum", "-o", "a.tap"]).success();
    folder.read("a.tap")
}

#[test]
fn a_damaged_tape_is_listed_and_checked_but_built_only_on_request() {
    let folder = Folder::new();
    let mut tape = tape(&folder);
    *tape.last_mut().unwrap() ^= 1;
    let path = folder.write("a.tap", tape);

    let listed =
        folder.bas2rs(&["list", "a.tap"]).failure(0, "warning: a.tap has a wrong checksum");
    assert!(listed.stdout.ends_with(LISTING), "{}", listed.stdout);
    let checked =
        folder.bas2rs(&["check", "a.tap"]).failure(1, "3 lines from 10 to 30 can be saved");
    assert_eq!(checked.stdout, "1 program checked: 1 error, 1 warning\n");
    folder.bas2rs(&["check", "--lenient", "a.tap"]).success();
    folder.bas2rs(&["build", "a.tap"]).failure(1, "`--lenient` builds it");
    assert_eq!(Game::from_file(&path, &["--lenient"]).play("").success().rows()[..2], ["hi", "42"]);
}

#[test]
fn a_snapshot_inside_machine_code_runs_from_a_line() {
    let folder = Folder::new();
    let tape = tape(&folder);
    let text = &tape[24..tape.len() - 1];
    let (mut memory, end) = (vec![0; 65536], 23755 + text.len() as u16);
    let mut put = |at: u16, bytes: &[u8]| memory[at.into()..][..bytes.len()].copy_from_slice(bytes);
    put(23755, &[text, &[0x80]].concat());
    // CHANS, PROG, VARS and E_LINE; and then RAMTOP, CHARS and ATTR P.
    let pointers = [(23631, 23734), (23635, 23755), (23627, end), (23641, end + 1)];
    for (address, value) in
        pointers.into_iter().chain([(23730, 65367), (23606, 15360), (23693, 56)])
    {
        put(address, &u16::to_le_bytes(value));
    }
    // The first header of a .z80 has the program counter at its sixth byte.
    let mut header = [0; 30];
    header[6..8].copy_from_slice(&40000u16.to_le_bytes());
    let path = folder.write("a.z80", [&header, &memory[16384..]].concat());

    let listed = folder.bas2rs(&["list", "a.z80"]).failure(0, "inside machine code");
    assert!(listed.stdout.ends_with(LISTING), "{}", listed.stdout);
    folder.bas2rs(&["check", "a.z80"]).failure(0, "inside machine code");
    folder.bas2rs(&["build", "a.z80", "--lenient"]).failure(1, "`--start LINE` runs");
    assert_eq!(Game::from_file(&path, &["--start", "20"]).play("").success().rows()[0], "42");
}
