//! What the ROMs do, written afresh. Each part borrows the board for one call.

pub mod console;
pub mod evaluator;
pub mod parser;
pub mod tape;
pub mod z80;
