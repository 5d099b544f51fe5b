//! PEEK and POKE, and the system variables that are worked out only when something looks.

use super::Board;
use super::paging::PAGED;
use super::ports::twos_complement;
use crate::data::{Number, Operand, Visible, rarely};
use crate::spec::sysvars::spectrum128::{BANK_M, PAGING_CODE};
use crate::spec::sysvars::ts2068::{ARMED, ERRLN, HANDLING};
use crate::spec::sysvars::{self as colour, zx81};
use crate::spec::{
    Family, Halt, Model, Place, RAM_START, REPORTS, Report, Result, codes, statement,
};
use std::ops::Range;

/// What the ROM goes on reading within the line. Machine code may borrow these, as the ROM's does.
const READING_PLACE: [u16; 5] =
    [colour::PPC, colour::PPC + 1, colour::SUBPPC, colour::CH_ADD, colour::CH_ADD + 1];
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    Rom,
    System,
    Text,
    Variables,
    Plain,
}

/// Whether `address` is in the system variable of `length` bytes at `start`.
fn within(address: u16, start: u16, length: u16) -> bool {
    address.wrapping_sub(start) < length
}

impl Board {
    /// The address that the hardware answers with.
    #[inline]
    pub(crate) fn decoded(&self, address: u16) -> u16 {
        let alias = if address >= PAGED { self.ports.paging.alias } else { 0 };
        (address - alias) & self.model.spec().address_mask
    }

    /// Whether a 128K shows at 49152 a bank that it also has lower down.
    #[inline]
    pub(crate) fn has_bank_twice(&self) -> bool {
        self.ports.paging.alias != 0
    }

    #[inline]
    pub(crate) fn region(&self, address: u16) -> Region {
        let spec = self.model.spec();
        if address >= self.memory.variables_start().max(self.memory.text_end()) {
            let is_near = usize::from(address) < self.memory.first_free_address();
            if is_near && address < self.memory.stack_top {
                Region::Variables
            } else {
                Region::Plain
            }
        } else if address >= self.model.program_start() {
            if address < self.memory.text_end() { Region::Text } else { Region::Plain }
        } else if address >= RAM_START {
            if spec.sysvars.all.contains(&address) { Region::System } else { Region::Plain }
        } else {
            Region::Rom
        }
    }

    /// Addresses at which a byte is only a byte, and stays so while a loop makes a few new numbers: the
    /// screen, and the free memory below and above the top of the processor's stack.
    #[inline(always)]
    pub(crate) fn plain_memory(&self) -> [Range<i32>; 3] {
        const ROOM_FOR_NUMBERS: i32 = 1024;
        let screen = match self.model.family() {
            Family::Colour => self.model.screen_memory(),
            Family::Zx81 => self.memory.text_end()..self.memory.variables_start(),
        };
        let free = self.memory.first_free_address() as i32 + ROOM_FOR_NUMBERS;
        let end = if self.ports.banks == 0 && self.ports.paging.alias == 0 {
            i32::from(self.model.spec().address_mask) + 1
        } else {
            0
        };
        let error_address = i32::from(self.memory.stack_pointer());
        [
            screen.start.into()..screen.end.into(),
            free..error_address.min(end),
            free.max(error_address + 2)..end,
        ]
    }

    /// The address, if it is on a colour machine's screen, where a byte is only a byte.
    #[inline(always)]
    pub(crate) fn on_screen(&self, address: impl Operand) -> Option<u16> {
        let screen = i32::from(RAM_START)..colour::PRBUFF.into();
        let address = address.exact_integer().filter(|address| screen.contains(address))?;
        (self.model.family() == Family::Colour && !self.has_own_interrupts())
            .then_some(address as u16)
    }

    #[inline(always)]
    pub(crate) fn peek(
        &mut self,
        v: Option<&mut dyn Visible>,
        address: impl Operand,
    ) -> Result<i32> {
        let byte = match self.on_screen(address) {
            Some(address) => self.memory[address],
            None => {
                rarely();
                self.peek_number(v, address.into())?
            }
        };
        Ok(byte.into())
    }

