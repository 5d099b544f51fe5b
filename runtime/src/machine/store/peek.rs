//! PEEK and POKE, and the system variables that are worked out only when something looks.

use super::lines::{LINE_HEADER, statements};
use crate::machine::Machine;
use crate::machine::memory::RAM_START;
use crate::machine::sysvars::{self as colour, zx81};
use crate::model::Model;
use crate::number::Number;
use crate::report::{Halt, Report, Result};
use crate::screen::font::{FONT_ADDRESS, ZX81_FONT_ADDRESS};
use crate::variables::Visible;
use std::ops::Range;

const COLOUR_SYSVARS: Range<u16> = colour::KSTATE..colour::ts2068::ERRLN + 2;
const ZX81_FONT: Range<u16> = ZX81_FONT_ADDRESS..8192;
/// A 16K ZX81 does not decode the top address line.
const ZX81_ADDRESS_LINES: u16 = 0x7FFF;
const USER_GRAPHICS: u8 = 21;
const FIRST_USER_GRAPHIC: u8 = 144;

/// Pointers that the ROM follows to find the program, and that compiled code cannot.
const COLOUR_FIXED: &[(u16, &str)] = &[
    (colour::VARS, "VARS"),
    (colour::PROG, "PROG"),
    (colour::NXTLIN, "NXTLIN"),
    (colour::E_LINE, "E_LINE"),
];
/// What the ROM goes on reading within the line. Machine code may borrow these, as the ROM's does.
const READING_PLACE: [u16; 5] =
    [colour::PPC, colour::PPC + 1, colour::SUBPPC, colour::CH_ADD, colour::CH_ADD + 1];
const ZX81_FIXED: &[(u16, &str)] =
    &[(zx81::VARS, "VARS"), (zx81::NXTLIN, "NXTLIN"), (zx81::E_LINE, "E_LINE")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    /// The ROM's code, which we do not have.
    Rom,
    Font,
    System,
    Text,
    /// Where variables may be, as far as can be told without counting them.
    Variables,
    Plain,
}

/// Whether `address` is in the system variable of `length` bytes at `start`.
fn within(address: u16, start: u16, length: u16) -> bool {
    address.wrapping_sub(start) < length
}

impl Machine {
    /// The address that the hardware answers with.
    #[inline]
    pub(crate) fn decoded(&self, address: u16) -> u16 {
        if self.model == Model::Zx81 { address & ZX81_ADDRESS_LINES } else { address }
    }

    #[inline]
    pub(crate) fn region(&self, address: u16) -> Region {
        let is_zx81 = self.model == Model::Zx81;
        if address >= self.variables_start().max(self.text_end()) {
            let is_near = usize::from(address) < self.variables_reach();
            if is_near && address < self.store.stack_top {
                Region::Variables
            } else {
                Region::Plain
            }
        } else if address >= self.model.program_start() {
            if address < self.text_end() { Region::Text } else { Region::Plain }
        } else if address >= RAM_START {
            if is_zx81 || COLOUR_SYSVARS.contains(&address) {
                Region::System
            } else {
                Region::Plain
            }
        } else if address >= FONT_ADDRESS && !is_zx81 || ZX81_FONT.contains(&address) && is_zx81 {
            Region::Font
        } else {
            Region::Rom
        }
    }

    /// PEEK of an address that is known to be outside the variables.
    #[inline]
    pub fn peek(&mut self, address: impl Into<Number>) -> Result<i32> {
        let address = self.decoded(address.into().to_word()?);
        self.take_own_interrupts()?;
        Ok(self.read(None, address).into())
    }

    #[inline]
    pub fn peek_any(&mut self, v: &mut dyn Visible, address: impl Into<Number>) -> Result<i32> {
        let address = self.decoded(address.into().to_word()?);
        self.take_own_interrupts()?;
        Ok(self.read(Some(v), address).into())
    }

    /// POKE to an address that is known to be outside the variables.
    #[inline]
    pub fn poke(&mut self, address: impl Into<Number>, value: impl Into<Number>) -> Result<()> {
        self.poke_numbers(None, address.into(), value.into())
    }

    #[inline]
    pub fn poke_any(
        &mut self,
        v: &mut dyn Visible,
        address: impl Into<Number>,
        value: impl Into<Number>,
    ) -> Result<()> {
        self.poke_numbers(Some(v), address.into(), value.into())
    }

