//! The `Variables` struct and the constants.

use super::render::{Comments, type_of};
use super::syntax::{Mentions, ident, integer};
use super::unit::Unit;
use crate::analyse::symbols::{Class, Symbol};
use crate::plan::homes::Home;
use quote::quote;
use syn::{Item, parse_quote};

impl Unit<'_> {
    pub fn constants(&self, used: &Mentions, comments: &mut Comments) -> Vec<Item> {
        let mut items = Vec::new();
        for (&symbol, constant) in &self.plan.homes.constants {
            let (name, value) = (self.names.constant(symbol), self.constant(symbol));
            if constant.is_observed || used.has(&name) {
                let (name, kind, value) = (ident(&name), type_of(value.kind()), value.expr);
                items.push(parse_quote!(const #name: #kind = #value;));
            }
        }
        let decimals: Vec<_> =
            self.literals.definitions().into_iter().filter(|(name, _)| used.has(name)).collect();
        if !decimals.is_empty() {
            items.extend((!items.is_empty()).then(|| comments.item("")));
            items.push(comments.item(
                "// The ROM reads these decimals a last place or so away from the nearest number.",
            ));
        }
        for (name, value) in decimals {
            let name = ident(&name);
            items.push(parse_quote!(const #name: Number = #value;));
        }
        items
    }

    pub fn variables(&self, used: &Mentions, comments: &mut Comments) -> Vec<Item> {
        let symbols = &self.listing().symbols;
        let is_field = |&symbol: &Symbol| used.has(&format!("v.{}", self.names.variable(symbol)));
        let fields = symbols.variables().filter(is_field).map(|symbol| {
            let (name, kind) = (ident(self.names.variable(symbol)), self.field_type(symbol));
            quote!(#name: #kind)
        });
        let shown: Vec<_> = symbols
            .variables()
            .filter_map(|symbol| {
                let spelling = symbols.spelling(symbol);
                let (field, constant) =
                    (ident(self.names.variable(symbol)), ident(&self.names.constant(symbol)));
                match self.plan.homes.constants.get(&symbol) {
                    Some(known) => {
                        known.is_observed.then(|| quote!(see(#spelling, &mut { #constant });))
                    }
                    None => is_field(&symbol).then(|| quote!(see(#spelling, &mut self.#field);)),
                }
            })
            .collect();
        let see = ident(if shown.is_empty() { "_" } else { "see" });
        vec![
            parse_quote!(#[derive(Default)] struct Variables { #(#fields),* }),
            comments.item(""),
            comments.item("/// Lets INPUT, VAL, PEEK and SAVE find each variable by its name."),
            parse_quote! {
                impl Visible for Variables {
                    fn each(&mut self, #see: &mut dyn FnMut(&str, &mut dyn Stored)) { #(#shown)* }
                }
            },
        ]
    }

    fn field_type(&self, symbol: Symbol) -> proc_macro2::TokenStream {
        let symbols = &self.listing().symbols;
        let kind = |symbol| type_of(self.plan.kinds.of(symbol, Home::Field));
        let own = kind(symbol);
        match symbols.class(symbol) {
            Class::Number => quote!(#own),
            Class::Array => match self.plan.homes.fixed_bounds.get(&symbol).map(Vec::as_slice) {
                Some([length]) => {
                    let length = integer(*length);
                    quote!(Row<#own, #length>)
                }
                Some(bounds) => {
                    let bounds = bounds.iter().map(|&bound| integer(bound));
                    quote!(Grid<#own, #(#bounds),*>)
                }
                None => quote!(Array<#own>),
            },
            Class::Text => quote!(Text),
            Class::Loop => {
                let counter = kind(symbols.get(Class::Number, symbols.name(symbol)));
                quote!(Loop<#counter>)
            }
        }
    }
}
