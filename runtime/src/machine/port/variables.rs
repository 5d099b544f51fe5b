//! The statements that know variables by their names in the BASIC: INPUT, VAL and those of the tape.

use super::array::Elements;
use super::computer::Machine;
use super::numbers::int;
use super::text::{AsText, Text};
use crate::data::Value;
use crate::data::array::Storage;
use crate::data::variables::{Numeric, Saved, SavedVariable, Stored, Visible};
use crate::rom::console::{Wanted, items::Item};
use crate::rom::{console::printable::Items, tape::Content};
use crate::spec::{Halt, Report, Result, charset, statement};

/// A number, a string or an array.
pub trait Definable {
    #[doc(hidden)]
    fn saved(&self) -> Option<Saved>;
}

impl<T: Numeric> Definable for T {
    fn saved(&self) -> Option<Saved> {
        self.save()
    }
}

impl Definable for &Text {
    fn saved(&self) -> Option<Saved> {
        (*self).clone().stored().save()
    }
}

impl<T: Numeric, S: Storage<T>> Definable for &Elements<T, S> {
    fn saved(&self) -> Option<Saved> {
        self.0.save()
    }
}

/// The function that evaluates the expressions in a port's DATA.
type Reader<V> = fn(&mut Machine, &mut V) -> Result<Value>;

fn is_integer(answer: f64) -> bool {
    f64::from(answer as i32) == answer
}

macro_rules! tape_statements {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(&mut self, v: &mut dyn Visible, name: impl AsText, content: Content) -> Result<()> {
            self.forget_definitions();
            let resumed = self.resumed.take();
            let exact = self.enter()?;
            exact.board.place = resumed.unwrap_or(exact.board.place);
            name.with_codes(|name| exact.$name(v, name, content))
        }
    )*};
}