    #[inline]
    fn read(&mut self, v: Option<&mut dyn Visible>, address: u16) -> u8 {
        match self.region(address) {
            Region::Font | Region::Text | Region::Plain => {}
            region => self.prepare_to_read(v, region, address),
        }
        self.memory[address]
    }

    fn prepare_to_read(&mut self, v: Option<&mut dyn Visible>, region: Region, address: u16) {
        match (region, v) {
            (Region::Rom, _) => self.note_rom_read(address),
            (Region::System, v) => self.refresh_sysvar(v, address),
            (Region::Variables, Some(v)) => {
                let shown = self.show_variables(v);
                if shown.covers(address) {
                    self.note_variables_read(address);
                }
            }
            _ => {}
        }
    }

    fn poke_numbers(
        &mut self,
        v: Option<&mut dyn Visible>,
        address: Number,
        value: Number,
    ) -> Result<()> {
        address.ok()?;
        let (magnitude, is_negative) = value.magnitude_and_sign()?;
        let magnitude = u8::try_from(magnitude).or(Err(Report::IntegerOutOfRange))?;
        let value = if is_negative { magnitude.wrapping_neg() } else { magnitude };
        let address = self.decoded(address.to_word()?);
        self.take_own_interrupts()?;
        match (self.region(address), v) {
            (Region::Variables, Some(v)) => {
                let shown = self.show_variables(v);
                self.memory[address] = value;
                self.take_back_variables(v, &shown)
            }
            (region, v) => {
                if region == Region::System {
                    self.refresh_sysvar(v, address);
                    if READING_PLACE.contains(&address) && self.memory[address] != value {
                        return Err(self.unsupported(format!(
                            "the program moves the ROM's place in its line (address {address}), \
                             which compiled code cannot follow"
                        )));
                    }
                }
                self.write_in(region, address, value)?;
                self.stop_if_zx81_has_report()
            }
        }
    }

    /// Changes a byte as POKE or machine code does. The caller has brought it up to date.
    #[inline]
    pub(crate) fn write_in(&mut self, region: Region, address: u16, value: u8) -> Result<()> {
        match region {
            Region::Rom | Region::Font => return Ok(()),
            Region::System => return self.write_sysvar(address, value),
            Region::Text if self.memory[address] != value => self.permit_change(address)?,
            _ => {}
        }
        self.memory[address] = value;
        Ok(())
    }

    /// Changes a block of memory, which may take in the variables.
    pub(crate) fn write_bytes(
        &mut self,
        v: &mut dyn Visible,
        start: u16,
        data: &[u8],
    ) -> Result<()> {
        let shown = self.show_variables(v);
        for (offset, &byte) in data.iter().enumerate() {
            let address = start.wrapping_add(offset as u16);
            match self.region(address) {
                Region::Variables => self.memory[address] = byte,
                region => self.write_in(region, address, byte)?,
            }
        }
        self.take_back_variables(v, &shown)
    }

    fn write_sysvar(&mut self, address: u16, value: u8) -> Result<()> {
        let is_zx81 = self.model == Model::Zx81;
        let fixed = if is_zx81 { ZX81_FIXED } else { COLOUR_FIXED };
        if let Some((_, name)) = fixed.iter().find(|pointer| within(address, pointer.0, 2))
            && self.memory[address] != value
        {
            return Err(self.unsupported(format!(
                "the program moves {name} (address {address}), which compiled code cannot follow"
            )));
        }
        self.memory[address] = value;
        let (frames, length) = if is_zx81 { (zx81::FRAMES, 2) } else { (colour::FRAMES, 3) };
        if within(address, frames, length) {
            let top = if is_zx81 { 0 } else { self.memory[frames + 2] };
            self.set_frames(u32::from(top) << 16 | u32::from(self.memory.word(frames)));
        } else if within(address, colour::DATADD, 2) {
            self.follow_data_address();
        } else if within(address, colour::DEFADD, 2) {
            self.follow_arguments_address();
        } else if within(address, colour::RAMTOP, 2) {
            self.review_room();
        }
        self.follow_steering_variable(address)
    }

