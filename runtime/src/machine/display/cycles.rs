//! The processor cycles that the ROMs spend on the screen, where they depend on data.
//!
//! Each figure is the difference between two loops timed on the ROM that differ only in the work
//! named. The TS2068 and the Spectrum agree within 6%, and share theirs.

use crate::model::Model;
use crate::number::Number;

pub(super) const CHARACTER: u32 = 1650;
/// Over and above [`CHARACTER`].
pub(super) const BLOCK_GRAPHIC: u32 = 550;
/// Each byte of a control sequence.
pub(super) const CONTROL_CODE: u32 = 600;
/// Each keyword passed in the search for a spelling.
pub(super) const KEYWORD_PASSED: u32 = 130;
/// Each code of a listing or of the line being edited, over and above printing it.
pub(super) const LISTED_CODE: u32 = 500;
pub(super) const ROW_SCROLLED: u32 = 6550;
pub(super) const ROW_CLEARED: u32 = 5600;
/// What clearing either screen takes besides its rows.
pub(super) const CLEARING: u32 = 5000;
pub(super) const PRINTER_ROW: u32 = 8000;
pub(super) const EDITOR_KEY: u32 = 3500;
pub(super) const PIXEL: u32 = 670;
/// Each glyph that SCREEN$ tries.
pub(super) const GLYPH_COMPARED: u32 = 160;
/// The sine that decides whether an arc is curved at all.
pub(super) const ARC_TEST: u32 = 170_000;
/// Dividing an angle among chords.
pub(super) const CURVE: u32 = 680_000;
pub(super) const ARC_FIRST_CHORD: u32 = 280_000;
pub(super) const CHORD: u32 = 77_500;

pub(super) mod zx81 {
    pub const CHARACTER: u32 = 400;
    pub const KEYWORD_PASSED: u32 = 100;
    pub const CELL_CLEARED: u32 = 350;
    /// Finding a print position, and each byte passed on the way up from the end of the file.
    pub const LOCATING: u32 = 350;
    pub const BYTE_PASSED: u32 = 25;
    /// Lengthening or shortening the file, and each byte above the change.
    pub const RESIZING: u32 = 1700;
    pub const BYTE_MOVED: u32 = 21;
    pub const LISTED_CODE: u32 = 250;
    pub const EDITOR_KEY: u32 = 4000;
}

/// The command that starts a program, without its CLS on the colour machines.
pub(super) fn starting(model: Model) -> u32 {
    if model == Model::Zx81 { 330_000 } else { 170_000 }
}

/// Turning a number into digits. The ZX81 has no short cut for integers.
pub(crate) fn formatting(model: Model, number: Number) -> u32 {
    match (model, number.to_f64().abs()) {
        (Model::Zx81, 0.0) => 4000,
        (Model::Zx81, 0.125..1e13) => 355_000,
        (Model::Zx81, _) => 440_000,
        (_, 0.0) => 6000,
        (_, ..0.125) => 80_000,
        (_, ..1.0) => 54_000,
        (_, ..134_217_728.0) => 28_500,
        _ => 95_000,
    }
}
