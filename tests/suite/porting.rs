//! Follows `docs/porting.md`, and then edits the crate as its owner would.
#![cfg(unix)]

use crate::harness::{BAS2RS, Finish, Folder, Outcome, project_path};
use crate::manual::{Block, blocks, read};

/// A module of ordinary Rust.
const SHOP: &str = r#"use bas2rs_runtime::port::*;

pub fn visit(machine: &mut Machine) -> Result<()> {
    let prices = Array::of(3, &[4, 5, 6]);
    let key = machine.inkey()?;
    if key == "u" {
        let choice: usize = machine.input_text("Which? ")?.parse()?;
        let total: i32 = prices.iter().sum();
        let price = prices[choice];
        machine.println((ink(GREEN), format!("{price} of {total} for {}", prices.len())))?;
    } else if key == "o" {
        machine.println(std::hint::black_box(i32::MAX) + 1)?;
    } else if key == "l" {
        loop {
            machine.border(BLUE)?;
        }
    }
    Ok(())
}
"#;

const TIDY: &str = "cargo fmt --check && cargo clippy --all-targets -- -D warnings";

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
            "basic" => _ = self.folder.write("coins.bas", text),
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
    assert!(port.folder.path("coins/coins.html").is_file());

    // Comments and names mean nothing to the game: its screens and its time stay as they were.
    let play = "cargo run -q -- --replay tests/recording --stats";
    let before = port.shell(play).success().stdout;
    port.edit("src/main.rs", |rust| {
        let blanked = |row: &str| if row.trim().starts_with("//") { "" } else { row }.to_owned();
        rust.lines().map(blanked).collect::<Vec<_>>().join("\n").replace("zx", "machine")
    });
    assert_eq!(port.shell(play).success().stdout, before);
    port.expect("cargo test -q && bas2rs build . --web", 0, "");

    port.folder.write("coins/src/shop.rs", SHOP);
    port.edit("src/main.rs", |rust| {
        let visit = "shop::visit(machine)?; let mut score";
        format!("mod shop;\n{}", rust.replacen("let mut score", visit, 1))
    });
    port.expect(&format!("cargo fmt && {TIDY}"), 0, "");
    port.expect("printf 'u2\\n' | cargo run -q", 0, "5 of 15 for 3");
    port.expect("printf 'u4\\n' | cargo run -q", 1, "src/shop.rs:9");
    port.expect("printf o | cargo run -q --release", 1, "src/shop.rs:12");
    port.expect("printf l | cargo run -q -- --max-seconds 1", 0, "");

    // A real game and a literal port are tidy, and pass their tests, as they come. They are moved
    // into this crate, whose runtime is compiled already.
    let export = "bas2rs examples muncher2 && bas2rs emit muncher2.bas --crate fresh";
    for export in [export, "bas2rs emit coins.bas --keep machine --crate fresh"] {
        let adopt = "rm -r src tests && cp -r fresh/src fresh/tests . && \
            sed -i.old s/EXE_muncher2/EXE_coins/ tests/replay.rs";
        port.expect(&format!("{export} && {adopt}"), 0, "");
        port.expect(&format!("{TIDY} && cargo test -q"), 0, "");
    }
}
