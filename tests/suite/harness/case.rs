//! Cases recorded on a ROM: a program, some keys, and the screens that the machine showed.

use super::{BAS2RS, Finish, Game, Module, project_path};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

const ZX81_DUMP: usize = 768;
const PIXEL_BYTES: usize = 6144;

#[derive(Deserialize)]
pub struct Case {
    /// In the file, relative to the file's folder.
    program: PathBuf,
    machine: String,
    /// False where bas2rs must work the machine out.
    name_machine: Option<bool>,
    seed: u16,
    keys: String,
    stops: Vec<Stop>,
    /// A 128K's writes to its sound chip, as rows of `--sound-log`, in a group for each statement.
    sound: Option<Vec<Vec<String>>>,
    /// A renumbered program and a port name other lines in their reports.
    #[serde(skip)]
    has_other_lines: bool,
}

#[derive(Deserialize)]
struct Stop {
    /// How many of the keys had been taken.
    keys: usize,
    /// Machine time on the ROM.
    seconds: f64,
    /// What `--dump` writes, through zlib and base64.
    screen: String,
}

impl Case {
    pub fn load(path: &Path) -> Case {
        let json = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let case: Case = serde_json::from_slice(&json).unwrap();
        Case { program: path.with_file_name(&case.program), ..case }
    }

    /// The case with a renumbered `copy` of its program, unless a computed jump forbids that.
    pub fn renumbered(self, copy: PathBuf) -> Option<Case> {
        let mut list = std::process::Command::new(BAS2RS);
        list.arg("list").arg(&self.program).args(self.with_machine(&["--renumber=1003,7", "-o"]));
        let listed = list.arg(&copy).finish();
        if listed.stderr.contains("is computed") {
            return None;
        }
        listed.success();
        Some(Case { program: copy, has_other_lines: true, ..self })
    }

    /// The case as it holds for a port.
    pub fn for_port(self) -> Case {
        Case { has_other_lines: true, ..self }
    }

    /// Builds the program with `flags`, and does as `replay_in`.
    pub fn replay(&self, flags: &[&str]) -> Result<f64, String> {
        self.replay_in(&Game::try_from_file(&self.program, &self.with_machine(flags))?)
    }

    /// The program as a part of a batch.
    pub fn module(&self, name: String, flags: &[&str]) -> Module {
        let flags = self.with_machine(flags).into_iter().map(str::to_owned).collect();
        Module { name, program: self.program.clone(), flags }
    }

    pub fn with_machine<'a>(&'a self, flags: &[&'a str]) -> Vec<&'a str> {
        let machine = ["--machine", &self.machine];
        [if self.name_machine == Some(false) { &[][..] } else { &machine }, flags].concat()
    }

    /// Compares every screen. On success it gives our machine time at the last stop, as a multiple
    /// of the ROM's.
    pub fn replay_in(&self, game: &Game) -> Result<f64, String> {
        let mut pace = Err("the case has no screens".to_owned());
        for stop in &self.stops {
            let seconds = self.play_to(stop, game);
            pace =
                Ok(seconds.map_err(|e| format!("after {} keys: {e}", stop.keys))? / stop.seconds);
        }
        self.compare_sound(game)?;
        pace
    }

    /// Compares the last run's registers and values, and not their times.
    fn compare_sound(&self, game: &Game) -> Result<(), String> {
        let Some(sound) = &self.sound else { return Ok(()) };
        let log = fs::read_to_string(game.folder.path("sound")).unwrap();
        let untimed = |row: &str| row.split_once(' ').unwrap().1.to_owned();
        let got: Vec<_> = log.lines().map(untimed).collect();
        let want: Vec<_> = sound.iter().flatten().map(|row| untimed(row)).collect();
        if got == want { Ok(()) } else { Err(format!("the chip gets {got:?}, not {want:?}")) }
    }

    /// Gives the machine time in seconds, if the screen is right.
    fn play_to(&self, stop: &Stop, game: &Game) -> Result<f64, String> {
        let (seed, font) = (self.seed.to_string(), project_path("tests/cases/font.ch8"));
        let mut flags = vec!["--seed", &seed, "--dump", "dump", "--stats"];
        if self.machine != "zx81" {
            flags.extend(["--font", font.to_str().unwrap()]);
        }
        if self.sound.is_some() {
            flags.extend(["--sound-log", "sound"]);
        }
        let played = game.play_with(first_keys(&self.keys, stop.keys), &flags);
        let dump = game.folder.path("dump");
        let (Some(0 | 1), Ok(got)) = (played.status, fs::read(&dump)) else {
            return Err(format!("exit status {:?}\n{}", played.status, played.stderr));
        };
        fs::remove_file(dump).unwrap();

        let packed = BASE64_STANDARD.decode(&stop.screen).unwrap();
        let want = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        let is_beside_report =
            |at: usize| self.has_other_lines && is_past_report_code(want.len(), at);
        if got.len() != want.len()
            || (0..want.len()).any(|i| got[i] != want[i] && !is_beside_report(i))
        {
            let place = first_difference(&want, &got);
            return Err(format!("{place}; we show\n{}{}", played.stdout, played.stderr));
        }
        let time = played.stderr.lines().find_map(|line| line.strip_prefix("machine time: "));
        time.and_then(|time| time.strip_suffix(" s")?.parse().ok())
            .ok_or_else(|| format!("no machine time in {:?}", played.stderr))
    }
}

/// The start of a key file, where `\{n}` is one key.
fn first_keys(keys: &str, count: usize) -> &str {
    let mut rest = keys;
    for _ in 0..count {
        let code = rest.strip_prefix("\\{").and_then(|code| code.split_once('}'));
        rest = match code {
            Some((digits, after)) if digits.parse::<u8>().is_ok() => after,
            _ => rest.strip_prefix(|_| true).unwrap_or_default(),
        };
    }
    &keys[..keys.len() - rest.len()]
}

fn first_difference(want: &[u8], got: &[u8]) -> String {
    let Some(at) = want.iter().zip(got).position(|(want, got)| want != got) else {
        return format!("the dump has {} bytes, not {}", got.len(), want.len());
    };
    let (what, row) = match at {
        _ if want.len() == ZX81_DUMP => ("code", at / 32),
        PIXEL_BYTES.. => ("attribute", (at - PIXEL_BYTES) / 32),
        _ => ("pixel byte", at / 2048 * 8 + at / 32 % 8),
    };
    format!("at {row},{} the ROM has {what} {}, not {}", at % 32, want[at], got[at])
}

/// Whether a byte of a dump is in the last row, after the letter or digit that says which report it is.
fn is_past_report_code(length: usize, at: usize) -> bool {
    let row = match at {
        _ if length == ZX81_DUMP => at / 32,
        PIXEL_BYTES.. => return false,
        _ => at / 2048 * 8 + at / 32 % 8,
    };
    row == 23 && !at.is_multiple_of(32)
}
