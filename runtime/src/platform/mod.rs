//! `main`, and all that touches a device or a file.

#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "files")]
pub mod flags;
#[cfg(feature = "native")]
pub mod native;
#[cfg(feature = "files")]
pub mod rom_files;
#[cfg(all(feature = "web", not(feature = "native")))]
pub mod web;
