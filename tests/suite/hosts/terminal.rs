//! Games played through a real pseudo-terminal.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::sync::{Arc, Mutex};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use vt100::Color;

use super::waiting::{HESITATION, Running, eventually};
use crate::harness::{Game, project_path};

pub const CTRL_C: &str = "\x03";
pub const CTRL_Q: &str = "\x11";
const F2: &str = "\x1bOQ";
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const BACKSPACE: &str = "\x7f";

pub struct Terminal {
    game: Running,
    pty: Arc<Pty>,
    emulator: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    pub fn play(game: &Game, flags: &[&str]) -> Terminal {
        Terminal::of_size(80, 32, game, flags)
    }

    pub fn of_size(columns: u16, rows: u16, game: &Game, flags: &[&str]) -> Terminal {
        let command = Command::new(&game.binary).arg("--mute").args(flags);
        Terminal::start(columns, rows, command.current_dir(game.folder.root()))
    }

    pub fn start(columns: u16, rows: u16, command: Command) -> Terminal {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(rows, columns)).unwrap();
        let command =
            command.env("TERM", "xterm-256color").env_remove("NO_COLOR").env_remove("DISPLAY");
        let game = Running(command.spawn(pts).unwrap());
        let (pty, emulator) =
            (Arc::new(pty), Arc::new(Mutex::new(vt100::Parser::new(rows, columns, 0))));
        let (output, screen) = (Arc::clone(&pty), Arc::clone(&emulator));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*output).read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..length]);
            }
        });
        Terminal { game, pty, emulator }
    }

    pub fn type_keys(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    fn modes(&self) -> LocalModes {
        tcgetattr(&*self.pty).unwrap().local_modes
    }

    fn resize(&self, columns: u16, rows: u16) {
        self.emulator.lock().unwrap().screen_mut().set_size(rows, columns);
        self.pty.resize(Size::new(rows, columns)).unwrap();
    }

    #[track_caller]
    pub fn wait_until(&self, is_so: impl Fn(&vt100::Screen) -> bool) -> vt100::Screen {
        eventually(|| {
            let screen = self.emulator.lock().unwrap().screen().clone();
            if is_so(&screen) {
                Ok(screen)
            } else {
                Err(format!("it shows:\n{}", screen.contents()))
            }
        })
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) -> vt100::Screen {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    /// Checks that the game has ended, left `text` to be read, and put the terminal back.
    #[track_caller]
    pub fn end_showing(mut self, text: &str) -> std::process::ExitStatus {
        let status = self.game.status();
        self.wait_until(|screen| {
            !screen.alternate_screen() && !screen.hide_cursor() && screen.contents().contains(text)
        });
        assert!(self.modes().contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG));
        status
    }
}

#[test]
fn input_is_edited_and_the_last_screen_stays_in_colour() {
    let listing = "10 BORDER 1: INPUT \"name? \";n$\n20 PRINT INK 2; PAPER 6; BRIGHT 1;n$;CHR$ 131";
    let game = Game::from_listing(listing, &[]);
    let terminal = Terminal::play(&game, &[]);
    terminal.wait_for("name?");
    terminal.type_keys(&format!("Aax{BACKSPACE}{LEFT}d\r"));
    let screen = terminal.wait_until(|s| !s.alternate_screen() && s.contents().contains("Ada▀"));
    let letter = screen.cell(2, 4).unwrap();
    assert_eq!((letter.fgcolor(), letter.bgcolor()), (Color::Idx(196), Color::Idx(226)));
    assert_eq!(screen.cell(0, 0).unwrap().bgcolor(), Color::Idx(20));
    assert_eq!(terminal.end_showing("0 OK, 20:1").code(), Some(0));
}

#[test]
fn flash_alternates_and_scroll_waits() {
    let game = Game::from_listing("10 FOR i=1 TO 30: PRINT FLASH 1;\"row \";i: NEXT i", &[]);
    let terminal = Terminal::play(&game, &["--speed", "max"]);
    let paper = |screen: &vt100::Screen| screen.cell(2, 4).unwrap().bgcolor();
    let first = terminal.wait_for("scroll?");
    let later = terminal.wait_until(|screen| paper(screen) != paper(&first));
    assert!(!later.contents().contains("row 23"));
    terminal.type_keys("y");
    assert_eq!(terminal.end_showing("row 30").code(), Some(0));
}

const WATCHER: &str = "10 PRINT AT 0,0;\"key[\";INKEY$;\"] stick\";IN 31;\" \": GO TO 10";

#[test]
fn inkey_follows_a_held_key_and_ctrl_c_is_break() {
    let terminal = Terminal::play(&Game::from_listing(WATCHER, &[]), &[]);
    terminal.wait_for("key[] stick0");
    terminal.wait_until(|screen| {
        terminal.type_keys(UP);
        screen.contents().contains("key[7] stick8")
    });
    terminal.wait_for("key[] stick0");
    terminal.type_keys(CTRL_C);
    terminal.wait_for("C continues");
    terminal.type_keys(CTRL_C);
    assert_eq!(terminal.end_showing("L BREAK into program").code(), Some(1));
}

#[test]
fn a_play_that_never_ends_sees_break() {
    let game = Game::from_listing("10 PRINT \"playing\": PLAY \"1cde))\"", &[]);
    let terminal = Terminal::play(&game, &[]);
    terminal.wait_for("playing");
    terminal.type_keys(CTRL_C);
    terminal.wait_for("BREAK into program, 10:2");
}

