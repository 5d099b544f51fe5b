//! Pausing a `--debug` build between statements, and reading and changing its variables by name.

#![cfg_attr(not(feature = "native"), allow(dead_code, reason = "only `main` has a prompt"))]

use std::collections::BTreeSet;

use super::Machine;
use super::debug::{digits, readable, spelled};
use crate::data::{Number, Saved, SavedVariable, Serial, Value, Visible, fit};
use crate::hardware::board::outside::Choice;
use crate::hardware::statements;
use crate::rom::parser::{self, Step, TextKind, Type};
use crate::spec::{Family, Halt, JUNK, Place, Report, Result, line, statement};

/// How many elements of an array stand for it in a list of the variables.
const ELEMENTS_IN_BRIEF: usize = 8;

/// Behind these traits is code that only a `--debug` build links.
pub(crate) trait Prompt {
    /// Why the player wants a pause before this statement, if so. `breakpoint` is one that it is at.
    fn cause(
        &mut self,
        zx: &mut Machine,
        v: &mut dyn Visible,
        breakpoint: Option<u16>,
    ) -> Option<Cause>;

    /// Takes the player's commands, and gives the place to go on at, or `None` to end the run.
    fn visit(&mut self, zx: &mut Machine, v: &mut dyn Visible, pause: Pause) -> Option<Place>;
}

pub(crate) trait Profiler {
    fn begin_statement(&mut self, zx: &Machine);

    fn report(&mut self, zx: &Machine) -> String;
}

#[derive(Default)]
pub(crate) struct Inspection {
    prompt: Option<Box<dyn Prompt>>,
    pub(crate) profiler: Option<Box<dyn Profiler>>,
    pub(crate) has_prompted: bool,
    pub(crate) breakpoints: BTreeSet<u16>,
    /// The next statement is the one that the player has just asked for.
    is_resuming: bool,
    /// Where there is no prompt, what it would have shown at the end.
    pub(crate) last_words: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Pause {
    Before(Place, Cause),
    Report(Report),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Break,
    Breakpoint,
    Step,
    Watch,
}

impl Machine {
    pub(crate) fn open_prompt_with(&mut self, prompt: Box<dyn Prompt>) {
        (self.inspection.prompt, self.board.session.has_prompt) = (Some(prompt), true);
    }

    /// Comes between any two statements, and gives the one to run.
    pub(super) fn before_statement(&mut self, v: &mut dyn Visible, next: Place) -> Result<Place> {
        if std::mem::take(&mut self.inspection.is_resuming) || next.statement >= JUNK {
            return Ok(next);
        }
        // Like a jump, a breakpoint at a missing line takes the next one.
        let nearest = self.inspection.breakpoints.range(..=next.line).next_back().copied();
        let breakpoint = nearest.filter(|&number| self.line_from(number).1 == Ok(next));
        let mut prompt = self.inspection.prompt.take();
        let cause = match &mut prompt {
            _ if self.board.session.is_broken_into => Some(Cause::Break),
            Some(prompt) => prompt.cause(self, v, breakpoint),
            None => breakpoint.map(|_| Cause::Breakpoint),
        };
        self.inspection.prompt = prompt;
        match cause {
            Some(cause) => self.pause_for_player(v, Pause::Before(next, cause)).ok_or(Halt::Quit),
            None => Ok(next),
        }
    }

    /// Comes when nothing else will catch `halt`.
    pub(super) fn before_ending(&mut self, v: &mut dyn Visible, halt: Halt) -> Result<Place> {
        match halt {
            Halt::Report(report) => {
                self.explain(v, report);
                let place = self.pause_for_player(v, Pause::Report(report)).ok_or(halt)?;
                self.inspection.is_resuming = true;
                return Ok(place);
            }
            Halt::Quit if self.inspection.prompt.is_none() => {
                self.inspection.last_words = Some(self.variables_text(v));
            }
            _ => {}
        }
        Err(halt)
    }

    fn pause_for_player(&mut self, v: &mut dyn Visible, pause: Pause) -> Option<Place> {
        let Some(mut prompt) = self.inspection.prompt.take() else {
            let mut rows = vec![self.variables_text(v)];
            if let Pause::Before(..) = pause {
                rows.insert(0, self.pause_text(pause));
                rows.extend(self.describe_returns());
            }
            self.inspection.last_words = Some(rows.join("\n"));
            return None;
        };
        let place = prompt.visit(self, v, pause);
        self.inspection.prompt = Some(prompt);
        (self.explanation, self.board.session.is_broken_into) = (None, false);
        self.board.session.controls.forget_typed();
        self.board.session.controls.interrupted = false;
        if place.is_none() {
            // The report is kept, and nothing more is asked.
            self.board.session.choice = Some(Choice::Leave);
            self.board.quit();
        }
        place
    }

