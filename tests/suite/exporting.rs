//! `emit`, its names and its crates, and the small commands. `.ci/install` builds an exported crate.

use crate::harness::{BAS2RS, Finish, Folder};
use std::fs;
use std::process::{Command, Stdio};

const GAME: &str = "10 DIM b(3): INPUT s,a$: GO SUB 500: PRINT VAL a$: GO SUB 500: STOP\n\
    500 LET b(2)=b(2)+s: PRINT b(2): RETURN\n";

fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("game.bas", GAME);
    folder
}

/// An export with no Rust at hand, which builds nothing and so is quick.
fn unchecked_export(folder: &Folder, to: &str) -> Command {
    let mut export = folder.command(BAS2RS);
    export.args(["emit", "game.bas", "--crate", to]).env("PATH", folder.path("nowhere"));
    export
}

#[test]
fn with_no_rust_an_export_says_that_it_is_unchecked() {
    let folder = with_game();
    let said = unchecked_export(&folder, "port").finish().success().stderr;
    assert!(said.contains("is unchecked"), "{said}");
    assert!(folder.text("port/README.md").contains("is unchecked"));
    assert!(folder.text("port/tests/replay.rs").contains("#[ignore"));
    assert!(folder.text("port/game.bas").contains("500 LET b(2)=b(2)+s"));
}

#[test]
fn names_change_the_rust_and_not_the_game() {
    let folder = with_game();
    folder.write("names", "\u{feff}S = score # so far\r\n\r\nb() = board\na$=answer\n500 add_up\n");
    let emitted = folder.bas2rs(&["emit", "game.bas", "--names", "names"]).success();
    assert!(!emitted.stderr.contains("warning"), "{}", emitted.stderr);
    for name in ["v.score", "v.board", "v.answer", "fn add_up(", "emit game.bas --names names"] {
        assert!(emitted.stdout.contains(name), "no {name} in:\n{}", emitted.stdout);
    }
    let mut run = folder.command(BAS2RS);
    let played = run.args(["run", "game.bas", "--names", "names"]).finish_with(b"4\ns+1\n");
    assert_eq!(played.success().rows()[..3], ["4", "5", "8"]);
}

#[test]
fn a_name_that_cannot_be_used_says_why() {
    let folder = with_game();
    folder.write("names", "s = fn\nq = lost\n600 = nowhere\na$ = zx\n");
    let emitted = folder.bas2rs(&["emit", "game.bas", "--names", "names"]).success();
    for cause in ["no Rust keyword", "no such variable", "no Rust function", "in use"] {
        assert!(emitted.stderr.contains(cause), "no {cause} in:\n{}", emitted.stderr);
    }
    folder.write("names", "s = score\nb()\n");
    folder.bas2rs(&["emit", "game.bas", "--names", "names"]).failure(1, "names:2: expected");
}

#[test]
fn a_guess_gives_way_to_the_authors_name_and_to_a_wish() {
    let folder = Folder::new();
    let game =
        "10 INPUT \"Level? \";l,\"Fuel? \";f,\"Age? \";a: LET fuel=f: INPUT x: PRINT fuel,a,l\n";
    folder.write("game.bas", game);
    folder.write("names", "x = age\n");
    let written = folder.bas2rs(&["emit", "game.bas", "--names", "names", "--write-names", "-"]);
    let written = written.success().stdout;
    for row in ["l = level", "f = f", "fuel = fuel", "a = a", "x = age"] {
        assert!(written.lines().any(|line| line == row), "no {row} in:\n{written}");
    }
}

#[test]
fn a_written_names_file_reads_back_and_is_never_replaced() {
    let folder = Folder::new();
    folder.write(
        "game.bas",
        "10 DIM b(3): INPUT \"Level? \";l,a$: FOR v=1 TO l: GO SUB 500: NEXT v\n\
         20 GO SUB 500: STOP\n\
         500 PRINT \"Depth #\\{6}= \";b(l);a$: RETURN\n",
    );
    let write = |to| folder.bas2rs(&["emit", "game.bas", "--write-names", to]);
    assert_eq!(write("names").success().stdout, "");
    let names = folder.text("names");
    for part in [
        "# Lines 500\n# Reached from 10-20\n# Prints \"Depth # =\"\n500 = show_depth\n",
        "# Set in 10\n# Read in 10, 500\n# Asked for with \"Level?\"\n",
        "\nl = level\n",
        "\na$ = a_text\n",
    ] {
        assert!(names.contains(part), "no {part} in:\n{names}");
    }
    let named = folder.bas2rs(&["emit", "game.bas", "--names", "names"]).success();
    assert!(!named.stderr.contains("warning"), "{}", named.stderr);
    let unnamed = folder.bas2rs(&["emit", "game.bas"]).success();
    assert_eq!(named.stdout.replace(" --names names", ""), unnamed.stdout);

    folder.write("names", "l = mine\n");
    write("names").failure(1, "names is here already");
    write("game.bas").failure(1, "name another file for --write-names");
    assert_eq!(folder.text("names"), "l = mine\n");
}

