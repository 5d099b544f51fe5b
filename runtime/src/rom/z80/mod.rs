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
mod running;
mod tape;
#[cfg(test)]
mod tape_tests;
#[cfg(test)]
mod tests;

pub use entries::rom_call_is_supplied;

use crate::data::{Number, Visible};
use crate::hardware::board::interrupts::Caller;
use crate::hardware::board::ports::BANKS;
use crate::hardware::{Board, Region};
use crate::spec::Result;
use bus::Bus;
use processor::Processor;
use running::INTERRUPT_CYCLES;

/// USR of a number.
pub(crate) fn usr(board: &mut Board, v: &mut dyn Visible, address: Number) -> Result<i32> {
    let address = address.to_word()?;
    board.take_own_interrupts()?;
    let copies = board.memory.show_arguments();
    arguments::require_unchanged(board, &copies)?;
    let chunks = board.chunks_for_usr(address);
    chunks.inspect(|&chunks| board.write_port(BANKS.into(), chunks));
    let mut processor = Processor::new(Bus::new(board, Some(v)), address);
    let returned = processor.run();
    let settled = processor.bus.settle();
    let result = returned?;
    settled?;
    chunks.inspect(|_| processor.bus.board.write_port(BANKS.into(), 0));
    processor.require_usual_state()?;
    let has_seen_variables = processor.bus.has_seen_variables;
    arguments::take_back(board, v, &copies, has_seen_variables)?;
    board.stop_if_zx81_has_report()?;
    board.follow_paging_variable()?;
    Ok(result.into())
}

/// Runs a channel's routine or an interrupt's, and gives AF.
pub(crate) fn run_unseen(board: &mut Board, caller: Caller) -> Result<u16> {
    match caller {
        Caller::Channel { routine, code } => {
            let mut processor = Processor::new(Bus::new(board, None), routine);
            processor.cpu.regs.set_acc(code);
            processor.run()?;
            Ok(processor.cpu.regs.get_af())
        }
        Caller::Interrupt => {
            board.clock.spend(INTERRUPT_CYCLES);
            let (page, start) =
                (board.interrupts.own.map_or(0, |own| own.page), board.clock.cycles());
            let vector = u16::from_le_bytes([0xFF, page]);
            let routine = board.memory.word(vector);
            if routine == 0 && board.region(vector) == Region::Rom && !board.memory.has_rom {
                return Err(board.unsupported(format!(
                    "the interrupt takes its address from the ROM at {vector}; \
                     give your own ROM image with --rom"
                )));
            }
            let mut processor = Processor::new(Bus::new(board, None), routine);
            processor.allow_interrupts(false);
            processor.is_interrupt = true;
            processor.run()?;
            board.miss_own_interrupts(board.clock.cycles() - start + board.clock.frame_length);
            Ok(0)
        }
    }
}
