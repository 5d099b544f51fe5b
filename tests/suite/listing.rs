//! `list`: text and tapes that read back, the contents of a file, and what it will not write.

use crate::harness::{BAS2RS, Finish, Folder, project_path};

fn listed(folder: &Folder, arguments: &[&str]) -> String {
    folder.bas2rs(&[&["list"], arguments].concat()).success().stdout
}

#[test]
fn an_untidy_listing_comes_out_clean() {
    let typed = "MY GAME\r\n\r\n20 goto 10\r\n10 print “hi”;chr$(35)\r\n";
    let listing = Folder::new().command(BAS2RS).args(["list", "-"]).finish_with(typed.as_bytes());
    assert_eq!(listing.success().stdout, "  10 PRINT \"hi\";CHR$ (35)\n  20 GO TO 10\n");
}

#[test]
fn the_games_come_back_the_same_through_text_and_tape() {
    for (game, tape) in [("snickers", "game.tap"), ("muncher2", "game.p")] {
        let (folder, original) = (Folder::new(), project_path(&format!("programs/{game}.bas")));
        listed(&folder, &[original.to_str().unwrap(), "-o", "game.bas"]);
        listed(&folder, &["game.bas", "-o", tape]);
        let first_tape = folder.read(tape);
        listed(&folder, &[tape, "-o", "game.bas"]);
        listed(&folder, &["game.bas", "-o", tape]);
        assert!(first_tape.len() > 1000 && folder.read(tape) == first_tape, "{game}");
    }
}

#[test]
fn a_tap_holds_the_blocks_that_the_rom_would_save() {
    let folder = Folder::new();
    folder.write("a.bas", "10 CLS\n");
    listed(&folder, &["a.bas", "-o", "a.tap"]);
    let header = b"\x13\0\0\0a         \x06\0\0\x80\x06\0\xc1";
    assert_eq!(folder.read("a.tap"), [&header[..], b"\x08\0\xff\0\x0a\x02\0\xfb\x0d\x01"].concat());
}

#[test]
fn contents_numbers_the_programs_and_program_picks_one() {
    let folder = Folder::new();
    let tapes = ["one", "two"].map(|name| {
        folder.write(name, format!("10 REM {name}\n"));
        listed(&folder, &[name, "-o", "part.tap"]);
        folder.read("part.tap")
    });
    // The content decides, not the extension.
    folder.write("both.txt", tapes.concat());
    let contents = listed(&folder, &["--contents", "both.txt"]);
    let rows: Vec<Vec<_>> = contents.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.iter().map(|row| &row[..2]).collect::<Vec<_>>(), [["1", "one"], ["2", "two"]]);

    assert_eq!(listed(&folder, &["both.txt"]), "  10 REM one\n");
    for choice in ["2", "TWO"] {
        assert_eq!(listed(&folder, &["both.txt", "--program", choice]), "  10 REM two\n");
    }
    folder.bas2rs(&["list", "both.txt", "--program", "3"]).failure(1, "holds no program `3`");
}

#[test]
fn later_files_replace_add_and_delete_lines() {
    let folder = Folder::new();
    folder.write("game.bas", "10 CLS\n20 PRINT 1\n30 PRINT 2\n");
    folder.write("repair.bas", "20 PRINT 3\n25 STOP\n30\n");
    listed(&folder, &["game.bas", "-o", "game.tap"]);
    assert_eq!(listed(&folder, &["game.tap", "repair.bas"]), "  10 CLS\n  20 PRINT 3\n  25 STOP\n");
}

#[test]
fn syntax_overrides_the_detected_convention() {
    let folder = Folder::new();
    folder.write("a.bas", "10 PRINT \"{INK 2}{A}\"\n");
    assert!(listed(&folder, &["a.bas"]).contains(r#""\{16}\{2}\a""#));
    assert!(listed(&folder, &["a.bas", "--syntax", "plain"]).contains("INK 2}"));
}

#[test]
fn a_refusal_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    folder.write("zx81.bas", "10 scroll\n");
    folder.write("old.tap", "precious");
    folder.bas2rs(&["list", "zx81.bas", "-o", "old.tap"]).failure(1, "cannot go on a .tap");
    folder.bas2rs(&["list", "zx81.bas", "-o", "new.tzx"]).failure(1, "writes text, .tap and .p");
    folder.bas2rs(&["list", "zx81.bas", "-o", "new.Z80"]).failure(1, "writes text, .tap and .p");
    folder.bas2rs(&["list", "zx81.bas", "-o", "./zx81.bas"]).failure(1, "zx81.bas");
    assert_eq!([folder.text("old.tap"), folder.text("zx81.bas")], ["precious", "10 scroll\n"]);
    assert!(!folder.path("new.tzx").exists());
}

#[test]
fn the_environment_names_the_machine_that_nothing_else_does() {
    let folder = Folder::new();
    folder.write("a.bas", "10 CLS\n");
    let under =
        |name| folder.command(BAS2RS).env("BAS2RS_MACHINE", name).args(["list", "a.bas"]).finish();
    assert!(under("Spectrum").success().stderr.contains("ZX Spectrum (from BAS2RS_MACHINE)"));
    under("oric").failure(2, "BAS2RS_MACHINE");
}

#[test]
#[ignore = "needs tape2wav and snapconv, from Fuse's utilities"]
fn another_tools_recordings_and_snapshots_are_read() {
    let folder = Folder::new();
    folder.write("a.bas", "10 PRINT \"heard\"\n");
    listed(&folder, &["a.bas", "-o", "a.tap"]);
    folder.command("tape2wav").args(["a.tap", "a.wav"]).finish().success();
    assert_eq!(listed(&folder, &["a.wav"]), listed(&folder, &["a.tap"]));

    let original = project_path("tests/cases/snapshots/spectrum-waiting-in-input.z80");
    let original = original.to_str().unwrap();
    for copy in ["a.sna", "a.szx"] {
        folder.command("snapconv").args([original, copy]).finish().success();
        assert_eq!(listed(&folder, &[copy]), listed(&folder, &[original]));
        assert!(listed(&folder, &["--contents", copy]).contains("goes on in line 120"));
    }
}

#[test]
fn a_recording_has_a_limit_of_its_own() {
    const MIB: u32 = 1 << 20;
    let folder = Folder::new();
    let header = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data\x10\0\0\0";
    for (mebibytes, message) in [(17, "no program can be heard"), (4097, "the limit of 4 GiB")] {
        let file = std::fs::File::options().write(true).open(folder.write("a.wav", header));
        file.unwrap().set_len(mebibytes * u64::from(MIB)).unwrap();
        folder.bas2rs(&["list", "a.wav"]).failure(1, message);
    }
}