    /// Brings the system variable at `address` up to date.
    fn refresh_sysvar(&mut self, v: Option<&mut dyn Visible>, address: u16) {
        let is = |on_colour_machine, on_zx81| {
            within(address, self.sysvar(on_colour_machine, on_zx81), 2)
        };
        if is(colour::E_LINE, zx81::E_LINE)
            || is(colour::STKBOT, zx81::STKBOT)
            || is(colour::STKEND, zx81::STKEND)
            || is(colour::WORKSP, zx81::STKEND)
            || is(colour::ERR_SP, zx81::ERR_SP)
        {
            if let Some(v) = v {
                self.count_variables(v);
            }
            self.refresh_pointers();
        } else if is(colour::NXTLIN, zx81::NXTLIN) || is(colour::CH_ADD, zx81::CH_ADD) {
            self.refresh_text_pointers();
        } else if is(colour::PPC, zx81::PPC) || address == colour::SUBPPC {
            self.refresh_place();
        } else if is(colour::DEST, zx81::DEST) {
            self.refresh_destination(v);
        } else if within(address, colour::DEFADD, 2) {
            self.show_arguments();
        } else if within(address, colour::DATADD, 2) {
            self.refresh_data_address();
        } else {
            self.refresh_live_variable(address);
        }
    }

    /// Brings up to date all that `refresh_sysvar` can, but for the clock and the keyboard.
    pub(crate) fn refresh_every_pointer(&mut self, v: &mut dyn Visible) {
        self.count_variables(v);
        self.refresh_pointers();
        self.refresh_text_pointers();
        self.refresh_place();
        if self.model != Model::Zx81 {
            self.refresh_data_address();
        }
    }

    fn refresh_place(&mut self) {
        self.memory.set_word(self.sysvar(colour::PPC, zx81::PPC), self.place.line);
        if self.model != Model::Zx81 {
            self.memory[colour::SUBPPC] = self.place.statement;
        }
    }

    /// NXTLIN, and CH_ADD as it is at the end of the statement.
    pub(super) fn refresh_text_pointers(&mut self) {
        let Some((_, address, text)) = self.lines().find(|line| line.0 == self.place.line) else {
            return;
        };
        let index = usize::from(self.place.statement.saturating_sub(1));
        let end = statements(self.model, text).get(index).map_or(text.len(), |found| found.1.end);
        let [next_line, character] = [text.len() + 1, end]
            .map(|offset| address.wrapping_add(LINE_HEADER).wrapping_add(offset as u16));
        self.memory.set_word(self.sysvar(colour::NXTLIN, zx81::NXTLIN), next_line);
        self.memory.set_word(self.sysvar(colour::CH_ADD, zx81::CH_ADD), character);
    }

    /// A ZX81 looks at ERR_NR after every statement.
    #[inline]
    pub(crate) fn stop_if_zx81_has_report(&mut self) -> Result<()> {
        if self.model == Model::Zx81 && self.memory[zx81::ERR_NR] < 128 {
            return Err(self.chosen_report());
        }
        Ok(())
    }

    /// How a program that runs off its end stops: report 0, unless it has POKEd ERR_NR.
    pub(crate) fn chosen_report(&mut self) -> Halt {
        let address = self.sysvar(colour::ERR_NR, zx81::ERR_NR);
        let number = std::mem::replace(&mut self.memory[address], 255);
        self.report_numbered(number)
    }

    /// The report that ERR_NR and RST 8 mean by `number`, which is one less than its code.
    pub(crate) fn report_numbered(&mut self, number: u8) -> Halt {
        match Report::ALL.get(usize::from(number.wrapping_add(1))) {
            Some(&report) => report.into(),
            None => self.unsupported(format!("the ROM has no report for error number {number}")),
        }
    }

    /// The few bytes of the ROM that are supplied are not 0.
    #[cold]
    pub(crate) fn note_rom_read(&mut self, address: u16) {
        if self.memory[address] == 0 {
            self.note_once("rom", || {
                format!(
                    "the program reads the ROM at address {address}; bas2rs has no ROM, and gives 0"
                )
            });
        }
    }

    pub(crate) fn note_variables_read(&mut self, address: u16) {
        if !self.program.open_variables {
            self.note_once("variables", || {
                format!(
                    "address {address} is among the variables, whose order may differ from the \
                     ROM's; build with --plain for the same order"
                )
            });
        }
    }

    /// `USR "a"`.
    pub fn graphic_address(&mut self, name: &[u8]) -> Result<i32> {
        let index = match name {
            [letter] if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase() - b'a',
            [graphic] => graphic.wrapping_sub(FIRST_USER_GRAPHIC),
            _ => USER_GRAPHICS,
        };
        if index >= USER_GRAPHICS {
            return Err(Report::InvalidArgument.into());
        }
        Ok(self.memory.word(colour::UDG).wrapping_add(8 * u16::from(index)).into())
    }
}
