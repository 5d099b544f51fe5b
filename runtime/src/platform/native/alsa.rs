//! Sound on Linux. libasound is loaded at run time, so a game needs it neither to build nor to run.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::mpsc::Receiver;

use libloading::{Error, Library};

use crate::hardware::host::Frame;

const PLAYBACK: c_int = 0;
const SIGNED_16_BITS: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED_WRITES: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 80_000;

type Pcm = *mut c_void;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn()) -> c_int;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type WriteFrames = unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Finish = unsafe extern "C" fn(Pcm) -> c_int;

/// Plays batches until there are no more or the device fails. Says whether there is one.
pub(super) fn play(batches: Receiver<Vec<i16>>) -> bool {
    try_to_play(batches).unwrap_or(false)
}

/// Takes the place of the library's handler, which would write over the game in a terminal.
extern "C" fn ignore_error() {}

fn try_to_play(batches: Receiver<Vec<i16>>) -> Result<bool, Error> {
    // SAFETY: the types above are those of alsa/pcm.h, but for the handler, which ignores arguments
    // that its caller cleans up. The library is never unloaded, `pcm` is used only between a
    // successful open and its close, and each write is given the length of its own slice.
    unsafe {
        let library = Box::leak(Box::new(Library::new("libasound.so.2")?));
        let open = library.get::<Open>("snd_pcm_open")?;
        let set_params = library.get::<SetParams>("snd_pcm_set_params")?;
        let write = library.get::<WriteFrames>("snd_pcm_writei")?;
        let recover = library.get::<Recover>("snd_pcm_recover")?;
        let drain = library.get::<Finish>("snd_pcm_drain")?;
        let close = library.get::<Finish>("snd_pcm_close")?;
        library.get::<SetErrorHandler>("snd_lib_error_set_handler")?(ignore_error);

        let mut pcm: Pcm = std::ptr::null_mut();
        if open(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
            return Ok(false);
        }
        let rate = Frame::SAMPLE_RATE;
        if set_params(pcm, SIGNED_16_BITS, INTERLEAVED_WRITES, 1, rate, 1, LATENCY_MICROSECONDS)
            >= 0
        {
            'playing: for batch in batches {
                let mut rest = &batch[..];
                while !rest.is_empty() {
                    match write(pcm, rest.as_ptr(), rest.len() as c_ulong) {
                        written @ 1.. => rest = &rest[written as usize..],
                        error if error < 0 && recover(pcm, error as c_int, 1) >= 0 => {}
                        _ => break 'playing,
                    }
                }
            }
            drain(pcm);
        }
        close(pcm);
    }
    Ok(true)
}
