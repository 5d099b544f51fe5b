//! What a program takes from a snapshot besides its text and variables, and the bytes that carry
//! that from the transpiler to the runtime.

use super::word_at;
use crate::spec::sysvars::ts2068::ERRLN;
use crate::spec::{Place, statement};
use std::iter::repeat;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub border: u8,
    /// A TS2068's port 255.
    pub video_mode: u8,
    /// The sound chip's registers, and the one that was chosen.
    pub chip_registers: [u8; 16],
    pub chip_address: u8,
    /// The I register, if interrupts were in mode 2.
    pub interrupt_page: Option<u8>,
    /// The statement that was running, or with statement 0 the line that was being jumped to.
    pub running: Option<Place>,
    /// The GO SUB stack, oldest first.
    pub returns: Vec<Place>,
    /// Parts of memory, each after its address.
    pub memory: Vec<(u16, Vec<u8>)>,
    /// The parts that only a program which goes on needs, such as its screen.
    pub progress: Vec<(u16, Vec<u8>)>,
    /// What a 128K's other banks start with, each after its number.
    pub banks: Vec<(u16, Vec<u8>)>,
}

impl Snapshot {
    /// The hardware, a count, that many places of which the first is `running`, and the parts of
    /// memory, each after the index of its list, its address and its length.
    pub fn to_bytes(&self) -> Vec<u8> {
        let places = self.running.map_or(Vec::new(), |at| [&[at], &self.returns[..]].concat());
        let mut bytes = vec![self.border, self.video_mode, self.chip_address];
        bytes.extend([self.interrupt_page.is_some().into(), self.interrupt_page.unwrap_or(0)]);
        bytes.extend(self.chip_registers);
        bytes.extend((places.len() as u16).to_le_bytes());
        for place in places {
            bytes.extend(place.line.to_le_bytes().into_iter().chain([place.statement]));
        }
        let flagged = [&self.memory, &self.progress, &self.banks].into_iter().zip(0..);
        for ((address, part), flag) in
            flagged.flat_map(|(parts, flag)| parts.iter().zip(repeat(flag)))
        {
            bytes.push(flag);
            bytes.extend([*address, part.len() as u16].map(u16::to_le_bytes).concat());
            bytes.extend(part);
        }
        bytes
    }

    /// `None` for no bytes.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Snapshot> {
        let head = bytes.split_off(..23)?;
        let places = bytes.split_off(..3 * usize::from(word_at(head, 21)))?;
        let mut places = places.chunks(3).map(|place| statement(word_at(place, 0), place[2]));
        let mut snapshot = Snapshot {
            border: head[0],
            video_mode: head[1],
            chip_address: head[2],
            interrupt_page: if head[3] == 0 { None } else { Some(head[4]) },
            chip_registers: *head[5..].first_chunk()?,
            running: places.next(),
            returns: places.collect(),
            ..Snapshot::default()
        };
        while let Some(head) = bytes.split_off(..5) {
            let parts = match head[0] {
                0 => &mut snapshot.memory,
                1 => &mut snapshot.progress,
                _ => &mut snapshot.banks,
            };
            parts
                .push((word_at(head, 1), bytes.split_off(..usize::from(word_at(head, 3)))?.into()));
        }
        Some(snapshot)
    }

    /// Makes it one that was taken at the prompt.
    pub fn forget_progress(&mut self) {
        (self.running, self.returns, self.progress) = Default::default();
    }

    /// Whether it goes on inside a subroutine or under an ON ERR.
    pub fn is_nested(&self) -> bool {
        let is_armed = |(address, part): &(u16, Vec<u8>)| *address == ERRLN && part[1] & 0x80 != 0;
        !self.returns.is_empty() || self.progress.iter().any(is_armed)
    }
}
