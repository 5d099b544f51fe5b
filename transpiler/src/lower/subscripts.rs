//! The elements of arrays and the slices of strings.

use super::builder::{Builder, Held, Operand};
use crate::analyse::globals::Bounds;
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{self, Brackets};
use crate::ir::Routine;
use crate::ir::{Effects, Expr, Kind, Op, Type};

/// The runtime takes this many subscripts as a tuple.
const LONGEST_TUPLE: usize = 6;

/// What stood between a pair of brackets.
pub struct Selection {
    pub subscripts: Expr,
    pub slice: Option<[Expr; 2]>,
}

impl Selection {
    /// A call of `whole`, or of `sliced` if there is a slice.
    pub fn applied(self, variable: Expr, whole: Routine, sliced: Routine) -> Expr {
        let routine = if self.slice.is_some() { sliced } else { whole };
        variable
            .then(routine, [self.subscripts].into_iter().chain(self.slice.into_iter().flatten()))
    }
}

pub fn subscript_list(subscripts: Vec<Expr>) -> Expr {
    match subscripts.len() {
        ..=LONGEST_TUPLE => Expr::tuple(subscripts),
        _ => Expr::list(subscripts.into_iter().map(|subscript| subscript.into_kind(Kind::Real))),
    }
}

/// The bounds that are written, with `..` for those left out.
pub fn bounds_or_dots(written: [bool; 2], bounds: Vec<Expr>) -> [Expr; 2] {
    let mut bounds = bounds.into_iter();
    written.map(|is_written| {
        is_written
            .then(|| bounds.next())
            .flatten()
            .unwrap_or_else(|| Expr::new(Op::Omitted, Type::Omitted))
    })
}

impl Builder<'_> {
    pub fn element(&mut self, name: &str, subscripts: &[ast::Expr]) -> Expr {
        let array = self.scope.listing.symbols.get(Class::Array, name);
        if self.scope.is_in_bounds(array, subscripts) {
            let operands = self.proved_subscripts(subscripts);
            let subscripts = subscript_list(self.in_order(operands, Held::Field));
            return self.indexed(array, subscripts);
        }
        let subscripts = self.subscripts(array, subscripts);
        self.field(array)
            .then(Routine::Get, [subscripts])
            .typed(Type::Number(self.field_kind(array)))
    }

    pub fn indexed(&self, array: Symbol, index: Expr) -> Expr {
        Expr::new(
            Op::Element { array, subscripts: index.into() },
            Type::Number(self.field_kind(array)),
        )
    }

    pub fn proved_subscripts(&mut self, subscripts: &[ast::Expr]) -> Vec<Operand> {
        let proved = |subscript| {
            let value = self.integer(subscript).unconverted();
            self.operand("index", value)
        };
        subscripts.iter().map(proved).collect()
    }

    pub fn counts<'e>(&mut self, exprs: impl IntoIterator<Item = &'e ast::Expr>) -> Vec<Operand> {
        let count = |expr| {
            let value = self.value(expr).into_number();
            self.operand("index", value)
        };
        exprs.into_iter().map(count).collect()
    }

    pub fn subscripts(&mut self, array: Symbol, subscripts: &[ast::Expr]) -> Expr {
        subscript_list(self.checked_in_turn(
            array,
            &subscripts.iter().collect::<Vec<_>>(),
            subscripts.len(),
        ))
    }

    pub fn selection(&mut self, text: Symbol, brackets: &Brackets) -> Selection {
        let count = brackets.subscripts.len();
        let mut subscripts =
            self.checked_in_turn(text, &brackets.operands().collect::<Vec<_>>(), count);
        let bounds = subscripts.split_off(count);
        let slice = brackets
            .slice
            .as_ref()
            .map(|(from, to)| bounds_or_dots([from.is_some(), to.is_some()], bounds));
        Selection { subscripts: subscript_list(subscripts), slice }
    }

    /// The ROM finds the array, and checks each subscript, before it evaluates the next.
    fn checked_in_turn(
        &mut self,
        array: Symbol,
        exprs: &[&ast::Expr],
        subscripts: usize,
    ) -> Vec<Expr> {
        let (mut done, mut admitted) = (Vec::new(), None);
        for (position, expr) in exprs.iter().enumerate() {
            let mark = self.stmts.len();
            let mut value = self.value(expr).into_number();
            let before = position.min(subscripts);
            let may_overtake =
                self.stmts.len() > mark || value.has_effect() && !value.is_deferrable();
            let is_sure = self.surely_admits(array, &exprs[..before]);
            if may_overtake && admitted < Some(before) && !is_sure {
                let own = self.stmts.split_off(mark);
                let values = self
                    .in_order_hoisting(done, Held::Field, |_, value| value.has(Effects::MACHINE));
                let first = values[..before].iter().cloned().map(Expr::deferred).collect();
                self.run(Routine::Admits, [self.field(array), subscript_list(first)]);
                done = values.into_iter().map(|value| self.operand("index", value)).collect();
                self.stmts.extend(own);
                admitted = Some(before);
            } else if !may_overtake && !is_sure && exprs.len() <= LONGEST_TUPLE {
                // The array raises the subscript's report in its turn.
                value = value.deferred();
            }
            done.push(self.operand("index", value));
        }
        self.in_order(done, Held::Field)
    }

    fn surely_admits(&self, array: Symbol, first: &[&ast::Expr]) -> bool {
        let fits = |(subscript, bound): (&&ast::Expr, &(f64, f64))| {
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
