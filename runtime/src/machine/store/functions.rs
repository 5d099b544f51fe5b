//! DEF FN as the ROM keeps it: one slot for each parameter, inside the definition itself.
//!
//! So a call within another call's arguments overwrites them, VAL sees the parameters of the
//! function that it is in, and machine code finds them through DEFADD.

use super::lines::{LINE_HEADER, significant, statements};
use super::strings::descriptor;
use crate::keyword::Keyword;
use crate::machine::Machine;
use crate::machine::sysvars::{DEFADD, NEWPPC};
use crate::number::Number;
use crate::report::{Halt, Report, Result};
use crate::text::Temp;
use crate::value::Value;
use crate::variables::{NUMBER_BYTES, Visible};
use std::ops::Range;

/// How deep compiled functions may nest, which keeps them within the smallest stack of any host.
const DEEPEST_NESTING: u16 = 600;

#[derive(Default)]
pub(super) struct Functions {
    /// Read from the program's text when they are first needed.
    definitions: Option<Vec<Definition>>,
    frame: Frame,
    /// What DEFADD holds outside any function: 0, unless it has been POKEd.
    poked_arguments: u16,
}

/// Which function is running, and inside how many calls.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    current: Option<usize>,
    depth: u16,
}

struct Definition {
    name: String,
    parameters: Vec<Parameter>,
    line: u16,
    body: Range<usize>,
}

pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) address: u16,
    pub(super) value: Value,
    /// Where a string lies, if that is not the workspace.
    pub(super) home: Option<u16>,
}

impl Parameter {
    /// The five bytes after its name and the number mark.
    fn slot(&self) -> u16 {
        self.address.wrapping_add(self.name.len() as u16 + 1)
    }
}

impl Machine {
    fn read_definitions(&self) -> Vec<Definition> {
        let in_line = |(line, address, text): (u16, u16, &[u8])| {
            let found = statements(self.model, text).into_iter();
            let found = found.filter(|statement| statement.0 == Some(Keyword::DefFn));
            found
                .filter_map(|(_, range)| self.definition(line, address, text, range))
                .collect::<Vec<_>>()
        };
        self.lines().flat_map(in_line).collect()
    }

    /// DEF FN name "(" [name {"," name}] ")" "=" body
    fn definition(
        &self,
        line: u16,
        address: u16,
        text: &[u8],
        range: Range<usize>,
    ) -> Option<Definition> {
        let mut names = Vec::<Parameter>::new();
        for (offset, code) in significant(self.model, &text[range.clone()]) {
            let offset = range.start + offset;
            match code {
                b'$' => names.last_mut()?.name.push('$'),
                b'=' if !names.is_empty() => {
                    let name = names.remove(0).name;
                    return Some(Definition {
                        name,
                        parameters: names,
                        line,
                        body: offset + 1..range.end,
                    });
                }
                _ if code.is_ascii_alphabetic() => names.push(Parameter {
                    name: char::from(code.to_ascii_lowercase()).into(),
                    address: address.wrapping_add(LINE_HEADER).wrapping_add(offset as u16),
                    value: Number::default().into(),
                    home: None,
                }),
                _ => {}
            }
        }
        None
    }

    fn definitions(&mut self) -> &mut Vec<Definition> {
        if self.store.functions.definitions.is_none() {
            self.store.functions.definitions = Some(self.read_definitions());
        }
        self.store.functions.definitions.get_or_insert_default()
    }

    /// The first definition of this name, or report P. The search leaves its line in NEWPPC.
    fn find_function(&mut self, name: &str) -> Result<usize> {
        let found = self.definitions().iter().position(|definition| definition.name == name);
        let found = found.ok_or(Report::FnWithoutDef)?;
        let line = self.definitions()[found].line;
        self.memory.set_word(NEWPPC, line);
        Ok(found)
    }

    pub(super) fn parameter(&mut self, name: &str, index: usize) -> Result<&mut Parameter> {
        let function = self.find_function(name)?;
        Ok(self.definitions()[function].parameters.get_mut(index).ok_or(Report::ParameterError)?)
    }

    /// The name of each function that can be called, its line, and which of its parameters are strings.
    pub(super) fn signatures(&self) -> Vec<(String, u16, Vec<bool>)> {
        let signature = |Definition { name, line, parameters, .. }| {
            (
                name,
                line,
                parameters.iter().map(|found: &Parameter| found.name.ends_with('$')).collect(),
            )
        };
        self.read_definitions().into_iter().map(signature).collect()
    }

    /// After DELETE a name means its next definition, which runs from its text.
    pub(super) fn replace_functions(&mut self, old: Vec<(String, u16, Vec<bool>)>) -> Result<()> {
        let new = self.signatures();
        for (index, (name, line, types)) in old.iter().enumerate() {
            if !self.is_deleted(*line) || old[..index].iter().any(|earlier| earlier.0 == *name) {
                continue;
            }
            self.store.replaced_functions.push(name.clone());
            if new.iter().find(|next| next.0 == *name).is_some_and(|next| next.2 != *types) {
                return Err(self.unsupported(format!(
                    "DELETE gives FN {name} other parameters, which compiled code cannot follow"
                )));
            }
        }
        Ok(())
    }

    /// Puts an argument in its slot. The compiler has checked that there is one.
    pub fn pass(&mut self, name: &str, index: usize, value: Value) {
        if let Ok(parameter) = self.parameter(name, index) {
            (parameter.value, parameter.home) = (value, None);
        }
    }