    pub(crate) fn paused_at(&self, pause: Pause) -> Place {
        if let Pause::Before(place, _) = pause { place } else { self.board.place }
    }

    /// `None` once the program has ended.
    pub(crate) fn place_to_continue(&mut self, pause: Pause) -> Option<Place> {
        let Place { line: number, statement: index, .. } = self.paused_at(pause);
        let count = statements(self.board.model, self.board.memory.line_text(number)?).len();
        match pause {
            Pause::Report(Report::Ok) => None,
            Pause::Report(Report::Stop) if usize::from(index) >= count => {
                self.line_from(number + 1).1.ok()
            }
            Pause::Report(Report::Stop) => Some(statement(number, index + 1)),
            Pause::Report(Report::OutOfScreen) if self.board.model.family() == Family::Zx81 => {
                self.cls().ok().map(|()| line(number))
            }
            _ => Some(self.paused_at(pause)),
        }
    }

    pub(crate) fn pause_text(&self, pause: Pause) -> String {
        let (place, cause) = match pause {
            Pause::Before(place, cause) => (place, cause),
            Pause::Report(report) => return self.report_text(report),
        };
        let (_, range, text) = self.board.memory.statement_at(place).unwrap_or_default();
        let cause = match cause {
            Cause::Break => "BREAK before",
            Cause::Step | Cause::Watch => "Next is",
            Cause::Breakpoint => "Breakpoint at",
        };
        format!(
            "{cause} {}:{} {}",
            place.line,
            place.statement,
            readable(self.board.model, &text[range])
        )
    }

    pub(crate) fn readable_line(&self, number: u16) -> String {
        readable(self.board.model, self.board.memory.line_text(number).unwrap_or_default())
    }

