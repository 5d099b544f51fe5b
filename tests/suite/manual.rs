//! The manual is true: its commands run, its excerpts are current and its links lead somewhere.

use crate::harness::{Folder, project_path};
use std::path::PathBuf;
use std::{env, fs};

const EXCERPT_START: &str = "fn count_threats(";

/// A fenced block, with the prose before it.
pub struct Block<'a> {
    #[cfg_attr(not(unix), expect(dead_code))]
    introduction: &'a str,
    pub language: &'a str,
    pub text: &'a str,
}

pub fn read(path: &str) -> String {
    fs::read_to_string(project_path(path)).unwrap()
}

pub fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<_> = page.split("```").collect();
    let blocks = parts.chunks_exact(2).map(|pair| {
        let (language, text) = pair[1].split_once('\n').unwrap();
        Block { introduction: pair[0], language, text }
    });
    blocks.collect()
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    docs.chain(["README.md", "CONTRIBUTING.md"].map(project_path)).collect()
}

/// Runs a command line that must succeed, and gives all that it printed.
#[cfg(unix)]
#[track_caller]
fn shell(folder: &Folder, line: &str) -> String {
    use crate::harness::{BAS2RS, Finish};
    let script = format!("bas2rs() {{ \"$BAS2RS\" \"$@\"; }}; exec 2>&1; {line}");
    let outcome = folder.command("sh").args(["-c", &script]).env("BAS2RS", BAS2RS).finish();
    assert_eq!(outcome.status, Some(0), "{line}\n{}", outcome.stdout);
    outcome.stdout
}

#[test]
#[cfg(unix)]
fn the_readmes_commands_run() {
    let (readme, folder) = (read("README.md"), Folder::new());
    std::os::unix::fs::symlink(project_path("programs"), folder.path("programs")).unwrap();
    // A block that needs files from elsewhere is marked `shell`.
    let scripts = blocks(&readme).into_iter().filter(|block| block.language == "sh");
    for line in scripts.flat_map(|block| block.text.lines()) {
        // One is running now, and `.ci/install` does the other.
        if !line.starts_with("cargo test") && !line.starts_with("cargo install") {
            shell(&folder, &line.replace("cargo run --release --", "bas2rs"));
        }
    }
    assert!(folder.path("snickers").is_file() && folder.path("my-game/src/main.rs").is_file());
}

#[test]
#[cfg(unix)]
fn getting_started_can_be_followed() {
    let (page, folder) = (read("docs/getting-started.md"), Folder::new());
    for Block { introduction, language, text } in blocks(&page) {
        if language != "console" {
            // Any other block shows a terminal, which the tests of the hosts cover.
            if let Some((_, name)) = introduction.rsplit_once("ave this as `") {
                folder.write(name.split('`').next().unwrap(), text);
            }
            continue;
        }
        for exchange in format!("\n{text}").split("\n$ ").skip(1) {
            let mut rows = exchange.lines();
            let printed = shell(&folder, rows.next().unwrap());
            let mut printed_rows = printed.lines();
            for shown in rows.filter(|&row| row != "...") {
                assert!(printed_rows.any(|row| row == shown), "no {shown:?} in:\n{printed}");
            }
        }
    }
    assert!(folder.path("table-rs/tests/replay.rs").is_file());
}

/// It asks the compiler, so that one run with REGENERATE mends this and `generated/` together.
#[test]
fn the_readme_shows_what_is_generated() {
    let (readme, listing) = (read("README.md"), project_path("programs/snickers.bas"));
    let blocks = blocks(&readme);
    let texts = |language| blocks.iter().filter(move |b| b.language == language).map(|b| b.text);
    assert!(read("programs/snickers.bas").contains(texts("basic").next().unwrap()));
    assert_eq!(texts("rust").count(), 2);

    let mut mended = readme.clone();
    for (shown, flags) in texts("rust").zip([&[][..], &["--port"]]) {
        let arguments = [&["emit", listing.to_str().unwrap()], flags].concat();
        let rust = Folder::new().bas2rs(&arguments).success().stdout;
        let function = rust[rust.find(EXCERPT_START).unwrap()..].split_inclusive("\n}\n").next();
        mended = mended.replace(shown, function.unwrap());
    }
    if env::var_os("REGENERATE").is_some() {
        fs::write(project_path("README.md"), &mended).unwrap();
    }
    assert!(mended == readme, "`REGENERATE=1 cargo test -p bas2rs-tests generated` rewrites it");
}

#[test]
fn every_flag_is_in_the_reference() {
    let reference = read("docs/commands.md") + &read("docs/playing.md");
    for command in
        ["run", "build", "site", "emit", "list", "check", "examples", "cache", "completions"]
    {
        assert!(reference.contains(&format!("`bas2rs {command} ")), "{command}");
        let help = Folder::new().bas2rs(&[command, "--help"]).success().stdout;
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(reference.contains(&format!("`{flag}")), "{command} {flag}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|row| row.starts_with('#') && anchor(row) == heading)
            };
            if !(target.exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

/// A checkout on Windows may have no links, so each crate has copies.
#[test]
fn each_crate_has_the_projects_licence() {
    for file in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"] {
        let read = |folder| std::fs::read(project_path(&format!("{folder}{file}"))).unwrap();
        assert!(read("runtime/") == read("") && read("transpiler/") == read(""), "{file}");
    }
}
