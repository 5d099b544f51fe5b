//! Which machine a program is for, when the caller does not say.
//!
//! A tape does not name its machine, and most programs would load on either colour machine. So a
//! statement in the file decides first, then a label on it, then a keyword that only one machine
//! has, and then the weight of lesser signs. `10 REM for the TS2068` weighs 11 for that machine,
//! but `CLEAR 24999`, which leaves it no room, weighs 20 for the Spectrum.

mod basic;
mod code;
mod evidence;
mod mentions;
mod numbers;
mod signs;
mod spectrum128;
pub mod stamp;

use super::found::{Content, FoundProgram};
use super::text::Names;
use crate::{Diagnostic, Machine, Options};
use bas2rs_runtime::{Family, Model};
pub use code::from_hexadecimal;
use evidence::Evidence;
use std::fmt;

/// The machine of a program that gives no sign of one.
pub const DEFAULT: Machine = Machine::Spectrum;
/// With fewer programs for the TS2068, a tape or a zip is not a collection of them.
const SMALLEST_COLLECTION: usize = 3;

/// The machine that was chosen. `Display` gives it and its reason in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub machine: Machine,
    pub reason: String,
    /// The caller named the machine.
    pub was_given: bool,
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "machine: {} ({})", self.machine.name(), self.reason)
    }
}

/// Marks the saved programs of one file, if those that give a sign are mostly a TS2068's.
pub fn compare_neighbours(entries: &mut [FoundProgram]) {
    if entries.len() <= SMALLEST_COLLECTION {
        return;
    }
    let (mut ts2068, mut spectrum) = (0, 0);
    for entry in entries.iter() {
        if let Content::Saved(image) = &entry.content {
            let mut evidence = Evidence::default();
            evidence.add_saved(image);
            match evidence.colour_machine() {
                Some((Machine::Ts2068, _)) => ts2068 += 1,
                Some(_) => spectrum += 1,
                None => {}
            }
        }
    }
    for entry in entries {
        entry.is_among_ts2068s = ts2068 >= SMALLEST_COLLECTION && ts2068 > 2 * spectrum;
    }
}

/// Takes each program with the name of its file. Also gathers the names that the listings assign.
pub fn choose(
    parts: &[(&str, FoundProgram)],
    names: &mut Names,
    options: &Options,
) -> Result<Choice, Diagnostic> {
    let (mut evidence, mut saver) = (Evidence::default(), None);
    let (mut stated, mut labels) = (Vec::new(), Vec::new());
    for (file_name, entry) in parts {
        evidence.add_file_name(file_name);
        match &entry.content {
            Content::Damaged(error) => return Err(error.clone()),
            Content::Saved(image) => {
                saver.get_or_insert(image.model.family());
                if image.snapshot.is_some() {
                    // A snapshot leaves no doubt, whatever keywords its graphics look like.
                    stated.extend(entry.labels.first());
                }
                labels.extend(stamp::read(image).map(|machine| (machine, "the tape says so")));
                evidence.add_with_sequels(image);
            }
            Content::Text(listing) => {
                stated.extend(listing.stated_machines());
                evidence.add_listing(listing, names);
            }
        }
        labels.extend(&entry.labels);
        if entry.is_among_ts2068s {
            evidence.add_collection(Machine::Ts2068);
        }
    }

    let zx81 = match saver {
        Some(Family::Zx81) => Some(evidence.zx81_saver()),
        Some(Family::Colour) => None,
        None => evidence.zx81(),
    };
    let family = if zx81.is_some() { Family::Zx81 } else { Family::Colour };
    let could_run = |&(machine, _): &(Machine, &str)| match machine.model() {
        Model::Ts2068 => zx81.is_none() && !evidence.needs_128k(),
        Model::Spectrum => zx81.is_none() && !evidence.needs_ts2068() && !evidence.needs_128k(),
        Model::Spectrum128 => zx81.is_none() && !evidence.needs_ts2068(),
        Model::Zx81 => zx81.is_some() || saver.is_none() && !evidence.needs_colour(),
    };
    let usual = options.usual_machine.map(|it| (it, "from BAS2RS_MACHINE")).filter(could_run);
    let by_signs = match (zx81, usual) {
        // Most signs of a ZX81 are a TS1000's too.
        (Some((Machine::Zx81, reason)), Some((machine, _))) => Some((machine, reason)),
        (Some(_), _) => zx81,
        (None, _) => evidence.colour_machine(),
    };
    let own = (stated.iter().copied().find(|(machine, _)| machine.model().family() == family))
        .or(if saver.is_none() { stated.first().copied() } else { None })
        .or(labels.into_iter().find(could_run))
        .or(by_signs)
        .or(usual)
        .unwrap_or((DEFAULT, "a guess; for another, add --machine ts2068 or --machine zx81"));
    let (machine, reason) = match (options.machine, options.recorded_machine) {
        (Some(machine), _) => (machine, "from --machine"),
        (None, Some(recorded)) if saver.is_none_or(|saver| saver == recorded.model.family()) => {
            let rate = recorded.zx81_frame_rate.unwrap_or(own.0.zx81_frame_rate());
            (Machine::of(recorded.model, rate), "the recording was made on it")
        }
        (None, _) => own,
    };
    // A TS1500 goes by the name of the TS1000.
    let machine = Machine::of(machine.model(), machine.zx81_frame_rate());
    Ok(Choice { machine, reason: reason.into(), was_given: options.machine.is_some() })
}
