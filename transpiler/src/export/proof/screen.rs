//! What two runs of a game must agree on. A report names a line of the Rust, so it is left out.

const COLUMNS: usize = 32;
const ROWS: usize = 24;
const FIRST_REPORT_ROW: usize = 22;
const ZX81_SIZE: usize = ROWS * COLUMNS;
const PIXELS_SIZE: usize = 8 * ROWS * COLUMNS;
const COLOUR_SIZE: usize = PIXELS_SIZE + ROWS * COLUMNS;

/// The row of characters that a byte of `--dump` belongs to.
pub fn row_of(offset: usize, size: usize) -> usize {
    match offset % COLOUR_SIZE {
        _ if size == ZX81_SIZE => offset / COLUMNS,
        // Each third of the screen has the top pixels of its eight rows, then the next, and so on.
        pixels @ ..PIXELS_SIZE => pixels / (PIXELS_SIZE / 3) * 8 + pixels / COLUMNS % 8,
        colours => (colours - PIXELS_SIZE) / COLUMNS,
    }
}

/// Whether a screen's text ends as `0 OK, 20:1` does, or a ZX81's `0/20`.
fn shows_report(text: &str) -> bool {
    let bottom: String = text.lines().skip(FIRST_REPORT_ROW).collect();
    let Some((before, after)) = bottom.trim().rsplit_once([':', '/']) else { return false };
    let words = before.trim_end_matches(|c: char| c.is_ascii_digit());
    after.parse::<u16>().is_ok() && (before.len() == 1 || words.ends_with(", "))
}

/// `dump` and `text` are the same screen.
pub fn without_report(mut dump: Vec<u8>, text: &str) -> Vec<u8> {
    if shows_report(text) {
        let size = dump.len();
        for (offset, byte) in dump.iter_mut().enumerate() {
            if row_of(offset, size) >= FIRST_REPORT_ROW {
                *byte = 0;
            }
        }
    }
    dump
}
