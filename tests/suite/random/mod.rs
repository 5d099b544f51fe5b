//! Random programs must behave alike with `--plain` and without, and as they do on the ROM.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `RANDOM_SEED` | The first program's seed; the others count up from it |
//! | `RANDOM_COUNT` | How many programs |
//! | `RANDOM_MACHINE` | Skips the seeds whose programs are for other machines |
//! | `RANDOM_PORT_EVERY` | One program in so many is also built as a port, with each of `PORTS` |
//! | `RANDOM_ROM_RUN` | A command that runs a listing on its ROM, to compare screens with. It is given `LISTING --machine NAME --keys FILE --dump FILE --limit SECONDS` |
//!
//! Each failing program is left in `target/tmp/random/failures`, with its keys.

mod dice;
mod expressions;
mod generator;
mod statements;

use crate::harness::{Batch, Finish, Folder, Module, Outcome, project_path};
use dice::Machine;
use generator::RandomProgram;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A comparison with the greatest `i32`, a step of -65536, totals that nothing reads, an IF that
/// has effects but no branches, a FN that may fail as a subscript, a parameter that only dead code
/// reads, a jump by POKE through a variable that has another use, and an unread total whose term
/// may fail.
const RARE_SEEDS: [u64; 9] = [1060, 1951, 2345, 3179, 3582, 5075, 200_146, 703_593, 7_002_566];
/// The name and the flag of each kind of port. Only the last must agree with `--plain`; the others must
/// build with no warning, and run to an end.
const PORTS: [(&str, &str); 3] = [
    ("port", "--port"),
    ("kept", "--keep=numbers,variables,answers,time"),
    ("literal", "--keep=machine"),
];
const PROGRAMS_IN_A_BINARY: usize = 50;
/// Of machine time. No generated program needs it, but a miscompiled one might.
const LIMIT_IN_SECONDS: &str = "3000";

#[test]
fn optimising_changes_nothing() {
    let first = setting("RANDOM_SEED", 1);
    let wanted = env::var("RANDOM_MACHINE").ok();
    let is_wanted = |seed: &u64| {
        wanted.as_ref().is_none_or(|it| it == RandomProgram::new(*seed).machine.name())
    };
    let count = setting("RANDOM_COUNT", 40) as usize;
    let mut seeds: Vec<_> = (first..).filter(is_wanted).take(count).collect();
    if env::var_os("RANDOM_SEED").is_none() {
        seeds.splice(..0, RARE_SEEDS);
    }
    let workshop = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random");
    let rom_run = env::var_os("RANDOM_ROM_RUN").map(PathBuf::from);

    let mut failures = 0;
    for seeds in seeds.chunks(PROGRAMS_IN_A_BINARY) {
        let programs: Vec<_> = seeds.iter().map(|&seed| RandomProgram::new(seed)).collect();
        let batch = build(&programs, &format!("random-from-{first}"));
        for program in &programs {
            if let Err(fault) = compare(program, &batch, rom_run.as_deref()) {
                let listing = keep(program, &workshop.join("failures"));
                eprintln!("{} ({}): {fault}", listing.display(), program.machine.name());
                failures += 1;
            }
        }
        eprintln!("seeds {first} to {}: {failures} failed", seeds[seeds.len() - 1]);
    }
    assert_eq!(failures, 0);
}

#[test]
fn a_seed_always_gives_the_same_program() {
    assert_eq!(RandomProgram::new(7).listing, RandomProgram::new(7).listing);
    assert_ne!(RandomProgram::new(7).listing, RandomProgram::new(8).listing);
}

fn setting(name: &str, default: u64) -> u64 {
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is not a number"));
    env::var(name).map_or(default, parse)
}

