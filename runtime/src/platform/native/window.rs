//! The window: true pixels at a whole multiple of their size, and real key-down and key-up.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, Key as Button, ScaleMode, WindowOptions};

use super::files::printable;
use super::live::Display;
use super::picture::{FRAMED, Picture, UNFRAMED};
use super::system;
use super::watcher::Watcher;
use crate::hardware::host::pacer::Pacer;
use crate::hardware::host::{Activity, Controls, Frame, Key};

const FIRST_SCALE: f64 = 2.0;
/// minifb does not say when the window has been uncovered, so it is redrawn this often anyway.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);
/// For a window manager to do as it is asked.
const TIME_TO_MOVE: Duration = Duration::from_millis(40);

enum Event {
    Down(Button),
    Up(Button),
    Character(char),
}

struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS reports arrows and function keys as private-use characters.
        let is_text = |c: &char| !c.is_control() && !('\u{f700}'..='\u{f8ff}').contains(c);
        if let Some(character) = char::from_u32(code).filter(is_text) {
            self.0.send(Event::Character(character)).ok();
        }
    }

    fn set_key_state(&mut self, button: Button, down: bool) {
        self.0.send(if down { Event::Down(button) } else { Event::Up(button) }).ok();
    }
}

pub(super) struct Window {
    window: minifb::Window,
    events: Receiver<Event>,
    /// What each button that is down was taken to be, since shift may change before it comes up.
    held: Vec<(Button, Option<Key>)>,
    had_focus: bool,
    name: String,
    hint: &'static str,
    picture: Picture,
    framed: Vec<u32>,
    drawn: Option<((usize, usize), Instant)>,
    watcher: Option<Watcher>,
}

impl Window {
    pub(super) fn open(name: &str, watcher: Option<Watcher>) -> io::Result<Window> {
        let name = printable(name);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let scale = (FIRST_SCALE * system::claim_true_pixels()).round() as usize;
        let last = watcher.as_ref().and_then(Watcher::last_window);
        let (width, height) = match last {
            Some([_, _, width, height]) => (width as usize, height as usize),
            None => (FRAMED.0 * scale, FRAMED.1 * scale),
        };
        let mut window = minifb::Window::new(&name, width, height, options)
            .map_err(|error| io::Error::other(error.to_string()))?;
        if let Some([left, top, ..]) = last {
            move_until_found_at(&mut window, (left, top));
        }
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        window.set_target_fps(0);
        Ok(Window {
            window,
            events,
            held: Vec::new(),
            had_focus: false,
            name,
            hint: "",
            picture: Picture::default(),
            framed: Vec::new(),
            drawn: None,
            watcher,
        })
    }

    fn press(&mut self, button: Button, typed: Option<char>, controls: &mut Controls) {
        let key = typed.map(Key::Char).or_else(|| key_of(button));
        if !self.held.contains(&(button, key)) {
            self.release(|held| held == button, controls);
            self.held.push((button, key));
        }
        if let Some(key) = key {
            controls.press(key);
        }
    }

    fn release(&mut self, is_up: impl Fn(Button) -> bool, controls: &mut Controls) {
        let released = self.held.extract_if(.., |(button, _)| is_up(*button));
        released.filter_map(|(_, key)| key).for_each(|key| controls.release(key));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Some(watcher) = &self.watcher {
            let ((left, top), (width, height)) =
                (self.window.get_position(), self.window.get_size());
            watcher.remember_window([left, top, width as isize, height as isize]);
        }
    }
}

/// On X11 minifb adds a window's place within its parent to its place on the screen. That doubles
/// it, or under a window manager adds the frame, so the first move shows what to allow for.
fn move_until_found_at(window: &mut minifb::Window, (left, top): (isize, isize)) {
    window.set_position(left, top);
    if window.get_position() != (left, top) {
        std::thread::sleep(TIME_TO_MOVE);
        match window.get_position() {
            found if found == (2 * left, 2 * top) => window.set_position(left / 2, top / 2),
            found => window.set_position(2 * left - found.0, 2 * top - found.1),
        }
    }
}