    /// The same for a call that no compiler has seen.
    pub(crate) fn pass_checked(&mut self, name: &str, index: usize, value: Value) -> Result<()> {
        let parameter = self.parameter(name, index)?;
        if parameter.name.ends_with('$') != value.is_text() {
            return Err(Report::ParameterError.into());
        }
        (parameter.value, parameter.home) = (value, None);
        Ok(())
    }

    /// What is in a slot now.
    pub fn argument(&mut self, name: &str, index: usize) -> Value {
        self.parameter(name, index).map_or(Number::default().into(), |found| found.value.clone())
    }

    /// Makes a function's parameters visible, until the frame goes back to `leave_fn`.
    fn enter_fn(&mut self, name: &str) -> Result<Frame> {
        let function = self.find_function(name)?;
        let outer = self.nest()?;
        self.store.functions.frame.current = Some(function);
        Ok(outer)
    }

    /// Evaluates a compiled function whose arguments are in its slots.
    pub fn within_fn<V: Visible, T: TryFrom<Value, Error = Halt>>(
        &mut self,
        name: &str,
        v: &mut V,
        body: fn(&mut Machine, &mut V) -> Result<T>,
    ) -> Result<T> {
        if self.store.replaced_functions.iter().any(|replaced| replaced == name) {
            let function = self.find_function(name)?;
            let arguments = self.definitions()[function].parameters.len();
            return self.call_by_text(v, name, arguments)?.try_into();
        }
        let outer = self.enter_fn(name)?;
        let result = body(self, v);
        self.leave_fn(outer);
        result
    }

    /// Shows a function's parameters to its text, which takes nothing of the host's stack.
    pub(crate) fn show_parameters(&mut self, name: &str) -> Result<()> {
        self.store.functions.frame.current = Some(self.find_function(name)?);
        Ok(())
    }

    pub(crate) fn running_fn(&self) -> Frame {
        self.store.functions.frame
    }

    pub(crate) fn leave_fn(&mut self, outer: Frame) {
        self.store.functions.frame = outer;
    }

    /// Goes one call deeper, or gives report 4.
    pub(crate) fn nest(&mut self) -> Result<Frame> {
        let outer = self.store.functions.frame;
        if outer.depth == DEEPEST_NESTING {
            return Err(Report::OutOfMemory.into());
        }
        self.store.functions.frame.depth += 1;
        Ok(outer)
    }

    /// The text of a function that takes this many arguments.
    pub(crate) fn function_body(&mut self, name: &str, arguments: usize) -> Result<Vec<u8>> {
        let function = self.find_function(name)?;
        let Definition { parameters, line, body, .. } = &self.definitions()[function];
        if parameters.len() != arguments {
            return Err(Report::ParameterError.into());
        }
        let (line, body) = (*line, body.clone());
        Ok(self.line_text(line).and_then(|text| text.get(body)).ok_or(Report::Nonsense)?.to_vec())
    }

    pub(super) fn poked_arguments(&self) -> u16 {
        self.store.functions.poked_arguments
    }

    pub(super) fn follow_arguments_address(&mut self) {
        if self.store.functions.frame.current.is_none() {
            self.store.functions.poked_arguments = self.memory.word(DEFADD);
        }
    }

    /// Makes arguments visible that belong to no function, until `leave_arguments`.
    pub(super) fn enter_arguments(&mut self, parameters: Vec<Parameter>) -> Result<Frame> {
        let outer = self.nest()?;
        self.store.functions.frame.current = Some(self.definitions().len());
        self.definitions().push(Definition {
            name: String::new(),
            parameters,
            line: 0,
            body: 0..0,
        });
        Ok(outer)
    }

    pub(super) fn leave_arguments(&mut self, outer: Frame) {
        self.definitions().pop();
        self.leave_fn(outer);
    }

    pub(super) fn running_parameters(&self) -> &[Parameter] {
        let Functions { definitions, frame, .. } = &self.store.functions;
        let running = frame.current.and_then(|current| definitions.as_ref()?.get(current));
        running.map_or(&[], |definition| &definition.parameters)
    }

    /// The running function's parameter of this name.
    pub(crate) fn parameter_named(&self, name: &str) -> Option<Value> {
        let found = self.running_parameters().iter().find(|parameter| parameter.name == name);
        found.map(|parameter| parameter.value.clone())
    }

    pub(super) fn argument_slots(&self) -> Vec<u16> {
        let definitions = self.read_definitions();
        definitions.iter().flat_map(|found| &found.parameters).map(Parameter::slot).collect()
    }

    /// Writes the running function's arguments into its slots, and sets DEFADD. Strings with
    /// no home go to the workspace, and are returned with their addresses.
    pub(crate) fn show_arguments(&mut self) -> Vec<(u16, Temp)> {
        let parameters = self.running_parameters();
        let first = parameters.first().map_or(self.poked_arguments(), |found| found.address);
        let slots: Vec<_> = parameters
            .iter()
            .map(|found| (found.slot(), found.value.clone(), found.home))
            .collect();
        self.memory.set_word(DEFADD, first);
        let (mut workspace, mut strings) = (self.variables_reach() as u16, Vec::new());
        for (slot, value, home) in slots.into_iter().filter(|_| self.store.outside_text.is_none()) {
            let bytes: [u8; NUMBER_BYTES] = match (value, home) {
                (Value::Number(number), _) => number.to_bytes(),
                (Value::Text(text), Some(home)) => descriptor(0, home, text.len()),
                (Value::Text(text), None) => {
                    let (address, length) = (workspace, text.len());
                    self.memory.write(address, &text);
                    workspace = workspace.wrapping_add(length as u16);
                    strings.push((address, text));
                    descriptor(0, address, length)
                }
            };
            self.memory.write(slot, &bytes);
        }
        strings
    }
}
