//! The host of a built game: its files, and a terminal, a window, a WAV file or nothing.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use super::options::Options;
use super::printer::Printer;
use super::signal::Signal;
use super::tapes::TapeFolder;
use super::watcher::Watcher;
use crate::hardware::host::{Controls, Frame, Host};

pub(super) struct Desktop {
    /// What takes the frames.
    viewer: Option<Box<dyn Host>>,
    printer: Rc<RefCell<Printer>>,
    tapes: TapeFolder,
    watcher: Option<Watcher>,
    /// Keys that are pressed at a guess must not replace anyone's saved game.
    drops_saves: bool,
    signal: Signal,
}

impl Desktop {
    pub(super) fn new(
        viewer: Option<Box<dyn Host>>,
        printer: Rc<RefCell<Printer>>,
        options: &Options,
        signal: &Signal,
    ) -> Desktop {
        let tapes = TapeFolder::new(options.tape_folder());
        Desktop {
            viewer,
            printer,
            tapes,
            watcher: options.watcher.clone(),
            drops_saves: options.fullest,
            signal: signal.clone(),
        }
    }
}

impl Host for Desktop {
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        if self.signal.caught().is_some() {
            controls.quit();
        }
        self.viewer.as_mut().map_or(Ok(()), |viewer| viewer.frame(frame, controls))
    }

    fn stays_open(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.stays_open())
    }

    fn stays_after_break(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.stays_after_break())
    }

    fn print(&mut self, row: &str) -> io::Result<()> {
        self.printer.borrow_mut().print(row)
    }

    fn tape_names(&mut self) -> io::Result<Vec<String>> {
        self.tapes.names()
    }

    fn read_tape(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.tapes.read(name)
    }

    fn write_tape(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if let Some(watcher) = &self.watcher {
            watcher.announce_save(bytes)?;
        }
        if self.drops_saves { Ok(()) } else { self.tapes.write(name, bytes) }
    }
}
