//! A program as the machine would have held it: all that the stages after `read` know of a file.

use crate::diagnostic::Span;
use bas2rs_runtime::tape::snapshot::Snapshot;
use bas2rs_runtime::{Model, charset};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// The bytes of a line's number and length.
pub const HEADER_LENGTH: usize = 4;
/// The bytes of the number that is hidden after its digits and their mark.
pub const HIDDEN_LENGTH: usize = 5;

#[derive(Clone, Debug)]
pub struct Image {
    pub name: String,
    /// The name is from a tape's header, and not from the file's own.
    pub has_tape_name: bool,
    pub model: Model,
    /// In the order of memory.
    pub lines: Vec<StoredLine>,
    /// The saved variables area, without its end marker.
    pub variables: Vec<u8>,
    /// A ZX81 file's bytes from 16393 to 16508, and then its display file if it was running.
    pub zx81_state: Vec<u8>,
    /// What else a snapshot held. If it was running, `auto_start` is the line that it was in.
    pub snapshot: Option<Snapshot>,
    /// The cartridge that it came in, as the runtime's `Program` holds it.
    pub cartridge: Vec<u8>,
    /// The names of the files beside its listing that `later_blocks` holds.
    pub plain_files: Vec<String>,
    /// 50, or 60 for a TS1000 or TS1500.
    pub zx81_frame_rate: u8,
    pub auto_start: Option<u16>,
    /// Each number or label by which a listing's header names its auto-start line.
    pub start_places: Vec<Span>,
    /// It came from a tape: it starts with GO TO, and a line of nonsense is only a warning.
    pub from_tape: bool,
    /// If it is what another program becomes by MERGE, the numbers of the lines that were brought in.
    pub merged_numbers: Vec<u16>,
    /// The blocks after it on its tape, each with its flag and parity bytes.
    pub later_blocks: Blocks,
    /// The program area, where `lines` do not add up to it: a false length, or code after the end.
    pub irregular_text: Option<Vec<u8>>,
    pub stated: Stated,
}

/// What a listing's own comments, or the command line, have said of the program.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub name: Option<String>,
    pub start: Option<u16>,
    pub speed: Option<f64>,
    /// Its lines are to be taken as a tape's are: one of nonsense is only a warning.
    pub is_lenient: bool,
    /// The comment rows below the last line, without their `#`.
    pub closing_comments: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct StoredLine {
    pub number: u16,
    /// Where its number is in a listing. It is empty if the line has a label in place of one.
    pub head: Span,
    /// Tokens, characters and hidden numbers, without the four-byte header or the final ENTER.
    pub bytes: Vec<u8>,
    /// Where each byte came from. For a tape the file's text is its listing.
    pub spans: Vec<Span>,
    /// The comment rows above it in its listing, without their `#`.
    pub comments: Vec<String>,
}

/// The rest of a tape. All the programs on it share one copy.
#[derive(Clone, Debug, Default)]
pub struct Blocks {
    tape: Arc<[Vec<u8>]>,
    first: usize,
}

/// Finds a line as the ROM does: it takes the first one whose number is not too low.
pub struct LineSearch {
    /// The highest number up to each line, since a tape's lines may be out of order.
    highest: Vec<u16>,
}

impl Image {
    /// A listing with no lines yet.
    pub fn new(name: String, model: Model) -> Image {
        Image {
            name,
            has_tape_name: false,
            model,
            lines: Vec::new(),
            variables: Vec::new(),
            zx81_state: Vec::new(),
            snapshot: None,
            cartridge: Vec::new(),
            plain_files: Vec::new(),
            zx81_frame_rate: 50,
            auto_start: None,
            start_places: Vec::new(),
            from_tape: false,
            merged_numbers: Vec::new(),
            later_blocks: Blocks::default(),
            irregular_text: None,
            stated: Stated::default(),
        }
    }

    /// Lets these come before anything that was known or said earlier.
    pub fn state(&mut self, later: Stated) {
        let Stated { name, start, speed, is_lenient, closing_comments } =
            std::mem::take(&mut self.stated);
        self.stated = Stated {
            name: later.name.or(name),
            start: later.start.or(start),
            speed: later.speed.or(speed),
            is_lenient: later.is_lenient || is_lenient,
            closing_comments: [closing_comments, later.closing_comments].concat(),
        };
        self.name = self.stated.name.clone().unwrap_or(std::mem::take(&mut self.name));
        self.auto_start = self.stated.start.or(self.auto_start);
    }

    /// The program area.
    pub fn text(&self) -> Vec<u8> {
        if let Some(text) = &self.irregular_text {
            return text.clone();
        }
        let mut text = Vec::new();
        for line in &self.lines {
            text.extend(line.number.to_be_bytes());
            text.extend((line.bytes.len() as u16).wrapping_add(1).to_le_bytes());
            text.extend(&line.bytes);
            text.push(charset::enter(self.model));
        }
        text
    }
}

impl StoredLine {
    /// Where these bytes came from. Past the last byte, it is the spot just after the line.
    pub fn span(&self, bytes: Range<usize>) -> Option<Span> {
        let Some(&first) = self.spans.get(bytes.start) else {
            let last = self.spans.iter().max_by_key(|span| span.end)?;
            return Some(Span { start: last.end, ..*last });
        };
        let covered = self.spans.iter().take(bytes.end).skip(bytes.start);
        Some(Span { end: covered.map(|span| span.end).fold(first.end, u32::max), ..first })
    }

    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        HEADER_LENGTH + self.bytes.len() + 1
    }
}

impl LineSearch {
    pub fn new(image: &Image) -> LineSearch {
        let highest = image.lines.iter().scan(0, |highest, line| {
            *highest = line.number.max(*highest);
            Some(*highest)
        });
        LineSearch { highest: highest.collect() }
    }

    /// The index of the line where a search for `number` stops, or the number of lines.
    pub fn find(&self, number: u16) -> usize {
        self.highest.partition_point(|&highest| highest < number)
    }
}

impl Blocks {
    pub fn after(&self, index: usize) -> Blocks {
        Blocks { tape: self.tape.clone(), first: self.first + index + 1 }
    }
}

impl From<Vec<Vec<u8>>> for Blocks {
    fn from(blocks: Vec<Vec<u8>>) -> Blocks {
        Blocks { tape: blocks.into(), first: 0 }
    }
}

impl Deref for Blocks {
    type Target = [Vec<u8>];

    fn deref(&self) -> &[Vec<u8>] {
        &self.tape[self.first..]
    }
}
