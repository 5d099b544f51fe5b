//! What a ZX81 saves beside its lines and variables: the system variables and the screen.

use bas2rs_runtime::model::sysvars::zx81::*;
use bas2rs_runtime::tape::p::{SYSTEM_LENGTH, Saved};
use bas2rs_runtime::{Model, charset};
use std::ops::Range;

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 32;
const NEWLINE: u8 = charset::enter(Model::Zx81);

/// The name, address and length of each system variable that outlasts a LOAD. The others follow
/// from the program, or are scratch. Programs keep their own bytes in the two spare ones.
pub const SETTINGS: [(&str, u16, usize); 13] = [
    ("E_PPC", E_PPC, 2),
    ("DF_CC", DF_CC, 2),
    ("SPARE1", DF_SZ - 1, 1),
    ("DF_SZ", DF_SZ, 1),
    ("OLDPPC", OLDPPC, 2),
    ("SEED", SEED, 2),
    ("FRAMES", FRAMES, 2),
    ("COORDS", COORDS, 2),
    ("PR_CC", PR_CC, 1),
    ("S_POSN", S_POSN, 2),
    ("CDFLAG", CDFLAG, 1),
    ("PRBUFF", PRBUFF, 33),
    ("SPARE2", MEMBOT + 30, 2),
];

/// An image's `zx81_state`, taken apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Zx81State {
    /// The bytes of each of the `SETTINGS`. DF_CC counts from D_FILE, so that the lines may change.
    pub settings: Vec<Vec<u8>>,
    pub rows: Vec<Vec<u8>>,
}

impl Zx81State {
    /// That of a machine just switched on.
    pub fn fresh() -> Zx81State {
        Zx81State::of(&[])
    }

    pub fn of(state: &[u8]) -> Zx81State {
        let fresh = fresh_system();
        let (system, display) = state.split_at_checked(SYSTEM_LENGTH).unwrap_or((&fresh, &[]));
        let mut system = system.to_vec();
        let mut rows = vec![vec![0; COLUMNS]; ROWS];
        if let [_, inside @ .., _] = display {
            rows = inside.split(|&code| code == NEWLINE).map(Vec::from).collect();
        } else {
            // A program that was not running starts on a clear screen.
            for bytes in [place(D_FILE, 2), place(DF_CC, 2), place(DF_SZ, 1), place(S_POSN, 2)] {
                system[bytes.clone()].copy_from_slice(&fresh[bytes]);
            }
        }
        let cursor = word(&system, DF_CC).wrapping_sub(word(&system, D_FILE));
        system[place(DF_CC, 2)].copy_from_slice(&cursor.to_le_bytes());
        let settings = SETTINGS.map(|(_, address, length)| system[place(address, length)].to_vec());
        Zx81State { settings: settings.into(), rows }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut state = fresh_system();
        for (&(_, address, length), bytes) in SETTINGS.iter().zip(&self.settings) {
            state[place(address, length)].copy_from_slice(bytes);
        }
        let cursor = word(&state, DF_CC).wrapping_add(word(&state, D_FILE));
        state[place(DF_CC, 2)].copy_from_slice(&cursor.to_le_bytes());
        state.push(NEWLINE);
        for row in &self.rows {
            state.extend(row);
            state.push(NEWLINE);
        }
        state
    }
}

fn fresh_system() -> Vec<u8> {
    let mut file = Saved::default().file().expect("an empty program fits");
    file.truncate(SYSTEM_LENGTH);
    file
}

fn place(address: u16, length: usize) -> Range<usize> {
    let start = usize::from(address - VERSN);
    start..start + length
}

fn word(system: &[u8], address: u16) -> u16 {
    let bytes = &system[place(address, 2)];
    u16::from_le_bytes([bytes[0], bytes[1]])
}
