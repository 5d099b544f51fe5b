//! The elements of arrays and the slices of strings.

use super::code::{Code, Type};
use super::lines::Line;
use super::syntax::{checked, index, method, slice, tuple};
use super::writer::{Held, Operand, Writer};
use crate::analyse::globals::Bounds;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{Brackets, Expr};
use crate::plan::kinds::Kind;

/// The runtime takes this many subscripts as a tuple.
const LONGEST_TUPLE: usize = 6;

/// What stood between a pair of brackets.
pub struct Selection {
    pub subscripts: syn::Expr,
    pub slice: Option<[syn::Expr; 2]>,
}

impl Selection {
    /// A call of `whole`, or of `sliced` if there is a slice.
    pub fn applied(self, variable: syn::Expr, whole: &str, sliced: &str) -> syn::Expr {
        let name = if self.slice.is_some() { sliced } else { whole };
        checked(method(
            variable,
            name,
            [self.subscripts].into_iter().chain(self.slice.into_iter().flatten()),
        ))
    }
}

pub fn subscript_list(codes: Vec<Code>) -> syn::Expr {
    match codes.len() {
        ..=LONGEST_TUPLE => tuple(codes.into_iter().map(|code| code.expr).collect()),
        _ => slice(codes.into_iter().map(|code| code.into_kind(Kind::Real).expr)),
    }
}

/// The bounds that are written, with `..` for those left out.
pub fn bounds_or_dots(written: [bool; 2], codes: Vec<Code>) -> [syn::Expr; 2] {
    let mut codes = codes.into_iter();
    written.map(|is_written| {
        is_written.then(|| codes.next()).flatten().map_or(syn::parse_quote!(..), |code| code.expr)
    })
}

impl Writer<'_> {
    pub fn element(&mut self, name: &str, subscripts: &[Expr]) -> Code {
        let array = self.scope.listing.symbols.get(Class::Array, name);
        let element = if self.scope.is_in_bounds(array, subscripts) {
            let operands = self.proved_subscripts(subscripts);
            index(self.field(array), subscript_list(self.in_order(operands, Held::FIELD)))
        } else {
            checked(method(self.field(array), "get", [self.subscripts(array, subscripts)]))
        };
        Code::new(element, Type::Number(self.field_kind(array)))
    }

    pub fn proved_subscripts(&mut self, subscripts: &[Expr]) -> Vec<Operand> {
        let proved = |subscript| {
            let code = self.integer(subscript);
            self.operand("index", code)
        };
        subscripts.iter().map(proved).collect()
    }

    pub fn counts<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Operand> {
        let count = |expr| {
            let code = self.value(expr).into_number();
            self.operand("index", code)
        };
        exprs.into_iter().map(count).collect()
    }

    pub fn subscripts(&mut self, array: Symbol, subscripts: &[Expr]) -> syn::Expr {
        subscript_list(self.checked_in_turn(
            array,
            &subscripts.iter().collect::<Vec<_>>(),
            subscripts.len(),
        ))
    }

    pub fn selection(&mut self, text: Symbol, brackets: &Brackets) -> Selection {
        let mut codes = self.checked_in_turn(
            text,
            &brackets.operands().collect::<Vec<_>>(),
            brackets.subscripts.len(),
        );
        let bounds = codes.split_off(brackets.subscripts.len());
        let slice = brackets
            .slice
            .as_ref()
            .map(|(from, to)| bounds_or_dots([from.is_some(), to.is_some()], bounds));
        Selection { subscripts: subscript_list(codes), slice }
    }

    /// The ROM finds the array, and checks each subscript, before it evaluates the next.
    fn checked_in_turn(&mut self, array: Symbol, exprs: &[&Expr], subscripts: usize) -> Vec<Code> {
        let mut done: Vec<Operand> = Vec::new();
        let mut admitted = None;
        for (position, expr) in exprs.iter().enumerate() {
            let mark = self.lines.len();
            let mut code = self.value(expr).into_number();
            let before = position.min(subscripts);
            let may_overtake =
                self.lines.len() > mark || code.has_effect() && code.deferred().is_none();
            if may_overtake
                && admitted < Some(before)
                && !self.surely_admits(array, &exprs[..before])
            {
                let own_lines = self.lines.split_off(mark);
                let codes =
                    self.in_order_hoisting(done, Held::FIELD, |_, mentions| mentions.has("zx"));
                let first = codes[..before].iter().cloned().map(defer).collect();
                self.lines.push(Line::Do(checked(method(
                    self.field(array),
                    "admits",
                    [subscript_list(first)],
                ))));
                done = codes.into_iter().map(|code| self.operand("index", code)).collect();
                self.lines.extend(own_lines);
                admitted = Some(before);
            } else if !may_overtake
                && !self.surely_admits(array, &exprs[..before])
                && exprs.len() <= LONGEST_TUPLE
            {
                code = defer(code);
            }
            done.push(self.operand("index", code));
        }
        self.in_order(done, Held::FIELD)
    }

    fn surely_admits(&self, array: Symbol, first: &[&Expr]) -> bool {
        let fits = |(subscript, bound): (&&Expr, &(f64, f64))| {
            self.scope.range(subscript).is_within(1.0, bound.0) && self.is_inert(subscript)
        };
        !self.scope.may_be_unset(array)
            && match &self.scope.globals.bounds[array] {
                _ if first.is_empty() => true,
                Bounds::Between(bounds) => {
                    self.scope.listing.symbols.class(array) == Class::Array
                        && first.len() < bounds.len()
                        && first.iter().zip(bounds).all(fits)
                }
                _ => false,
            }
    }
}

/// Leaves the `?` of a subscript to the array, which raises it in its turn.
fn defer(code: Code) -> Code {
    // The array raises any fault inside the `Result` too.
    match code.deferred() {
        Some(expr) => Code::new(expr, code.of),
        None => code,
    }
}
