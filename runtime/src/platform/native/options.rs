//! The command line of a built game.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use lexopt::prelude::*;
use lexopt::{Error, Parser};

use super::watcher::Watcher;
use crate::hardware::host::joystick::JoystickKeys;
use crate::platform::flags::{Flag, GROUPS};

/// What `--help` prints under its first row.
pub(super) fn help() -> String {
    let mut text = String::new();
    for (heading, flags) in GROUPS {
        text += &format!("\n{heading}:\n");
        for Flag { name, value, help } in flags {
            let mut usage = format!("--{name} {value}");
            for row in help.lines() {
                text += &format!("  {:20}{row}\n", std::mem::take(&mut usage));
            }
        }
    }
    text.trim_start().to_owned() + include_str!("help-end.txt")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Headless,
    Terminal,
    Window,
}

#[derive(Debug, Default)]
pub(super) struct Options {
    pub(super) mode: Option<Mode>,
    pub(super) speed: Option<f64>,
    pub(super) mute: bool,
    pub(super) joystick: Option<JoystickKeys>,
    pub(super) start: Option<u16>,
    pub(super) tapes: Option<PathBuf>,
    pub(super) printer: Option<PathBuf>,
    pub(super) font: Option<PathBuf>,
    pub(super) rom: Option<PathBuf>,
    pub(super) keys: Option<PathBuf>,
    pub(super) seed: Option<u16>,
    pub(super) max_seconds: Option<f64>,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<PathBuf>,
    pub(super) dump: Option<PathBuf>,
    pub(super) screenshot: Option<PathBuf>,
    pub(super) fullest: bool,
    pub(super) wav: Option<PathBuf>,
    pub(super) sound_log: Option<PathBuf>,
    pub(super) stats: bool,
    pub(super) profile: bool,
    pub(super) trace: Option<PathBuf>,
    pub(super) breakpoints: Vec<u16>,
    /// From `bas2rs run`: the files that the game was built from.
    pub(super) sources: Vec<PathBuf>,
    /// From `bas2rs run --watch`.
    pub(super) watcher: Option<Watcher>,
    pub(super) help: bool,
    pub(super) version: bool,
}

impl Options {
    pub(super) fn parse(mut parser: Parser) -> Result<Options, Error> {
        let mut options = Options::default();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("headless") => options.choose(Mode::Headless)?,
                Long("terminal") => options.choose(Mode::Terminal)?,
                Long("window") => options.choose(Mode::Window)?,
                Long("speed") => {
                    let wanted = "--speed takes `max` or a number from 0.001 up";
                    options.speed = number(&mut parser, 0.001..=f64::INFINITY, wanted)?;
                }
                Long("mute") => options.mute = true,
                Long("joystick") => {
                    let text = parser.value()?.string()?;
                    let wrong = |wanted| format!("--joystick takes {wanted}. {text:?} is not that");
                    options.joystick = Some(text.parse().map_err(wrong)?);
                }
                Long("start") => {
                    let wanted = "--start takes a line number from 0 to 9999";
                    options.start = number(&mut parser, 0..=9999, wanted)?;
                }
                Long("tapes") => options.tapes = Some(parser.value()?.into()),
                Long("printer") => options.printer = Some(parser.value()?.into()),
                Long("font") => options.font = Some(parser.value()?.into()),
                Long("rom") => options.rom = Some(parser.value()?.into()),
                Long("keys") => options.keys = Some(parser.value()?.into()),
                Long("seed") => {
                    let wanted = "--seed takes a whole number from 0 to 65535";
                    options.seed = number(&mut parser, 0..=u16::MAX, wanted)?;
                }
                Long("max-seconds") => {
                    let wanted = "--max-seconds takes a number that is not negative";
                    options.max_seconds = number(&mut parser, 0.0..=f64::MAX, wanted)?;
                }
                Long("record") => options.record = Some(parser.value()?.into()),
                Long("replay") => options.replay = Some(parser.value()?.into()),
                Long("dump") => options.dump = Some(parser.value()?.into()),
                Long("screenshot") => options.screenshot = Some(parser.value()?.into()),
                Long("fullest") => options.fullest = true,
                Long("wav") => options.wav = Some(parser.value()?.into()),
                Long("sound-log") => options.sound_log = Some(parser.value()?.into()),
                Long("stats") => options.stats = true,
                Long("profile") => options.profile = true,
                Long("trace") => options.trace = Some(parser.value()?.into()),
                Long("break") => {
                    let wanted = "--break takes a line number from 0 to 9999";
                    options.breakpoints.extend(number(&mut parser, 0..=9999, wanted)?);
                }
                Long("built-from") => options.sources.push(parser.value()?.into()),
                Long("watched-from") => options.watcher = Some(Watcher(parser.value()?.into())),
                Short('h') | Long("help") => options.help = true,
                Short('V') | Long("version") => options.version = true,
                _ => return Err(argument.unexpected()),
            }
        }
        if options.keys.is_some() && options.replay.is_some() {
            return Err("--keys and --replay both supply the keys; give one of them".into());
        }
        if options.fullest {
            if options.screenshot.is_none() {
                return Err("--fullest chooses the picture for --screenshot; give that too".into());
            } else if options.keys.is_some() || options.replay.is_some() || options.wav.is_some() {
                return Err("--fullest plays by itself, without --keys, --replay or --wav".into());
            }
            options.choose(Mode::Headless).map_err(|_| "--fullest works only with --headless")?;
        }
        if options.wav.is_some() {
            options.choose(Mode::Headless).map_err(|_| "--wav works only with --headless")?;
        }
        Ok(options)
    }

    pub(super) fn tape_folder(&self) -> &Path {
        self.tapes.as_deref().unwrap_or(Path::new("."))
    }

    /// The files to write, each after its flag.
    pub(super) fn outputs(&self) -> impl Iterator<Item = (&str, &Path)> {
        let outputs = [
            ("--printer", &self.printer),
            ("--record", &self.record),
            ("--dump", &self.dump),
            ("--screenshot", &self.screenshot),
            ("--wav", &self.wav),
            ("--sound-log", &self.sound_log),
            ("--trace", &self.trace),
        ];
        outputs.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    fn choose(&mut self, mode: Mode) -> Result<(), Error> {
        match self.mode.replace(mode) {
            Some(other) if other != mode => {
                Err("give only one of --window, --terminal and --headless".into())
            }
            _ => Ok(()),
        }
    }
}

