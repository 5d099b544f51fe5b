//! The ROM routines that are supplied, by the names that each machine's `Spec` gives their addresses.

use super::routines::Routine;
use super::tape;
use crate::rom::console::items::at;
use crate::rom::console::steps::PrintStep;
use crate::spec::{Model, Report};

/// These deal with the host, or end the statement, so they are ours even beside the owner's ROM.
fn always(name: &str) -> Option<Routine> {
    Some(match name {
        "reset" => |z80, _| z80.reset(),
        "nmi" => |z80, _| z80.non_maskable_interrupt(),
        "interrupt" => |z80, _| z80.return_with_interrupts(),
        "report" => |z80, _| z80.report(),
        "report_in_l" => |z80, r| Err(z80.bus.board.report_numbered(r.hl as u8)),
        // KEYBOARD, whose results are live anyway, and BREAK, which stops code between instructions.
        "scan_zx81_keys" => |z80, _| z80.scan_zx81_keys(),
        "keyboard" => |_, _| Ok(()),
        "test_break" => |z80, _| z80.carry(true),
        "pause" => |z80, r| z80.bus.board.pause(i32::from(r.bc).into()),
        "beeper" => |z80, r| z80.beeper(r.de, r.hl),
        // What may ask `scroll?`, or drives the printer.
        "print_code" => |z80, r| z80.console().print_code(r.a),
        "print_out" => |z80, r| z80.step(PrintStep::Code, r),
        "reach" => |z80, r| z80.step(PrintStep::Reach, r),
        "flush_printer" => |z80, r| z80.step(PrintStep::FlushPrinter, r),
        "copy" => |z80, _| z80.console().copy(),
        // The ZX81's display. SLOW/FAST and SET-FAST bracket work that needs it off.
        "resume_display" => |z80, _| z80.resume_display(),
        "suspend_display" => |z80, _| z80.suspend_display(),
        "zx81_cls" => |z80, _| z80.console().cls(),
        "zx81_at" => |z80, r| z80.console().print_more(&[at(r.b(), r.c())]),
        "scroll" => |z80, _| z80.console().scroll(),
        "fast" => |z80, _| z80.console().fast().and(z80.suspend_display()),
        "slow" => |z80, _| z80.console().slow().and(z80.resume_display()),
        "zx81_plot" => |z80, r| z80.zx81_plot(r),
        _ => return None,
    })
}

