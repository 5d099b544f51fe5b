//! What a host is shown: the display as text, as cells and as pixels.

pub(crate) mod font;
pub(crate) mod likeness;
#[cfg(test)]
mod tests;

use crate::data::tape::word_at;
use crate::spec::sysvars::{CHARS, zx81::D_FILE};
use crate::spec::{Family, Model, charset};
use font::{FONT_ADDRESS, Glyph, ZX81_FONT_ADDRESS};
use likeness::Likeness;

pub(crate) const DISPLAY: u16 = 0x4000;
pub(crate) const ATTRIBUTES: u16 = 0x5800;
const DISPLAY_LENGTH: usize = 6912;
pub(crate) const ZX81_NEWLINE: u8 = Model::Zx81.spec().syntax.enter;

/// How far above the first display file the TS2068 keeps its second.
const SECOND_FILE: u16 = 0x2000;
// The bits of the TS2068's port 255.
const SHOWS_SECOND_FILE: u8 = 1;
const COLOURS_EVERY_ROW: u8 = 2;
const DOUBLE_WIDTH: u8 = 4;

const BLACK_ON_BRIGHT_WHITE: u8 = 0x78;

/// The address of the byte in character column `column` of pixel row `y`, from the top.
pub(crate) const fn pixel_address(y: u8, column: u8) -> u16 {
    let y = y as u16;
    DISPLAY | (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | column as u16
}

/// One character position, as a terminal can show it.
///
/// Colours are the machine's: 0 black, 1 blue, 2 red, 3 magenta, 4 green, 5 cyan, 6 yellow and
/// 7 white. FLASH and inverse video have already exchanged `ink` and `paper`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The character that looks most like what is drawn there.
    pub character: char,
    /// The colour of the character.
    pub ink: u8,
    /// The colour behind it.
    pub paper: u8,
    /// Both colours are in their brighter shade.
    pub bright: bool,
}

/// The machine's display at one moment.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub(crate) model: Model,
    pub(crate) memory: &'a [u8; 65536],
    /// A colour machine's memory from its display on, or else a 128K's second screen.
    pub(crate) display: &'a [u8],
    pub(crate) border: u8,
    /// The TS2068's port 255, and 0 on the others.
    pub(crate) video_mode: u8,
    /// FLASH has exchanged ink and paper.
    pub(crate) flashed: bool,
    /// A ZX81 is computing in FAST mode.
    pub(crate) blank: bool,
}

