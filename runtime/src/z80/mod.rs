//! USR: the program's own machine code, on a Z80 that shares the machine's memory and clock.

mod bus;
mod entries;
mod keys;
mod processor;
mod routines;
#[cfg(test)]
mod tests;

pub use entries::rom_call_is_supplied;

use crate::board::Board;
use crate::board::interrupts::Caller;
use crate::number::Number;
use crate::report::Result;
use crate::variables::Visible;
use bus::Bus;
use processor::{INTERRUPT_CYCLES, Processor};

/// USR of a number.
pub(crate) fn usr(zx: &mut Board, v: &mut dyn Visible, address: Number) -> Result<i32> {
    let address = address.to_word()?;
    zx.take_own_interrupts()?;
    let strings = zx.memory.show_arguments();
    zx.interrupts.runner = Some(run_unseen);
    let mut processor = Processor::new(Bus::new(zx, Some(v)), address);
    let returned = processor.run();
    let settled = processor.bus.settle();
    if strings
        .iter()
        .any(|(address, text)| *zx.memory.text_at(*address, text.len() as u16) != **text)
    {
        zx.note_once("argument", || {
            "machine code changed a string given to FN, and only a copy of it was changed".into()
        });
    }
    let result = returned?;
    settled?;
    zx.stop_if_zx81_has_report()?;
    Ok(result.into())
}

fn run_unseen(zx: &mut Board, caller: Caller) -> Result<()> {
    match caller {
        Caller::Channel { routine, code } => {
            let mut processor = Processor::new(Bus::new(zx, None), routine);
            processor.cpu.regs.set_acc(code);
            processor.run()?;
        }
        Caller::Interrupt => {
            zx.clock.spend(INTERRUPT_CYCLES);
            let (page, start) = (zx.interrupts.own.map_or(0, |own| own.page), zx.clock.cycles());
            let routine = zx.memory.word(u16::from_le_bytes([0xFF, page]));
            let mut processor = Processor::new(Bus::new(zx, None), routine);
            processor.allow_interrupts(false);
            processor.is_interrupt = true;
            processor.run()?;
            zx.miss_own_interrupts(zx.clock.cycles() - start + zx.clock.frame_length);
        }
    }
    Ok(())
}