impl Machine<'_> {
    /// Lets the next answer to INPUT, or VAL, name a variable: `zx.define("y", 1)?`. A string's name
    /// ends with `$`, and an array's with `()`.
    #[track_caller]
    pub fn define(&mut self, name: &'static str, value: impl Definable) -> Result<()> {
        let Some(value) = value.saved() else { return Ok(()) };
        if !self.defined.contains(&name) {
            self.defined.push(name);
        }
        let variable = SavedVariable { name: name.to_owned(), value };
        self.called().board.memory.store_variable(&mut (), &variable)
    }

    pub(super) fn forget_definitions(&mut self) {
        self.defined.clear();
        self.exact.board.memory.unset_variables(&mut ());
    }

    /// Says why a name that the ROM might have found is unknown.
    fn explained<T>(&mut self, result: Result<T>) -> Result<T> {
        if let Err(Halt::Report(Report::VariableNotFound)) = result {
            let known =
                if self.defined.is_empty() { "none".into() } else { self.defined.join(", ") };
            self.exact.explanation = Some(format!(
                "INPUT and VAL see only the variables that `zx.define` has named, which here are: {known}"
            ));
        }
        result
    }

    /// One answer. `None` if it names a variable that the original would have known.
    #[track_caller]
    fn answer(&mut self) -> Result<Option<f64>> {
        let codes = self.enter()?.console().ask(Wanted::Number)?;
        let value = self.exact.val(&mut (), &codes);
        let typed = Text::from_codes(&codes).to_string().to_ascii_lowercase();
        let mut words = typed.split(|c: char| !c.is_ascii_alphanumeric());
        let hidden = words.find(|word| self.hidden.split_whitespace().any(|name| name == *word));
        if let (Err(Halt::Report(Report::VariableNotFound)), Some(name)) = (value, hidden) {
            self.exact.board.note_once("answer", || {
                format!("an answer cannot name `{name}` in this port, so INPUT asked again")
            });
            return Ok(None);
        }
        self.explained(value).map(|value| Some(value.to_f64()))
    }

    /// Asks for a number, within an INPUT.
    #[track_caller]
    pub fn ask_number(&mut self) -> Result<f64> {
        loop {
            if let Some(answer) = self.answer()? {
                return Ok(answer);
            }
        }
    }

    /// Asks for a number until it is an `i32`, within an INPUT.
    #[track_caller]
    pub fn ask_integer(&mut self) -> Result<i32> {
        loop {
            let answer = self.ask_number()?;
            if is_integer(answer) {
                return Ok(int(answer));
            }
        }
    }

    /// Asks for a string in quotes, within an INPUT.
    #[track_caller]
    pub fn ask_text(&mut self) -> Result<Text> {
        let answer = self.enter()?.ask_text(&mut ());
        Ok(Text::from_codes(&self.explained(answer)?))
    }

    /// Asks for a LINE, within an INPUT.
    #[track_caller]
    pub fn ask_line(&mut self) -> Result<Text> {
        Ok(Text::from_codes(&self.enter()?.ask_line()?))
    }

    /// A whole INPUT of one number.
    #[track_caller]
    pub fn input_number(&mut self, prompts: impl Items) -> Result<f64> {
        self.input_until(prompts.list().as_ref(), |_| true)
    }

    /// A whole INPUT of a count or a choice. It asks again after a fraction.
    #[track_caller]
    pub fn input_integer(&mut self, prompts: impl Items) -> Result<i32> {
        self.input_until(prompts.list().as_ref(), is_integer).map(int)
    }

    #[track_caller]
    fn input_until(&mut self, prompts: &[Item], suits: fn(f64) -> bool) -> Result<f64> {
        loop {
            self.enter()?.console().input(prompts)?;
            if let Some(answer) = self.answer()?.filter(|&answer| suits(answer)) {
                return self.end_input().map(|()| answer);
            }
        }
    }

    /// A whole INPUT of one string.
    #[track_caller]
    pub fn input_text(&mut self, prompts: impl Items) -> Result<Text> {
        self.input(prompts)?;
        let answer = self.ask_text()?;
        self.end_input().map(|()| answer)
    }

    /// A whole INPUT LINE.
    #[track_caller]
    pub fn input_line(&mut self, prompts: impl Items) -> Result<Text> {
        Ok(Text::from_codes(&self.enter()?.input_line(prompts)?))
    }

    /// VAL. [`Text::parse`] is enough for digits.
    #[track_caller]
    pub fn val(&mut self, source: impl AsText) -> Result<f64> {
        let exact = self.enter()?;
        let value = source.with_codes(|codes| exact.val(&mut (), codes));
        self.explained(value).map(f64::from)
    }

    /// VAL of one character.
    #[inline]
    #[track_caller]
    pub fn val_digit(&mut self, source: impl AsText) -> Result<i32> {
        let model = self.exact.board.model;
        let ascii = source.with_codes(|codes| {
            if let &[code] = codes { charset::to_ascii(model, code) } else { None }
        });
        match ascii {
            Some(digit @ b'0'..=b'9') => Ok((digit - b'0').into()),
            _ => self.val(source).map(int),
        }
    }

    /// VAL$.
    #[track_caller]
    pub fn val_text(&mut self, source: impl AsText) -> Result<Text> {
        let exact = self.enter()?;
        let value = source.with_codes(|codes| exact.val_text(&mut (), codes));
        Ok(Text::from_codes(&self.explained(value)?))
    }

    /// READ of a number, where DATA has expressions.
    pub fn read_number_with<V>(&mut self, v: &mut V, read: Reader<V>) -> Result<f64> {
        read(self, v)?.number().map(f64::from)
    }

    /// The same for a string.
    pub fn read_text_with<V>(&mut self, v: &mut V, read: Reader<V>) -> Result<Text> {
        Ok(Text::from_codes(&read(self, v)?.text()?))
    }

    tape_statements! {
        /// SAVE of the program or of an array. It takes the variables that `support.rs` lists.
        save,
        /// LOAD of a program or of an array.
        load,
        /// VERIFY.
        verify,
        /// MERGE.
        merge
    }

    /// Says which statement of the BASIC the next SAVE or MERGE is. The program that it makes goes on
    /// from the state after that.
    pub fn resume_after(&mut self, line: u16, number: u8) {
        self.resumed = Some(statement(line, number));
    }

    /// Report 2, where a tape with damaged variables gave it on the ROM.
    #[track_caller]
    pub fn lost_variable(&mut self, name: &str) -> Result<()> {
        self.exact.explanation = Some(format!(
            "the tape's variables end early, so the ROM loses `{name}`; \
             delete this call of `lost_variable` to go on"
        ));
        self.report(Report::VariableNotFound)
    }
}