/// The owner's ROM does these itself, and so leaves every register as its own code expects.
fn without_rom(name: &str) -> Option<Routine> {
    Some(match name {
        "out_of_screen" => |_, _| Err(Report::OutOfScreen.into()),
        "out_of_range" => |_, _| Err(Report::IntegerOutOfRange.into()),
        "return" => |_, _| Ok(()),
        "jump" => |z80, r| z80.jump(r.hl),
        "get_char" => |z80, _| z80.read_program(0),
        "next_char" => |z80, _| z80.read_program(1),
        "line_address" => |z80, r| z80.line_address(r.hl),
        "free_memory" => |z80, _| z80.free_memory(),
        "multiply" => |z80, r| z80.multiply(r.hl, r.de),
        "stack_a" => |z80, r| z80.stack(r.a.into()),
        "stack_bc" => |z80, r| z80.stack(r.bc),
        "stack_bytes" => |z80, r| z80.stack_bytes(r.hl),
        "unstack_byte" => |z80, _| z80.unstack_up_to(255),
        "unstack_word" => |z80, _| z80.unstack_up_to(65535),
        "scan_keys" => |z80, _| z80.scan_keys(),
        "test_key" => |z80, r| z80.test_key(r.de),
        "decode_key" => |z80, r| z80.decode_key(r),
        "decode_zx81_key" => |z80, _| z80.decode_zx81_key(),
        "beep" => |z80, _| z80.beep(),
        "select_stream" => |z80, r| z80.console().select_stream(r.a as i8),
        "print_digit" => |z80, r| z80.print_digit(r.a),
        "print_line_number" => |z80, r| z80.print_line_number(r.bc),
        "print_string" => |z80, r| z80.print_string(r.de, r.bc),
        "print_stacked" => |z80, _| z80.print_stacked(),
        "move_to_first_column" => |z80, r| z80.step(PrintStep::MoveToFirstColumn, r),
        "await_operand" => |z80, r| z80.step(PrintStep::AwaitOperand, r),
        "redirect" => |z80, r| z80.step(PrintStep::Redirect, r),
        "store_position" => |z80, r| z80.step(PrintStep::StorePosition, r),
        "fetch_position" => |z80, r| z80.step(PrintStep::FetchPosition, r),
        "build_block" => |z80, r| z80.step(PrintStep::BuildBlock, r),
        "draw_glyph" => |z80, r| z80.step(PrintStep::DrawGlyph, r),
        "colour_cell" => |z80, r| z80.step(PrintStep::ColourCell, r),
        "message" => |z80, r| z80.step(PrintStep::Message, r),
        "keyword" => |z80, r| z80.step(PrintStep::Keyword, r),
        "reset_colours" => |z80, r| z80.step(PrintStep::ResetColours, r),
        "move" => |z80, r| z80.step(PrintStep::Move, r),
        "at" => |z80, r| z80.step(PrintStep::At, r),
        "set_colour" => |z80, r| z80.step(PrintStep::SetColour, r),
        "cls" => |z80, _| z80.console().cls(),
        "clear_all" => |z80, _| z80.console().cls().and(z80.console().select_stream(2)),
        "clear_lower_screen" => |z80, _| z80.console().clear_lower_screen(),
        "clear_lines" => |z80, r| z80.step(PrintStep::ClearLines, r),
        "scroll_all" => |z80, r| z80.step(PrintStep::ScrollAll, r),
        "scroll_lines" => |z80, r| z80.step(PrintStep::ScrollLines, r),
        "scroll_upper" => |z80, r| z80.step(PrintStep::ScrollUpper, r),
        "row_address" => |z80, r| z80.step(PrintStep::RowAddress, r),
        "pixel_address" => |z80, r| z80.pixel_address(r.bc),
        "pixel_from_top" => |z80, r| z80.pixel_address_from_top(r.bc as u8, r.a),
        "plot" => |z80, r| z80.plot(r),
        "plot_and_reset" => {
            |z80, r| z80.plot(r).and_then(|()| z80.step(PrintStep::ResetColours, r))
        }
        "point" => |z80, r| z80.point(r),
        "draw" => |z80, r| z80.draw(r),
        "border" => |z80, r| z80.console().border(i32::from(r.a % 8).into()),
        _ => return None,
    })
}

pub(super) fn routine(model: Model, address: u16, has_rom: bool) -> Option<Routine> {
    let &(_, name) = model.spec().rom.symbols.iter().find(|symbol| symbol.0 == address)?;
    always(name).or_else(|| if has_rom { None } else { without_rom(name) })
}

/// What lies at an address, if it is a part of the owner's ROM that may not be run.
pub(super) fn closed_part(model: Model, address: u16) -> Option<&'static str> {
    let rom = &model.spec().rom;
    if rom.interpreter.iter().any(|part| part.contains(&address)) {
        Some("interpreter, which a compiled program does not use")
    } else if rom.tape_routines.contains(&address) {
        Some("tape routines, which have no tape signal here")
    } else {
        None
    }
}

/// Whether USR and machine code can call this address of the ROM.
pub fn rom_call_is_supplied(model: Model, address: u16) -> bool {
    let is_loader = tape::is_in_home_rom(model) && tape::entry(model, address).is_some();
    is_loader || routine(model, address, false).is_some()
}

#[test]
fn every_symbol_has_a_routine() {
    for model in [Model::Ts2068, Model::Spectrum, Model::Zx81] {
        for &(address, name) in model.spec().rom.symbols {
            assert!(routine(model, address, false).is_some(), "{model:?}: {name}");
        }
    }
}