#[test]
fn the_joystick_gives_the_keys_that_were_built_in_or_asked_for() {
    let game = Game::from_listing(WATCHER, &["--joystick", "QAOPM"]);
    for (flags, seen) in [(&[][..], "key[q] stick8"), (&["--joystick=wsad_"], "key[w] stick8")] {
        let terminal = Terminal::play(&game, flags);
        terminal.wait_for("key[]");
        terminal.wait_until(|screen| {
            terminal.type_keys(UP);
            screen.contents().contains(seen)
        });
    }
    game.play_with("", &["--joystick", "QAOP"]).failure(2, "five keys");
}

#[test]
fn a_signal_restores_the_terminal() {
    let game = Game::from_listing(WATCHER, &[]);
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let terminal = Terminal::play(&game, &[]);
        terminal.wait_for("key[]");
        assert!(!terminal.modes().contains(LocalModes::ECHO));
        kill_process(Pid::from_child(&terminal.game.0), signal).unwrap();
        assert_eq!(terminal.end_showing("key[]").signal(), Some(signal.as_raw()));
    }
}

#[test]
fn a_terminal_that_is_too_small_gets_a_message() {
    let game = Game::from_listing(WATCHER, &[]);
    assert_eq!(
        Terminal::of_size(120, 20, &game, &[]).end_showing("needs 32 by 24").code(),
        Some(2)
    );

    let terminal = Terminal::of_size(32, 24, &game, &[]);
    terminal.wait_for("key[]");
    terminal.resize(31, 24);
    terminal.wait_for("too small");
    terminal.resize(80, 24);
    terminal.wait_for("key[]");
    terminal.type_keys(CTRL_Q);
    assert_eq!(terminal.end_showing("key[]").code(), Some(0));
}

#[test]
fn a_key_switches_to_full_speed() {
    let game = Game::from_listing("10 PRINT \"wait\": FOR i=1 TO 100: BEEP 10,0: NEXT i", &[]);
    let terminal = Terminal::play(&game, &[]);
    terminal.wait_for("wait");
    terminal.type_keys(F2);
    assert_eq!(terminal.end_showing("0 OK").code(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_drawing_falls_back_to_the_terminal_without_a_display() {
    let game = Game::from_listing("10 PLOT 0,0: DRAW 255,0", &[]);
    assert_eq!(
        Terminal::of_size(200, 40, &game, &[]).end_showing("plays in the terminal").code(),
        Some(0)
    );
}

/// Plays until `finish` has ended the game, and replays that headless.
fn assert_replays(game: &Game, flags: &[&str], finish: impl FnOnce(&Terminal)) {
    let mut terminal =
        Terminal::play(game, &[flags, &["--record", "log", "--dump", "played"]].concat());
    finish(&terminal);
    let status = terminal.game.status().code();
    assert_eq!(game.play_with("", &["--replay", "log", "--dump", "replayed"]).status, status);
    assert_eq!(game.folder.read("replayed"), game.folder.read("played"));
}

#[test]
fn in_last_k_and_two_randomizes_replay() {
    let listing = "\
10 PRINT \"ready\": PAUSE 0: RANDOMIZE: PRINT RND
20 LET n=0
30 LET n=n+1: IF IN 64510=95 THEN GO TO 30
40 PRINT n;\" \";PEEK 23560: PAUSE 500: RANDOMIZE: PRINT RND;\" counting\"
50 LET n=n+1: PRINT AT 9,0;n;\" \";PEEK 23672: GO TO 50";
    assert_replays(&Game::from_listing(listing, &[]), &[], |terminal| {
        terminal.wait_for("ready");
        terminal.type_keys("a");
        terminal.wait_for(".");
        terminal.type_keys("w");
        terminal.wait_for(" 119");
        terminal.type_keys("b");
        terminal.wait_for("counting");
        terminal.type_keys(CTRL_C);
        terminal.wait_for("L BREAK");
        std::thread::sleep(HESITATION);
        terminal.type_keys("c");
        terminal.wait_until(|screen| !screen.contents().contains("L BREAK"));
        terminal.type_keys(CTRL_Q);
    });
}

#[test]
fn a_live_game_of_muncher_replays() {
    let game = Game::from_file(&project_path("programs/muncher2.bas"), &[]);
    assert_replays(&game, &["--speed", "30"], |terminal| {
        terminal.wait_for("SKILL");
        terminal.wait_until(|screen| {
            terminal.type_keys(&format!("1{LEFT}"));
            screen.contents().contains("AGAIN?")
        });
        terminal.type_keys(CTRL_Q);
    });
}

#[test]
fn a_zx81_shows_nothing_while_it_computes_in_fast() {
    let listing = "10 PRINT \"SEEN\"\n20 FAST\n30 PAUSE 40000\n40 GOTO 40";
    let terminal = Terminal::play(&Game::from_listing(listing, &["--machine", "zx81"]), &[]);
    terminal.wait_for("SEEN");
    terminal.type_keys("a");
    terminal.wait_until(|screen| !screen.contents().contains("SEEN"));
    terminal.type_keys(CTRL_C);
    terminal.wait_for("D/");
    terminal.type_keys(CTRL_C);
    assert_eq!(terminal.end_showing("SEEN").code(), Some(1));
}