#[test]
fn an_export_replaces_only_an_untouched_export() {
    let folder = with_game();
    let export = |to| unchecked_export(&folder, to).finish();
    export("port").success();
    folder.write("port/target/debug/game", "built by Cargo");
    folder.write("game.bas", "10 PRINT \"SECOND\"\n");
    export("port").success();
    assert!(folder.text("port/src/main.rs").contains("SECOND"));

    folder.write("port/src/main.rs", "my port");
    export("port").failure(1, "main.rs is not as bas2rs exported it");
    assert_eq!(folder.text("port/src/main.rs"), "my port");
    export(".").failure(1, "holds something else");
    export("game.bas").failure(1, "is a file");
    export("nowhere/../port").failure(1, "main.rs is not as bas2rs exported it");
    export("nowhere/..").failure(1, "holds something else");
    assert!(!folder.path("nowhere").exists());
}

#[test]
fn a_second_export_keeps_the_recording_and_a_changed_lock_file() {
    let folder = with_game();
    folder.write("log", "bas2rs recording 1\nkey 52\nkey 13\n");
    unchecked_export(&folder, "port").args(["--recording", "log"]).finish().success();
    folder.write("port/Cargo.lock", "# pinned");
    let kept = ["Cargo.lock", "tests/recording"];
    let contents = || kept.map(|name| folder.read(&format!("port/{name}")));
    let before = contents();
    for _ in 0..2 {
        unchecked_export(&folder, "port").finish().success();
        assert!(contents() == before);
    }
}

#[test]
fn an_export_that_is_killed_as_its_files_appear_can_be_run_again() {
    let folder = with_game();
    for sign in ["port", "port/.bas2rs-export", "port/runtime", "port/Cargo.toml"] {
        let mut export = unchecked_export(&folder, "port").spawn().unwrap();
        while !folder.path(sign).exists() && export.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        export.kill().unwrap();
        export.wait().unwrap();
        unchecked_export(&folder, "port").finish().success();
        let mut files = fs::read_dir(folder.path("port")).unwrap().map(Result::unwrap);
        assert!(!files.any(|file| file.file_name().to_string_lossy().contains("draft")));
        fs::remove_dir_all(folder.path("port")).unwrap();
    }
}

#[test]
fn a_folder_builds_only_as_the_page_of_an_export() {
    let folder = with_game();
    unchecked_export(&folder, "port").finish().success();
    folder.bas2rs(&["build", "port"]).failure(1, "add --web");
    folder.bas2rs(&["build", "port/src", "--web"]).failure(1, "not a crate that");
    folder.bas2rs(&["build", "port", "--web", "--speed", "2"]).failure(1, "do not apply");
    folder.bas2rs(&["build", "port", "--web", "-o", "port/src/main.rs"]).failure(1, "cannot write");
    folder.write("port/page.json", r#"{"bas2rs": "0.0.1"}"#);
    folder.bas2rs(&["build", "port", "--web"]).failure(1, "needs the page of bas2rs \"0.0.1\"");
}

#[test]
fn a_bad_recording_exports_nothing() {
    let folder = with_game();
    let arguments = ["emit", "game.bas", "--crate", "port", "--recording", "game.bas"];
    folder.bas2rs(&arguments).failure(1, "cannot replay game.bas");
    assert!(!folder.path("port").exists());
}

#[test]
fn an_example_does_not_replace_an_edited_copy() {
    let folder = Folder::new();
    folder.bas2rs(&["examples", "tune"]).success();
    assert_eq!(folder.text("tune.bas"), folder.bas2rs(&["examples", "tune", "-o", "-"]).stdout);
    folder.write("tune.bas", "mine");
    folder.bas2rs(&["examples", "tune"]).failure(1, "is here already");
    assert_eq!(folder.text("tune.bas"), "mine");
    folder.bas2rs(&["examples", "absent"]).failure(1, "`bas2rs examples` lists them");
}

#[test]
fn completions_and_the_version_are_printed() {
    let folder = Folder::new();
    assert!(folder.bas2rs(&["completions", "bash"]).success().stdout.contains("--max-seconds"));
    let version = concat!("bas2rs ", env!("CARGO_PKG_VERSION"));
    assert_eq!(folder.bas2rs(&["--version"]).success().rows(), [version]);
}

/// clap takes `{n}` in a help text for a line break.
#[test]
fn the_help_of_run_shows_the_games_escapes() {
    let help = Folder::new().bas2rs(&["run", "--help"]).success().stdout;
    assert!(!help.lines().any(|row| row.ends_with('\\')), "{help}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = with_game();
    for command in ["emit", "list", "check", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut bas2rs = folder.command(BAS2RS);
        bas2rs.args([command, "game.bas"]).stdin(Stdio::null());
        let status = bas2rs.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(status.success(), "{command}: {status}");
    }
}