/// The name and the flag of each way in which a program is built. The first is the one to agree with.
fn builds(program: &RandomProgram) -> impl Iterator<Item = (&str, Option<&str>)> {
    let is_ported = program.seed.is_multiple_of(setting("RANDOM_PORT_EVERY", 4));
    let ports = if is_ported { &PORTS[..] } else { &[] };
    let ports = ports.iter().map(|&(name, flag)| (name, Some(flag)));
    [("plain", Some("--plain")), ("optimised", None)].into_iter().chain(ports)
}

/// Each build of a program becomes a module, such as `plain_SEED`.
fn build(programs: &[RandomProgram], name: &str) -> Batch {
    let folder = Folder::new();
    let modules = programs.iter().flat_map(|random| {
        let program = folder.write(&format!("random{}.bas", random.seed), &random.listing);
        let machine = format!("--machine={}", random.machine.name());
        builds(random).map(move |(build, flag)| Module {
            name: format!("{build}_{}", random.seed),
            program: program.clone(),
            flags: [machine.clone()].into_iter().chain(flag.map(String::from)).collect(),
        })
    });
    Batch::build(name, modules)
}

struct Run {
    outcome: Outcome,
    dump: Vec<u8>,
}

impl Run {
    /// Standard error holds the report and the machine time.
    fn observed(&self) -> (&[u8], Option<i32>, &str) {
        (&self.dump, self.outcome.status, &self.outcome.stderr)
    }

    fn describe(&self) -> String {
        let Outcome { status, stderr, .. } = &self.outcome;
        format!("status {status:?}\n{}\n{stderr}", self.outcome.rows().join("\n"))
    }
}

fn compare(program: &RandomProgram, batch: &Batch, rom_run: Option<&Path>) -> Result<(), String> {
    let plain = play(program, batch, "plain")?;
    for (build, _) in builds(program).skip(1) {
        let other = play(program, batch, build)?;
        let takes_liberties = matches!(build, "port" | "kept");
        if !takes_liberties && plain.observed() != other.observed() {
            return Err(format!("plain: {}{build}: {}", plain.describe(), other.describe()));
        }
    }
    match rom_run.map(|rom_run| play_on_rom(program, rom_run)).transpose()? {
        Some(rom) if rom.dump != plain.dump => {
            Err(format!("ROM: {}ours: {}", rom.describe(), plain.describe()))
        }
        _ => Ok(()),
    }
}

fn play(program: &RandomProgram, batch: &Batch, build: &str) -> Result<Run, String> {
    let game = batch.game(&format!("{build}_{}", program.seed))?;
    let mut command = game.command();
    command.args(["--headless", "--stats", "--dump", "dump", "--max-seconds", LIMIT_IN_SECONDS]);
    if program.machine != Machine::Zx81 {
        command.arg("--font").arg(project_path("tests/cases/font.ch8"));
    }
    collect(command.finish_with(program.keys.as_bytes()), &game.folder)
}

fn play_on_rom(program: &RandomProgram, rom_run: &Path) -> Result<Run, String> {
    let folder = Folder::new();
    let mut command = folder.command(rom_run);
    command.arg(folder.write("program.bas", &program.listing));
    command.arg("--keys").arg(folder.write("keys", &program.keys));
    command.args(["--machine", program.machine.name(), "--dump", "dump"]);
    collect(command.args(["--limit", LIMIT_IN_SECONDS]).finish(), &folder)
}

fn collect(outcome: Outcome, folder: &Folder) -> Result<Run, String> {
    match (outcome.status, fs::read(folder.path("dump"))) {
        (Some(0 | 1), Ok(dump)) => Ok(Run { outcome, dump }),
        (status, _) => Err(format!("ended with status {status:?}\n{}", outcome.stderr)),
    }
}

/// Writes the listing and its keys into `folder`, and gives the listing's path.
fn keep(program: &RandomProgram, folder: &Path) -> PathBuf {
    let listing = folder.join(format!("{}.bas", program.seed));
    fs::create_dir_all(folder).unwrap();
    fs::write(&listing, &program.listing).unwrap();
    fs::write(listing.with_extension("keys"), &program.keys).unwrap();
    listing
}