impl Display for Window {
    fn stays_open(&self) -> bool {
        true
    }

    fn draw(&mut self, frame: &Frame, pacer: &Pacer) -> io::Result<()> {
        let hint = match frame.activity() {
            Activity::Stopped => "C continues, R runs again, Esc closes",
            Activity::Inspected => "paused at the prompt in the terminal",
            Activity::Ended => "R runs again, Esc closes",
            _ if pacer.is_at_full_speed() => "full speed, F2 slows down",
            _ => "F2 is full speed, Esc is BREAK",
        };
        if std::mem::replace(&mut self.hint, hint) != hint {
            self.window.set_title(&format!("{} - {hint}", self.name));
        }

        let size = self.window.get_size();
        let changed = self.picture.update(&frame.screen());
        let is_fresh =
            |(drawn, when): (_, Instant)| drawn == size && when.elapsed() < REFRESH_INTERVAL;
        if !changed && self.drawn.is_some_and(is_fresh)
            || size.0 < UNFRAMED.0
            || size.1 < UNFRAMED.1
        {
            return Ok(());
        }
        self.drawn = Some((size, Instant::now()));
        let scale = (size.0 / FRAMED.0).min(size.1 / FRAMED.1).max(1);
        // minifb's own centring leaves lines across the border on Windows.
        self.picture.frame(scale, size, &mut self.framed);
        let shown = self.window.update_with_buffer(&self.framed, size.0, size.1);
        shown.map_err(|error| io::Error::other(format!("cannot draw the window: {error}")))
    }

    fn listen(&mut self, controls: &mut Controls, pacer: &mut Pacer) -> io::Result<()> {
        self.window.update();
        if !self.window.is_open() {
            controls.quit();
        }
        let mut events = self.events.try_iter().collect::<Vec<_>>().into_iter().peekable();
        while let Some(event) = events.next() {
            match event {
                Event::Down(button) => {
                    let is_repeat = self.held.iter().any(|held| held.0 == button);
                    match button {
                        Button::Escape if !is_repeat => controls.interrupt(),
                        // minifb keeps Alt+F4 from Windows.
                        Button::F4 if self.held.iter().any(|held| held.0 == Button::LeftAlt) => {
                            controls.quit()
                        }
                        Button::F2 if !is_repeat => pacer.toggle(),
                        _ => {}
                    }
                    let is_shift =
                        matches!(key_of(button), Some(Key::CapsShift | Key::SymbolShift));
                    let typed = match events
                        .next_if(|next| !is_shift && matches!(next, Event::Character(_)))
                    {
                        Some(Event::Character(character)) => Some(character),
                        _ => None,
                    };
                    self.press(button, typed, controls);
                }
                Event::Up(button) => self.release(|held| held == button, controls),
                Event::Character(character) => controls.tap(Key::Char(character)),
            }
        }
        // Another window will be told when the keys come up. On macOS minifb has the focus the
        // wrong way round, so any change counts.
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) != has_focus {
            self.release(|_| true, controls);
        }
        Ok(())
    }
}

/// The key for a button that typed no character.
fn key_of(button: Button) -> Option<Key> {
    Some(match button {
        Button::Enter | Button::NumPadEnter => Key::Enter,
        Button::Backspace | Button::Delete => Key::Delete,
        Button::Left => Key::Left,
        Button::Down => Key::Down,
        Button::Up => Key::Up,
        Button::Right => Key::Right,
        Button::Tab => Key::Fire,
        Button::Space => Key::Char(' '),
        Button::LeftShift | Button::RightShift => Key::CapsShift,
        Button::LeftCtrl | Button::RightCtrl => Key::SymbolShift,
        // minifb numbers the digits and then the letters from 0.
        _ => Key::Char(char::from_digit(button as u32, 36)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_letters_are_found_by_their_place() {
        let keys = [Button::Key0, Button::Key9, Button::A, Button::Z].map(key_of);
        assert_eq!(keys, ['0', '9', 'a', 'z'].map(|character| Some(Key::Char(character))));
        assert_eq!(key_of(Button::F1), None);
    }
}