/// The flag's value. `max` is infinity, which only a speed may be.
fn number<T: FromStr + PartialOrd>(
    parser: &mut Parser,
    range: std::ops::RangeInclusive<T>,
    wanted: &str,
) -> Result<Option<T>, Error> {
    let text = parser.value()?.string()?;
    let number = if text == "max" { "inf" } else { &text }.parse().ok();
    let number = number.filter(|number| range.contains(number));
    Ok(Some(number.ok_or_else(|| format!("{wanted}, not {text:?}"))?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Options, String> {
        Options::parse(Parser::from_args(line.split(' '))).map_err(|error| error.to_string())
    }

    #[test]
    fn values_follow_a_space_or_an_equals_sign() {
        let options = parse("--speed=max --seed 7 --wav a.wav").unwrap();
        assert_eq!((options.speed, options.seed), (Some(f64::INFINITY), Some(7)));
        assert_eq!(options.mode, Some(Mode::Headless));
    }

    #[test]
    fn each_flag_in_the_help_is_taken_with_the_value_that_it_shows() {
        for Flag { name, value, .. } in GROUPS.iter().flat_map(|(_, flags)| *flags) {
            let error = parse(&format!("--{name}")).err().unwrap_or_default();
            assert!(!error.contains("invalid option"), "{name}");
            assert_eq!(error.contains("missing argument"), !value.is_empty(), "{name}");
        }
        assert!(help().starts_with("Where it plays:\n  --window            In a window"));
        assert!(help().contains("from the\n                      folder BAS2RS_ROMS]\n\nScripts"));
    }

    #[test]
    fn a_wrong_call_says_what_is_wanted() {
        for (line, message) in [
            ("--speed 0", "--speed takes `max` or a number from 0.001 up, not \"0\""),
            ("--max-seconds NaN", "--max-seconds takes a number that is not negative, not \"NaN\""),
            ("--window --terminal", "give only one of --window, --terminal and --headless"),
            ("--window --wav a", "--wav works only with --headless"),
            ("--keys", "missing argument for option '--keys'"),
            ("--colour", "invalid option '--colour'"),
        ] {
            assert_eq!(parse(line).unwrap_err(), message);
        }
    }
}
