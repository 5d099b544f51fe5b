//! Unit tests. `Machine::headless` takes the keys to press, and `Variables::default()` gives the
//! fields. Set those that a function reads, call it, and look at them or at the screen.

use super::*;

