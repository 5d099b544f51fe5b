//! Our own versions of the ROM's routines. Each takes and gives its values in the registers that
//! the ROM's does, and leaves the other registers alone.

use super::processor::Processor;
use crate::data::Number;
use crate::hardware::screen::pixel_address;
use crate::rom::console::items::Item;
use crate::rom::console::steps::{PrintStep, Registers};
use crate::rom::console::{Console, line_number_digits};
use crate::spec::sysvars::zx81;
use crate::spec::{Report, Result, charset};
use rustzx_z80::Z80Bus;

pub(super) type Routine = fn(&mut Processor, Registers) -> Result<()>;

pub(super) const CARRY: u8 = 1;
pub(super) const ZERO: u8 = 1 << 6;

/// The least that a call into the ROM takes.
const CALL_CYCLES: u32 = 60;
const NMIADD: u16 = 23728;

/// T_ADDR is below this during PLOT, and not during UNPLOT.
const ZX81_UNPLOT_ENTRY: u8 = 0x9E;

impl Processor<'_> {
    pub(super) fn perform(&mut self, routine: Routine) -> Result<()> {
        self.bus.settle()?;
        self.bus.board.clock.spend(CALL_CYCLES);
        self.cpu.pop_pc_from_stack(&mut self.bus);
        let regs = &self.cpu.regs;
        let (bc, de, hl) = (regs.get_bc(), regs.get_de(), regs.get_hl());
        routine(self, Registers { a: regs.get_acc(), bc, de, hl })
    }

    pub(super) fn console(&mut self) -> Console<'_> {
        Console::on(self.bus.board)
    }

    pub(super) fn carry(&mut self, is_set: bool) -> Result<()> {
        self.cpu.regs.set_flags(if is_set { CARRY } else { 0 });
        Ok(())
    }

    pub(super) fn reset(&mut self) -> Result<()> {
        self.console().mend_lower_screen();
        self.console().cls()?;
        Err(self.bus.board.quit())
    }

    /// SET-FAST, after which a ZX81's code is free to use IX.
    pub(super) fn suspend_display(&mut self) -> Result<()> {
        self.bus.is_display_off = true;
        Ok(())
    }

    pub(super) fn non_maskable_interrupt(&mut self) -> Result<()> {
        if self.bus.board.memory.word(NMIADD) == 0 { self.reset() } else { Ok(()) }
    }

    pub(super) fn return_with_interrupts(&mut self) -> Result<()> {
        self.allow_interrupts(true);
        Ok(())
    }

    pub(super) fn jump(&mut self, address: u16) -> Result<()> {
        self.call(address);
        Ok(())
    }

    pub(super) fn report(&mut self) -> Result<()> {
        let number = self.bus.read_internal(self.cpu.regs.get_pc());
        Err(self.bus.board.report_numbered(number))
    }

    pub(super) fn step(&mut self, step: PrintStep, given: Registers) -> Result<()> {
        let Registers { bc, hl, .. } = self.console().print_step(step, given)?;
        self.cpu.regs.set_bc(bc);
        self.cpu.regs.set_hl(hl);
        Ok(())
    }

    pub(super) fn line_address(&mut self, line: u16) -> Result<()> {
        let memory = &self.bus.board.memory;
        self.cpu.regs.set_hl(memory.line_address(line));
        self.cpu.regs.set_flags(if memory.line_text(line).is_some() { ZERO } else { 0 });
        Ok(())
    }

    pub(super) fn multiply(&mut self, one: u16, other: u16) -> Result<()> {
        self.cpu.regs.set_hl(one.wrapping_mul(other));
        self.carry(one.checked_mul(other).is_none())
    }

    pub(super) fn pixel_address(&mut self, point: u16) -> Result<()> {
        let [x, y] = point.to_le_bytes();
        let down = 175u8.checked_sub(y).ok_or(Report::IntegerOutOfRange)?;
        self.pixel_address_from_top(x, down)
    }

    pub(super) fn pixel_address_from_top(&mut self, x: u8, down: u8) -> Result<()> {
        self.cpu.regs.set_hl(pixel_address(down, x / 8));
        self.cpu.regs.set_bc(u16::from_le_bytes([x, down]));
        self.cpu.regs.set_acc(x % 8);
        Ok(())
    }

    pub(super) fn plot(&mut self, given: Registers) -> Result<()> {
        self.console().plot_pixel(given.bc as u8, (given.bc >> 8) as u8)
    }

    /// POINT, whose answer goes on the calculator stack.
    pub(super) fn point(&mut self, given: Registers) -> Result<()> {
        let is_set = self.console().point(given.c(), given.b())?;
        self.stack(is_set as u16)
    }

    pub(super) fn zx81_plot(&mut self, given: Registers) -> Result<()> {
        let is_black = self.bus.board.memory[zx81::T_ADDR].wrapping_sub(ZX81_UNPLOT_ENTRY) >= 128;
        self.console().zx81_plot(given.c(), given.b(), is_black)
    }

    /// The lengths are in C and B, and their signs in E and D.
    pub(super) fn draw(&mut self, given: Registers) -> Result<()> {
        let [right, up] = given.de.to_le_bytes().map(|sign| i32::from(sign as i8).signum());
        self.console().draw(given.c() * right, given.b() * up)
    }

    pub(super) fn beeper(&mut self, extra_waves: u16, delay: u16) -> Result<()> {
        self.bus.board.beeper(extra_waves, delay)?;
        self.return_with_interrupts()
    }

    pub(super) fn beep(&mut self) -> Result<()> {
        let (pitch, duration) = (self.unstack()?, self.unstack()?);
        self.bus.board.beep(duration, pitch)?;
        self.return_with_interrupts()
    }

    pub(super) fn print_stacked(&mut self) -> Result<()> {
        let value = self.unstack()?;
        self.console().print_more(&[Item::Number(value)])
    }

    /// RST 24 and RST 32: the program's next code that counts, from the end of the USR's statement.
    pub(super) fn read_program(&mut self, skipped: u16) -> Result<()> {
        self.bus.show_pointers();
        let board = &mut *self.bus.board;
        let pointer = board.model.sysvars().ch_add;
        let mut address = board.memory.word(pointer).wrapping_add(skipped);
        while let length @ 1.. = charset::ignored_length(board.model, board.memory[address])
            && let Some(next) = address.checked_add(length as u16)
        {
            address = next;
        }
        board.memory.set_word(pointer, address);
        self.cpu.regs.set_hl(address);
        self.cpu.regs.set_acc(board.memory[address]);
        Ok(())
    }

    /// As in `65536-USR 7962`.
    pub(super) fn free_memory(&mut self) -> Result<()> {
        const MARGIN_AND_STACKS: u16 = 86;
        self.bus.show_pointers();
        let end = (self.bus.board.memory.end_of_operands() as u16).wrapping_add(MARGIN_AND_STACKS);
        self.cpu.regs.set_bc(end.wrapping_sub(self.cpu.regs.get_sp()));
        Ok(())
    }

    pub(super) fn stack(&mut self, value: u16) -> Result<()> {
        self.stack_number(i32::from(value).into())
    }

    /// STACK-NUM: the five bytes at `address`.
    pub(super) fn stack_bytes(&mut self, address: u16) -> Result<()> {
        let bytes = [0, 1, 2, 3, 4].map(|at| self.bus.read_internal(address.wrapping_add(at)));
        self.cpu.regs.set_hl(address.wrapping_add(5));
        self.cpu.regs.set_bc(0);
        self.stack_number(Number::from_bytes(bytes))
    }

    fn stack_number(&mut self, number: Number) -> Result<()> {
        self.bus.board.memory.room_in_workspace(5 * self.numbers.len())?;
        self.numbers.push(number);
        Ok(())
    }

    fn unstack(&mut self) -> Result<Number> {
        self.numbers.pop().ok_or_else(|| {
            self.bus.board.unsupported(
                "machine code takes a number of BASIC's from the calculator stack".into(),
            )
        })
    }

    pub(super) fn unstack_up_to(&mut self, most: u16) -> Result<()> {
        let value = Some(self.unstack()?.to_word()?).filter(|&value| value <= most);
        let value = value.ok_or(Report::IntegerOutOfRange)?;
        self.cpu.regs.set_bc(value);
        self.cpu.regs.set_acc(value as u8);
        self.cpu.regs.set_flags(ZERO);
        Ok(())
    }

    pub(super) fn print_digit(&mut self, digit: u8) -> Result<()> {
        let zero = charset::from_ascii(self.bus.board.model, b'0').unwrap_or_default();
        self.console().print_code(zero.wrapping_add(digit))
    }

    pub(super) fn print_line_number(&mut self, number: u16) -> Result<()> {
        line_number_digits(number).iter().try_for_each(|digit| self.print_digit(digit - b'0'))
    }

    pub(super) fn print_string(&mut self, start: u16, length: u16) -> Result<()> {
        let codes: Vec<u8> =
            (0..length).map(|offset| self.bus.read_internal(start.wrapping_add(offset))).collect();
        self.cpu.regs.set_de(start.wrapping_add(length));
        self.cpu.regs.set_bc(u16::MAX);
        self.bus.settle()?;
        self.console().print_more(&[Item::Text(&codes)])
    }
}
