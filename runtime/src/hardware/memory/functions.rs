//! DEF FN as the ROM keeps it: one slot for each parameter, inside the definition itself.
//!
//! So a call within another call's arguments overwrites them, VAL sees the parameters of the
//! function that it is in, and machine code finds them through DEFADD.

use super::Memory;
use super::lines::{LINE_HEADER, significant, statements};
use super::operands::descriptor;
use crate::data::{NUMBER_BYTES, Number, Temp, Value};
use crate::spec::sysvars::{DEFADD, NEWPPC};
use crate::spec::{Family, Keyword, Report, Result};
use std::ops::Range;

/// How deep compiled functions may nest, which keeps them within the smallest stack of any host.
const DEEPEST_NESTING: u16 = 600;

#[derive(Default)]
pub(crate) struct Functions {
    pub(super) definitions: Vec<Definition>,
    pub(crate) frame: Frame,
    /// What DEFADD holds outside any function: 0, unless it has been POKEd.
    pub(crate) poked_arguments: u16,
}

/// Which function is running, and inside how many calls.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    current: Option<usize>,
    depth: u16,
}

#[derive(Default)]
pub(super) struct Definition {
    name: String,
    is_compiled: bool,
    pub(super) parameters: Vec<Parameter>,
    line: u16,
    body: Range<usize>,
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) address: u16,
    pub(crate) value: Value,
    /// Where a string lies, if that is not the workspace.
    pub(crate) home: Option<u16>,
}

impl Definition {
    fn types(&self) -> impl Iterator<Item = bool> {
        self.parameters.iter().map(|parameter| parameter.name.ends_with('$'))
    }
}

impl Parameter {
    /// The five bytes after its name and the number mark.
    pub(super) fn slot(&self) -> u16 {
        self.address.wrapping_add(self.name.len() as u16 + 1)
    }
}

impl Memory {
    /// Reads the definitions from the text. After DELETE a name means the next that it has.
    pub(super) fn read_definitions(&mut self) -> Result<()> {
        let mut found = Vec::new();
        for (line, address, text) in self.lines() {
            for (command, range) in statements(self.model, text) {
                if command == Some(Keyword::DefFn) {
                    found.extend(self.definition(line, address, text, range));
                }
            }
        }
        let old = std::mem::replace(&mut self.functions.definitions, found);
        for (index, old_one) in old.iter().enumerate() {
            let is_first = old[..index].iter().all(|earlier| earlier.name != old_one.name);
            let new = self.functions.definitions.iter_mut().find(|new| new.name == old_one.name);
            let (Some(new), true) = (new, is_first) else { continue };
            new.is_compiled = old_one.is_compiled && new.line == old_one.line;
            if !new.types().eq(old_one.types()) {
                let name = &old_one.name;
                return Err(self.unsupported(format!(
                    "DELETE gives FN {name} other parameters, which compiled code cannot follow"
                )));
            }
        }
        Ok(())
    }

