//! The display that the twins draw on: the machine's 6,912 bytes, in the machine's order.

use std::hint::black_box;

pub const PIXEL_BYTES: usize = 6144;
const BLACK_ON_WHITE: u8 = 56;

pub struct Screen {
    pub bytes: [u8; PIXEL_BYTES + 768],
    /// Codes 32 to 127. The shapes do not matter, so long as they differ.
    font: [[u8; 8]; 96],
    /// The last point plotted.
    pen: (i32, i32),
}

/// The offset of a cell's top row of pixels. The other rows follow 256 bytes apart.
fn cell(row: usize, column: usize) -> usize {
    (row & 24) << 8 | (row & 7) << 5 | column
}

fn pixel(x: i32, y: i32) -> (usize, u8) {
    let from_top = (175 - y) as usize;
    (cell(from_top / 8, x as usize / 8) | (from_top % 8) << 8, 0x80 >> (x % 8))
}

impl Screen {
    pub fn new() -> Screen {
        let font = black_box(std::array::from_fn(|index| [index as u8; 8]));
        let mut screen = Screen { bytes: [0; _], font, pen: (0, 0) };
        screen.clear();
        screen
    }

    pub fn clear(&mut self) {
        // Someone is looking, so no drawing may be optimised away.
        black_box(&self.bytes);
        self.bytes[..PIXEL_BYTES].fill(0);
        self.bytes[PIXEL_BYTES..].fill(BLACK_ON_WHITE);
    }

    pub fn print(&mut self, row: usize, column: usize, ink: u8, text: &[u8]) {
        for (column, code) in (column..).zip(text) {
            for (y, pixels) in self.font[usize::from(code - b' ')].into_iter().enumerate() {
                self.bytes[cell(row, column) + 256 * y] = pixels;
            }
            self.bytes[PIXEL_BYTES + 32 * row + column] = BLACK_ON_WHITE | ink;
        }
    }

    pub fn character(&self, row: usize, column: usize) -> Option<u8> {
        let pixels: [u8; 8] = std::array::from_fn(|y| self.bytes[cell(row, column) + 256 * y]);
        let inverse = pixels.map(|byte| !byte);
        let index = self.font.iter().position(|&glyph| glyph == pixels || glyph == inverse)?;
        Some(b' ' + index as u8)
    }

    pub fn scroll(&mut self) {
        for row in 0..23 {
            for y in 0..8 {
                let below = cell(row + 1, 0) + 256 * y;
                self.bytes.copy_within(below..below + 32, cell(row, 0) + 256 * y);
            }
        }
        self.bytes.copy_within(PIXEL_BYTES + 32.., PIXEL_BYTES);
        self.print(23, 0, 0, &[b' '; 32]);
    }

    /// Sets or flips a pixel, and gives its cell black ink.
    pub fn plot(&mut self, x: i32, y: i32, over: bool) {
        let (offset, bit) = pixel(x, y);
        self.bytes[offset] = if over { self.bytes[offset] ^ bit } else { self.bytes[offset] | bit };
        self.bytes[PIXEL_BYTES + (175 - y) as usize / 8 * 32 + x as usize / 8] &= !7;
        self.pen = (x, y);
    }

    pub fn is_lit(&self, x: i32, y: i32) -> bool {
        let (offset, bit) = pixel(x, y);
        self.bytes[offset] & bit != 0
    }

    pub fn draw(&mut self, across: i32, up: i32, over: bool) {
        let (long, short) = (across.abs().max(up.abs()), across.abs().min(up.abs()));
        let diagonal = (across.signum(), up.signum());
        let straight = if across.abs() >= up.abs() { (diagonal.0, 0) } else { (0, diagonal.1) };
        let ((mut x, mut y), mut error) = (self.pen, long / 2);
        for _ in 0..long {
            error += short;
            let mut step = straight;
            if error >= long {
                (error, step) = (error - long, diagonal);
            }
            (x, y) = (x + step.0, y + step.1);
            self.plot(x, y, over);
        }
    }

    /// A ring of as many chords as the ROM would use.
    pub fn circle(&mut self, x: f64, y: f64, radius: f64) {
        use std::f64::consts::{PI, TAU};
        let chords = ((PI * radius.sqrt()).round() as i32 & !3) + 4;
        let angle = TAU / f64::from(chords);
        let ((sine, cosine), half_chord) = (angle.sin_cos(), radius * (angle / 2.0).sin());
        let (mut x, mut y, mut across, mut up) =
            (x + radius, y - half_chord, 0.0, 2.0 * half_chord);
        let nearest = |coordinate: f64| (coordinate + 0.5) as i32;
        self.pen = (nearest(x), nearest(y));
        for _ in 0..chords {
            (x, y) = (x + across, y + up);
            self.draw(nearest(x) - self.pen.0, nearest(y) - self.pen.1, false);
            (across, up) = (across * cosine - up * sine, across * sine + up * cosine);
        }
    }
}
