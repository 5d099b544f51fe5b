//! What a program takes from a snapshot besides its text and variables, and the bytes that carry
//! that from the transpiler to the runtime.

use super::word_at;
use crate::place::{Place, statement};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub border: u8,
    /// The statement that was running, or with statement 0 the line that was being jumped to.
    pub running: Option<Place>,
    /// The GO SUB stack, oldest first.
    pub returns: Vec<Place>,
    /// Parts of memory, each after its address.
    pub memory: Vec<(u16, Vec<u8>)>,
}

impl Snapshot {
    /// The border, a count, that many places of which the first is `running`, and the memory.
    pub fn to_bytes(&self) -> Vec<u8> {
        let places = self.running.map_or(Vec::new(), |at| [&[at], &self.returns[..]].concat());
        let mut bytes = [&[self.border], &(places.len() as u16).to_le_bytes()[..]].concat();
        for place in places {
            bytes.extend(place.line.to_le_bytes().into_iter().chain([place.statement]));
        }
        for (address, part) in &self.memory {
            bytes.extend([*address, part.len() as u16].map(u16::to_le_bytes).concat());
            bytes.extend(part);
        }
        bytes
    }

    /// `None` for no bytes.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Snapshot> {
        let head = bytes.split_off(..3)?;
        let places = bytes.split_off(..3 * usize::from(word_at(head, 1)))?;
        let mut places = places.chunks(3).map(|place| statement(word_at(place, 0), place[2]));
        let memory = std::iter::from_fn(|| {
            let head = bytes.split_off(..4)?;
            Some((word_at(head, 0), bytes.split_off(..usize::from(word_at(head, 2)))?.into()))
        });
        let (running, memory) = (places.next(), memory.collect());
        Some(Snapshot { border: head[0], running, returns: places.collect(), memory })
    }
}
