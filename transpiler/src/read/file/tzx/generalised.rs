//! The fields of a generalised data block, which spells its sound in alphabets of its own.

use bas2rs_runtime::tape::tzx::little_endian;

/// The pause, and for each of the two streams its length and the shape of its alphabet.
const FIELDS_LENGTH: usize = 14;

/// The level at which a symbol starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Opposite,
    Same,
    Low,
    High,
}

pub struct Symbol {
    pub start: Level,
    pub pulses: Vec<usize>,
}

/// Symbols that are packed into bytes, each in as few bits as its alphabet allows.
pub struct Stream<'a> {
    pub alphabet: Vec<Symbol>,
    pub count: usize,
    pub bytes: &'a [u8],
}

pub struct Generalised<'a> {
    pub pilot_alphabet: Vec<Symbol>,
    /// Three bytes for each run: its symbol, and how many times that comes.
    pub pilot: &'a [u8],
    pub data: Stream<'a>,
    pub pause: usize,
}

impl Symbol {
    pub fn length(&self) -> usize {
        self.pulses.iter().sum()
    }
}

impl Stream<'_> {
    fn width(&self) -> usize {
        self.alphabet.len().next_power_of_two().ilog2() as usize
    }

    /// Whether its symbols take up all the bytes, and no more.
    pub fn fits(&self) -> bool {
        self.count.saturating_mul(self.width()).div_ceil(8) == self.bytes.len()
    }

    /// Each symbol's place in the alphabet, as far as the bytes go.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let width = self.width();
        let bit = |at: usize| Some(usize::from(self.bytes.get(at / 8)? >> (7 - at % 8) & 1));
        (0..self.count).map_while(move |symbol| {
            (0..width).try_fold(0, |index, place| Some(index << 1 | bit(symbol * width + place)?))
        })
    }
}

/// `None` if the block ends before its data.
pub fn read(mut body: &[u8]) -> Option<Generalised<'_>> {
    let fields = body.split_off(..FIELDS_LENGTH)?;
    let (runs, count) = (little_endian(&fields[2..6]), little_endian(&fields[8..12]));
    let pilot_alphabet = take_alphabet(&mut body, runs, fields[6], fields[7])?;
    let pilot = body.split_off(..runs.checked_mul(3)?)?;
    let alphabet = take_alphabet(&mut body, count, fields[12], fields[13])?;
    let data = Stream { alphabet, count, bytes: body };
    Some(Generalised { pilot_alphabet, pilot, data, pause: little_endian(&fields[..2]) })
}

/// The bytes of a block in the layout of early versions of EightyOne, with a pause just before them.
pub fn early_zx81_data(body: &[u8]) -> Option<&[u8]> {
    let [0 | 1, 0, 0, 0, 0, 0, pulses, 2, rest @ ..] = body else { return None };
    if read(body).is_some_and(|block| block.data.fits()) {
        return None;
    }
    rest.get(usize::from(*pulses) * 4 + 3..)
}

/// A stream with no length has no alphabet, and a size of 0 stands for 256.
fn take_alphabet(
    body: &mut &[u8],
    length: usize,
    most_pulses: u8,
    size: u8,
) -> Option<Vec<Symbol>> {
    let size = match (length, size) {
        (0, _) => 0,
        (_, 0) => 256,
        _ => usize::from(size),
    };
    let row_length = 1 + 2 * usize::from(most_pulses);
    let symbol = |row: &[u8]| Symbol {
        start: [Level::Opposite, Level::Same, Level::Low, Level::High][usize::from(row[0] & 3)],
        pulses: row[1..].chunks(2).map(little_endian).take_while(|&pulse| pulse > 0).collect(),
    };
    Some(body.split_off(..size * row_length)?.chunks(row_length).map(symbol).collect())
}
