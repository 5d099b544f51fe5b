//! The terminal: takes it over, plays in it, and gives it back with the last screen showing.

mod canvas;
mod keys;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::{cursor, execute, terminal};

use super::live::Display;
use super::picture::Picture;
use super::system;
use crate::hardware::host::pacer::Pacer;
use crate::hardware::host::{Activity, Controls, Frame};
use canvas::{Canvas, Size};
use keys::{Command, Keys};

/// What a terminal that gives no size is taken to be.
const USUAL_SIZE: Size = Size { columns: 80, rows: 24 };

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    size: Size,
    picture: Picture,
    canvas: Canvas,
    keys: Keys,
    is_left_showing: bool,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Terminal> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("--terminal needs standard output to be a terminal"));
        }
        let size = terminal::size().map_or(USUAL_SIZE, size_of);
        if let Some(complaint) = size.complaint(Size::SMALLEST) {
            return Err(io::Error::other(format!("{complaint} Enlarge it, or use --window.")));
        }
        // A release build aborts on a panic, and would run no destructor.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        let canvas = Canvas::new(std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));
        take_over().inspect_err(|_| give_back())?;
        Ok(Terminal {
            size,
            picture: Picture::default(),
            canvas,
            keys: Keys::default(),
            is_left_showing: false,
        })
    }

    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<()> {
        give_back();
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.take_again()
    }

    fn take_again(&mut self) -> io::Result<()> {
        self.size = terminal::size().map_or(self.size, size_of);
        self.canvas.forget();
        self.keys.last_break = None;
        take_over()
    }

    /// Gives the terminal back with the screen among its lines, unless that screen is there already.
    fn leave_screen(&mut self) -> io::Result<()> {
        give_back();
        match std::mem::replace(&mut self.is_left_showing, true) {
            true => Ok(()),
            false => send(&self.canvas.keepsake(self.size)?),
        }
    }

    #[cfg(not(unix))]
    fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn size_of((columns, rows): (u16, u16)) -> Size {
    if columns == 0 || rows == 0 { USUAL_SIZE } else { Size { columns, rows } }
}

/// Whether the terminal is known to report key releases on request. Asking it would stall on
/// those that never answer.
fn can_report_releases() -> bool {
    let name = std::env::var("TERM").unwrap_or_default();
    cfg!(unix) && ["kitty", "foot", "ghostty", "alacritty"].iter().any(|known| name.contains(known))
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::Relaxed);
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        cursor::Hide
    )?;
    if can_report_releases() {
        let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
        execute!(io::stdout(), PushKeyboardEnhancementFlags(flags))?;
    }
    Ok(())
}

/// Each step is tried even if one before it fails.
fn give_back() {
    if !IS_TAKEN.swap(false, Ordering::Relaxed) {
        return;
    }
    let mut out = io::stdout();
    if can_report_releases() {
        execute!(out, PopKeyboardEnhancementFlags).ok();
    }
    execute!(out, SetAttribute(Attribute::Reset), terminal::Clear(terminal::ClearType::All)).ok();
    execute!(out, terminal::EnableLineWrap, cursor::Show, terminal::LeaveAlternateScreen).ok();
    terminal::disable_raw_mode().ok();
}

fn send(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

impl Display for Terminal {
    fn stays_open(&self) -> bool {
        system::has_console_alone()
    }

    fn draw(&mut self, frame: &Frame, pacer: &Pacer) -> io::Result<()> {
        let screen = frame.screen();
        if self.picture.update(&screen) {
            self.canvas.take(&screen);
            self.is_left_showing = false;
        }
        match (frame.activity(), IS_TAKEN.load(Ordering::Relaxed)) {
            (Activity::Inspected, _) => return self.leave_screen(),
            // The run has ended at the prompt, below its screen.
            (Activity::Ended, false) => {
                self.is_left_showing = true;
                return Ok(());
            }
            (_, false) => self.take_again()?,
            (_, true) => {}
        }
        let hint = match frame.activity() {
            Activity::Stopped => "C continues  R runs  Esc quits",
            Activity::Ended if self.stays_open() => "R runs again  Esc closes",
            _ if pacer.is_at_full_speed() => "Ctrl-C BREAK   F2 slow down",
            _ => "Ctrl-C BREAK   F2 full speed",
        };
        let changes = self.canvas.changes(self.size, hint)?;
        if changes.is_empty() { Ok(()) } else { send(&changes) }
    }

    fn listen(&mut self, controls: &mut Controls, pacer: &mut Pacer) -> io::Result<()> {
        // crossterm would read for ever from a terminal that has hung up.
        if !io::stdout().is_terminal() {
            controls.quit();
            return Ok(());
        }
        let now = Instant::now();
        // At the prompt, what is typed is the prompt's.
        while IS_TAKEN.load(Ordering::Relaxed) && event::poll(Duration::ZERO)? {
            match event::read()? {
                Event::Key(key) => match self.keys.take(key, now, controls) {
                    Some(Command::ToggleSpeed) => pacer.toggle(),
                    Some(Command::Suspend) => self.suspend()?,
                    None => {}
                },
                Event::Resize(columns, rows) => {
                    self.size = size_of((columns, rows));
                    self.canvas.forget();
                }
                _ => {}
            }
        }
        self.keys.release_quiet_key(now, controls);
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.leave_screen().ok();
    }
}
