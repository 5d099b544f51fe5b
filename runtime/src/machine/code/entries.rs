//! The ROM routines that are supplied, and where each machine has them.

use crate::machine::display::steps::PrintStep;
use crate::model::Model;
use crate::report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Routine {
    Reset,
    NonMaskableInterrupt,
    Interrupt,
    Return,
    JumpToHl,
    Report,
    Raise(report::Report),
    Print(PrintStep),
    GetCharacter,
    NextCharacter,
    LineAddress,
    FreeMemory,
    Multiply,
    StackA,
    StackBc,
    UnstackA,
    UnstackBc,
    OpenChannel,
    PrintA,
    PrintDigit,
    PrintString,
    PrintBc,
    PrintStacked,
    PrintAt,
    Cls,
    ClearAll,
    ClearLower,
    ClearLines,
    ScrollAll,
    ScrollLines,
    ScrollUpper,
    RowAddress,
    PixelAddress,
    Plot,
    Draw,
    Border,
    Copy,
    Fast,
    Slow,
    Beeper,
    Beep,
    Pause,
    ScanKeys,
    DecodeKey,
    TestBreak,
}

use Routine::*;

const RESTARTS: &[(u16, Routine)] = &[
    (0x0000, Reset),
    (0x0008, Report),
    (0x0010, PrintA),
    (0x0018, GetCharacter),
    (0x0020, NextCharacter),
];

/// The routine, its address on the Spectrum, and its address on the TS2068.
const COLOUR: &[(Routine, u16, u16)] = &[
    (Interrupt, 0x0038, 0x0038),
    (Return, 0x0052, 0x0052),
    (NonMaskableInterrupt, 0x0064, 0x0064),
    (NonMaskableInterrupt, 0x0066, 0x0066),
    (JumpToHl, 0x006F, 0x006F),
    (Return, 0x007C, 0x007C),
    (ScanKeys, 0x028E, 0x02B0),
    // KEYBOARD, whose results are live anyway.
    (Return, 0x02BF, 0x02E1),
    (Beeper, 0x03B5, 0x03F3),
    (Beep, 0x03F8, 0x0436),
    (Print(PrintStep::Code), 0x09F4, 0x0500),
    (Print(PrintStep::MoveToFirstColumn), 0x0A38, 0x054F),
    (Print(PrintStep::AwaitOperand), 0x0A7D, 0x0594),
    (Print(PrintStep::Redirect), 0x0A80, 0x0597),
    (Print(PrintStep::StorePosition), 0x0ADC, 0x05F3),
    (Print(PrintStep::FetchPosition), 0x0B03, 0x061A),
    (Print(PrintStep::BuildBlock), 0x0B38, 0x066D),
    (Print(PrintStep::DrawGlyph), 0x0B7F, 0x06B4),
    (Print(PrintStep::ColourCell), 0x0BDB, 0x0710),
    (Print(PrintStep::Message), 0x0C0A, 0x073F),
    (Print(PrintStep::Keyword), 0x0C10, 0x0745),
    (Print(PrintStep::Reach), 0x0C55, 0x0790),
    (Raise(report::Report::OutOfScreen), 0x0C86, 0x07C1),
    (Print(PrintStep::ResetColours), 0x0D4D, 0x0888),
    (Print(PrintStep::Move), 0x0DD9, 0x0914),
    (Print(PrintStep::FlushPrinter), 0x0ECD, 0x0A23),
    (Raise(report::Report::IntegerOutOfRange), 0x1E9F, 0x1F29),
    (Print(PrintStep::SetColour), 0x2211, 0x23BB),
    (Cls, 0x0D6B, 0x08A6),
    (ClearLower, 0x0D6E, 0x08A9),
    (ClearAll, 0x0DAF, 0x08EA),
    (ScrollAll, 0x0DFE, 0x0939),
    (ScrollLines, 0x0DFF, 0x093A),
    (ScrollLines, 0x0E00, 0x093B),
    (ClearLines, 0x0E44, 0x097F),
    (RowAddress, 0x0E9B, 0x09D6),
    (Copy, 0x0EAC, 0x0A02),
    (Reset, 0x11B7, 0x0D1D),
    (PrintDigit, 0x15EF, 0x11EA),
    (PrintA, 0x15F2, 0x11ED),
    (OpenChannel, 0x1601, 0x1230),
    (LineAddress, 0x196E, 0x16D6),
    (PrintBc, 0x1A1B, 0x1788),
    (UnstackA, 0x1E94, 0x1F1E),
    (UnstackBc, 0x1E99, 0x1F23),
    (Pause, 0x1F3D, 0x1FF2),
    (TestBreak, 0x1F54, 0x2009),
    (PrintString, 0x203C, 0x21DB),
    (Border, 0x2297, 0x2441),
    (Border, 0x229B, 0x2445),
    (PixelAddress, 0x22AA, 0x2603),
    (Plot, 0x22E5, 0x263E),
    (Draw, 0x24BA, 0x2813),
    (StackA, 0x2D28, 0x30E6),
    (StackBc, 0x2D2B, 0x30E9),
    (PrintStacked, 0x2DE3, 0x31A1),
    (Multiply, 0x30A9, 0x3468),
];

