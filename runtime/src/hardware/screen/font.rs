//! The built-in font, and the block graphics that the ROMs compute.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

use crate::spec::{Model, charset};

/// Eight rows of pixels from the top down, with the leftmost pixel in bit 7.
pub(crate) type Glyph = [u8; 8];

/// The glyphs of codes 32 to 127.
pub type Font = [u8; 768];

/// Where the TS2068 and the Spectrum keep the glyph of a space.
pub(crate) const FONT_ADDRESS: u16 = Model::Spectrum.spec().font.start;
/// Where the ZX81 keeps its 64 glyphs.
pub(crate) const ZX81_FONT_ADDRESS: u16 = Model::Zx81.spec().font.start;

const UP_ARROW: Glyph = [0x18, 0x3C, 0x7E, 0x18, 0x18, 0x18, 0x18, 0x00];
const COPYRIGHT: Glyph = [0x7C, 0x82, 0xBA, 0xA2, 0xBA, 0x82, 0x7C, 0x00];

/// Daniel Hepper's public-domain font8x8, with Sinclair's three departures from ASCII.
pub(crate) static BUILT_IN: Font = {
    let mut font = [0; 768];
    let mut at = 0;
    while at < font.len() {
        let (code, row) = (32 + at / 8, at % 8);
        font[at] = match code as u8 {
            b'^' => UP_ARROW[row],
            b'`' => LATIN_LEGACY['£' as usize - 0xA0][row].reverse_bits(),
            127 => COPYRIGHT[row],
            _ => BASIC_LEGACY[code][row].reverse_bits(),
        };
        at += 1;
    }
    font
};

/// The built-in font with a blank row above each glyph and a blank column before it. A ZX81 has
/// only inverse video for emphasis, in which a stroke that touches the cell's edge is lost.
pub(crate) fn inset() -> Font {
    let mut font = BUILT_IN;
    for (glyph, code) in font.as_chunks_mut::<8>().0.iter_mut().zip(32..) {
        *glyph = without_top_row(*glyph);
        if !b"MW*0".contains(&code) {
            *glyph = transposed(without_top_row(transposed(*glyph)));
        }
    }
    font
}

/// Moves the top of a glyph down, over the row that will be missed least.
fn without_top_row(mut glyph: Glyph) -> Glyph {
    let loss = |&row: &usize| {
        let above = glyph[row] ^ row.checked_sub(1).map_or(0, |above| glyph[above]);
        let below = glyph[row] ^ glyph[row + 1];
        ((above & below).count_ones(), above.count_ones().min(below.count_ones()))
    };
    if glyph[0] != 0 {
        let has_blank_foot = glyph[6] | glyph[7] == 0;
        let dropped = if has_blank_foot { 6 } else { (0..7).min_by_key(loss).unwrap_or(0) };
        glyph[..=dropped].rotate_right(1);
        glyph[0] = 0;
    }
    glyph
}

fn transposed(glyph: Glyph) -> Glyph {
    std::array::from_fn(|x| glyph.iter().fold(0, |column, row| column << 1 | row >> (7 - x) & 1))
}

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