impl Screen<'_> {
    /// The number of character rows.
    pub const ROWS: usize = 24;

    /// A colour as `0x00RRGGBB`.
    pub fn rgb(colour: u8, bright: bool) -> u32 {
        let level = if bright { 0xFF } else { 0xD7 };
        let lit = |bit: u8| if colour & bit == 0 { 0 } else { level };
        lit(2) << 16 | lit(4) << 8 | lit(1)
    }

    /// 32, or 64 in the TS2068's wide mode.
    pub fn columns(&self) -> usize {
        if self.has_mode(DOUBLE_WIDTH) { 64 } else { 32 }
    }

    /// The border's colour, from 0 to 7.
    pub fn border(&self) -> u8 {
        match self.model.family() {
            Family::Zx81 if self.blank => 0,
            Family::Zx81 => 7,
            Family::Colour if self.has_mode(DOUBLE_WIDTH) => self.wide_attribute() >> 3 & 7,
            Family::Colour => self.border & 7,
        }
    }

    /// The border's colour as `0x00RRGGBB`.
    pub fn border_rgb(&self) -> u32 {
        let is_bright = match self.model.family() {
            Family::Colour => self.has_mode(DOUBLE_WIDTH),
            Family::Zx81 => true,
        };
        Self::rgb(self.border(), is_bright)
    }

    /// The display file: 6912 bytes in `.scr` order, or the ZX81's 768 character codes.
    pub fn dump(&self) -> Vec<u8> {
        match self.model.family() {
            Family::Zx81 => self.zx81_rows().flatten().collect(),
            Family::Colour => self.display[..DISPLAY_LENGTH].to_vec(),
        }
    }

    /// The 24 rows as lines of text, without colours or trailing spaces.
    pub fn text(&self) -> String {
        (0..Self::ROWS).map(|row| self.row_text(row) + "\n").collect()
    }

    pub(crate) fn row_text(&self, row: usize) -> String {
        let cells = (0..self.columns()).map(|column| self.likeness(row, column).character);
        cells.collect::<String>().trim_end().to_owned()
    }

    /// The cell at `row` and `column`, which count from 0 and wrap round at the edges.
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        if self.blank {
            return Cell { character: ' ', ..Cell::default() };
        }
        let (row, column) = (row % Self::ROWS, column % self.columns());
        let Likeness { character, inverse } = self.likeness(row, column);
        let attribute = match self.model.family() {
            Family::Zx81 => BLACK_ON_BRIGHT_WHITE,
            Family::Colour => self.byte(row * 8 + 3, column).1,
        };
        let (ink, paper) = self.colours(attribute);
        let (ink, paper) = if inverse { (paper, ink) } else { (ink, paper) };
        Cell { character, ink, paper, bright: attribute & 0x40 != 0 }
    }

    /// The width and height of what [`render`](Self::render) draws, which leaves out the border.
    /// In the TS2068's wide mode the pixels are half as wide as they are tall.
    pub fn size(&self) -> (usize, usize) {
        (self.columns() * 8, Self::ROWS * 8)
    }

    /// Replaces `pixels` with the picture, row by row, each pixel as `0x00RRGGBB`.
    pub fn render(&self, pixels: &mut Vec<u32>) {
        let (width, height) = self.size();
        pixels.clear();
        match self.model.family() {
            Family::Zx81 if self.blank => pixels.resize(width * height, 0),
            Family::Zx81 => {
                for codes in self.zx81_rows() {
                    for y in 0..8 {
                        for code in codes {
                            self.render_byte(
                                self.zx81_byte(code, y),
                                BLACK_ON_BRIGHT_WHITE,
                                pixels,
                            );
                        }
                    }
                }
            }
            Family::Colour => {
                for y in 0..height {
                    for column in 0..self.columns() {
                        let (byte, attribute) = self.byte(y, column);
                        self.render_byte(byte, attribute, pixels);
                    }
                }
            }
        }
    }

    fn render_byte(&self, byte: u8, attribute: u8, pixels: &mut Vec<u32>) {
        let (ink, paper) = self.colours(attribute);
        let shades = [paper, ink].map(|colour| Self::rgb(colour, attribute & 0x40 != 0));
        pixels.extend((0..8).rev().map(|bit| shades[usize::from(byte >> bit & 1)]));
    }

    fn word(&self, address: u16) -> u16 {
        word_at(self.memory, address.into())
    }

    fn has_mode(&self, bit: u8) -> bool {
        self.video_mode & bit != 0
    }

    /// The wide mode has one bright ink, and its complement for paper.
    fn wide_attribute(&self) -> u8 {
        let ink = self.video_mode >> 3 & 7;
        0x40 | (7 - ink) << 3 | ink
    }

    fn colours(&self, attribute: u8) -> (u8, u8) {
        let (ink, paper) = (attribute & 7, attribute >> 3 & 7);
        if self.flashed && attribute & 0x80 != 0 { (paper, ink) } else { (ink, paper) }
    }

    /// Eight pixels and their attribute. The hardware fetches two bytes for each of 32 columns,
    /// and the wide mode shows both as pixels.
    fn byte(&self, y: usize, column: usize) -> (u8, u8) {
        let wide = self.has_mode(DOUBLE_WIDTH);
        let fetched = if wide { column / 2 } else { column };
        let file = if self.has_mode(SHOWS_SECOND_FILE) { SECOND_FILE } else { 0 };
        let address = pixel_address(y as u8, fetched as u8);
        let second = if self.has_mode(COLOURS_EVERY_ROW) {
            address + SECOND_FILE
        } else {
            ATTRIBUTES + file + (y / 8 * 32 + fetched) as u16
        };
        let bytes =
            [address + file, second].map(|address| self.display[usize::from(address - DISPLAY)]);
        if wide { (bytes[column % 2], self.wide_attribute()) } else { bytes.into() }
    }

    fn likeness(&self, row: usize, column: usize) -> Likeness {
        match self.model.family() {
            Family::Zx81 => {
                zx81_likeness(self.zx81_rows().nth(row).map_or(0, |codes| codes[column]))
            }
            Family::Colour => {
                self.recognise(std::array::from_fn(|y| self.byte(row * 8 + y, column).0))
            }
        }
    }

    /// What a cell looks like, in the built-in font or the one that CHARS points at.
    pub(crate) fn recognise(&self, pixels: Glyph) -> Likeness {
        let font_at = |address: u16| &self.memory[usize::from(address)..];
        let chosen = self.word(CHARS).wrapping_add(256);
        likeness::of(pixels, &[font_at(FONT_ADDRESS), font_at(chosen)])
    }

    /// The 24 rows, with short ones padded by spaces.
    fn zx81_rows(&self) -> impl Iterator<Item = [u8; 32]> {
        let start = usize::from(self.word(D_FILE).wrapping_add(1));
        let file = &self.memory[start..];
        let file = &file[..file.len().min(Self::ROWS * 33)];
        let mut rows = file.split(|&code| code == ZX81_NEWLINE);
        (0..Self::ROWS).map(move |_| {
            let row = rows.next().unwrap_or_default();
            std::array::from_fn(|column| row.get(column).copied().unwrap_or(0))
        })
    }

    fn zx81_byte(&self, code: u8, y: u16) -> u8 {
        let byte = self.memory[usize::from(ZX81_FONT_ADDRESS + u16::from(code & 63) * 8 + y)];
        if code & 128 == 0 { byte } else { !byte }
    }
}

/// A ZX81 code as one character. Inverse block graphics have characters of their own.
pub(crate) fn zx81_likeness(code: u8) -> Likeness {
    let (shape, inverse) = (code & 63, code & 128 != 0);
    let character = match shape {
        0..=7 => {
            let pixels = font::zx81_glyph(&font::BUILT_IN, shape);
            return likeness::of(if inverse { pixels.map(|row| !row) } else { pixels }, &[]);
        }
        // Unicode's own half greys are missing from most terminal fonts.
        8 => '▒',
        9 => '⣤',
        10 => '⠛',
        _ => charset::to_unicode(Model::Zx81, shape).unwrap_or('?'),
    };
    Likeness { character, inverse }
}
