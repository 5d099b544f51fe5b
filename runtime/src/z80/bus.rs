//! What the Z80 is wired to.

use crate::board::Board;
use crate::board::Region;
use crate::report::{Halt, Result};
use crate::store::Shown;
use crate::variables::Visible;
use rustzx_z80::Z80Bus;

/// The crate leaves the four cycles of a port's access to the bus.
const PORT_CYCLES: u32 = 4;

pub(super) struct Bus<'a> {
    pub(super) zx: &'a mut Board,
    /// `None` in a channel's or an interrupt's routine, which runs where the variables cannot be reached.
    v: Option<&'a mut dyn Visible>,
    /// The variables are written into memory only if the code comes near them.
    shown: Option<Shown>,
    /// Likewise the system variables that point into the program and the variables.
    has_pointers: bool,
    /// Why the code must stop after this instruction.
    pub(super) failure: Option<Halt>,
}

impl<'a> Bus<'a> {
    pub(super) fn new(zx: &'a mut Board, v: Option<&'a mut dyn Visible>) -> Bus<'a> {
        Bus { zx, v, shown: None, has_pointers: false, failure: None }
    }

    /// Takes up what the code has done to the variables, before they move or BASIC goes on.
    pub(super) fn settle(&mut self) -> Result<()> {
        let shown = self.shown.take().zip(self.v.as_deref_mut());
        shown.map_or(Ok(()), |(shown, v)| self.zx.memory.take_back_variables(v, &shown))
    }

    pub(super) fn show_pointers(&mut self) {
        if !std::mem::replace(&mut self.has_pointers, true) {
            self.zx.refresh_every_pointer();
        }
    }

    /// Brings the byte at `address` up to date.
    #[inline]
    fn prepare(&mut self, address: u16) -> Region {
        let region = self.zx.region(address);
        match region {
            Region::System if address.wrapping_sub(self.zx.model.sysvars().dest) < 2 => {
                if let Some(v) = &mut self.v {
                    self.zx.refresh_destination(Some(*v));
                }
            }
            Region::System => {
                self.show_pointers();
                self.zx.refresh_live_variable(address);
            }
            Region::Variables if self.shown.is_none() => match &mut self.v {
                Some(v) => self.shown = Some(self.zx.memory.show_variables(*v)),
                None => self.zx.note_once("channel", || {
                    "a channel or interrupt routine looks for the variables, and cannot see them".into()
                }),
            },
            _ => {}
        }
        region
    }
}

impl Z80Bus for Bus<'_> {
    fn read_internal(&mut self, address: u16) -> u8 {
        let address = self.zx.decoded(address);
        if self.prepare(address) == Region::Rom {
            self.zx.note_rom_read(address);
        }
        self.zx.memory[address]
    }

    fn write_internal(&mut self, address: u16, value: u8) {
        let address = self.zx.decoded(address);
        let region = self.prepare(address);
        if let Err(halt) = self.zx.write_in(region, address, value) {
            self.failure = Some(halt);
        }
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.zx.clock.spend(PORT_CYCLES);
        self.zx.read_port(port)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.zx.clock.spend(PORT_CYCLES);
        self.zx.write_port(port, value);
    }

    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_internal(&mut self, cycles: usize) {
        self.zx.clock.spend(cycles as u32);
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
