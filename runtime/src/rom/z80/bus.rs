//! What the Z80 is wired to.

use crate::data::Visible;
use crate::hardware::{Board, Region, memory::Shown};
use crate::spec::sysvars::WORKSP;
use crate::spec::{Family, Halt, RAM_START, Result};
use rustzx_z80::Z80Bus;

/// The crate leaves the four cycles of a port's access to the bus.
const PORT_CYCLES: u32 = 4;

pub(super) struct Bus<'a> {
    pub(super) board: &'a mut Board,
    /// `None` in a channel's or an interrupt's routine, which runs where the variables cannot be reached.
    v: Option<&'a mut dyn Visible>,
    /// The variables are written into memory only if the code comes near them.
    shown: Option<Shown>,
    pub(super) has_seen_variables: bool,
    /// Likewise the system variables that point into the program and the variables.
    pub(super) has_pointers: bool,
    /// WORKSP and DEST as they were before the code could change them.
    pub(super) first_workspace: Option<u16>,
    pub(super) first_destination: Option<u16>,
    /// DEST could not be worked out, and the code has not written it.
    lacks_destination: bool,
    /// The address of the instruction in hand.
    pub(super) instruction: u16,
    /// A ZX81 is making no picture.
    pub(super) is_display_off: bool,
    /// Why the code must stop after this instruction.
    pub(super) failure: Option<Halt>,
}

impl<'a> Bus<'a> {
    pub(super) fn new(board: &'a mut Board, v: Option<&'a mut dyn Visible>) -> Bus<'a> {
        Bus {
            v,
            shown: None,
            has_seen_variables: false,
            has_pointers: board.interrupts.waiting.iter().any(|waiting| waiting.has_pointers),
            first_workspace: None,
            first_destination: None,
            lacks_destination: false,
            instruction: 0,
            is_display_off: board.clock.is_fast,
            failure: None,
            board,
        }
    }

    /// Takes up what the code has done to the variables, before they move or BASIC goes on.
    pub(super) fn settle(&mut self) -> Result<()> {
        let shown = self.shown.take().zip(self.v.as_deref_mut());
        shown.map_or(Ok(()), |(shown, v)| self.board.memory.take_back_variables(v, &shown))
    }

    pub(super) fn show_pointers(&mut self) {
        if std::mem::replace(&mut self.has_pointers, true) {
            return;
        }
        self.board.refresh_every_pointer();
        if self.board.model.family() == Family::Colour {
            self.first_workspace = Some(self.board.memory.word(WORKSP));
        }
    }

    fn is_destination(&self, address: u16) -> bool {
        address.wrapping_sub(self.board.model.sysvars().dest) < 2
    }

    /// Works out DEST once, since the code may go on to use it as its own.
    #[cold]
    fn show_destination(&mut self) {
        if self.first_destination.is_none() {
            let v = self.v.as_deref_mut().map(|v| v as _);
            self.lacks_destination = !self.board.refresh_destination(v);
            self.first_destination = Some(self.board.memory.word(self.board.model.sysvars().dest));
        }
    }

    /// Whether the instruction only carries what it reads: LDIR and its kin, and the owner's ROM,
    /// which goes through all its pointers when it makes room.
    fn is_carrying(&self) -> bool {
        let [prefix, opcode] = self.board.memory.word(self.instruction).to_le_bytes();
        self.instruction < RAM_START || prefix == 0xED && opcode & 0xE7 == 0xA0
    }

    #[cold]
    fn show_variables(&mut self, address: u16) {
        if let Some(v) = &mut self.v {
            self.shown = Some(self.board.memory.show_variables(*v));
            self.has_seen_variables = true;
        } else {
            self.failure = Some(self.board.unsupported(format!(
                "a channel's or an interrupt's routine uses the variables, at address {address}, \
                 which compiled code can show only to USR"
            )));
        }
    }

    /// Brings the byte at `address` up to date.
    #[inline]
    fn prepare(&mut self, address: u16) -> Region {
        let region = self.board.region(address);
        match region {
            Region::System if self.is_destination(address) => self.show_destination(),
            Region::System => {
                self.show_pointers();
                self.board.refresh_live_variable(address);
            }
            Region::Variables if self.shown.is_none() => self.show_variables(address),
            _ => {}
        }
        region
    }
}

impl Z80Bus for Bus<'_> {
    fn read_internal(&mut self, address: u16) -> u8 {
        let address = self.board.decoded(address);
        if self.board.is_switched_out(address) {
            return self.board.read_other_bank(address).unwrap_or_else(|halt| {
                self.failure = Some(halt);
                0
            });
        }
        match self.prepare(address) {
            Region::System
                if self.lacks_destination
                    && self.is_destination(address)
                    && !self.is_carrying() =>
            {
                self.failure = Some(self.board.unknown_destination());
            }
            Region::Rom => self.board.note_rom_read(address),
            _ => {}
        }
        self.board.memory[address]
    }

    fn write_internal(&mut self, address: u16, value: u8) {
        let address = self.board.decoded(address);
        if self.board.is_switched_out(address) {
            return self.board.write_other_bank(address, value);
        }
        let region = self.prepare(address);
        if region == Region::System && self.is_destination(address) {
            self.lacks_destination = false;
        }
        if let Err(halt) = self.board.write_in(region, address, value) {
            self.failure = Some(halt);
        }
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.board.clock.spend(PORT_CYCLES);
        self.board.read_port(port)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.board.clock.spend(PORT_CYCLES);
        // A ZX81's display is switched off at port FDh, and on at FEh.
        match port & 3 {
            1 => self.is_display_off = true,
            2 => self.is_display_off = false,
            _ => {}
        }
        self.board.write_port(port, value);
    }

    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_internal(&mut self, cycles: usize) {
        self.board.clock.spend(cycles as u32);
    }

    // The processor raises interrupts itself, between instructions, so these lines stay idle.

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn pc_callback(&mut self, _: u16) {}
}
