//! The ROM routines that are supplied, and where each machine has them.

use super::processor::Processor;
use super::tape;
use crate::rom::console::items::at;
use crate::rom::console::steps::{PrintStep, Registers};
use crate::spec::model::Model;
use crate::spec::report::{Report, Result};
use std::ops::Range;

pub(super) type Routine = fn(&mut Processor, Registers) -> Result<()>;

/// The machine has no such routine.
const NONE: u16 = u16::MAX;
/// STACK-BC, which USR returns through.
pub(super) const STACK_BC: [u16; 3] = [0x2D2B, 0x30E9, 0x1520];
/// Where KEY-INPUT looks for a new key, for the ROM's WAIT-KEY and its editor.
pub(super) const KEY_INPUT: [u16; 3] = [0x10AF, 0x0C15, NONE];

/// The address on the Spectrum, the TS2068 and the ZX81, and what is done there.
type Entry = ([u16; 3], Routine);

/// These deal with the host, or end the statement, so they are ours even beside the owner's ROM.
const ALWAYS: &[Entry] = &[
    ([0x0000; 3], |z80, _| z80.reset()),
    ([0x11B7, 0x0D1D, 0x03C3], |z80, _| z80.reset()),
    ([0x125C, NONE, NONE], |z80, _| z80.reset()),
    ([0x0064, 0x0064, NONE], |z80, _| z80.non_maskable_interrupt()),
    ([0x0066, 0x0066, NONE], |z80, _| z80.non_maskable_interrupt()),
    ([0x0038, 0x0038, NONE], |z80, _| z80.return_with_interrupts()),
    ([0x0008; 3], |z80, _| z80.report()),
    ([0x0055, 0x0055, 0x0058], |z80, r| Err(z80.bus.zx.report_numbered(r.hl as u8))),
    // KEYBOARD, whose results are live anyway, and BREAK, which stops code between instructions.
    ([NONE, NONE, 0x02BB], |z80, _| z80.scan_zx81_keys()),
    ([0x02BF, 0x02E1, NONE], |_, _| Ok(())),
    ([0x1F54, 0x2009, 0x0F46], |z80, _| z80.carry(true)),
    ([0x1F3D, 0x1FF2, 0x0F35], |z80, r| z80.bus.zx.pause(i32::from(r.bc).into())),
    ([0x03B5, 0x03F3, NONE], |z80, r| z80.beeper(r.de, r.hl)),
    // What may ask `scroll?`, or drives the printer.
    ([0x0010; 3], |z80, r| z80.display().print_code(r.a)),
    ([0x15F2, 0x11ED, 0x07F1], |z80, r| z80.display().print_code(r.a)),
    ([NONE, NONE, 0x0808], |z80, r| z80.display().print_code(r.a)),
    ([0x09F4, 0x0500, NONE], |z80, r| z80.step(PrintStep::Code, r)),
    ([0x0C55, 0x0790, NONE], |z80, r| z80.step(PrintStep::Reach, r)),
    ([0x0ECD, 0x0A23, NONE], |z80, r| z80.step(PrintStep::FlushPrinter, r)),
    ([0x0EAC, 0x0A02, 0x0869], |z80, _| z80.display().copy()),
    // The ZX81's display. SLOW/FAST and SET-FAST bracket work that needs it off.
    ([NONE, NONE, 0x0207], |z80, _| z80.resume_display()),
    ([NONE, NONE, 0x02E7], |z80, _| z80.suspend_display()),
    ([NONE, NONE, 0x0A2A], |z80, _| z80.display().cls()),
    ([NONE, NONE, 0x08F5], |z80, r| z80.display().print_more(&[at(r.b(), r.c())])),
    ([NONE, NONE, 0x0C0E], |z80, _| z80.display().scroll()),
    ([NONE, NONE, 0x0F23], |z80, _| z80.display().fast().and(z80.suspend_display())),
    ([NONE, NONE, 0x0F2B], |z80, _| z80.display().slow().and(z80.resume_display())),
    ([NONE, NONE, 0x0BB2], |z80, r| z80.zx81_plot(r)),
];

