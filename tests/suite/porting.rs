//! Follows `docs/porting.md`, and then edits the crate as the page's last table says that one may.
#![cfg(unix)]

use crate::harness::{BAS2RS, Finish, Folder, Outcome, project_path};
use crate::manual::{Block, blocks, read};

/// Edits that are made together, and chosen between as the game starts.
const EXPERIMENTS: &str = r#"match std::env::var("EXPERIMENT").unwrap().as_str() {
    "loop" => loop {
        if std::hint::black_box(false) {
            zx.spend(1);
        }
    },
    "proof" => _ = (Number::from(1) / 2).to_i32(),
    _ => _ = std::fs::read("absent")?,
}
let kept ="#;

const IMMORTAL: &str = "10 LET lives=3\n20 FOR i=1 TO 5: LET lives=lives+1\n\
    30 IF lives<1 THEN GO TO 100\n40 NEXT i: STOP\n100 PRINT \"GAME OVER\"\n";

struct Port {
    folder: Folder,
    /// Where the shell is.
    place: String,
}

impl Port {
    /// `cargo` keeps what it compiles for the next run of this test.
    fn shell(&self, line: &str) -> Outcome {
        let path = if line.contains("--web") { "${WASM_RUST:+$WASM_RUST:}$PATH" } else { "$PATH" };
        let script = format!("bas2rs() {{ PATH={path} \"$BAS2RS\" \"$@\"; }}; exec 2>&1; {line}");
        let mut shell = self.folder.command("sh");
        shell.current_dir(self.folder.path(&self.place)).args(["-c", &script]);
        shell.env("BAS2RS", BAS2RS).env("CARGO_TARGET_DIR", project_path("target/porting"));
        shell.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        shell.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").finish()
    }

    #[track_caller]
    fn expect(&self, line: &str, status: i32, wanted: &str) {
        let Outcome { status: ended, stdout, .. } = self.shell(line);
        assert!(ended == Some(status) && stdout.contains(wanted), "{line}: {ended:?}\n{stdout}");
    }

    #[track_caller]
    fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        let path = format!("{}/{file}", self.place);
        let before = self.folder.text(&path);
        let after = change(before.clone());
        assert!(after != before, "nothing changed in {file}");
        self.folder.write(&path, after);
    }

    fn follow(&mut self, Block { language, text, .. }: Block) {
        let side = |sign| text.lines().filter_map(|row| row.strip_prefix(sign)).collect::<Vec<_>>();
        match language {
            "diff" => self.edit("src/main.rs", |rust| {
                rust.replace(&side('-').join("\n"), &side('+').join("\n"))
            }),
            "rust" => self.edit("src/tests.rs", |rust| rust + text),
            "console" => format!("\n{text}").split("\n$ ").skip(1).for_each(|e| self.exchange(e)),
            _ => text.lines().for_each(|line| self.expect(line, 0, "")),
        }
    }

    fn exchange(&mut self, exchange: &str) {
        let mut rows = exchange.lines();
        let line = rows.next().unwrap();
        if let Some(place) = line.strip_prefix("cd ") {
            return self.place = place.to_owned();
        }
        let printed = self.shell(line).success().stdout;
        for shown in rows.filter(|&row| row != "...") {
            assert!(printed.lines().any(|row| row == shown), "no {shown:?} in:\n{printed}");
        }
    }
}

#[test]
#[ignore = "needs clippy, rustfmt and the browser's target; `.ci/web` runs it"]
fn a_game_can_be_ported() {
    let mut port = Port { folder: Folder::new(), place: ".".to_owned() };
    blocks(&read("docs/porting.md")).into_iter().for_each(|block| port.follow(block));
    assert!(port.folder.path("muncher/muncher2.html").is_file());

    port.edit("src/main.rs", |rust| rust.replace("let kept =", EXPERIMENTS));
    port.expect("EXPERIMENT=loop cargo run -q -- --max-seconds 1", 0, "");
    port.expect("EXPERIMENT=proof cargo run -q --release", 101, "0.5 was proved to be an integer");
    port.expect("EXPERIMENT=file cargo run -q", 1, "line 2: No such file");

    port.folder.write("muncher/lives.bas", IMMORTAL);
    port.expect("bas2rs emit lives.bas --crate lives && cp lives/src/* src", 0, "");
    port.edit("src/main.rs", |rust| rust.replace("lives += 1", "lives -= 1"));
    port.expect("cargo run -q", 0, "GAME OVER");
}
