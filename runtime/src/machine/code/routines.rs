//! Our own versions of the ROM's routines. Each takes and gives its values in the registers that
//! the ROM's does, and leaves the other registers alone.

use super::entries::Routine;
use super::processor::Processor;
use crate::charset;
use crate::machine::display::items::{at, number, text};
use crate::machine::display::steps::Registers;
use crate::machine::sysvars::{self as colour, zx81};
use crate::model::Model;
use crate::number::Number;
use crate::report::{Report, Result};
use crate::screen::{ATTRIBUTES, pixel_address};
use rustzx_z80::Z80Bus;

const CARRY: u8 = 1;
const ZERO: u8 = 1 << 6;

/// The least that a call into the ROM takes.
const CALL_CYCLES: u32 = 60;
const NMIADD: u16 = 23728;
const KEYBOARD_PORT: u8 = 0xFE;

/// KEY-SCAN's numbers for the shifts, and for no key.
const CAPS_SHIFT: u8 = 0x27;
const SYMBOL_SHIFT: u8 = 0x18;
const NO_KEY: u8 = 0xFF;

/// Where the ZX81's table of keys would have SHIFT, and the keys in the table's order.
const ZX81_KEY_TABLE: u16 = 0x7D;
const ZX81_KEYS: &[u8; 40] = b" ZXCVASDFGQWERT1234509876POIUY\rLKJH .MNB";
/// T_ADDR is below this during PLOT, and not during UNPLOT.
const ZX81_UNPLOT_ENTRY: u8 = 0x9E;

