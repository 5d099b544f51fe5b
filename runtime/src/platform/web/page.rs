//! What the page's script does for the game. Its other half is `game.js` in the bas2rs crate.

use std::time::Duration;

mod script {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
        pub safe fn wait(milliseconds: f64);
        pub safe fn next_event() -> u32;
        pub safe fn show_activity(activity: u32);
        pub safe fn show_speed(speed: f64);
        pub fn draw(pixels: *const u32, width: usize, height: usize, border: u32);
        pub fn play(samples: *const i16, count: usize);
        pub fn tell(topic: u32, text: *const u8, length: usize);
        pub fn store(key: *const u8, key_length: usize, bytes: *const u8, length: usize);
        pub fn discard(key: *const u8, length: usize);
        /// Gives the length of the answer, or -1 if there is none.
        pub fn ask(question: u32, name: *const u8, length: usize) -> isize;
        pub fn take_answer(room: *mut u8);
    }
}

pub(super) use script::{next_event, show_activity, show_speed};

pub(super) enum Topic {
    ScreenText,
    PrinterRow,
    Warning,
    /// A warning no longer holds.
    Withdrawal,
    Failure,
    Recording,
    /// 1 if the keyboard's arrows give them too and otherwise 0, and then the joystick's keys.
    Joystick,
    /// 1 if the game takes letters and otherwise 0, and then the keys that it tests.
    Keys,
    /// The key of a tape that has just been stored.
    Saved,
    /// A row of the answer to a command.
    Answer,
}

pub(super) enum Question {
    /// An option in the page's address.
    Setting,
    /// Its `name` as it is in keys, its `path` or its `listing`.
    Page,
    /// The `action`, `name` or `bytes` of what the Files tab wants. A game has none.
    Command,
    Stored,
    /// One on each line, as for the next.
    KeysUnder,
    StoredArray,
}

/// The time for which the game has been playing. It stands still while the page is paused.
pub(super) fn now() -> Duration {
    Duration::from_secs_f64(script::now() / 1000.0)
}

/// Gives the browser its thread back. bas2rs rewrites the linked module so that this can block.
pub(super) fn wait(time: Duration) {
    script::wait(time.as_secs_f64() * 1000.0);
}

/// Each pixel's bytes are red, green, blue and opacity. The border is `0x00RRGGBB`.
pub(super) fn draw(pixels: &[u32], width: usize, border: u32) {
    // SAFETY: the script reads no more than the slice, and only during the call.
    unsafe { script::draw(pixels.as_ptr(), width, pixels.len() / width, border) }
}

pub(super) fn play(samples: &[i16]) {
    // SAFETY: as in `draw`.
    unsafe { script::play(samples.as_ptr(), samples.len()) }
}

pub(super) fn tell(topic: Topic, text: impl AsRef<[u8]>) {
    let text = text.as_ref();
    // SAFETY: as in `draw`.
    unsafe { script::tell(topic as u32, text.as_ptr(), text.len()) }
}

pub(super) fn store(key: &str, bytes: &[u8]) {
    // SAFETY: as in `draw`.
    unsafe { script::store(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len()) }
}

pub(super) fn discard(key: &str) {
    // SAFETY: as in `draw`.
    unsafe { script::discard(key.as_ptr(), key.len()) }
}

pub(super) fn ask(question: Question, name: &str) -> Option<Vec<u8>> {
    // SAFETY: as in `draw`.
    let length = unsafe { script::ask(question as u32, name.as_ptr(), name.len()) };
    let mut answer = vec![0; length.try_into().ok()?];
    // SAFETY: the script writes as many bytes as it has just announced.
    unsafe { script::take_answer(answer.as_mut_ptr()) };
    Some(answer)
}

pub(super) fn ask_text(question: Question, name: &str) -> Option<String> {
    String::from_utf8(ask(question, name)?).ok()
}