    /// DEF FN name "(" [name {"," name}] ")" "=" body
    fn definition(
        &self,
        line: u16,
        address: u16,
        text: &[u8],
        range: Range<usize>,
    ) -> Option<Definition> {
        let mut parameters = Vec::<Parameter>::new();
        for (offset, code) in significant(self.model, &text[range.clone()]) {
            let offset = range.start + offset;
            match code {
                b'$' => parameters.last_mut()?.name.push('$'),
                b'=' if !parameters.is_empty() => {
                    let (name, body) = (parameters.remove(0).name, offset + 1..range.end);
                    return Some(Definition { name, is_compiled: true, parameters, line, body });
                }
                _ if code.is_ascii_alphabetic() => parameters.push(Parameter {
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

    /// The first definition of this name, or report P. The search leaves its line in NEWPPC.
    fn find_function(&mut self, name: &str) -> Result<usize> {
        let found =
            self.functions.definitions.iter().position(|definition| definition.name == name);
        let found = found.ok_or(Report::FnWithoutDef)?;
        let line = self.functions.definitions[found].line;
        self.set_word(NEWPPC, line);
        Ok(found)
    }

    pub(crate) fn parameter(&mut self, name: &str, index: usize) -> Result<&mut Parameter> {
        let function = self.find_function(name)?;
        Ok(self.functions.definitions[function]
            .parameters
            .get_mut(index)
            .ok_or(Report::ParameterError)?)
    }

    /// Puts an argument in its slot.
    pub(crate) fn pass_checked(&mut self, name: &str, index: usize, value: Value) -> Result<()> {
        let parameter = self.parameter(name, index)?;
        if parameter.name.ends_with('$') != value.is_text() {
            return Err(Report::ParameterError.into());
        }
        (parameter.value, parameter.home) = (value, None);
        Ok(())
    }

    /// The same where the compiler has checked that there is such a slot.
    pub(crate) fn pass(&mut self, name: &str, index: usize, value: Value) {
        self.pass_checked(name, index, value).ok();
    }

    /// What is in a slot now.
    pub(crate) fn argument(&mut self, name: &str, index: usize) -> Value {
        self.parameter(name, index).map_or(Number::default().into(), |found| found.value.clone())
    }

    /// How many arguments a function takes, if DELETE has removed the definition that was compiled.
    pub(crate) fn replacement_arity(&mut self, name: &str) -> Result<Option<usize>> {
        let found = self.find_function(name).map(|index| &self.functions.definitions[index])?;
        Ok((!found.is_compiled).then_some(found.parameters.len()))
    }

    /// Makes a function's parameters visible, until the frame is put back.
    pub(crate) fn show_parameters(&mut self, name: &str) -> Result<()> {
        self.functions.frame.current = Some(self.find_function(name)?);
        Ok(())
    }

    /// Goes one call deeper, or gives report 4.
    pub(crate) fn nest(&mut self) -> Result<Frame> {
        let outer = self.functions.frame;
        if outer.depth == DEEPEST_NESTING {
            return Err(Report::OutOfMemory.into());
        }
        self.functions.frame.depth += 1;
        Ok(outer)
    }

    /// Comes out of a call. After an error that ON ERR will trap, the ROM leaves DEFADD as it is,
    /// so the parameters go on hiding the variables of the same names.
    pub(crate) fn unnest(&mut self, outer: Frame, is_trapped: bool) {
        let current = if is_trapped { self.functions.frame.current } else { outer.current };
        self.functions.frame = Frame { current, ..outer };
    }

    /// A number outside any function: the parameter that hides it, or else its own value.
    pub(crate) fn unless_hidden(&self, name: &str, own: Number) -> Number {
        match self.parameter_named(name) {
            Some(Value::Number(argument)) => argument,
            _ => own,
        }
    }

    /// Stops at a use of a hidden variable that would make the ROM write or read at random.
    pub(crate) fn stop_if_hidden(&mut self, name: &str) -> Result<()> {
        if self.parameter_named(name).is_none() {
            return Ok(());
        }
        Err(self.unsupported(format!(
            "ON ERR trapped an error inside a FN, whose parameter {name} has hidden the variable \
             since; the ROM's result here is not defined"
        )))
    }

    /// The text of a function that takes this many arguments.
    pub(crate) fn function_body(&mut self, name: &str, arguments: usize) -> Result<Vec<u8>> {
        let function = self.find_function(name)?;
        let Definition { parameters, line, body, .. } = &self.functions.definitions[function];
        if parameters.len() != arguments {
            return Err(Report::ParameterError.into());
        }
        let (line, body) = (*line, body.clone());
        Ok(self.line_text(line).and_then(|text| text.get(body)).ok_or(Report::Nonsense)?.to_vec())
    }

    pub(crate) fn follow_arguments_address(&mut self) {
        if self.functions.frame.current.is_none() {
            self.functions.poked_arguments = self.word(DEFADD);
        }
    }

    /// Makes arguments visible that belong to no function, until `leave_arguments`.
    pub(crate) fn enter_arguments(&mut self, parameters: Vec<Parameter>) -> Result<Frame> {
        let outer = self.nest()?;
        self.functions.frame.current = Some(self.functions.definitions.len());
        self.functions.definitions.push(Definition { parameters, ..Definition::default() });
        Ok(outer)
    }

    pub(crate) fn leave_arguments(&mut self, outer: Frame) {
        self.functions.definitions.pop();
        self.functions.frame = outer;
    }

    pub(crate) fn running_parameters(&self) -> &[Parameter] {
        let Functions { definitions, frame, .. } = &self.functions;
        let running = frame.current.and_then(|current| definitions.get(current));
        running.map_or(&[], |definition| &definition.parameters)
    }

    /// Takes up a change that machine code has made to an argument of the running function.
    pub(crate) fn replace_argument(&mut self, index: usize, value: Value) {
        if let Some(running) = self.functions.frame.current {
            self.functions.definitions[running].parameters[index].value = value;
        }
    }

    /// The running function's parameter of this name.
    pub(crate) fn parameter_named(&self, name: &str) -> Option<Value> {
        let found = self.running_parameters().iter().find(|parameter| parameter.name == name);
        found.map(|parameter| parameter.value.clone())
    }

    /// Writes the running function's arguments into its slots, and sets DEFADD. Strings with
    /// no home go to the workspace, and are returned with their addresses.
    pub(crate) fn show_arguments(&mut self) -> Vec<(u16, Temp)> {
        let parameters = self.running_parameters();
        let first =
            parameters.first().map_or(self.functions.poked_arguments, |found| found.address);
        let slots: Vec<_> = parameters
            .iter()
            .map(|found| (found.slot(), found.value.clone(), found.home))
            .collect();
        match self.model.family() {
            Family::Colour => self.set_word(DEFADD, first),
            Family::Zx81 => {}
        }
        let (mut workspace, mut strings) = (self.first_free_address() as u16, Vec::new());
        if self.outside_text.is_some() {
            return strings;
        }
        for (slot, value, home) in slots {
            let bytes: [u8; NUMBER_BYTES] = match (value, home) {
                (Value::Number(number), _) => number.to_bytes(),
                (Value::Text(text), Some(home)) => descriptor(0, home, text.len()),
                (Value::Text(text), None) => {
                    let (address, length) = (workspace, text.len());
                    self.write(address, &text);
                    workspace = workspace.wrapping_add(length as u16);
                    strings.push((address, text));
                    descriptor(0, address, length)
                }
            };
            self.write(slot, &bytes);
        }
        strings
    }
}