    /// A number or a string, whichever the codes are.
    pub(crate) fn typed_value(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Result<Value> {
        let steps = self.typed_steps(codes)?;
        self.evaluator().run_steps(v, &steps)?.pop().ok_or(Report::Nonsense.into())
    }

    /// Whether working these codes out changes nothing, as RND would.
    pub(crate) fn is_repeatable(&self, codes: &[u8]) -> Result<bool> {
        Ok(self.typed_steps(codes)?.iter().all(Step::is_repeatable))
    }

    /// The value of codes that are repeatable. It takes none of the machine's time.
    pub(crate) fn glance(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Option<Value> {
        self.board.clock.settle();
        let clock = self.board.clock.clone();
        let value = self.typed_value(v, codes).ok();
        self.board.clock = clock;
        value
    }

    pub(crate) fn lines_passed(&self) -> u64 {
        self.flow.lines_passed
    }

    fn typed_steps(&self, codes: &[u8]) -> Result<Vec<Step>> {
        let parse = |wanted| parser::whole(self.board.model, TextKind::Typed, codes, wanted);
        parse(Type::Number).or_else(|_| parse(Type::Text)).map_err(|flaw| flaw.report.into())
    }

    pub(crate) fn printed(&self, value: &Value) -> String {
        match value {
            Value::Number(number) => digits(*number),
            Value::Text(text) => text.iter().map(|&code| spelled(self.board.model, code)).collect(),
        }
    }

    /// LET.
    pub(crate) fn assign_typed(
        &mut self,
        v: &mut dyn Visible,
        target: &[u8],
        value: &[u8],
    ) -> Result<()> {
        let (steps, value) = (self.typed_steps(target)?, self.typed_value(v, value)?);
        let (last, operands) = steps.split_last().ok_or(Report::Nonsense)?;
        let name = last.variable().ok_or(Report::Nonsense)?;
        let old = self.board.memory.with_variable(v, name, |stored| stored.save()).flatten();
        let is_new = old.is_none();
        let new = match (last, old, value) {
            (Step::Variable(_), _, Value::Number(number)) => Saved::Number(number),
            (
                Step::Element { .. },
                Some(Saved::Numbers { bounds, mut values }),
                Value::Number(x),
            ) => {
                let subscripts =
                    self.evaluator().run_steps(v, operands)?.into_iter().map(Value::number);
                values[position(&bounds, &subscripts.collect::<Result<Vec<_>>>()?)?] = x;
                Saved::Numbers { bounds, values }
            }
            (Step::TextVariable { .. }, None | Some(Saved::Text(_)), Value::Text(text))
                if operands.is_empty() =>
            {
                Saved::Text(text.to_vec())
            }
            (Step::TextVariable { selection, .. }, Some(mut saved), Value::Text(text)) => {
                let part = self.evaluator().locate_part(v, name, *selection, operands)?;
                if let Saved::Text(bytes) | Saved::Characters { bytes, .. } = &mut saved {
                    fit(&mut bytes[part], &text);
                }
                saved
            }
            (_, None, _) if !operands.is_empty() => return Err(Report::VariableNotFound.into()),
            _ => return Err(Report::Nonsense.into()),
        };
        let memory = &mut self.board.memory;
        if is_new {
            return memory.store_variable(v, &SavedVariable { name: name.into(), value: new });
        }
        // It keeps its place among the variables, and a counter keeps its loop.
        memory.with_variable(v, name, |old| old.restore(&new, old.serial().unwrap_or(Serial::MIN)));
        Ok(())
    }

    pub(crate) fn variables_text(&mut self, v: &mut dyn Visible) -> String {
        let mut variables = self.board.memory.existing_variables(v);
        variables.sort_by(|one, other| one.name.cmp(&other.name));
        let rows = variables.iter().map(|variable| self.variable_text(variable, true));
        let heading = if variables.is_empty() { "There are no variables." } else { "Variables:" };
        rows.fold(heading.to_owned(), |text, row| text + "\n  " + &row)
    }

    /// `a` will do for `a()`, and finds both.
    pub(crate) fn variable_in_full(&mut self, v: &mut dyn Visible, name: &str) -> Option<String> {
        let mut variables = self.board.memory.existing_variables(v);
        variables.retain(|found| found.name == name || found.name.strip_suffix("()") == Some(name));
        let texts = variables.iter().map(|variable| self.variable_text(variable, false));
        texts.reduce(|one, other| one + "\n" + &other)
    }

    fn variable_text(
        &self,
        SavedVariable { name, value }: &SavedVariable,
        is_brief: bool,
    ) -> String {
        let string = |bytes: &[u8]| match Value::from(bytes) {
            text if is_brief => self.shown(&text),
            text => format!("\"{}\"", self.printed(&text)),
        };
        let (bounds, elements, row_length): (_, Vec<_>, _) = match value {
            Saved::Number(number) => return format!("{name} = {}", digits(*number)),
            Saved::Counter { value, limit, step, .. } => {
                let [value, limit, step] = [*value, *limit, *step].map(digits);
                return format!("{name} = {value} (FOR ... TO {limit} STEP {step})");
            }
            Saved::Text(text) => return format!("{name} = {}", string(text)),
            Saved::Numbers { bounds, values } => {
                (bounds, values.iter().copied().map(digits).collect(), last_size(bounds))
            }
            Saved::Characters { bounds, bytes } => {
                (bounds, bytes.chunks(last_size(bounds)).map(string).collect(), 1)
            }
        };
        let sizes: Vec<_> = bounds.iter().map(u16::to_string).collect();
        let heading = format!("{}({}) =", name.trim_end_matches("()"), sizes.join(","));
        match elements.get(..ELEMENTS_IN_BRIEF + 1) {
            Some([first @ .., _]) if is_brief => format!("{heading} {}, ...", first.join(", ")),
            _ if is_brief => format!("{heading} {}", elements.join(", ")),
            _ => elements
                .chunks(row_length)
                .fold(heading, |text, row| text + "\n  " + &row.join(", ")),
        }
    }
}

fn last_size(bounds: &[u16]) -> usize {
    bounds.last().map_or(1, |&size| usize::from(size).max(1))
}

/// Where an element is among all of an array's.
fn position(bounds: &[u16], subscripts: &[Number]) -> Result<usize> {
    if bounds.len() != subscripts.len() {
        return Err(Report::SubscriptWrong.into());
    }
    bounds.iter().zip(subscripts).try_fold(0, |position, (&size, subscript)| {
        let index = subscript.to_word()?.checked_sub(1).filter(|&index| index < size);
        Ok(position * usize::from(size) + usize::from(index.ok_or(Report::SubscriptWrong)?))
    })
}
