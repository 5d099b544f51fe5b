//! VAL, VAL$ and the answers to INPUT: expressions that are not known until the program runs.
//!
//! They are worked out on a stack as in the ROM, by the functions that compiled code calls.

mod addresses;
mod history;
#[cfg(test)]
mod tests;

use crate::data::{NUMBER_BYTES, Number, Temp, Text, Value, Visible, chr, join, text::BasicString};
use crate::hardware::{Board, memory::Frame};
use crate::rom::console::items::Item;
use crate::rom::console::{Console, Wanted};
use crate::rom::parser::{self, Expression, Operator, Selection, Step, TextKind, Type, cycles};
use crate::rom::z80;
use crate::spec::sysvars::RAMTOP;
use crate::spec::{Keyword, Report, Result, Stack};
use std::iter::Zip;
use std::ops::Range;
use std::vec::IntoIter;

// What the ROM has on the processor's stack for a VAL or an FN that is unfinished.
const VAL_BYTES: usize = 14;
const FN_BYTES: usize = 8;
/// What it has there besides, in a PRINT, at the deepest point of an operand.
const STATEMENT_BYTES: usize = 40;

/// The board, as the ROM's calculator uses it.
pub(crate) struct Evaluator<'a> {
    board: &'a mut Board,
}

impl Evaluator<'_> {
    #[inline]
    pub(crate) fn on(board: &mut Board) -> Evaluator<'_> {
        Evaluator { board }
    }

    pub(crate) fn ask_number(&mut self, v: &mut dyn Visible) -> Result<Number> {
        let answer = Console::on(self.board).ask(Wanted::Number)?;
        self.val(v, &answer)
    }

    pub(crate) fn ask_text(&mut self, v: &mut dyn Visible) -> Result<Temp> {
        let answer = Console::on(self.board).ask(Wanted::Text)?;
        self.val_text(v, &answer)
    }

    pub(crate) fn ask_line(&mut self) -> Result<Temp> {
        Ok(Temp::from(&Console::on(self.board).ask(Wanted::Line)?[..]))
    }

    /// A whole INPUT of one number.
    pub(crate) fn input_number(&mut self, v: &mut dyn Visible, prompts: &[Item]) -> Result<Number> {
        Console::on(self.board).input(prompts)?;
        let answer = self.ask_number(v)?;
        Console::on(self.board).end_input().map(|()| answer)
    }

    /// A whole INPUT of one string.
    pub(crate) fn input_text(&mut self, v: &mut dyn Visible, prompts: &[Item]) -> Result<Temp> {
        Console::on(self.board).input(prompts)?;
        let answer = self.ask_text(v)?;
        Console::on(self.board).end_input().map(|()| answer)
    }

    /// VAL.
    #[inline]
    pub(crate) fn val(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Result<Number> {
        // A program that takes a string apart asks for one digit at a time.
        if codes.len() == 1 { self.val_inline(v, codes) } else { self.val_of_any(v, codes) }
    }

    #[inline(never)]
    fn val_of_any(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Result<Number> {
        self.val_inline(v, codes)
    }

    #[inline(always)]
    fn val_inline(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Result<Number> {
        if let Some(integer) = parser::plain_integer(self.board.model, codes) {
            let cycles = cycles::of_plain_integer(self.board.model, codes.len() as u32);
            self.board.clock.spend(cycles);
            return self.board.poll().map(|()| integer.into());
        }
        self.val_of_expression(v, codes)
    }

    #[inline(never)]
    fn val_of_expression(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Result<Number> {
        self.evaluate(v, codes, Keyword::Val)?.number()
    }

    /// VAL$.
    pub(crate) fn val_text(&mut self, v: &mut dyn Visible, codes: &[u8]) -> Result<Temp> {
        self.evaluate(v, codes, Keyword::ValText)?.text()
    }

    fn evaluate(&mut self, v: &mut dyn Visible, codes: &[u8], function: Keyword) -> Result<Value> {
        self.result_of(v, &[Step::Text(codes.to_vec()), Step::Function(function)])
    }

    fn read_expression(
        &mut self,
        kind: TextKind,
        codes: &[u8],
        wanted: Type,
    ) -> Result<Expression> {
        let read = match parser::measured(self.board.model, kind, codes, wanted) {
            Ok(read) => read,
            Err(flaw) if flaw.report == Report::OutOfMemory => {
                return Err(self.board.unsupported(format!(
                    "subscripts or arguments are nested more than {} deep, \
                     which bas2rs cannot evaluate",
                    parser::DEEPEST_NESTING
                )));
            }
            Err(flaw) => return Err(flaw.report.into()),
        };
        self.board.clock.spend(cycles::of_expression(self.board.model, kind, codes, &read.steps));
        self.board.poll()?;
        Ok(read)
    }

    pub(crate) fn result_of(&mut self, v: &mut dyn Visible, steps: &[Step]) -> Result<Value> {
        let mut stack = self.run_steps(v, steps)?;
        let result = stack.pop().ok_or(Report::Nonsense)?;
        stack.into_iter().for_each(|leaked| self.board.memory.leak(leaked));
        Ok(result)
    }

    /// The stack that these steps leave.
    pub(crate) fn run_steps(&mut self, v: &mut dyn Visible, steps: &[Step]) -> Result<Vec<Value>> {
        let (outer, earlier_leaks) =
            (self.board.memory.functions.frame, std::mem::take(&mut self.board.memory.operands));
        let mut calculator = Calculator { board: self.board, v, stack: Vec::new(), workspace: 0 };
        let outcome = steps.iter().try_for_each(|step| calculator.take_step(step));
        let stack = calculator.stack;
        self.board.memory.unnest(outer, outcome.is_err() && self.board.trap.is_some());
        self.board.memory.operands = earlier_leaks;
        outcome.map(|()| stack)
    }

    /// Which characters of a string variable or parameter a selection with these operands means.
    pub(crate) fn locate_part(
        &mut self,
        v: &mut dyn Visible,
        name: &str,
        selection: Selection,
        operands: &[Step],
    ) -> Result<Range<usize>> {
        let stack = self.run_steps(v, operands)?;
        let part = Calculator { board: self.board, v, stack, workspace: 0 }.part(selection)?;
        self.board.memory.with_text(v, name, |text| part.locate(text))
    }
}

/// An expression that VAL or FN has begun.
struct Nested {
    /// The steps to come, each with what waits for it on the ROM's stack.
    steps: Zip<IntoIter<Step>, IntoIter<usize>>,
    outer: Frame,
    /// What the expressions around it have on that stack.
    stacked: usize,
}

struct Calculator<'a> {
    board: &'a mut Board,
    v: &'a mut dyn Visible,
    stack: Vec<Value>,
    /// The bytes of the strings made so far, which the ROM keeps until the statement ends.
    workspace: usize,
}

impl Calculator<'_> {
    /// VAL and FN nest until the machine's memory is full, which is too deep for the host's stack.
    fn take_step(&mut self, step: &Step) -> Result<()> {
        let mut nested = Vec::from_iter(self.begin(step, 0)?);
        while let Some(innermost) = nested.last_mut() {
            if let Some((step, stacked)) = innermost.steps.next() {
                let stacked = innermost.stacked + stacked;
                self.test_room(stacked)?;
                let inner = self.begin(&step, stacked)?;
                nested.extend(inner);
            } else {
                self.board.memory.functions.frame = innermost.outer;
                nested.pop();
            }
        }
        Ok(())
    }

    /// Report 4 if the ROM's two stacks and its workspace would not fit.
    fn test_room(&self, stacked: usize) -> Result<()> {
        let taken = self.workspace + NUMBER_BYTES * self.stack.len();
        let memory = &self.board.memory;
        match memory.model.spec().stack {
            Stack::BelowRamtop => memory.room_in_workspace(taken + stacked),
            Stack::Fixed { .. } => {
                // Nothing guards this stack. It runs down over RAMTOP, and the next test fails.
                let room = usize::from(memory.stack_pointer().saturating_sub(RAMTOP));
                if stacked + STATEMENT_BYTES >= room {
                    return Err(Report::OutOfMemory.into());
                }
                memory.room_in_workspace(taken)
            }
        }
    }

    /// Takes a step, or gives the expression that it stands for.
    fn begin(&mut self, step: &Step, stacked: usize) -> Result<Option<Nested>> {
        let outer = self.board.memory.functions.frame;
        let (kind, codes, gives) = match step {
            Step::Pass { function, index, argument } => {
                let value = match argument {
                    Type::Text => self.text()?.into(),
                    Type::Number => self.number()?.into(),
                };
                return self.board.memory.pass_checked(function, *index, value).map(|()| None);
            }
            Step::Call { function, arguments } => {
                let body = self.board.memory.function_body(function, *arguments)?;
                self.board.memory.show_parameters(function)?;
                (
                    TextKind::Program,
                    body,
                    if function.ends_with('$') { Type::Text } else { Type::Number },
                )
            }
            Step::Function(Keyword::Val) => (TextKind::Typed, self.text()?.to_vec(), Type::Number),
            Step::Function(Keyword::ValText) => {
                (TextKind::Typed, self.text()?.to_vec(), Type::Text)
            }
            _ => {
                let result = self.simple_result(step)?;
                match (&result, step) {
                    (Value::Number(number), _) => _ = number.ok()?,
                    (Value::Text(text), Step::Function(_) | Step::Binary(Operator::Add, _)) => {
                        self.workspace += text.len();
                    }
                    (Value::Text(_), _) => {}
                }
                self.stack.append(&mut self.board.memory.operands);
                self.stack.push(result);
                return Ok(None);
            }
        };
        let read = Evaluator::on(self.board).read_expression(kind, &codes, gives)?;
        if kind == TextKind::Typed {
            // VAL copies its string to the workspace, where each number gains its hidden bytes.
            let numbers = read.steps.iter().filter(|step| matches!(step, Step::Number(_))).count();
            self.workspace += codes.len() + 1 + 6 * numbers;
        }
        let stacked = stacked + if kind == TextKind::Typed { VAL_BYTES } else { FN_BYTES };
        Ok(Some(Nested { steps: read.steps.into_iter().zip(read.stacked), outer, stacked }))
    }

    fn simple_result(&mut self, step: &Step) -> Result<Value> {
        Ok(match step {
            Step::Number(number) => (*number).into(),
            Step::Text(text) => text.as_slice().into(),
            Step::Variable(name) => match self.board.memory.parameter_named(name) {
                Some(argument) => argument,
                None => self.element(name, 0)?.into(),
            },
            Step::Element { name, subscripts } => self.element(name, *subscripts)?.into(),
            Step::TextVariable { name, selection } => self.text_variable(name, *selection)?.into(),
            Step::Slice(selection) => {
                let part = self.part(*selection)?;
                part.of(&self.text()?.into())?.into()
            }
            Step::Negate => (-self.number()?).into(),
            Step::Function(keyword) => self.function(*keyword)?,
            Step::GraphicAddress => {
                let name = self.text()?;
                self.board.graphic_address(&name)?.into()
            }
            Step::InkeyFrom => {
                let stream = self.number()?;
                Console::on(self.board).inkey_from(stream)?.into()
            }
            Step::Binary(operator, Type::Number) => self.on_numbers(*operator)?.into(),
            Step::Binary(operator, Type::Text) => self.on_texts(*operator)?,
            Step::Pass { .. } | Step::Call { .. } => return Err(Report::Nonsense.into()),
        })
    }

    fn element(&mut self, name: &str, subscripts: usize) -> Result<Number> {
        let subscripts = self.numbers(subscripts)?;
        let found =
            self.board.memory.with_variable(self.v, name, |stored| stored.number(&subscripts));
        found.ok_or(Report::VariableNotFound)?
    }

    fn text_variable(&mut self, name: &str, selection: Selection) -> Result<Temp> {
        let part = self.part(selection)?;
        self.board.memory.with_text(self.v, name, |text| part.of(text))
    }

    fn part(&mut self, selection: Selection) -> Result<Part> {
        let ends = match selection.ends {
            Some([has_from, has_to]) => {
                let to = has_to.then(|| self.number()).transpose()?;
                Some((has_from.then(|| self.number()).transpose()?, to))
            }
            None => None,
        };
        Ok(Part { subscripts: self.numbers(selection.subscripts)?, ends })
    }

    fn function(&mut self, keyword: Keyword) -> Result<Value> {
        Ok(match keyword {
            Keyword::Rnd => self.board.memory.rnd().into(),
            Keyword::Pi => Number::PI.into(),
            Keyword::Free => self.board.memory.free().into(),
            Keyword::Inkey => self.board.inkey()?.into(),
            Keyword::Code => self.text()?.code().into(),
            Keyword::Len => self.text()?.length().into(),
            _ => {
                let last = self.number()?;
                self.function_of_number(keyword, last)?
            }
        })
    }

    fn function_of_number(&mut self, keyword: Keyword, last: Number) -> Result<Value> {
        let mathematical = match keyword {
            Keyword::Sin => Number::sin,
            Keyword::Cos => Number::cos,
            Keyword::Tan => Number::tan,
            Keyword::Asn => Number::asn,
            Keyword::Acs => Number::acs,
            Keyword::Atn => Number::atn,
            Keyword::Ln => Number::ln,
            Keyword::Exp => Number::exp,
            Keyword::Int => Number::int,
            Keyword::Sqr => Number::sqr,
            Keyword::Sgn => Number::sgn,
            Keyword::Abs => Number::abs,
            Keyword::Not => return Ok((!last.is_true()).into()),
            Keyword::Peek => return Ok(self.board.peek(Some(self.v), last)?.into()),
            Keyword::In => return Ok(self.board.port_in(last)?.into()),
            Keyword::Usr => return Ok(z80::usr(self.board, self.v, last)?.into()),
            Keyword::Str => {
                return Ok(self.board.memory.str(&mut self.board.clock, last)?[..].into());
            }
            Keyword::Chr => return Ok(chr(last)?.into()),
            _ => return self.function_of_pair(keyword, last),
        };
        Ok(mathematical(last).into())
    }

    fn function_of_pair(&mut self, keyword: Keyword, second: Number) -> Result<Value> {
        let first = self.number()?;
        Ok(match keyword {
            Keyword::Point => Console::on(self.board).point(first, second)?.into(),
            Keyword::Attr => Console::on(self.board).attr(first, second)?.into(),
            Keyword::Screen => Console::on(self.board).screen(first, second)?.as_slice().into(),
            Keyword::Stick => self.board.stick(first, second)?.into(),
            _ => return Err(Report::Nonsense.into()),
        })
    }

    fn on_numbers(&mut self, operator: Operator) -> Result<Number> {
        let (right, left) = (self.number()?, self.number()?);
        Ok(match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            Operator::Power => left.pow(right),
            Operator::And => left.and(right.is_true()),
            Operator::Or => left.or(right.is_true()),
            Operator::Compare(relation) => relation.between_numbers(left, right)?.into(),
        })
    }

    fn on_texts(&mut self, operator: Operator) -> Result<Value> {
        if operator == Operator::And {
            let condition = self.number()?.is_true();
            return Ok(self.text()?.and(condition).into());
        }
        let (right, left) = (self.text()?, self.text()?);
        let Operator::Compare(relation) = operator else {
            self.board.memory.room_in_workspace(left.len() + right.len())?;
            return Ok(join(&[&left, &right]).into());
        };
        Ok(relation.holds(&*left, &*right).into())
    }

    fn number(&mut self) -> Result<Number> {
        Ok(self.board.memory.taken_for_number(self.stack.pop().ok_or(Report::Nonsense)?))
    }

    fn text(&mut self) -> Result<Temp> {
        Ok(self.board.memory.taken_for_text(self.stack.pop().ok_or(Report::Nonsense)?))
    }

    fn numbers(&mut self, count: usize) -> Result<Vec<Number>> {
        let mut numbers = (0..count).map(|_| self.number()).collect::<Result<Vec<_>>>()?;
        numbers.reverse();
        Ok(numbers)
    }
}

/// A `Selection` with its values.
struct Part {
    subscripts: Vec<Number>,
    ends: Option<(Option<Number>, Option<Number>)>,
}

impl Part {
    fn locate(&self, text: &Text) -> Result<Range<usize>> {
        let subscripts = self.subscripts.as_slice();
        match self.ends {
            Some((from, to)) => text.locate_section(subscripts, from, to),
            None => text.locate(subscripts),
        }
    }

    fn of(&self, text: &Text) -> Result<Temp> {
        Ok(Temp::from(&text[self.locate(text)?]))
    }
}
