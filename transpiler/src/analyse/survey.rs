//! Searches a program's text for the accidents of the ROM that it relies on.

use super::accidents::{Accidents, arguments_pointer};
use super::idioms::literal;
use super::listing::Listing;
use super::steering;
use crate::ast::{Command, Stmt, TapeAction};
use crate::outline::Outline;
use bas2rs_runtime::prelude::has_early_end;

impl<'a> Listing<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Listing<'a> {
        let mut listing = Listing::without_accidents(outline);
        listing.accidents = accidents(&listing);
        listing
    }
}

fn accidents(listing: &Listing) -> Accidents {
    let is_pointer = |expr: &_| {
        let address = literal(expr).and_then(|number| listing.model.word_of(number));
        address.is_some_and(|address| arguments_pointer(listing.model).contains(&address))
    };
    let pokes_pointer =
        |stmt: &Stmt| matches!(stmt, Stmt::Command(Command::Poke, to) if is_pointer(&to[0]));
    let merges = |stmt: &Stmt| matches!(stmt, Stmt::Tape { action: TapeAction::Merge, .. });
    Accidents {
        finds_its_arguments: listing.mentions(&is_pointer),
        makes_its_own_arguments: listing.statements().any(pokes_pointer),
        loses_new_variables: has_early_end(listing.model, &listing.image.variables),
        merges_from_its_tape: !listing.image.later_blocks.is_empty()
            && listing.statements().any(merges)
            || listing.statements().any(Stmt::merges_from_ram_disk),
        hides_variables: !listing.hidden_variables.is_empty(),
        steers_itself: steering::reason(listing),
        may_steer_itself: steering::is_possible(listing),
    }
}
