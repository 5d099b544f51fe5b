//! USR: the program's own machine code, on a Z80 that shares the machine's memory and clock.

mod arguments;
mod banks;
mod bus;
mod entries;
mod keys;
mod leftovers;
#[cfg(test)]
mod leftovers_tests;
mod processor;
mod routines;
mod tape;
#[cfg(test)]
mod tape_tests;
#[cfg(test)]
mod tests;

pub use entries::rom_call_is_supplied;

use crate::data::number::Number;
use crate::data::variables::Visible;
use crate::hardware::board::interrupts::Caller;
use crate::hardware::board::{Board, Region};
use crate::spec::report::Result;
use bus::Bus;
use processor::{INTERRUPT_CYCLES, Processor};

/// USR of a number.
pub(crate) fn usr(zx: &mut Board, v: &mut dyn Visible, address: Number) -> Result<i32> {
    let address = address.to_word()?;
    zx.take_own_interrupts()?;
    let copies = zx.memory.show_arguments();
    arguments::require_unchanged(zx, &copies)?;
    let mut processor = Processor::new(Bus::new(zx, Some(v)), address);
    let returned = processor.run();
    let settled = processor.bus.settle();
    let result = returned?;
    settled?;
    processor.require_usual_state()?;
    let has_seen_variables = processor.bus.has_seen_variables;
    arguments::take_back(zx, v, &copies, has_seen_variables)?;
    zx.stop_if_zx81_has_report()?;
    Ok(result.into())
}

/// Runs a channel's routine or an interrupt's, and gives AF.
pub(crate) fn run_unseen(zx: &mut Board, caller: Caller) -> Result<u16> {
    match caller {
        Caller::Channel { routine, code } => {
            let mut processor = Processor::new(Bus::new(zx, None), routine);
            processor.cpu.regs.set_acc(code);
            processor.run()?;
            Ok(processor.cpu.regs.get_af())
        }
        Caller::Interrupt => {
            zx.clock.spend(INTERRUPT_CYCLES);
            let (page, start) = (zx.interrupts.own.map_or(0, |own| own.page), zx.clock.cycles());
            let vector = u16::from_le_bytes([0xFF, page]);
            let routine = zx.memory.word(vector);
            if routine == 0 && zx.region(vector) == Region::Rom && !zx.memory.has_rom {
                return Err(zx.unsupported(format!(
                    "the interrupt takes its address from the ROM at {vector}; \
                     give your own ROM image with --rom"
                )));
            }
            let mut processor = Processor::new(Bus::new(zx, None), routine);
            processor.allow_interrupts(false);
            processor.is_interrupt = true;
            processor.run()?;
            zx.miss_own_interrupts(zx.clock.cycles() - start + zx.clock.frame_length);
            Ok(0)
        }
    }
}