/// The owner's ROM does these itself, and so leaves every register as its own code expects.
const WITHOUT_ROM: &[Entry] = &[
    ([0x0C86, 0x07C1, NONE], |_, _| Err(Report::OutOfScreen.into())),
    ([0x1E9F, 0x1F29, NONE], |_, _| Err(Report::IntegerOutOfRange.into())),
    ([0x0052, 0x0052, NONE], |_, _| Ok(())),
    ([0x007C, 0x007C, NONE], |_, _| Ok(())),
    ([0x006F, 0x006F, NONE], |z80, r| z80.jump(r.hl)),
    ([0x162C, 0x1264, NONE], |z80, r| z80.jump(r.hl)),
    ([0x0018; 3], |z80, _| z80.read_program(0)),
    ([0x0020; 3], |z80, _| z80.read_program(1)),
    ([0x196E, 0x16D6, 0x09D8], |z80, r| z80.line_address(r.hl)),
    ([0x1F1A, NONE, NONE], |z80, _| z80.free_memory()),
    ([0x30A9, 0x3468, NONE], |z80, r| z80.multiply(r.hl, r.de)),
    ([0x2D28, 0x30E6, 0x151D], |z80, r| z80.stack(r.a.into())),
    (STACK_BC, |z80, r| z80.stack(r.bc)),
    ([0x33B4, 0x3773, NONE], |z80, r| z80.stack_bytes(r.hl)),
    ([0x1E94, 0x1F1E, NONE], |z80, _| z80.unstack_up_to(255)),
    ([0x1E99, 0x1F23, 0x0EA7], |z80, _| z80.unstack_up_to(65535)),
    ([0x028E, 0x02B0, NONE], |z80, _| z80.scan_keys()),
    ([0x031E, 0x035C, NONE], |z80, r| z80.test_key(r.de)),
    ([0x0333, 0x0371, NONE], |z80, r| z80.decode_key(r)),
    ([NONE, NONE, 0x07BD], |z80, _| z80.decode_zx81_key()),
    ([0x03F8, 0x0436, NONE], |z80, _| z80.beep()),
    ([0x1601, 0x1230, NONE], |z80, r| z80.display().select_stream(r.a as i8)),
    ([0x15EF, 0x11EA, 0x07EB], |z80, r| z80.print_digit(r.a)),
    ([0x1A1B, 0x1788, 0x0A98], |z80, r| z80.print_line_number(r.bc)),
    ([0x203C, 0x21DB, 0x0B6B], |z80, r| z80.print_string(r.de, r.bc)),
    ([0x2DE3, 0x31A1, 0x15DB], |z80, _| z80.print_stacked()),
    ([0x0A38, 0x054F, NONE], |z80, r| z80.step(PrintStep::MoveToFirstColumn, r)),
    ([0x0A7D, 0x0594, NONE], |z80, r| z80.step(PrintStep::AwaitOperand, r)),
    ([0x0A80, 0x0597, NONE], |z80, r| z80.step(PrintStep::Redirect, r)),
    ([0x0ADC, 0x05F3, NONE], |z80, r| z80.step(PrintStep::StorePosition, r)),
    ([0x0B03, 0x061A, NONE], |z80, r| z80.step(PrintStep::FetchPosition, r)),
    ([0x0B38, 0x066D, NONE], |z80, r| z80.step(PrintStep::BuildBlock, r)),
    ([0x0B7F, 0x06B4, NONE], |z80, r| z80.step(PrintStep::DrawGlyph, r)),
    ([0x0BDB, 0x0710, NONE], |z80, r| z80.step(PrintStep::ColourCell, r)),
    ([0x0C0A, 0x073F, NONE], |z80, r| z80.step(PrintStep::Message, r)),
    ([0x0C10, 0x0745, NONE], |z80, r| z80.step(PrintStep::Keyword, r)),
    ([0x0D4D, 0x0888, NONE], |z80, r| z80.step(PrintStep::ResetColours, r)),
    ([0x0DD9, 0x0914, NONE], |z80, r| z80.step(PrintStep::Move, r)),
    ([0x0A9B, 0x05B2, NONE], |z80, r| z80.step(PrintStep::At, r)),
    ([0x2211, 0x23BB, NONE], |z80, r| z80.step(PrintStep::SetColour, r)),
    ([0x0D6B, 0x08A6, NONE], |z80, _| z80.display().cls()),
    ([0x0DAF, 0x08EA, NONE], |z80, _| z80.display().cls().and(z80.display().select_stream(2))),
    ([0x0D6E, 0x08A9, NONE], |z80, _| z80.display().clear_lower_screen()),
    ([0x0E44, 0x097F, NONE], |z80, r| z80.step(PrintStep::ClearLines, r)),
    ([0x0DFE, 0x0939, NONE], |z80, r| z80.step(PrintStep::ScrollAll, r)),
    ([0x0DFF, 0x093A, NONE], |z80, r| z80.step(PrintStep::ScrollLines, r)),
    ([0x0E00, 0x093B, NONE], |z80, r| z80.step(PrintStep::ScrollLines, r)),
    ([0x0CD0, NONE, NONE], |z80, r| z80.step(PrintStep::ScrollUpper, r)),
    ([0x0CD2, NONE, NONE], |z80, r| z80.step(PrintStep::ScrollUpper, r)),
    ([0x0E9B, 0x09D6, NONE], |z80, r| z80.step(PrintStep::RowAddress, r)),
    ([0x22AA, 0x2603, NONE], |z80, r| z80.pixel_address(r.bc)),
    ([0x22B0, 0x2609, NONE], |z80, r| z80.pixel_address_from_top(r.bc as u8, r.a)),
    ([0x22E5, 0x263E, NONE], |z80, r| z80.plot(r)),
    ([0x22DF, 0x2638, NONE], |z80, r| {
        z80.plot(r).and_then(|()| z80.step(PrintStep::ResetColours, r))
    }),
    ([0x22CE, 0x2627, NONE], |z80, r| z80.point(r)),
    ([0x24BA, 0x2813, NONE], |z80, r| z80.draw(r)),
    ([0x2297, 0x2441, NONE], |z80, r| z80.display().border(i32::from(r.a % 8).into())),
    ([0x229B, 0x2445, NONE], |z80, r| z80.display().border(i32::from(r.a % 8).into())),
];

