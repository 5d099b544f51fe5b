//! Unit tests. `Machine::headless` takes the keys to press, and gives a machine and its variables.
//! Set those that a subroutine reads, call it, and look at `v` or at the screen.

use super::*;

