//! A built game as a web page: the browser as a host.

mod commands;
mod contents;
mod label;
mod page;
mod shelf;
mod storage;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use crate::hardware::host::joystick::CONTROLS;
use crate::hardware::host::pacer::Pacer;
use crate::hardware::host::recording::{RecordedMachine, Recorder};
use crate::hardware::host::{Activity, Controls, Frame, Host, Key};
use crate::machine::Machine;
use crate::machine::Program;
use page::{Question, Topic};
use shelf::Shelf;

/// The browser gets its thread back at least this often.
const LONGEST_TURN: Duration = Duration::from_millis(12);
/// Shorter waits are saved up, since a browser's timers are no finer.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);
/// A slow game still listens to the player this often.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// At full speed, asking the browser for the time costs far more than a frame's statements.
const FRAMES_BETWEEN_TIMINGS: u32 = 32;
const SLOWEST_SPEED: f64 = 0.001;
// The page tells these apart from the activities that they are part of.
const EDITING: u32 = 5;
/// BREAK waits for a BEEP to end, as on the ROM.
const BREAKING: u32 = 6;
const INTERRUPTED: u32 = 7;

/// Plays a generated program in the page that bas2rs wrote for it.
pub fn main(program: &'static Program) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::tell(Topic::Failure, panic.to_string())));
    let mut shelf = Shelf::open(program);
    if let Some(command) = page::ask_text(Question::Command, "action") {
        commands::run(&command, program.model, &mut shelf);
        return ExitCode::SUCCESS;
    }
    let mut zx = Machine::new(program);
    zx.board.attach(Box::new(Browser::new(program.speed, shelf)));
    page::tell(Topic::Keys, format!("{}{}", u8::from(program.takes_letters), program.keys));
    read_joystick_keys(&mut zx.board.session.controls);
    zx.board.session.seed = setting("seed", |text| text.parse().ok());
    if setting("record", |_| Some(())).is_some() {
        let machine = RecordedMachine::new(program.model, program.zx81_frame_rate);
        zx.board.session.recorder =
            Recorder::new(Box::new(Recording), (program.name, machine), None).ok();
    }
    // The page shows its settings, and comes back when the player is ready.
    page::wait(Duration::ZERO);
    zx.play_from(program.start);
    if let Some(recorder) = &mut zx.board.session.recorder {
        recorder.flush().ok();
    }
    if let Some(why) = zx.board.failure() {
        page::tell(Topic::Failure, why);
    }
    ExitCode::SUCCESS
}

fn setting<T>(name: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
    let text = page::ask_text(Question::Setting, name)?;
    let value = parse(&text);
    if value.is_none() {
        page::tell(Topic::Warning, format!("{text:?} in the address is not a possible {name}"));
    }
    value
}

fn read_speed() -> Option<f64> {
    setting("speed", |text| match text {
        "max" => Some(f64::INFINITY),
        _ => text.parse().ok().filter(|&speed| speed >= SLOWEST_SPEED),
    })
}

fn read_joystick_keys(controls: &mut Controls) {
    if let Some(keys) = setting("joystick", |text| text.parse().ok()) {
        controls.joystick.choose(keys);
    }
    let gives_arrows = !controls.joystick.spares_arrows;
    page::tell(Topic::Joystick, format!("{}{}", u8::from(gives_arrows), controls.joystick.keys));
}

struct Recording;