/// One machine's address out of the three.
pub(super) fn on(model: Model, [spectrum, ts2068, zx81]: [u16; 3]) -> u16 {
    match model {
        Model::Spectrum => spectrum,
        Model::Ts2068 => ts2068,
        Model::Zx81 => zx81,
    }
}

pub(super) fn routine(model: Model, address: u16, has_rom: bool) -> Option<Routine> {
    let mut entries = ALWAYS.iter().chain(if has_rom { &[] } else { WITHOUT_ROM });
    entries.find(|entry| on(model, entry.0) == address).map(|entry| entry.1)
}

/// What lies at an address, if it is a part of the owner's ROM that may not be run.
pub(super) fn closed_part(model: Model, address: u16) -> Option<&'static str> {
    const INTERPRETER: &str = "interpreter, which a compiled program does not use";
    const TAPE: &str = "tape routines, which have no tape signal here";
    // The main loop, and the loop over statements without CHECK-END, which lies inside it.
    let parts: &[(Range<u16>, _)] = match model {
        Model::Spectrum => &[
            (0x12A2..0x1391, INTERPRETER),
            (0x1B17..0x1BEE, INTERPRETER),
            (0x1BF4..0x1C01, INTERPRETER),
            (0x04C2..0x0605, TAPE),
        ],
        Model::Ts2068 => &[
            (0x0E28..0x0F65, INTERPRETER),
            (0x1A27..0x1B44, INTERPRETER),
            (0x1B4A..0x1B64, INTERPRETER),
        ],
        Model::Zx81 => {
            &[(0x0413..0x06E0, INTERPRETER), (0x0CBA..0x0D16, INTERPRETER), (0x02F6..0x03A2, TAPE)]
        }
    };
    parts.iter().find(|part| part.0.contains(&address)).map(|part| part.1)
}

/// Whether USR and machine code can call this address of the ROM.
pub fn rom_call_is_supplied(model: Model, address: u16) -> bool {
    let is_loader = model == Model::Spectrum && tape::entry(model, address).is_some();
    is_loader || routine(model, address, false).is_some()
}
