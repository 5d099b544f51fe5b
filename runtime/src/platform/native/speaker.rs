//! Sends the machine's sound to the system's, from a thread that starts with the first note.
//!
//! Without a device the thread ends at once, and the samples go nowhere. The game says so as it ends,
//! when the terminal is no longer its own.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

#[cfg(target_os = "linux")]
use super::alsa::play;
use crate::hardware::host::Frame;
use crate::platform::files::say;

/// Samples are sent in batches of at least 10 ms, and dropped when this many batches wait.
const BATCH: usize = Frame::SAMPLE_RATE as usize / 100;
const MOST_BATCHES: usize = 12;
/// The device is kept fed for this many samples of silence, and then left to rest.
const TAIL: usize = Frame::SAMPLE_RATE as usize;
const TIME_TO_FINISH: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Speaker {
    /// The way to the thread, and the channel on which it says at its end whether it had a device.
    device: Option<(SyncSender<Vec<i16>>, Receiver<bool>)>,
    batch: Vec<i16>,
    tail_left: usize,
}

impl Speaker {
    pub(super) fn play(&mut self, frame: &mut Frame, samples: usize) {
        self.tail_left =
            if frame.is_silent() { self.tail_left.saturating_sub(samples) } else { TAIL };
        if self.tail_left == 0 {
            return;
        }
        let start = self.batch.len();
        self.batch.resize(start + samples, 0);
        frame.sound(&mut self.batch[start..]);
        if self.batch.len() >= BATCH {
            let (batches, _) = self.device.get_or_insert_with(start_thread);
            batches.try_send(std::mem::take(&mut self.batch)).ok();
        }
    }
}

impl Drop for Speaker {
    /// Lets the last note be heard.
    fn drop(&mut self) {
        if let Some((batches, finished)) = self.device.take() {
            batches.try_send(std::mem::take(&mut self.batch)).ok();
            drop(batches);
            if finished.recv_timeout(TIME_TO_FINISH) == Ok(false) {
                say(
                    "There is no sound device, so the game was silent. With --mute it is not looked for.",
                );
            }
        }
    }
}

fn start_thread() -> (SyncSender<Vec<i16>>, Receiver<bool>) {
    let (sender, batches) = mpsc::sync_channel(MOST_BATCHES);
    let (running, finished) = mpsc::channel();
    let thread = move || running.send(play(batches));
    std::thread::Builder::new().spawn(thread).ok();
    (sender, finished)
}

#[cfg(any(target_os = "macos", target_os = "windows"))]
fn play(batches: Receiver<Vec<i16>>) -> bool {
    use std::collections::VecDeque;
    use std::sync::{Arc, Mutex, PoisonError};

    const BUFFER: usize = 4 * BATCH;
    let queue = Arc::new(Mutex::new(VecDeque::<i16>::new()));
    let source = Arc::clone(&queue);
    let format = tinyaudio::OutputDeviceParameters {
        sample_rate: Frame::SAMPLE_RATE as usize,
        channels_count: 1,
        channel_sample_count: BUFFER,
    };
    let device = tinyaudio::run_output_device(format, move |buffer| {
        let mut queue = source.lock().unwrap_or_else(PoisonError::into_inner);
        buffer.fill_with(|| queue.pop_front().map_or(0.0, |sample| f32::from(sample) / 32768.0));
    });
    let Ok(_device) = device else { return false };
    for batch in batches {
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        // A lead of silence keeps the device from running dry between frames.
        if queue.is_empty() {
            queue.resize(BUFFER, 0);
        }
        if queue.len() < MOST_BATCHES * BUFFER {
            queue.extend(batch);
        }
    }
    std::thread::sleep(TIME_TO_FINISH / 2);
    true
}

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "windows")))]
fn play(_: Receiver<Vec<i16>>) -> bool {
    false
}
