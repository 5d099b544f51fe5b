//! The points of a run at which the two builds are compared.

use super::game::{Ending, Game};
use super::recording::Recording;
use anyhow::Result;

/// How much of a run has been read at each stop, in 32nds. A game's opening has the most to see.
const SHARES: [u64; 7] = [0, 1, 4, 8, 16, 24, 32];

pub struct Stop {
    /// Such as `invented-1` or `recorded`.
    pub run: String,
    /// How many values the game has read.
    pub length: u64,
    /// The recording of those.
    pub log: String,
    /// The machine time within which the exact build gets here.
    pub seconds: u64,
    pub exact: Ending,
}

impl Stop {
    pub fn place(&self) -> String {
        format!("run {}, after {} of its inputs", self.run, self.length)
    }
}

/// Adds those stops of a run that show something new, among its first `most` values.
pub fn add(
    stops: &mut Vec<Stop>,
    (run, recording): (&str, &Recording),
    game: &Game,
    seconds: u64,
    most: u64,
) -> Result<()> {
    let Some(whole) = recording.fair_length(most) else { return Ok(()) };
    let mut lengths = Vec::from(SHARES.map(|share| whole.saturating_mul(share) / 32));
    // The last answer often clears the screen, or starts something that never ends.
    lengths.push(whole.saturating_sub(1));
    lengths.sort_unstable();
    for length in lengths.into_iter().filter_map(|length| recording.fair_length(length)) {
        let log = recording.first(length);
        if stops.iter().any(|stop| stop.log == log) {
            continue;
        }
        let exact = game.replay(&log, seconds)?;
        // Where only the clock ends a run, the builds meet only on a screen that has come to rest.
        if exact.is_out_of_time && !is_at_rest(game, &log, &exact, seconds)? {
            continue;
        }
        let is_known = |stop: &Stop| stop.run == run && stop.exact.screen == exact.screen;
        if length == whole || !stops.iter().any(is_known) {
            stops.push(Stop { run: run.to_owned(), length, log, seconds, exact });
        }
    }
    Ok(())
}

fn is_at_rest(game: &Game, log: &str, last: &Ending, seconds: u64) -> Result<bool> {
    for earlier in [seconds / 2, seconds / 2 + 1, seconds - 7, seconds - 3, seconds - 1] {
        if game.replay(log, earlier)?.screen != last.screen {
            return Ok(false);
        }
    }
    Ok(true)
}
