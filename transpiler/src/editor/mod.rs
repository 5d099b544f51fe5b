//! What an editor asks of a listing, in offsets into its text. `lsp` speaks the protocol.
//!
//! `Index` is what the text shows, errors or not. `Facts` adds what takes the analysis to know.

pub mod completion;
pub mod document;
pub mod edits;
mod facts;
pub mod hover;
pub mod index;
mod keywords;
pub mod navigation;
#[cfg(test)]
mod tests;
mod unseen;
pub mod words;
