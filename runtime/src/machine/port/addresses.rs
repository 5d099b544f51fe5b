//! For a program that finds its strings in memory, or whose FN keeps its arguments there.
//!
//! A port's variables are Rust's own, so a call that needs them in memory is lent them, and lays them out.

use super::computer::Machine;
use super::text::Text;
use crate::data::{Number, Operand, Saved, SavedVariable, Value, Visible};
use crate::spec::{Report, Result};

impl Machine<'_> {
    /// Puts the arrays first, in the order of their DIMs, so that their addresses change only as on the ROM.
    #[track_caller]
    fn lay_out(&mut self, v: &mut impl Visible) -> Result<()> {
        self.forget_definitions();
        let memory = &mut self.enter()?.board.memory;
        let is_array = |variable: &SavedVariable| {
            matches!(variable.value, Saved::Numbers { .. } | Saved::Characters { .. })
        };
        let (arrays, mut strings): (Vec<_>, Vec<_>) =
            memory.existing_variables(v).into_iter().partition(is_array);
        strings.retain(|variable| matches!(variable.value, Saved::Text(_)));
        // Each one that is stored again goes to the end, and the numbers are then listed after them.
        arrays
            .iter()
            .chain(&strings)
            .try_for_each(|variable| memory.store_variable(v, variable))?;
        memory.retain_numbers(|_, _| false);
        Ok(())
    }

    /// Where a string that `support.rs` lists begins in memory: `zx.address_of(v, "a$")?`.
    #[track_caller]
    pub fn address_of(&mut self, v: &mut impl Visible, name: &str) -> Result<i32> {
        self.lay_out(v)?;
        let address = self.exact.evaluator().string_address(v, name);
        Ok(address.ok_or(Report::VariableNotFound)?.into())
    }

    /// PEEK of an address that may be in such a string.
    #[track_caller]
    pub fn peek_with(&mut self, v: &mut impl Visible, address: impl Operand) -> Result<i32> {
        if self.exact.board.on_screen(address).is_none() {
            self.lay_out(v)?;
        }
        self.enter()?.peek_any(v, address)
    }

    /// POKE of such an address.
    #[track_caller]
    pub fn poke_with(
        &mut self,
        v: &mut impl Visible,
        address: impl Operand,
        value: impl Operand,
    ) -> Result<()> {
        if self.exact.board.on_screen(address).is_none() {
            self.lay_out(v)?;
        }
        self.enter()?.poke_any(v, address, value)
    }

    /// USR, for machine code that looks for the variables that `support.rs` lists.
    #[track_caller]
    pub fn usr_with(&mut self, v: &mut impl Visible, address: impl Into<Number>) -> Result<i32> {
        self.lay_out(v)?;
        self.exact.usr(v, address)
    }

    /// `LET a$=b$` while a POKE has DEFADD pointing at arguments, whose names then stand for any part of
    /// memory. False, with nothing done, if it points at none.
    #[track_caller]
    pub fn copy_argument(
        &mut self,
        v: &mut impl Visible,
        target: &str,
        source: &str,
    ) -> Result<bool> {
        self.lay_out(v)?;
        self.exact.evaluator().copy_argument(v, target, source)
    }

    /// Puts an argument in the slot that its DEF FN has in the listing. Slots count from 0.
    pub fn pass(&mut self, function: &str, index: usize, value: impl Into<Value>) {
        self.exact.pass(function, index, value);
    }

    /// Says that the string just passed is the part of `name` that begins at `offset`.
    #[track_caller]
    pub fn locate_argument(
        &mut self,
        v: &mut impl Visible,
        function: &str,
        index: usize,
        name: &str,
        offset: i32,
    ) -> Result<()> {
        self.lay_out(v)?;
        self.exact.locate_argument(v, function, index, name, offset as usize);
        Ok(())
    }

    /// Runs a FN whose arguments have been [passed](Self::pass), with DEFADD pointing at them.
    #[track_caller]
    pub fn within_fn<V, T>(
        &mut self,
        v: &mut V,
        function: &str,
        body: fn(&mut Machine, &mut V) -> Result<T>,
    ) -> Result<T> {
        let outer = self.enter()?.board.memory.nest()?;
        let result = self.exact.board.memory.show_parameters(function).and_then(|()| body(self, v));
        self.exact.board.memory.unnest(outer, false);
        result
    }

    /// The number in a slot.
    pub fn number_argument(&mut self, function: &str, index: usize) -> Result<f64> {
        self.exact.argument(function, index).number().map(f64::from)
    }

    /// The string in a slot.
    pub fn text_argument(&mut self, function: &str, index: usize) -> Result<Text> {
        Ok(Text::from_codes(&self.exact.argument(function, index).text()?))
    }
}
