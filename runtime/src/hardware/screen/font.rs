//! The built-in font, and the block graphics that the ROMs compute.

use crate::spec::{Model, charset};

/// Eight rows of pixels from the top down, with the leftmost pixel in bit 7.
pub(crate) type Glyph = [u8; 8];

/// The glyphs of codes 32 to 127.
pub type Font = [u8; 768];

/// Where the TS2068 and the Spectrum keep the glyph of a space.
pub(crate) const FONT_ADDRESS: u16 = Model::Spectrum.spec().font.start;
/// Where the ZX81 keeps its 64 glyphs.
pub(crate) const ZX81_FONT_ADDRESS: u16 = Model::Zx81.spec().font.start;

/// Our own drawing of codes 32 to 127, in bands of 16. Each has the seven lower rows and the six middle
/// columns of its cell. The margin keeps inverse text readable.
const DRAWING: &[u8] = include_bytes!("font.txt");

pub(crate) static BUILT_IN: Font = {
    let mut font = [0; 768];
    let (mut at, mut pixel) = (0, 0);
    while at < DRAWING.len() {
        if matches!(DRAWING[at], b'#' | b'.') {
            let (row, across) = (pixel / (16 * 6), pixel % (16 * 6));
            let glyph = row / 7 * 16 + across / 6;
            if DRAWING[at] == b'#' {
                font[glyph * 8 + 1 + row % 7] |= 0x40 >> (across % 6);
            }
            pixel += 1;
        }
        at += 1;
    }
    font
};

/// A block graphic. Bits 0 to 3 are top right, top left, bottom right and bottom left.
pub(crate) const fn block(quadrants: u8) -> Glyph {
    const HALVES: [u8; 4] = [0x00, 0x0F, 0xF0, 0xFF];
    let top = HALVES[quadrants as usize & 3];
    let bottom = HALVES[quadrants as usize >> 2 & 3];
    [top, top, top, top, bottom, bottom, bottom, bottom]
}

/// The shape of a ZX81 code from 0 to 63, with letters and signs taken from `font`.
pub(crate) fn zx81_glyph(font: &Font, code: u8) -> Glyph {
    match code {
        // The ZX81 numbers each pair of quadrants from the left.
        0..=7 => block((code & 0b0101) << 1 | (code & 0b1010) >> 1),
        8 => [0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55],
        9 => [0, 0, 0, 0, 0xAA, 0x55, 0xAA, 0x55],
        10 => [0xAA, 0x55, 0xAA, 0x55, 0, 0, 0, 0],
        _ => {
            let ascii = charset::to_ascii(Model::Zx81, code).unwrap_or(b'`');
            std::array::from_fn(|row| font[usize::from(ascii - 32) * 8 + row])
        }
    }
}
