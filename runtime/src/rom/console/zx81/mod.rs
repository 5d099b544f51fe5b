//! The ZX81's screen, which is rows of character codes between the program and the variables.

mod editor;
mod file;
mod printing;
