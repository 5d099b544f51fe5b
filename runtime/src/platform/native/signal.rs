//! Lets a game put its terminal and files in order before a signal ends it.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;

/// How long a signal may go unnoticed while the game waits for its input.
const PATIENCE: Duration = Duration::from_millis(50);

/// In place of a signal's number: the watcher has a newer game.
const DISMISSED: i32 = -1;

/// The signal that has asked the process to end, or 0.
#[derive(Clone, Default)]
pub(super) struct Signal(Arc<AtomicUsize>);

impl Signal {
    pub(super) fn catch(&self) -> io::Result<()> {
        #[cfg(unix)]
        let signals = TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGHUP]);
        #[cfg(not(unix))]
        let signals = TERM_SIGNALS.iter();
        for &signal in signals {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.0), signal as usize)?;
        }
        Ok(())
    }

    pub(super) fn dismiss(&self) {
        self.0.store(DISMISSED as usize, Ordering::Relaxed);
    }

    pub(super) fn caught(&self) -> Option<i32> {
        Some(self.0.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
    }

    /// Ends the process as the signal would have, now that everything is put away.
    pub(super) fn obey(&self) {
        if let Some(signal) = self.caught().filter(|&signal| signal != DISMISSED) {
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    }
}

/// Standard input, which ends when a signal is caught. A plain read would go on waiting.
pub(super) struct InputUntil(pub(super) Signal);

impl Read for InputUntil {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let ((sender, receiver), mut bytes) = (mpsc::channel(), room.to_vec());
        std::thread::spawn(move || sender.send((io::stdin().read(&mut bytes), bytes)));
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok((length, bytes)) => return length.inspect(|_| room.copy_from_slice(&bytes)),
                Err(RecvTimeoutError::Timeout) if self.0.caught().is_none() => {}
                Err(_) => return Ok(0),
            }
        }
    }
}