const SPECTRUM: &[(u16, Routine)] =
    &[(0x0CD0, ScrollUpper), (0x0CD2, ScrollUpper), (0x125C, Reset), (0x1F1A, FreeMemory)];

const ZX81: &[(u16, Routine)] = &[
    // SLOW/FAST and SET-FAST, which bracket work that needs the display off.
    (0x0207, Return),
    (0x02E7, Return),
    (0x02BB, ScanKeys),
    (0x03C3, Reset),
    (0x07BD, DecodeKey),
    (0x07EB, PrintDigit),
    (0x07F1, PrintA),
    (0x0808, PrintA),
    (0x0869, Copy),
    (0x08F5, PrintAt),
    (0x09D8, LineAddress),
    (0x0A2A, Cls),
    (0x0A98, PrintBc),
    (0x0B6B, PrintString),
    (0x0BB2, Plot),
    (0x0C0E, ScrollUpper),
    (0x0EA7, UnstackBc),
    (0x0F23, Fast),
    (0x0F2B, Slow),
    (0x0F35, Pause),
    (0x0F46, TestBreak),
    (0x151D, StackA),
    (0x1520, StackBc),
    (0x15DB, PrintStacked),
];

fn entries(model: Model) -> impl Iterator<Item = (u16, Routine)> {
    let (own, shared) = match model {
        Model::Ts2068 => (&[][..], COLOUR),
        Model::Spectrum => (SPECTRUM, COLOUR),
        Model::Zx81 => (ZX81, &[][..]),
    };
    let shared = shared.iter().map(move |&(routine, spectrum, ts2068)| {
        (if model == Model::Spectrum { spectrum } else { ts2068 }, routine)
    });
    RESTARTS.iter().chain(own).copied().chain(shared)
}

pub(super) fn routine(model: Model, address: u16) -> Option<Routine> {
    entries(model).find(|entry| entry.0 == address).map(|entry| entry.1)
}

pub(super) fn address(model: Model, routine: Routine) -> u16 {
    entries(model).find(|entry| entry.1 == routine).map_or(0, |entry| entry.0)
}

/// Where the ROM goes after a report, which is not supplied.
pub(super) fn main_loop(model: Model) -> u16 {
    match model {
        Model::Ts2068 => 0x0E8D,
        Model::Spectrum => 0x1303,
        Model::Zx81 => 0x0676,
    }
}

/// Whether USR and machine code can call this address of the ROM.
pub fn rom_call_is_supplied(model: Model, address: u16) -> bool {
    routine(model, address).is_some()
}
