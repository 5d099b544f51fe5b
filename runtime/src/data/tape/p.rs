//! The ZX81's `.p` file: its memory from VERSN to the end of the variables.

use super::word_at;
use crate::data::variables::END_OF_VARIABLES;
use crate::spec::Model;
use crate::spec::charset::{INVERSE, enter, from_unicode};
use crate::spec::sysvars::zx81::*;

const PROGRAM: u16 = Model::Zx81.program_start();
const NEWLINE: u8 = enter(Model::Zx81);
/// In CDFLAG.
pub(crate) const SLOW: u8 = 0x40;

/// The number of system-variable bytes at the start of a file.
pub const SYSTEM_LENGTH: usize = offset(PROGRAM);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The pointers are not those of a ZX81.
    NotAProgram,
    CutShort {
        whole_length: usize,
    },
}

/// The parts of a file, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Saved<'a> {
    /// Empty stands for those of a machine just switched on.
    pub system: &'a [u8],
    pub text: &'a [u8],
    /// Empty stands for a clear screen.
    pub display: &'a [u8],
    /// Without the end marker.
    pub variables: &'a [u8],
    /// Where in `text` it goes on, if it was saved while running.
    pub resume_at: Option<usize>,
}

impl<'a> Saved<'a> {
    pub fn read(file: &'a [u8]) -> Result<Saved<'a>, Fault> {
        if file.len() < offset(E_LINE) + 2 {
            return Err(Fault::NotAProgram);
        }
        let pointer = |name| offset(word_at(file, offset(name)));
        let (display, variables, end) = (pointer(D_FILE), pointer(VARS), pointer(E_LINE));
        let in_order = SYSTEM_LENGTH <= display && display < variables && variables < end;
        // The ROM never looks at VERSN, but with an odd one more is needed to tell the file from text.
        let is_marked = matches!(file[0], 0 | 1 | 255)
            || in_order && file.get(end - 1) == Some(&END_OF_VARIABLES);
        if !is_marked || !in_order || file.get(display).is_some_and(|&code| code != NEWLINE) {
            return Err(Fault::NotAProgram);
        }
        if file.len() < end - 1 {
            return Err(Fault::CutShort { whole_length: end });
        }
        let next_line = pointer(NXTLIN);
        Ok(Saved {
            system: &file[..SYSTEM_LENGTH],
            text: &file[SYSTEM_LENGTH..display],
            display: &file[display..variables],
            variables: &file[variables..end - 1],
            resume_at: if next_line < display {
                next_line.checked_sub(SYSTEM_LENGTH)
            } else {
                None
            },
        })
    }

    /// The number of the line that it goes on at.
    pub fn start(&self) -> Option<u16> {
        self.text[self.resume_at?..].first_chunk().copied().map(u16::from_be_bytes)
    }

    /// The length of the file that these parts were read from.
    pub fn length(&self) -> usize {
        self.system.len() + self.text.len() + self.display.len() + self.variables.len() + 1
    }

    /// The file as a machine with this many frames a second saves it.
    pub fn file_at(&self, frame_rate: u8) -> Option<Vec<u8>> {
        let mut file = self.file()?;
        put(&mut file, MARGIN, &[margin_at(frame_rate)]);
        Some(file)
    }

    /// `None` if it would not fit in the address space.
    pub fn file(&self) -> Option<Vec<u8>> {
        let mut file = if self.system.is_empty() { fresh_system() } else { self.system.to_vec() };
        file.extend(self.text);
        let display = file.len();
        if self.display.is_empty() {
            file.push(NEWLINE);
            file.extend([[0; 32].as_slice(), &[NEWLINE]].concat().repeat(24));
            put(&mut file, S_POSN, &[33, 24]);
        }
        file.extend(self.display);
        let variables = file.len();
        file.extend(self.variables);
        file.push(END_OF_VARIABLES);

        let end = file.len();
        let next_line = self.resume_at.map_or(display, |at| SYSTEM_LENGTH + at);
        let mut pointers = vec![(D_FILE, display), (VARS, variables), (NXTLIN, next_line)];
        pointers.extend([(E_LINE, end), (CH_ADD, end - 1), (STKBOT, end), (STKEND, end)]);
        // The print position moves with the screen.
        let word = |name| word_at(&file, offset(name));
        let cursor =
            if self.display.is_empty() { 1 } else { word(DF_CC).wrapping_sub(word(D_FILE)) };
        if usize::from(cursor) < variables - display {
            pointers.push((DF_CC, display + usize::from(cursor)));
        }
        for (name, at) in pointers {
            put(&mut file, name, &u16::try_from(usize::from(VERSN) + at).ok()?.to_le_bytes());
        }
        Some(file)
    }
}

/// The blank lines above the picture, which tell a TS1000's file from a ZX81's.
pub const fn margin_at(frame_rate: u8) -> u8 {
    if frame_rate == 60 { 31 } else { 55 }
}

/// On tape a name comes before the file, and ends at its first inverse character.
pub fn split_name(block: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = block.iter().take(128).position(|code| code & INVERSE != 0)? + 1;
    Some(block.split_at(length))
}

/// A name in the form that it has on tape. What the ZX81 cannot write becomes a space.
pub fn tape_name(name: &str) -> Vec<u8> {
    let code = |character| from_unicode(Model::Zx81, character).filter(|&code| code < INVERSE);
    let mut codes: Vec<u8> = name.chars().take(127).map(|c| code(c).unwrap_or(0)).collect();
    let last = codes.pop().unwrap_or(0);
    codes.push(last | INVERSE);
    codes
}

fn fresh_system() -> Vec<u8> {
    let mut system = vec![0; SYSTEM_LENGTH];
    put(&mut system, MEM, &MEMBOT.to_le_bytes());
    put(&mut system, DF_SZ, &[2]);
    put(&mut system, LAST_K, &[255, 255, 255]);
    put(&mut system, MARGIN, &[margin_at(50)]);
    put(&mut system, FRAMES, &[255, 255]);
    put(&mut system, PR_CC, &[0xBC]);
    put(&mut system, CDFLAG, &[SLOW]);
    put(&mut system, PRBUFF + 32, &[NEWLINE]);
    system
}

fn put(file: &mut [u8], address: u16, bytes: &[u8]) {
    file[offset(address)..][..bytes.len()].copy_from_slice(bytes);
}

const fn offset(address: u16) -> usize {
    address.saturating_sub(VERSN) as usize
}
