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

    assert_eq!(listed(&folder, &["both.txt"]), "# name: one\n  10 REM one\n");
    for choice in ["2", "TWO"] {
        assert_eq!(
            listed(&folder, &["both.txt", "--program", choice]),
            "# name: two\n  10 REM two\n"
        );
    }
    folder.bas2rs(&["list", "both.txt", "--program", "3"]).failure(1, "holds no program `3`");
}

#[test]
fn later_files_replace_add_and_delete_lines() {
    let folder = Folder::new();
    folder.write("game.bas", "10 CLS\n20 PRINT 1\n30 PRINT 2\n");
    folder.write("repair.bas", "20 PRINT 3\n25 STOP\n30\n");
    listed(&folder, &["game.bas", "-o", "game.tap"]);
    assert_eq!(
        listed(&folder, &["game.tap", "repair.bas"]),
        "# name: game\n  10 CLS\n  20 PRINT 3\n  25 STOP\n"
    );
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
    folder.bas2rs(&["list", "zx81.bas", "-o", "new.zip"]).failure(1, "writes text, .tap, .p");
    folder.bas2rs(&["list", "zx81.bas", "-o", "new.Z80"]).failure(1, "writes text, .tap, .p");
    folder.bas2rs(&["list", "zx81.bas", "-o", "./zx81.bas"]).failure(1, "zx81.bas");
    assert_eq!([folder.text("old.tap"), folder.text("zx81.bas")], ["precious", "10 scroll\n"]);
    assert!(!folder.path("new.zip").exists());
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
    let header = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x03\0\x01\0\x40\x1F\0\0\0\xFA\0\0\x08\0\x40\0data\x10\0\0\0";
    for (mebibytes, message) in [(17, "no program can be heard"), (4097, "the limit of 4 GiB")] {
        let file = std::fs::File::options().write(true).open(folder.write("a.wav", header));
        file.unwrap().set_len(mebibytes * u64::from(MIB)).unwrap();
        folder.bas2rs(&["list", "a.wav"]).failure(1, message);
    }
}

#[test]
fn comments_name_the_tape_and_its_start_and_flags_override_them() {
    let folder = Folder::new();
    let listing = "# name: My game\n# start: 20\n# speed: max\n  10 CLS\n  20 PRINT 1\n";
    folder.write("a.bas", listing);
    assert_eq!(listed(&folder, &["a.bas"]), listing);
    let contents = |flags: &[&str]| {
        listed(&folder, &[&["a.bas", "-o", "a.tzx"], flags].concat());
        listed(&folder, &["--contents", "a.tzx"])
    };
    assert_eq!(contents(&[]), "  1  My game     2 lines, starts at line 20\n");
    assert_eq!(
        contents(&["--name=B", "--start=10"]),
        "  1  B           2 lines, starts at line 10\n"
    );
    let rust =
        |flags: &[&str]| folder.bas2rs(&[&["emit", "a.bas"], flags].concat()).success().stdout;
    assert!(rust(&[]).contains("speed: f64::INFINITY") && rust(&[]).contains("start: line(20)"));
    assert!(rust(&["--speed=3"]).contains("speed: 3"));
    folder.bas2rs(&["list", "a.bas", "-o", "b.tap", "--name=elevenchars"]).failure(1, "at most 10");
}

#[test]
fn a_comment_that_nearly_sets_something_gets_a_warning() {
    let checked = |text: &str| {
        let mut check = Folder::new().command(BAS2RS);
        check.current_dir(".").args(["check", "-"]).finish_with(text.as_bytes()).success().stderr
    };
    for (comment, hint) in [
        ("# sped: 12", "`# speed: 12`"),
        ("# speed = 12", "`# speed: 12`"),
        ("#program game", "`# name: game`"),
        ("# start: soon", "a line number"),
        ("# machine: oric", "ts2068, spectrum"),
    ] {
        assert!(checked(&format!("{comment}\n10 CLS\n")).contains(hint), "{comment}");
    }
    assert!(checked("10 CLS\n# start: 10\n").contains("only above the first line"));
    let prose = "# start of the game\n# name the hero\n# game\n10 CLS\n# name: fire\n20 CLS\n";
    assert!(!checked(prose).contains("warning"));
}

