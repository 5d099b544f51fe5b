//! The Unicode character that looks most like a cell of pixels.

use super::font::{Glyph, block};
use crate::spec::{Model, charset};

/// Braille's bit for each dot, in rows of two.
const BRAILLE_DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Likeness {
    pub character: char,
    /// The character stands for the paper's pixels, not the ink's.
    pub inverse: bool,
}

/// Block graphics and the glyphs of `fonts` (each of codes 32 to 127) are recognised exactly.
/// Anything else becomes a shade or a pattern of braille dots.
pub(crate) fn of(pixels: Glyph, fonts: &[&[u8]]) -> Likeness {
    if let Some(quadrants) = (0..16).find(|&quadrants| block(quadrants) == pixels) {
        return Likeness { character: printable(128 + quadrants), inverse: false };
    }
    fonts.iter().find_map(|font| in_font(pixels, font)).unwrap_or_else(|| sketch(pixels))
}

/// What a Spectrum code from 32 to 143 looks like.
fn printable(code: u8) -> char {
    charset::to_unicode(Model::Spectrum, code).unwrap_or('?')
}

fn in_font(pixels: Glyph, font: &[u8]) -> Option<Likeness> {
    let negative = pixels.map(|row| !row);
    let (glyphs, _) = font.as_chunks::<8>();
    glyphs.iter().zip(32..128).find_map(|(&glyph, code)| {
        let inverse = glyph == negative;
        (inverse || glyph == pixels).then(|| Likeness { character: printable(code), inverse })
    })
}

fn sketch(pixels: Glyph) -> Likeness {
    let total = u64::from_ne_bytes(pixels).count_ones();
    // A few holes in a solid cell show best as dots of paper.
    let inverse = total > 48;
    let pixels = if inverse { pixels.map(|row| !row) } else { pixels };
    let counts: [u32; 8] = std::array::from_fn(|dot| {
        let (row, half) = (dot / 2 * 2, if dot % 2 == 0 { 0xF0 } else { 0x0F });
        (pixels[row] & half).count_ones() + (pixels[row + 1] & half).count_ones()
    });
    if counts.iter().all(|&count| count == counts[0]) && (2..=6).contains(&counts[0]) {
        let character = ['░', '▒', '▒', '▒', '▓'][counts[0] as usize - 2];
        return Likeness { character, inverse };
    }
    // A thin line must light every dot that it crosses; a sprite only those that it fills.
    let threshold = (counts.iter().sum::<u32>() / 8).clamp(1, 4);
    let lit = counts.iter().zip(BRAILLE_DOTS).filter(|&(&count, _)| count >= threshold);
    let dots: u32 = lit.map(|(_, dot)| dot).sum();
    Likeness { character: char::from_u32(0x2800 + dots).unwrap_or('?'), inverse }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::screen::font::BUILT_IN;

    #[test]
    fn every_glyph_is_recognised_either_way_round() {
        for (&glyph, code) in BUILT_IN.as_chunks::<8>().0.iter().zip(32..128).skip(1) {
            let character = printable(code);
            assert_eq!(of(glyph, &[&BUILT_IN]), Likeness { character, inverse: false });
            let negative = glyph.map(|row| !row);
            assert_eq!(of(negative, &[&BUILT_IN]), Likeness { character, inverse: true });
        }
    }

    #[test]
    fn block_graphics_are_exact() {
        assert_eq!(of([0xF0, 0xF0, 0xF0, 0xF0, 0x0F, 0x0F, 0x0F, 0x0F], &[]).character, '▚');
    }

    #[test]
    fn one_pixel_lights_one_dot() {
        assert_eq!(of([0x80, 0, 0, 0, 0, 0, 0, 0], &[]).character, '⠁');
        assert_eq!(of([0, 0, 0, 0, 0, 0, 0, 0x01], &[]).character, '⢀');
    }

    #[test]
    fn a_chequer_is_a_shade() {
        assert_eq!(of([0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55], &[]).character, '▒');
    }
}
