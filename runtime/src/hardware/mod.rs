//! Memory, the clock and the ports, wired to a host. It knows no statement that prints.

pub mod board;
pub mod clock;
pub mod host;
pub mod memory;
pub mod screen;