impl Write for Recording {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        page::tell(Topic::Recording, text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Browser {
    pacer: Pacer,
    usual_speed: f64,
    turn_ends: Duration,
    untimed_frames: u32,
    /// The pixels and the border that the page has.
    shown: (Vec<u32>, u32),
    is_described: bool,
    pixels: Vec<u32>,
    samples: Vec<i16>,
    shelf: Shelf,
}

impl Browser {
    fn new(usual_speed: f64, shelf: Shelf) -> Browser {
        let speed = read_speed().unwrap_or(usual_speed);
        page::show_speed(speed);
        Browser {
            pacer: Pacer::new(speed, usual_speed),
            usual_speed,
            turn_ends: Duration::ZERO,
            untimed_frames: 0,
            shown: (Vec::new(), 0),
            is_described: false,
            pixels: Vec::new(),
            samples: Vec::new(),
            shelf,
        }
    }

    fn show(&mut self, frame: &Frame, controls: &Controls) {
        let screen = frame.screen();
        screen.render(&mut self.pixels);
        self.pixels.iter_mut().for_each(|pixel| *pixel = u32::from_be(*pixel << 8 | 0xff));
        if self.pixels != self.shown.0 || screen.border_rgb() != self.shown.1 {
            page::draw(&self.pixels, screen.size().0, screen.border_rgb());
            std::mem::swap(&mut self.pixels, &mut self.shown.0);
            (self.shown.1, self.is_described) = (screen.border_rgb(), false);
        }
        // A screen reader can follow only a screen that has come to rest.
        if !self.is_described && !matches!(frame.activity(), Activity::Running | Activity::Paused) {
            page::tell(Topic::ScreenText, screen.text());
            self.is_described = true;
        }
        page::show_activity(match frame.activity() {
            Activity::WaitingForKey if controls.is_editing => EDITING,
            Activity::Running | Activity::Paused if controls.interrupted => BREAKING,
            Activity::Stopped if !controls.is_own_stop => INTERRUPTED,
            activity => activity as u32,
        });
    }

    /// An event is its kind in the top byte, and a key in the rest.
    fn listen(&mut self, activity: Activity, controls: &mut Controls) {
        loop {
            let event = page::next_event();
            match (event >> 24, key(event & 0xff_ffff)) {
                (0, _) => return controls.ignore_haste(activity, page::now()),
                (kind @ (1 | 10), Some(key)) => {
                    if CONTROLS.contains(&key) {
                        controls.joystick.is_in_hand = kind == 10;
                    }
                    controls.press(key);
                }
                (2, Some(key)) => controls.release(key),
                // After a report BREAK would close the game, and a page has nothing to close.
                (3, _) if !activity.shows_report() => controls.interrupt(),
                (4, _) => {
                    self.pacer.toggle();
                    page::show_speed(self.pacer.speed());
                }
                (5, _) => controls.quit(),
                (6, _) if activity.shows_report() => controls.choose('c'),
                (7, _) if activity.shows_report() => controls.choose('r'),
                (8, _) => {
                    let speed = read_speed().unwrap_or(self.pacer.speed());
                    self.pacer = Pacer::new(speed, self.usual_speed);
                }
                (9, _) => read_joystick_keys(controls),
                _ => {}
            }
        }
    }
}

/// A key that is no character comes as a control code.
fn key(code: u32) -> Option<Key> {
    Some(match code {
        1 => Key::Fire,
        2 => Key::CapsShift,
        3 => Key::SymbolShift,
        4 => Key::Any,
        5 => Key::Zx81Quote,
        8 => Key::Left,
        9 => Key::Right,
        10 => Key::Down,
        11 => Key::Up,
        12 => Key::Delete,
        13 => Key::Enter,
        24..=27 => key(code - 16)?.with_caps_shift(),
        _ => Key::Char(char::from_u32(code)?),
    })
}

impl Host for Browser {
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        let length = self.pacer.length(frame);
        let is_hurried = length.is_zero() && frame.activity() != Activity::Ended;
        if is_hurried && self.untimed_frames < FRAMES_BETWEEN_TIMINGS {
            self.untimed_frames += 1;
            return Ok(());
        }
        self.untimed_frames = 0;
        let now = page::now();
        if !length.is_zero() && !frame.is_silent() {
            self.samples.resize(self.pacer.samples(length), 0);
            frame.sound(&mut self.samples);
            page::play(&self.samples);
        }
        let due = now + self.pacer.wait(length, now);
        if due < now + SHORTEST_WAIT && now < self.turn_ends && frame.activity() != Activity::Ended
        {
            return Ok(());
        }
        self.show(frame, controls);
        while !controls.quitting {
            let left = due.saturating_sub(page::now());
            page::wait(left.min(LONGEST_WAIT));
            self.listen(frame.activity(), controls);
            if left <= LONGEST_WAIT {
                break;
            }
        }
        self.turn_ends = page::now() + LONGEST_TURN;
        Ok(())
    }

    fn stays_open(&self) -> bool {
        true
    }

    fn print(&mut self, row: &str) -> io::Result<()> {
        page::tell(Topic::PrinterRow, row);
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        page::tell(Topic::Warning, warning);
    }

    fn withdraw(&mut self, warning: &str) -> bool {
        page::tell(Topic::Withdrawal, warning);
        true
    }

    fn tape_names(&mut self) -> io::Result<Vec<String>> {
        Ok(self.shelf.tapes().into_iter().map(|tape| tape.name).collect())
    }

    fn keeps_tapes_apart(&self) -> bool {
        true
    }

    fn read_tape(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.shelf.read(name).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write_tape(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        page::tell(Topic::Saved, self.shelf.write(name, bytes));
        Ok(())
    }
}
