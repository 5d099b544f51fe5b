//! Memory, the clock and the ports, wired to a host. It knows no statement that prints.

pub mod board;
pub mod clock;
pub mod host;
pub mod memory;
pub mod screen;

// What the layers above use most.
pub(crate) use board::{Board, Region};
pub(crate) use memory::{LINE_HEADER, Memory, significant, statements};
pub(crate) use screen::Screen;
