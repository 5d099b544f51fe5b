//! `run`: the line-number state machine.

use super::syntax::{ident, integer};
use super::unit::Unit;
use crate::analyse::graph::Nodes;
use crate::ast::Stmt;
use quote::quote;
use syn::{Item, parse_quote};

impl Unit<'_> {
    pub fn dispatcher(&self) -> Item {
        let (plan, listing) = (self.plan, self.listing());
        let states: Vec<_> = (0..plan.regions.list.len())
            .filter(|&region| plan.links.is_dispatched[region])
            .collect();
        if states.is_empty() {
            return parse_quote! {
                fn run(zx: &mut Machine, start: Place) -> Result<()> {
                    zx.begin(&mut Variables::default(), start)?;
                    Ok(())
                }
            };
        }
        let has_side_doors =
            states.iter().any(|&region| self.has_side_door(plan.regions.list[region].head));
        let arms = states.into_iter().filter_map(|region| {
            let head = plan.regions.list[region].head;
            let (id, is_side_door) = (Nodes::stmt(head)?, self.has_side_door(head));
            let mut places = vec![listing.entries[id].key];
            // NEXT comes back to the place just after its FOR, which may lie between two lines.
            let start = id
                .checked_sub(1)
                .filter(|&start| !is_side_door && matches!(listing.stmt(start), Stmt::For { .. }));
            places.extend(start.map(|start| listing.loop_place(start)));
            places.dedup();
            let door = has_side_doors.then(|| quote!(, #is_side_door));
            let patterns = places.into_iter().map(|place| {
                let (line, statement) = (integer(place.line), integer(place.statement));
                quote!((#line, #statement #door))
            });
            let name = ident(&self.names.regions[region]);
            let state = if plan.links.is_function[region] {
                quote!(|zx, v| #name(zx, v).and_then(|()| zx.go_back()))
            } else {
                quote!(#name)
            };
            Some(quote!(#(#patterns)|* => #state,))
        });
        let door = has_side_doors.then(|| quote!(, place.side_door));
        parse_quote! {
            fn run(zx: &mut Machine, start: Place) -> Result<()> {
                let v = &mut Variables::default();
                let mut place = zx.begin(v, start)?;
                loop {
                    let state: State<Variables> = match (place.line, place.statement #door) {
                        #(#arms)*
                        _ => return Err(zx.lost(place)),
                    };
                    place = zx.enter(v, state)?;
                }
            }
        }
    }
}
