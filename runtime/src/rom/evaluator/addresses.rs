//! The two ways in which a program learns where one of its variables is, DEST and DEFADD, and the
//! block copy that it makes by pointing DEFADD at arguments of its own making.

use super::Evaluator;
use super::history::Earlier;
use crate::data::{
    HEADER_BYTES, NUMBER_BYTES, Number, Saved, SavedVariable, Value, Visible, fit,
    variables::stored_bytes,
};
use crate::hardware::{LINE_HEADER, memory::Parameter, significant};
use crate::rom::parser::{self, Selection, Step, TextKind, Type};
use crate::spec::{Job, Keyword, Place, Report, Result, charset, number_mark, statement};
use std::ops::Range;

/// There are only so many names, so a longer list of arguments has lost its bracket.
const MOST_ARGUMENTS: usize = 52;

/// A LET statement of the program.
struct Assignment {
    /// Where its variable's name is in the text.
    address: u16,
    target: Vec<Step>,
    value: Vec<u8>,
    value_address: u16,
}

impl Evaluator<'_> {
    /// Says that the string just passed is part of the variable or parameter `name`. The ROM passes
    /// such a string where it lies.
    pub(crate) fn locate_argument(
        &mut self,
        v: &mut dyn Visible,
        function: &str,
        index: usize,
        name: &str,
        offset: usize,
    ) {
        let home = self.string_address(v, name).map(|start| start.wrapping_add(offset as u16));
        if let Ok(parameter) = self.board.memory.parameter(function, index) {
            parameter.home = home;
        }
    }

    pub(crate) fn string_address(&mut self, v: &mut dyn Visible, name: &str) -> Option<u16> {
        match self.board.memory.running_parameters().iter().find(|parameter| parameter.name == name)
        {
            Some(parameter) => parameter.home,
            None => self.values_address(v, name),
        }
    }

    /// Where a variable's value is, or its first element.
    fn values_address(&mut self, v: &mut dyn Visible, name: &str) -> Option<u16> {
        let mut address = usize::from(self.board.memory.variables_start());
        for variable in self.board.memory.existing_variables(v) {
            if variable.name == name {
                let header = match &variable.value {
                    Saved::Number(_) | Saved::Counter { .. } => name.len(),
                    Saved::Text(_) => HEADER_BYTES,
                    Saved::Numbers { bounds, .. } | Saved::Characters { bounds, .. } => {
                        HEADER_BYTES + 1 + 2 * bounds.len()
                    }
                };
                return Some((address + header) as u16);
            }
            address += stored_bytes(self.board.model, &variable).len();
        }
        None
    }

    /// The addresses of what a LET assigns to, or `None` if it has yet to be made.
    fn locate_target(
        &mut self,
        v: &mut dyn Visible,
        target: &[Step],
    ) -> Result<Option<Range<u16>>> {
        let Some((last, operands)) = target.split_last() else { return Ok(None) };
        let (start, part) = match last {
            Step::Variable(name) => (self.values_address(v, name), 0..NUMBER_BYTES),
            Step::Element { name, .. } => {
                self.run_steps(v, target)?;
                let bounds =
                    self.board.memory.with_variable(v, name, |stored| stored.bounds().to_vec());
                let mut index = 0;
                for (bound, given) in bounds.into_iter().flatten().zip(self.run_steps(v, operands)?)
                {
                    index =
                        index * usize::from(bound) + usize::from(given.number()?.to_word()?) - 1;
                }
                (self.values_address(v, name), index * NUMBER_BYTES..(index + 1) * NUMBER_BYTES)
            }
            Step::TextVariable { name, selection } => match self.string_address(v, name) {
                None if operands.is_empty() => return Ok(None),
                start => (start, self.locate_part(v, name, *selection, operands)?),
            },
            _ => return Err(Report::Nonsense.into()),
        };
        Ok(start.map(|start| {
            start.wrapping_add(part.start as u16)..start.wrapping_add(part.end as u16)
        }))
    }

    /// The statement at `place`, if it is a LET.
    fn assignment_at(&self, place: Place) -> Option<Assignment> {
        let (Some(Keyword::Let), range, text) = self.board.memory.statement_at(place)? else {
            return None;
        };
        let address = self.board.memory.line_address(place.line);
        let name = range.start + significant(self.board.model, &text[range.clone()]).nth(1)?.0;
        let (target, length) = parser::operand(self.board.model, &text[name..range.end]).ok()?;
        let rest = &text[name + length..range.end];
        let value = rest[significant(self.board.model, rest).next()?.0 + 1..].to_vec();
        let [address, value_address] = [name, range.end - value.len()]
            .map(|offset| address.wrapping_add(LINE_HEADER).wrapping_add(offset as u16));
        Some(Assignment { address, target, value, value_address })
    }

    /// DEST points at a string that is being assigned, just before a number, and at the name in the
    /// program of a variable that is new.
    pub(crate) fn destination(&mut self, v: &mut dyn Visible) -> Option<u16> {
        let place = match self.latest_let(self.board.place) {
            Earlier::Let(place) => place,
            Earlier::Write | Earlier::Start => {
                return Some(self.board.memory.word(self.board.model.sysvars().dest));
            }
            Earlier::Unknown => return None,
        };
        let (assignment, is_running) = (self.assignment_at(place)?, place == self.board.place);
        let target =
            Some(&assignment.target).filter(|steps| steps.iter().all(Step::is_repeatable))?;
        let found = self.locate_target(v, target).ok()?;
        match (target.last()?, found) {
            (_, None) => Some(assignment.address),
            (Step::TextVariable { name, selection }, Some(found)) => {
                if is_running || self.has_fixed_length(v, name, *selection) {
                    Some(found.start)
                } else {
                    self.end_of_source(v, &assignment, name)
                }
            }
            (Step::Variable(name), Some(_))
                if !is_running && self.was_made_at(v, name, place)? =>
            {
                Some(assignment.address)
            }
            (_, Some(found)) => Some(found.start.wrapping_sub(1)),
        }
    }

    /// Whether the LET at `place`, which was the last to run, made its number. `None` if unknown.
    fn was_made_at(&mut self, v: &mut dyn Visible, name: &str, mut place: Place) -> Option<bool> {
        if self.board.memory.existing_variables(v).last()?.name != name {
            return Some(false);
        }
        let is_it = |step: &Step| matches!(step, Step::Variable(it) if it == name);
        let value = self.assignment_at(place)?.value;
        let steps =
            parser::whole(self.board.model, TextKind::Program, &value, Type::Number).ok()?;
        if steps.iter().any(is_it) {
            return Some(false);
        }
        loop {
            place = match self.latest_let(statement(place.line, place.statement - 1)) {
                Earlier::Let(earlier) => earlier,
                Earlier::Start => return Some(true),
                Earlier::Write | Earlier::Unknown => return None,
            };
            if self.assignment_at(place)?.target.iter().any(is_it) {
                return Some(false);
            }
        }
    }

    /// A whole string is copied from its end, and DEST is left at the last byte of the original.
    fn end_of_source(
        &mut self,
        v: &mut dyn Visible,
        assignment: &Assignment,
        target: &str,
    ) -> Option<u16> {
        let steps =
            parser::whole(self.board.model, TextKind::Program, &assignment.value, Type::Text)
                .ok()?;
        match &steps[..] {
            [Step::Text(_)] => {
                let quote = charset::from_ascii(self.board.model, b'"');
                let closing = assignment.value.iter().rposition(|&code| Some(code) == quote)?;
                Some(assignment.value_address.wrapping_add(closing as u16).wrapping_sub(1))
            }
            [.., Step::TextVariable { name, .. }]
                if name != target && steps.iter().all(Step::is_repeatable) =>
            {
                Some(self.locate_target(v, &steps).ok()??.end.wrapping_sub(1))
            }
            _ => None,
        }
    }

    fn has_fixed_length(&mut self, v: &mut dyn Visible, name: &str, selection: Selection) -> bool {
        selection.subscripts > 0
            || selection.ends.is_some()
            || self.board.memory.parameter_named(name).is_some()
            || self.board.memory.with_variable(v, name, |stored| !stored.bounds().is_empty())
                == Some(true)
    }

    /// Does the running LET of a string, and gives true, if a POKE has left DEFADD pointing at
    /// arguments. Their names then come before the variables', and stand for any part of memory.
    pub(crate) fn assign_through_arguments(&mut self, v: &mut dyn Visible) -> Result<bool> {
        if !self.has_poked_arguments() {
            return Ok(false);
        }
        let Some(assignment) = self.assignment_at(self.board.place) else { return Ok(false) };
        self.with_poked_arguments(v, &assignment.target, &assignment.value)
    }

    /// The same for `LET a$=b$`, by the two names.
    pub(crate) fn copy_argument(
        &mut self,
        v: &mut dyn Visible,
        target: &str,
        source: &str,
    ) -> Result<bool> {
        if !self.has_poked_arguments() {
            return Ok(false);
        }
        let selection = Selection { subscripts: 0, ends: None };
        let target = Step::TextVariable { name: target.into(), selection };
        self.with_poked_arguments(v, &[target], source.as_bytes())
    }

    fn has_poked_arguments(&self) -> bool {
        self.board.memory.functions.poked_arguments >= 256
    }

    fn with_poked_arguments(
        &mut self,
        v: &mut dyn Visible,
        target: &[Step],
        value: &[u8],
    ) -> Result<bool> {
        self.board.memory.show_variables(v);
        let arguments = self.arguments_at(self.board.memory.functions.poked_arguments);
        let outer = self.board.memory.enter_arguments(arguments)?;
        let assigned = self.assign_by_address(v, target, value);
        self.board.memory.leave_arguments(outer);
        assigned.map(|()| true)
    }

    fn assign_by_address(
        &mut self,
        v: &mut dyn Visible,
        target: &[Step],
        value: &[u8],
    ) -> Result<()> {
        let Some(Step::TextVariable { name, selection }) = target.last() else {
            return Err(Report::Nonsense.into());
        };
        let is_part = selection.subscripts > 0 || selection.ends.is_some();
        if is_part && self.board.memory.parameter_named(name).is_some() {
            return Err(Report::Nonsense.into());
        }
        let found = self.locate_target(v, target)?;
        let steps = self.read_expression(TextKind::Program, value, Type::Text)?.steps;
        let value = self.result_of(v, &steps)?.text()?;
        self.board.charge_times(Job::MoveByte, value.len() as u32 * 2);
        match found {
            Some(Range { start, end }) if self.has_fixed_length(v, name, *selection) => {
                let mut fitted = vec![0; end.wrapping_sub(start).into()];
                fit(&mut fitted, &value);
                self.board.write_bytes(v, start, &fitted)
            }
            _ => {
                self.board.memory.room_to_load(value.len())?;
                let value = Saved::Text(value.to_vec());
                self.board.memory.store_variable(v, &SavedVariable { name: name.clone(), value })
            }
        }
    }

    /// arguments = argument { "," argument } ")"; argument = letter ["$"] number-mark five-bytes
    fn arguments_at(&self, mut address: u16) -> Vec<Parameter> {
        let byte =
            |address: u16, offset: usize| self.board.memory[address.wrapping_add(offset as u16)];
        let mut arguments = Vec::new();
        while arguments.len() < MOST_ARGUMENTS {
            let is_text = byte(address, 1) != number_mark(self.board.model);
            let letter = char::from(byte(address, 0) & 0x1F | 0x60);
            let name = if is_text { format!("{letter}$") } else { letter.into() };
            let slot = name.len() + 1;
            let bytes: [u8; NUMBER_BYTES] = std::array::from_fn(|at| byte(address, slot + at));
            let home = is_text.then(|| u16::from_le_bytes([bytes[1], bytes[2]]));
            let value = match home {
                Some(home) => {
                    let length = u16::from_le_bytes([bytes[3], bytes[4]]).into();
                    Value::from(&(0..length).map(|at| byte(home, at)).collect::<Vec<_>>()[..])
                }
                None => Number::from_bytes(bytes).into(),
            };
            arguments.push(Parameter { name, address, value, home });
            if byte(address, slot + NUMBER_BYTES) == b')' {
                break;
            }
            address = address.wrapping_add((slot + NUMBER_BYTES + 1) as u16);
        }
        arguments
    }
}