impl Processor<'_> {
    pub(super) fn perform(&mut self, routine: Routine) -> Result<()> {
        self.bus.settle()?;
        self.bus.zx.spend(CALL_CYCLES);
        self.cpu.pop_pc_from_stack(&mut self.bus);
        let zx = &mut *self.bus.zx;
        let regs = &mut self.cpu.regs;
        let (a, b, c, bc) = (regs.get_acc(), regs.get_b(), regs.get_c(), regs.get_bc());
        let is_zx81 = zx.model == Model::Zx81;
        match routine {
            Routine::NonMaskableInterrupt if zx.memory.word(NMIADD) != 0 => {}
            Routine::Reset | Routine::NonMaskableInterrupt => {
                zx.cls()?;
                return Err(zx.quit());
            }
            Routine::Return => {}
            Routine::Interrupt => self.allow_interrupts(true),
            Routine::JumpToHl => self.call(self.cpu.regs.get_hl()),
            Routine::Report => return Err(zx.report_numbered(zx.memory[zx.decoded(regs.get_pc())])),
            Routine::Raise(report) => return Err(report.into()),
            Routine::Print(step) => {
                let given = Registers { a, bc, de: regs.get_de(), hl: regs.get_hl() };
                let Registers { bc, hl, .. } = zx.print_step(step, given)?;
                regs.set_bc(bc);
                regs.set_hl(hl);
            }
            Routine::GetCharacter => self.read_program(0),
            Routine::NextCharacter => self.read_program(1),
            Routine::LineAddress => {
                let exists = zx.line_text(regs.get_hl()).is_some();
                regs.set_hl(zx.line_address(regs.get_hl()));
                regs.set_flags(if exists { ZERO } else { 0 });
            }
            Routine::FreeMemory => self.free_memory(),
            Routine::Multiply => {
                let (product, overflowed) = regs.get_hl().overflowing_mul(regs.get_de());
                regs.set_hl(product);
                regs.set_flags(if overflowed { CARRY } else { 0 });
            }
            Routine::StackA => self.stack(a.into())?,
            Routine::StackBc => self.stack(bc)?,
            Routine::UnstackA | Routine::UnstackBc => self.unstack_integer(routine)?,
            Routine::OpenChannel => zx.select_stream(a as i8)?,
            Routine::PrintA => zx.print_code(a)?,
            Routine::PrintDigit => self.print_digit(a)?,
            Routine::PrintString => self.print_string()?,
            Routine::PrintBc => self.print_line_number(bc)?,
            Routine::PrintStacked => {
                let value = self.unstack()?;
                self.bus.zx.print_more(&[number(value)])?;
            }
            Routine::PrintAt => zx.print_more(&[at(i32::from(b), i32::from(c))])?,
            Routine::Cls => zx.cls()?,
            Routine::ClearAll => zx.cls().and_then(|()| zx.select_stream(2))?,
            Routine::ClearLower => zx.clear_lower_screen()?,
            Routine::ClearLines => zx.clear_lines(b.min(24)),
            Routine::ScrollAll => zx.scroll_lines(23),
            Routine::ScrollLines => zx.scroll_lines(b.min(23)),
            Routine::ScrollUpper if is_zx81 => zx.scroll()?,
            Routine::ScrollUpper => self.scroll_upper_screen(),
            Routine::RowAddress => _ = regs.set_hl(pixel_address(24u8.wrapping_sub(b) << 3, 0)),
            Routine::PixelAddress => {
                let down = 175u8.checked_sub(b).ok_or(Report::IntegerOutOfRange)?;
                regs.set_hl(pixel_address(down, c / 8));
                regs.set_bc(u16::from_le_bytes([c, down]));
                regs.set_acc(c % 8);
            }
            Routine::Plot if !is_zx81 => zx.plot_pixel(c, b)?,
            Routine::Plot if zx.memory[zx81::T_ADDR].wrapping_sub(ZX81_UNPLOT_ENTRY) >= 128 => {
                zx.plot(i32::from(c), i32::from(b))?;
            }
            Routine::Plot => zx.unplot(i32::from(c), i32::from(b))?,
            Routine::Draw => {
                let signed =
                    |length: u8, sign: u8| i32::from(length) * i32::from(sign as i8).signum();
                zx.draw(signed(c, regs.get_e()), signed(b, regs.get_d()))?;
            }
            Routine::Border => zx.border(i32::from(a % 8))?,
            Routine::Copy => zx.copy()?,
            Routine::Fast => zx.fast()?,
            Routine::Slow => zx.slow()?,
            Routine::Beeper => {
                zx.beeper(regs.get_de(), regs.get_hl())?;
                self.allow_interrupts(true);
            }
            Routine::Beep => {
                let (pitch, duration) = (self.unstack()?, self.unstack()?);
                self.bus.zx.beep(duration, pitch)?;
                self.allow_interrupts(true);
            }
            Routine::Pause => zx.pause_for(bc)?,
            Routine::ScanKeys if is_zx81 => self.scan_zx81_keys(),
            Routine::ScanKeys => self.scan_keys(),
            Routine::DecodeKey => self.decode_zx81_key(),
            // BREAK itself stops the code between any two instructions.
            Routine::TestBreak => _ = regs.set_flags(CARRY),
        }
        Ok(())
    }

    /// RST 24 and RST 32: the program's next code that counts, from the end of the USR's statement.
    fn read_program(&mut self, skipped: u16) {
        self.bus.show_pointers();
        let zx = &mut *self.bus.zx;
        let pointer = zx.sysvar(colour::CH_ADD, zx81::CH_ADD);
        let mut address = zx.memory.word(pointer).wrapping_add(skipped);
        while let length @ 1.. = charset::ignored_length(zx.model, zx.memory[address])
            && let Some(next) = address.checked_add(length as u16)
        {
            address = next;
        }
        zx.memory.set_word(pointer, address);
        self.cpu.regs.set_hl(address);
        self.cpu.regs.set_acc(zx.memory[address]);
    }

    /// As in `65536-USR 7962`, where one number waits on the calculator stack.
    fn free_memory(&mut self) {
        const MARGIN_AND_STACKS: u16 = 91;
        self.bus.show_pointers();
        let end = (self.bus.zx.first_free_address() as u16).wrapping_add(MARGIN_AND_STACKS);
        self.cpu.regs.set_bc(end.wrapping_sub(self.cpu.regs.get_sp()));
    }

    fn stack(&mut self, value: u16) -> Result<()> {
        self.bus.zx.room_in_workspace(5 * self.numbers.len())?;
        self.numbers.push(i32::from(value).into());
        Ok(())
    }

    fn unstack(&mut self) -> Result<Number> {
        self.numbers.pop().ok_or_else(|| {
            self.bus.zx.unsupported(
                "machine code takes a number of BASIC's from the calculator stack".into(),
            )
        })
    }

    fn unstack_integer(&mut self, routine: Routine) -> Result<()> {
        let number = self.unstack()?;
        let value = if routine == Routine::UnstackA {
            number.to_byte()?.into()
        } else {
            number.to_word()?
        };
        self.cpu.regs.set_bc(value);
        self.cpu.regs.set_acc(value as u8);
        self.cpu.regs.set_flags(ZERO);
        Ok(())
    }

    fn print_digit(&mut self, digit: u8) -> Result<()> {
        let zero = charset::from_ascii(self.bus.zx.model, b'0').unwrap_or_default();
        self.bus.zx.print_code(zero.wrapping_add(digit))
    }

    /// Meant for four digits: above 9999 the thousands come out as one character.
    fn print_line_number(&mut self, number: u16) -> Result<()> {
        let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        let first = digits[..3].iter().position(|&digit| digit != 0).unwrap_or(3);
        digits[first..].iter().try_for_each(|&digit| self.print_digit(digit as u8))
    }

    /// BC codes from DE.
    fn print_string(&mut self) -> Result<()> {
        let (start, length) = (self.cpu.regs.get_de(), self.cpu.regs.get_bc());
        let codes: Vec<u8> =
            (0..length).map(|offset| self.bus.read_internal(start.wrapping_add(offset))).collect();
        self.cpu.regs.set_de(start.wrapping_add(length));
        self.cpu.regs.set_bc(u16::MAX);
        self.bus.settle()?;
        self.bus.zx.print_more(&[text(&codes)])
    }

    /// Scrolls the whole display, and gives the upper screen's new row the colours that it had.
    fn scroll_upper_screen(&mut self) {
        let zx = &mut *self.bus.zx;
        zx.scroll_lines(23);
        let lines = zx.memory[colour::DF_SZ].min(23) + 1;
        let [upper, lower] = [24 - lines, 23].map(|row| ATTRIBUTES + 32 * u16::from(row));
        let (was_upper, was_lower) = (zx.memory[upper], zx.memory[lower]);
        zx.memory.write(upper, &[was_lower; 32]);
        zx.memory.write(lower, &[was_upper; 32]);
        self.cpu.regs.set_bc(u16::from_le_bytes([33, lines]));
    }

    /// The half-row and the column of each key that is down.
    fn keys_down(&mut self) -> Vec<(u8, u8)> {
        let mut keys = Vec::new();
        for row in 0..8 {
            let bits = self.bus.read_io(u16::from_le_bytes([KEYBOARD_PORT, !(1 << row)]));
            keys.extend(
                (0..5).filter(|column| bits >> column & 1 == 0).map(|column| (row, column)),
            );
        }
        keys
    }

    /// A shift in D and a key in E, with the zero flag unless the keys make no sense together.
    fn scan_keys(&mut self) {
        let keys: Vec<u8> =
            self.keys_down().iter().map(|(row, column)| CAPS_SHIFT - row - 8 * column).collect();
        let (shift, key, is_valid) = match keys[..] {
            [] => (NO_KEY, NO_KEY, true),
            [key] => (NO_KEY, key, true),
            [shift @ (CAPS_SHIFT | SYMBOL_SHIFT), key] | [key, shift @ SYMBOL_SHIFT] => {
                (shift, key, true)
            }
            [first, second, ..] => (second, first, false),
        };
        self.cpu.regs.set_de(u16::from_le_bytes([key, shift]));
        self.cpu.regs.set_flags(if is_valid { ZERO } else { 0 });
    }

    /// What LAST K would hold, in HL.
    fn scan_zx81_keys(&mut self) {
        let [low, high] = [0, 1].map(|offset| self.bus.read_internal(zx81::LAST_K + offset));
        self.cpu.regs.set_hl(u16::from_le_bytes([low, high]));
    }

    /// Points HL at the code of the key that BC names, with carry if there is exactly one.
    fn decode_zx81_key(&mut self) {
        let regs = &mut self.cpu.regs;
        let (rows, columns, is_shifted) =
            (!regs.get_c(), !regs.get_b() >> 1, regs.get_b() & 1 == 0);
        if !rows.is_power_of_two() || !columns.is_power_of_two() {
            regs.set_flags(0);
            return;
        }
        let index = (5 * rows.ilog2() + columns.ilog2()) as u16;
        let address = ZX81_KEY_TABLE + index + if is_shifted { 39 } else { 0 };
        if !is_shifted && let Some(&key) = ZX81_KEYS.get(usize::from(index)) {
            let code = charset::from_ascii(Model::Zx81, key);
            self.bus.zx.memory[address] = code.unwrap_or(charset::enter(Model::Zx81));
        }
        regs.set_hl(address);
        regs.set_flags(CARRY);
    }
}