#[test]
#[ignore = "needs tapeconv, audio2tape and tzxlist"]
fn other_tools_decode_a_tzx_and_a_wav() {
    let folder = Folder::new();
    folder.write("a.bas", "# start: 10\n10 PRINT \"HELLO\";255\n");
    let run = |line: &str| {
        let (tool, arguments) = line.split_once(' ').unwrap();
        folder.command(tool).args(arguments.split(' ')).finish().success().stdout
    };
    ["a.tap", "a.tzx", "a.wav"].iter().for_each(|file| _ = listed(&folder, &["a.bas", "-o", file]));
    run("audio2tape -r a.wav heard.tzx");
    for tzx in ["a.tzx", "heard.tzx"] {
        run(&format!("tapeconv {tzx} back.tap"));
        assert_eq!(folder.read("back.tap"), folder.read("a.tap"), "{tzx}");
    }

    // These tools decode no ZX81 sound, but can play its .tzx.
    for file in ["z.p", "z.tzx", "z.wav"] {
        listed(&folder, &["a.bas", "--machine=zx81", "-o", file]);
    }
    run("tape2wav z.tzx played.wav");
    let wanted = [&[0x26 | 0x80][..], &folder.read("z.p")].concat();
    for wav in ["z.wav", "played.wav"] {
        assert_eq!(heard_by_a_zx81(&folder.path(wav)), wanted, "{wav}");
    }
    assert_eq!(listed(&folder, &["z.tzx"]).replace("# name: A\n", ""), listed(&folder, &["z.p"]));
}

/// Counts the waves in each burst: four are a 0, and nine a 1.
fn heard_by_a_zx81(path: &std::path::Path) -> Vec<u8> {
    let samples = hound::WavReader::open(path).unwrap().into_samples::<i16>();
    let is_high: Vec<_> = samples.map(|sample| sample.unwrap() > 0).collect();
    let rises: Vec<_> =
        (0..is_high.len()).filter(|&at| is_high[at] && !(at > 0 && is_high[at - 1])).collect();
    let bits: Vec<_> =
        rises.chunk_by(|one, next| next - one < 40).map(|burst| burst.len() > 6).collect();
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    bits.chunks_exact(8).map(byte).collect()
}

#[test]
fn text_keeps_what_a_program_saved_itself_with() {
    let folder = Folder::new();
    folder.write("a.bas", "10 LET n$=\"Ann\": SAVE \"book\" LINE 100: STOP\n100 PRINT n$\n");
    folder.bas2rs(&["run", "a.bas", "--headless", "--tapes", "."]).success();
    let text = listed(&folder, &["book.tap"]);
    assert!(text.contains("# name: book\n# start: 100\n# saved: n$ = \"Ann\"\n"), "{text}");
    folder.write("b.bas", &text);
    listed(&folder, &["b.bas", "-o", "b.tap"]);
    assert_eq!(folder.read("b.tap"), folder.read("book.tap"));

    // Variables count with no start line too.
    folder.write("c.bas", "# saved: n$ = \"Bea\"\n100 PRINT n$\n");
    assert!(folder.bas2rs(&["run", "c.bas", "--headless"]).success().stdout.contains("Bea"));
}

#[test]
fn text_from_a_tape_with_nonsense_still_compiles() {
    let folder = Folder::new();
    folder.write("a.bas", "10 STOP\n20 SAVE /\"a\"\n");
    listed(&folder, &["a.bas", "-o", "a.tap"]);
    listed(&folder, &["a.tap", "-o", "b.bas"]);
    folder.bas2rs(&["check", "a.bas"]).failure(1, "line 20");
    folder.bas2rs(&["check", "b.bas"]).success();
}

#[test]
fn what_text_cannot_hold_is_named() {
    let folder = Folder::new();
    folder.write("a.bas", "10 CLS\n");
    listed(&folder, &["a.bas", "-o", "a.tap"]);
    folder.write("two.tap", folder.read("a.tap").repeat(2));
    let said = |arguments: &[&str]| folder.bas2rs(arguments).success().stderr;
    assert!(said(&["list", "two.tap"]).contains("leaves out the 2 blocks"));
    assert!(!said(&["list", "two.tap", "-o", "b.tzx"]).contains("leaves out"));
    let snapshot = project_path("tests/cases/snapshots/spectrum-waiting-in-input.z80");
    assert!(said(&["list", snapshot.to_str().unwrap()]).contains("the snapshot's memory"));
}
