//! End-to-end tests, a module for each subject. They are one binary, so that they link once.

mod harness;

mod beside;
mod building;
mod cases;
mod cassettes;
mod checking;
mod debugging;
mod editing;
mod exporting;
mod games;
mod generated;
mod hosts;
mod listing;
mod manual;
mod outputs;
mod own_rom;
mod porting;
mod printer;
mod proving;
mod quick;
mod random;
mod released;
mod renumbering;
mod salvaging;
mod saved_games;
mod shapes;
mod site;
#[cfg(target_os = "linux")]
mod systems;
mod tapes;
mod unforeseen;
