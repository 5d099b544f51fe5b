//! The command line, and with it `--help` and the completions.

use super::game_flags::GameFlags;
use crate::renumber::Numbering;
use crate::{Machine, Options, Syntax};
use clap::builder::{
    NonEmptyStringValueParser, PossibleValuesParser, RangedI64ValueParser, TypedValueParser,
};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  bas2rs examples snickers                  write out a game to try
  bas2rs run snickers.bas                   build it and play
  bas2rs build game.tap -o game             make a program that stands alone
  bas2rs build game.tap --web               make a web page that plays it
  bas2rs site archive/ -o site              make a web site of every program
  bas2rs emit game.bas --crate game-rs      take the Rust away as a Cargo project
  bas2rs list game.tzx                      read the BASIC on a tape
  bas2rs check archive/                     look for mistakes in every program";

#[derive(Parser)]
#[command(name = "bas2rs", bin_name = "bas2rs", version, about, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build a program and play it
    Run(Run),
    /// Build a program into a binary or a web page that stands alone
    Build(Build),
    /// Build a web site that plays every program in a folder
    Site(Site),
    /// Print a program's Rust, or export it as a Cargo project
    Emit(Emit),
    /// Print a program as text, or write it as a tape
    List(List),
    /// Report errors and warnings, without building
    Check(Check),
    /// Serve an editor as a language server, on standard input and output
    Lsp(Lsp),
    /// List the programs that come with bas2rs, or write one out
    Examples(Examples),
    /// Show or clear the cache of compiled code
    Cache {
        #[arg(default_value = "show")]
        action: CacheAction,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(bas2rs completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  bas2rs run snickers.bas
  bas2rs run muncher2.bas --window
  bas2rs run racer.tap --speed 4 --joystick QAOPM
  bas2rs run game.tap repairs.bas --start 100
  bas2rs run typed-in.bas --watch --debug
  echo 42 | bas2rs run sums.bas --headless")]
pub struct Run {
    /// Start the program again whenever one of its files is saved
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub program: Program,
    #[command(flatten)]
    pub compiling: Compiling,
    #[command(flatten)]
    pub game_flags: GameFlags,
    /// Passed to the game as they are
    #[arg(last = true, value_name = "GAME FLAGS", help_heading = None)]
    pub passed_on: Vec<std::ffi::OsString>,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  bas2rs build snickers.bas -o snickers
  bas2rs build maze.p --speed 4
  bas2rs build snickers.bas --web -o snickers.html
  bas2rs build snickers.bas --target x86_64-pc-windows-gnu")]
pub struct Build {
    /// The file to write [default: the first file's name, without its extension or with .html]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Build for another kind of computer, named as rustc names it
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// Write one HTML file that plays the program, or the exported crate in a folder, in a browser
    #[arg(long, conflicts_with_all = ["target", "debug"])]
    pub web: bool,
    /// The page's title [default: the program's name]
    #[arg(long, value_name = "TEXT", requires = "web")]
    pub title: Option<String>,
    /// Carry your own ROM image, for PEEK, machine code and the font. The game then contains it
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,
    /// Carry this font: 768 bytes of glyphs for codes 32 to 127
    #[arg(long, value_name = "FILE")]
    pub font: Option<PathBuf>,
    #[command(flatten)]
    pub program: Program,
    #[command(flatten)]
    pub compiling: Compiling,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  bas2rs site archive/ -o site
  bas2rs site zx81/ -o site --machine zx81 --title 'Our ZX81 games'")]
#[command(mut_arg("program", |flag| flag.hide(true)))]
pub struct Site {
    /// The folder to search for listings, tapes, snapshots and zips
    #[arg(value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    /// The folder to write: a new or empty one, or a site that this command made
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: PathBuf,
    /// The site's title
    #[arg(long, value_name = "TEXT", default_value = "Sinclair BASIC programs")]
    pub title: String,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  bas2rs emit snickers.bas -o snickers.rs
  bas2rs emit snickers.bas --explain
  bas2rs emit snickers.bas --write-names names.txt
  bas2rs emit snickers.bas --crate snickers-rs --recording game.log")]
pub struct Emit {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write a port, checked against the exact build, as a Cargo project in a new or empty folder
    #[arg(long = "crate", value_name = "FOLDER", conflicts_with_all = ["output", "explain"])]
    #[arg(value_hint = ValueHint::DirPath)]
    pub crate_folder: Option<PathBuf>,
    /// Check the port on this log too, made by a game's --record, and keep it as a test
    #[arg(long, alias = "replay", value_name = "FILE", requires = "crate_folder")]
    pub recording: Option<PathBuf>,
    /// In place of the Rust, say which loops and subroutines were recovered, and why others not
    #[arg(long)]
    pub explain: bool,
    /// In place of the Rust, write the compiler's intermediate form, which may change in any release
    #[arg(long, conflicts_with_all = ["explain", "crate_folder"])]
    pub ir: bool,
    /// In place of the Rust, write a new file for --names, which shows where each name is used
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "explain", "ir", "crate_folder"])]
    pub write_names: Option<PathBuf>,
    #[command(flatten)]
    pub program: Program,
    #[command(flatten)]
    pub compiling: Compiling,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  bas2rs list games.tzx --contents
  bas2rs list games.tzx --program 2
  bas2rs list snickers.bas -o snickers.wav --name SNICKERS --start 10
  bas2rs list typed-in.bas --renumber -o tidy.bas")]
pub struct List {
    /// The file to write: a tape if it ends in .tap, .p, .tzx or .wav, else text [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Number the programs that each file holds
    #[arg(long, conflicts_with_all = ["output", "program", "name", "start", "renumber"])]
    pub contents: bool,
    /// The program's name on the tape
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub name: Option<String>,
    /// The line that it starts at once it has loaded, by its number before any renumbering
    #[arg(long, value_name = "LINE", value_parser = line_number())]
    pub start: Option<u16>,
    /// Renumber the lines, and the jumps to them [default: 10,10]
    #[arg(long, value_name = "FIRST[,STEP]", value_parser = numbering)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pub renumber: Option<Numbering>,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  bas2rs check typed-in.bas
  bas2rs check archive/ --json")]
pub struct Check {
    /// Files, and folders to search. Each program is checked by itself; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    pub json: bool,
    /// Merge the files in order into one program, as the other commands do
    #[arg(long)]
    pub merge: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(mut_arg("program", |flag| flag.hide(true)))]
pub struct Lsp {
    /// Some editors pass this, to ask for what is done anyway
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  bas2rs examples\n  bas2rs examples snickers")]
pub struct Examples {
    /// The example to write out
    pub name: Option<String>,
    /// The file to write, or - for standard output [default: NAME.bas]
    #[arg(short, long, value_name = "FILE", requires = "name")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CacheAction {
    /// Say where it is and what it holds
    Show,
    /// Print its folder
    Path,
    /// Remove all that it holds
    Clear,
}

#[derive(Args)]
#[group(skip)]
pub struct Program {
    /// A listing, tape, snapshot, WAV, zip or saved page; - is standard input. More files merge into it in order
    #[arg(required = true, value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The machine that the program is for [default: as the program suggests, or else BAS2RS_MACHINE, or else spectrum]
    #[arg(long, ignore_case = true)]
    pub machine: Option<Machine>,
    #[arg(long, hide = true, env = "BAS2RS_MACHINE", ignore_case = true)]
    #[arg(value_name = "BAS2RS_MACHINE")]
    usual_machine: Option<Machine>,
    #[arg(skip)]
    pub recorded_machine: Option<bas2rs_runtime::RecordedMachine>,
    /// The convention that a listing is written in [default: detected]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Syntax::NAMES).try_map(|n| n.parse::<Syntax>()))]
    pub syntax: Option<Syntax>,
    /// Which program of a tape or zip to take [default: the first]
    #[arg(long, value_name = "NAME|NUMBER")]
    pub program: Option<String>,
    /// Accept lines of nonsense, which give report C if they are reached, and what is left of a damaged tape
    #[arg(long)]
    pub lenient: bool,
}

impl Reading {
    pub fn options(&self) -> Options {
        Options {
            machine: self.machine,
            usual_machine: self.usual_machine,
            recorded_machine: self.recorded_machine,
            syntax: self.syntax,
            program: self.program.clone(),
            lenient: self.lenient,
            ..Options::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Compiling")]
pub struct Compiling {
    /// Begin with GO TO LINE and not RUN, keeping saved variables
    #[arg(long, value_name = "LINE", value_parser = line_number())]
    pub start: Option<u16>,
    /// Multiply the original pace
    #[arg(long, value_name = "N|max", value_parser = speed)]
    pub speed: Option<f64>,
    /// The keys that up, down, left, right and fire give, such as QAOPM; _ is SPACE
    #[arg(long, value_name = "KEYS")]
    pub joystick: Option<bas2rs_runtime::JoystickKeys>,
    /// Open a prompt at STOP, BREAK and reports, to look at the variables and go on
    #[arg(long)]
    pub debug: bool,
    /// Do not recover loops, functions and integers
    #[arg(long)]
    pub plain: bool,
    /// Make a port: plain Rust for you to change, in place of the exact Rust
    #[arg(long, conflicts_with_all = ["debug", "plain"])]
    pub port: bool,
    /// Deny a port a liberty: numbers, variables, answers, time or machine; or numbers:NAME, variables:NAME
    #[arg(long, value_name = "LIBERTY", value_delimiter = ',', conflicts_with_all = ["debug", "plain"])]
    pub keep: Vec<crate::Liberty>,
    /// Better names for the Rust, in lines such as `a$ = answer` and `500 = draw_board`
    #[arg(long, value_name = "FILE")]
    pub names: Option<PathBuf>,
}

fn line_number() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(..=i64::from(Options::LAST_LINE))
}

fn numbering(text: &str) -> Result<Numbering, &'static str> {
    let (first, step) = text.split_once(',').unwrap_or((text, ""));
    let number = |text: &str| match text.parse() {
        Ok(number @ 1..=Options::LAST_LINE) => Ok(Some(number)),
        _ if text.is_empty() => Ok(None),
        _ => Err("give a first line and a step, each from 1 to 9999"),
    };
    Ok(Numbering { first: number(first)?, step: number(step)? })
}

fn speed(text: &str) -> Result<f64, &'static str> {
    Options::speed_named(text).ok_or("give `max` or a number from 0.001 up")
}

#[test]
fn the_definition_is_consistent() {
    <Arguments as clap::CommandFactory>::command().debug_assert();
}
