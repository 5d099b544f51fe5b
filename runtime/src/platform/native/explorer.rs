//! `--fullest`: a player who presses likely keys for a while, and keeps the fullest screen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::picture::Picture;
use crate::hardware::Screen;
use crate::hardware::host::{Activity, Controls, Frame, Host, Key};
use crate::machine::Program;

const LONGEST_VISIT: Duration = Duration::from_secs(600);
/// It leaves sooner if it has seen nothing better for this long.
const PATIENCE: Duration = Duration::from_secs(150);
const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// A running program is given a key at every so many looks.
const LOOKS_A_KEY: u32 = 3;
/// Long enough for a slow loop to see it.
const HOLD_FRAMES: u64 = 40;
/// So that a program which soon ends is tried with other answers.
const MOST_RUNS: u32 = 12;

// Their lengths share no factor, so that each run meets other combinations.
const NUMBERS: [&str; 11] = ["1", "5", "2", "10", "3", "20", "4", "100", "50", "0", "1984"];
/// A small number would overwrite the program, or be refused by CLEAR.
const FREE_ADDRESS: &str = "50000\n";
const WORDS: [&str; 9] = ["N", "1", "Y", "n", "ADA", "y", "2", "s", "A"];
/// No SPACE, which is BREAK on a ZX81 and at `scroll?`.
const KEYS: &[u8] = b"4\n1ysS0pnY52P8NaqA7m6o3c";

/// Letters and digits count for less than graphics, or instructions would beat the game.
const WEIGHT_OF_TEXT: f64 = 0.4;
/// Many copies of one cell count for less than as many different ones.
const REPETITION: f64 = 0.75;
/// With less than this above its prompt or report, a screen shows nothing.
const LEAST_FULLNESS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Explorer {
    fullest: Rc<RefCell<Option<Picture>>>,
    fullness: f64,
    latest: Picture,
    now: Duration,
    found_at: Duration,
    next_look: Duration,
    looks: u32,
    runs: u32,
    answers: usize,
    keys_pressed: usize,
    /// The keys that the game seems to test.
    tested: &'static str,
}

impl Explorer {
    pub(super) fn new(fullest: Rc<RefCell<Option<Picture>>>, tested: &'static str) -> Explorer {
        Explorer { fullest, tested, ..Explorer::default() }
    }

    fn look(&mut self, screen: Screen, shows_report: bool) {
        let screen = Screen { blank: false, flashed: false, ..screen };
        if !self.latest.update(&screen) {
            return;
        }
        let upper = fullness(&self.latest, &screen, Screen::ROWS - 2);
        let fullness = match upper {
            ..LEAST_FULLNESS => return,
            _ if shows_report => upper,
            _ => fullness(&self.latest, &screen, Screen::ROWS),
        };
        if fullness > self.fullness {
            (self.fullness, self.found_at) = (fullness, self.now);
            self.fullest.replace(Some(self.latest.clone()));
        }
    }

    /// The editor shows a cursor, between quotes if it wants a string.
    fn answer(&mut self, screen: &Screen) -> String {
        self.answers += 1;
        let text = screen.text();
        let last_row = text.trim_end().lines().last().unwrap_or_default();
        if last_row.ends_with("\"L\"") || last_row.ends_with("\"C\"") {
            format!("{}\n", WORDS[self.answers % WORDS.len()])
        } else if last_row.ends_with(['L', 'C']) && last_row.to_lowercase().contains("address") {
            FREE_ADDRESS.into()
        } else if last_row.ends_with(['L', 'C']) {
            format!("{}\n", NUMBERS[self.answers % NUMBERS.len()])
        } else if last_row == "scroll?" {
            "\n".into()
        } else {
            self.likely_key().into()
        }
    }

    fn likely_key(&mut self) -> char {
        self.keys_pressed += 1;
        // Every other key is one of the game's own.
        let (turn, tested) = (self.keys_pressed / 2, self.tested.as_bytes());
        if self.keys_pressed % 2 == 1 && !tested.is_empty() {
            return tested[turn % tested.len()].into();
        }
        KEYS[if tested.is_empty() { self.keys_pressed } else { turn } % KEYS.len()].into()
    }
}

/// How much the top `rows` show, apart from their background.
fn fullness(picture: &Picture, screen: &Screen, rows: usize) -> f64 {
    let mut cells = HashMap::new();
    for (row, column) in (0..rows).flat_map(|row| (0..screen.columns()).map(move |at| (row, at))) {
        cells.entry(picture.cell(row, column)).or_insert((0_u32, row, column)).0 += 1;
    }
    let mut kinds: Vec<_> = cells.into_values().collect();
    kinds.sort_unstable();
    let worth = |&(count, row, column): &(u32, usize, usize)| {
        let is_text = screen.cell(row, column).character.is_ascii_alphanumeric();
        f64::from(count).powf(REPETITION) * if is_text { WEIGHT_OF_TEXT } else { 1.0 }
    };
    kinds.iter().rev().skip(1).map(worth).sum()
}

impl Host for Explorer {
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        self.now += frame.duration();
        let activity = frame.activity();
        if self.now < self.next_look && activity != Activity::Ended {
            return Ok(());
        }
        (self.next_look, self.looks) = (self.now + LOOK_INTERVAL, self.looks + 1);
        self.look(frame.screen(), activity.shows_report());
        self.runs += u32::from(activity == Activity::Ended);
        // A slow drawing may show nothing for minutes.
        let is_bored = self.fullness > 0.0 && self.now > self.found_at + PATIENCE;
        if is_bored || self.now > LONGEST_VISIT || self.runs >= MOST_RUNS {
            controls.quit();
        }
        let keys = match activity {
            Activity::Running | Activity::Paused if !self.looks.is_multiple_of(LOOKS_A_KEY) => {
                return Ok(());
            }
            Activity::Running | Activity::Paused => {
                controls.hold_for(key_of(self.likely_key()), HOLD_FRAMES);
                return Ok(());
            }
            Activity::WaitingForKey => self.answer(&frame.screen()),
            Activity::Stopped => "c".into(),
            Activity::Ended | Activity::Inspected => "r".into(),
        };
        keys.chars().for_each(|key| controls.tap(key_of(key)));
        Ok(())
    }

    fn stays_open(&self) -> bool {
        true
    }
}

fn key_of(character: char) -> Key {
    if matches!(character, '\n' | '\r') { Key::Enter } else { Key::Char(character) }
}

/// The first screenful of LIST, for a program that shows nothing.
pub(super) fn listing(program: &Program) -> Option<Picture> {
    struct Reader(Rc<RefCell<Option<Picture>>>);
    impl Host for Reader {
        fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
            if frame.activity() != Activity::Running {
                self.0.borrow_mut().get_or_insert_with(|| Picture::of(&frame.screen()));
                controls.quit();
            }
            Ok(())
        }
    }
    let lister = Program { run: |zx, _| zx.cls().and_then(|()| zx.list(0)), ..*program };
    let picture = Rc::default();
    crate::run(Box::leak(Box::new(lister)), Reader(Rc::clone(&picture))).ok();
    picture.take()
}