    #[inline(always)]
    pub(crate) fn poke(
        &mut self,
        v: Option<&mut dyn Visible>,
        address: impl Operand,
        value: impl Operand,
    ) -> Result<()> {
        match (self.on_screen(address), value.exact_integer()) {
            (Some(address), Some(value @ 0..256)) => self.memory[address] = value as u8,
            _ => {
                rarely();
                self.poke_numbers(v, address.into(), value.into())?
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn peek_number(&mut self, v: Option<&mut dyn Visible>, address: Number) -> Result<u8> {
        let address = self.decoded(address.to_word()?);
        self.take_own_interrupts()?;
        if self.is_switched_out(address) {
            return self.read_other_bank(address);
        }
        match self.region(address) {
            Region::Plain if self.holds_error_address(address) => self.show_error_address(),
            Region::Text | Region::Plain => {}
            Region::System if within(address, self.model.sysvars().dest, 2) => {
                if !self.refresh_destination(v) {
                    return Err(self.unknown_destination());
                }
            }
            region => self.prepare_to_read(v, region, address),
        }
        Ok(self.memory[address])
    }

    fn prepare_to_read(&mut self, v: Option<&mut dyn Visible>, region: Region, address: u16) {
        match (region, v) {
            (Region::Rom, _) => self.note_rom_read(address),
            (Region::System, v) => self.refresh_sysvar(v, address),
            (Region::Variables, Some(v)) => drop(self.memory.show_variables(v)),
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
        let value = twos_complement(value)?;
        let address = self.decoded(address.to_word()?);
        self.take_own_interrupts()?;
        match (self.region(address), v) {
            _ if self.is_switched_out(address) => self.write_other_bank(address, value),
            (Region::Plain, _) if self.holds_error_address(address) => {
                self.show_error_address();
                self.memory[address] = value;
                self.follow_error_address();
            }
            (Region::Variables, Some(v)) => {
                let shown = self.memory.show_variables(v);
                self.memory[address] = value;
                self.memory.take_back_poked_variables(v, &shown, self.place)?;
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
                    if self.is_workspace_pointer(address) && self.memory[address] != value {
                        return Err(self.workspace_moved());
                    }
                }
                self.write_in(region, address, value)?;
                self.stop_if_zx81_has_report()?;
                if address == BANK_M {
                    self.follow_paging_variable()?;
                }
            }
        }
        self.follow_pokes()
    }

    /// Ends a statement that may have changed the variables through their addresses, or asked for
    /// a jump. If it has, and the compiled code assumed otherwise, the run leaves that code.
    #[inline]
    pub(crate) fn follow_pokes(&mut self) -> Result<()> {
        if self.memory.unforeseen.place.is_some() { Err(Halt::HandOver) } else { Ok(()) }
    }

    /// Changes a byte as POKE or machine code does. The caller has brought it up to date.
    #[inline]
    pub(crate) fn write_in(&mut self, region: Region, address: u16, value: u8) -> Result<()> {
        match region {
            Region::Rom => return Ok(()),
            Region::System => return self.write_sysvar(address, value),
            Region::Text if self.memory[address] != value => self.memory.permit_change(address)?,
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
        let shown = self.memory.show_variables(v);
        for (offset, &byte) in data.iter().enumerate() {
            let address = self.decoded(start.wrapping_add(offset as u16));
            match self.region(address) {
                Region::Variables => self.memory[address] = byte,
                region => self.write_in(region, address, byte)?,
            }
        }
        self.memory.take_back_poked_variables(v, &shown, self.place)
    }

    fn write_sysvar(&mut self, address: u16, value: u8) -> Result<()> {
        if self.model.spec().is_128k && PAGING_CODE.contains(&address) {
            return Err(self.unsupported(format!(
                "the program writes to address {address}, where a 128K keeps code and crashes; \
                 if it uses the printer buffer, give --machine spectrum"
            )));
        }
        // The ROM follows these to find the program, and compiled code cannot.
        let at = self.model.sysvars();
        let fixed = [
            (at.vars, "VARS"),
            (colour::PROG, "PROG"),
            (at.nxtlin, "NXTLIN"),
            (at.e_line, "E_LINE"),
        ];
        if let Some((_, name)) = fixed.iter().find(|pointer| within(address, pointer.0, 2))
            && self.memory[address] != value
        {
            return Err(self.unsupported(format!(
                "the program moves {name} (address {address}), which compiled code cannot follow"
            )));
        }
        self.memory[address] = value;
        if self.frames_bytes().contains(&address) {
            let bytes = self.frames_bytes().rev().map(|at| u32::from(self.memory[at]));
            self.clock.set_frames(bytes.fold(0, |frames, byte| frames << 8 | byte));
        } else if within(address, colour::DATADD, 2) {
            self.memory.follow_data_address();
        } else if within(address, colour::DEFADD, 2) {
            self.memory.follow_arguments_address();
        } else if within(address, colour::RAMTOP, 2) {
            self.memory.review_room();
        } else if within(address, at.err_sp, 2) {
            self.follow_error_pointer();
        } else if within(address, at.dest, 2) {
            self.destination_writer = Some(self.place);
        }
        self.follow_steering_variable(address);
        Ok(())
    }

    fn is_workspace_pointer(&self, address: u16) -> bool {
        self.model.family() == Family::Colour && within(address, colour::WORKSP, 2)
    }

    /// STKBOT and STKEND may be moved freely, since each statement sets them from WORKSP.
    pub(crate) fn workspace_moved(&mut self) -> Halt {
        let address = colour::WORKSP;
        self.unsupported(format!(
            "the program moves WORKSP (address {address}), which compiled code cannot follow"
        ))
    }

    /// Brings the system variable at `address` up to date.
    fn refresh_sysvar(&mut self, v: Option<&mut dyn Visible>, address: u16) {
        let at = self.model.sysvars();
        let is = |words: &[u16]| words.iter().any(|&word| within(address, word, 2));
        if is(&[at.e_line, at.stkbot, at.stkend, at.err_sp, colour::WORKSP]) {
            self.memory.refresh_pointers();
            self.show_error_pointer();
        } else if is(&[at.nxtlin, at.ch_add, at.ppc]) || address == colour::SUBPPC {
            self.memory.refresh_place(self.place);
        } else if is(&[at.dest]) {
            self.refresh_destination(v);
        } else if is(&[colour::DEFADD]) {
            self.memory.show_arguments();
        } else if is(&[colour::DATADD]) {
            self.memory.refresh_data_address();
        } else {
            self.refresh_live_variable(address);
        }
    }

    /// Brings up to date all that `refresh_sysvar` can, but for DEST, the clock and the keyboard.
    pub(crate) fn refresh_every_pointer(&mut self) {
        self.memory.refresh_pointers();
        self.show_error_pointer();
        self.memory.refresh_place(self.place);
        match self.model.family() {
            Family::Colour => self.memory.refresh_data_address(),
            Family::Zx81 => {}
        }
    }

    /// Gives false if DEST cannot be worked out.
    pub(crate) fn refresh_destination(&mut self, v: Option<&mut dyn Visible>) -> bool {
        let Some(address) = v.and_then(|v| (self.vectors.destination)(self, v)) else {
            return false;
        };
        self.memory.set_word(self.model.sysvars().dest, address);
        true
    }

    pub(crate) fn unknown_destination(&mut self) -> Halt {
        self.unsupported(
            "the program reads DEST, and bas2rs cannot tell what the last assignment left there"
                .into(),
        )
    }

    /// The jump that NSPPC asks for.
    pub(crate) fn poked_jump(&self) -> Option<Place> {
        match self.model.family() {
            Family::Colour => {
                Some(statement(self.memory.word(colour::NEWPPC), self.memory[colour::NSPPC]))
                    .filter(|place| place.statement < 0x80)
            }
            Family::Zx81 => None,
        }
    }

    /// Takes up a change to a variable that steers the program.
    fn follow_steering_variable(&mut self, address: u16) {
        let is_unforeseen = !self.memory.program.open_jumps;
        self.memory.unforeseen.has_new_line |= within(address, colour::NEWPPC, 2);
        let steers = match self.model {
            Model::Ts2068 if within(address, ERRLN, 2) => {
                let errln = self.memory.word(ERRLN);
                let trap = (errln & ARMED != 0).then_some(errln & !(ARMED | HANDLING));
                std::mem::replace(&mut self.trap, trap) != trap && trap.is_some()
            }
            Model::Ts2068 | Model::Spectrum | Model::Spectrum128 | Model::Zx81 => {
                address == colour::NSPPC && self.poked_jump().is_some()
            }
        };
        if steers && is_unforeseen {
            self.memory.unforeseen.place = Some(self.place);
        }
    }

    /// A ZX81 looks at ERR_NR after every statement.
    #[inline]
    pub(crate) fn stop_if_zx81_has_report(&mut self) -> Result<()> {
        match self.model.family() {
            Family::Zx81 if self.memory[zx81::ERR_NR] < 128 => Err(self.chosen_report()),
            Family::Zx81 | Family::Colour => Ok(()),
        }
    }

    /// How a program that runs off its end stops: report 0, unless it has POKEd ERR_NR.
    pub(crate) fn chosen_report(&mut self) -> Halt {
        let address = self.model.sysvars().err_nr;
        let number = std::mem::replace(&mut self.memory[address], 255);
        self.report_numbered(number)
    }

    /// The report that ERR_NR and RST 8 mean by `number`, which is one less than its code.
    pub(crate) fn report_numbered(&mut self, number: u8) -> Halt {
        let count =
            if self.model.spec().is_128k { REPORTS.len() } else { Report::MergeError as usize };
        match REPORTS[..count].get(usize::from(number.wrapping_add(1))) {
            Some(&(report, _)) => report.into(),
            None => self.unsupported(format!("the ROM has no report for error number {number}")),
        }
    }

    /// Outside the font, the few bytes of the ROM that are supplied are not 0.
    pub(crate) fn note_rom_read(&mut self, address: u16) {
        let is_known = self.memory.has_rom || self.model.spec().font.contains(&address);
        if !is_known && self.memory[address] == 0 {
            self.note_once("rom", || {
                format!(
                    "the program reads the ROM at address {address}, and gets 0; give your own ROM image with --rom"
                )
            });
        }
    }

    /// `USR "a"`.
    pub(crate) fn graphic_address(&mut self, name: &[u8]) -> Result<i32> {
        let index = match name {
            [letter] if letter.is_ascii_alphabetic() => letter.to_ascii_lowercase() - b'a',
            [graphic] => graphic.wrapping_sub(codes::FIRST_GRAPHIC),
            _ => codes::GRAPHICS,
        };
        if index >= codes::GRAPHICS {
            return Err(Report::InvalidArgument.into());
        }
        Ok(self.memory.word(colour::UDG).wrapping_add(8 * u16::from(index)).into())
    }
}
