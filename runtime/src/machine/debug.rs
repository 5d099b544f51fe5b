//! What a `--debug` build adds: the trace of lines, and the explanation of a report.

use super::Machine;
use crate::data::{NUMBER_BYTES, Number, Text, Value, Visible};
use crate::hardware::significant;
use crate::rom::parser::{self, Step};
use crate::spec::charset::FIRST_GRAPHIC;
use crate::spec::{Family, Halt, Keyword, Model, Report, Result, charset, number_mark};

const LONGEST_STRING_SHOWN: usize = 60;
const MOST_RETURNS_SHOWN: usize = 12;

impl Machine {
    /// Logs the line about to run, when it starts or is entered part of the way along.
    pub fn trace(&mut self) -> Result<()> {
        if let Some(mut profiler) = self.inspection.profiler.take() {
            profiler.begin_statement(self);
            self.inspection.profiler = Some(profiler);
        }
        let (place, previous) =
            (self.board.place, std::mem::replace(&mut self.traced, self.board.place));
        let goes_on = place.line == previous.line && place.statement > previous.statement;
        if self.trace_file.is_none() || goes_on {
            return Ok(());
        }
        let (_, range, text) = self.board.memory.statement_at(place).unwrap_or_default();
        let rest = readable(self.board.model, &text[range.start..]);
        let entry = match place.statement {
            1 => format!("{} {rest}", place.line),
            number => format!("{}:{number} {rest}", place.line),
        };
        let written = self.trace_file.as_mut().map_or(Ok(()), |file| writeln!(file, "{entry}"));
        written.map_err(|error| self.board.fail(format!("cannot write the trace: {error}")))
    }

    /// Says what the program was doing when it stopped with `report`.
    pub fn explain(&mut self, v: &mut dyn Visible, report: Report) {
        if report == Report::Ok {
            return;
        }
        let place = self.board.place;
        let (command, range, text) = self.board.memory.statement_at(place).unwrap_or_default();
        let codes = text[range].to_vec();

        let mut lines = vec![format!(
            "{}:{} {}",
            place.line,
            place.statement,
            readable(self.board.model, &codes)
        )];
        for (position, offset) in self.references(command, &codes).into_iter().enumerate() {
            let found = self.describe(v, &codes[offset..], is_target(command, position));
            lines.extend(found.filter(|found| !lines.contains(found)));
        }
        if let Some(line) = self.board.memory.data.last_line_read {
            lines.push(format!("last DATA read: line {line}"));
        }
        lines.extend(self.describe_returns());
        self.explanation = Some(lines.join("\n  "));
    }

    /// The offset of each variable that a statement names.
    fn references(&self, command: Option<Keyword>, codes: &[u8]) -> Vec<usize> {
        let mut offsets = Vec::new();
        let mut may_start = true;
        for (offset, code) in
            significant(self.board.model, codes).take_while(|_| command != Some(Keyword::Rem))
        {
            let ascii = charset::to_ascii(self.board.model, code).unwrap_or_default();
            if may_start && ascii.is_ascii_alphabetic() {
                offsets.push(offset);
            }
            let is_fn = Keyword::from_code(self.board.model, code) == Some(Keyword::Fn);
            may_start = !(is_fn || ascii.is_ascii_alphanumeric() || ascii == b'.');
        }
        offsets
    }

    /// The value of the reference that `codes` starts with, or what is wrong with it.
    fn describe(&mut self, v: &mut dyn Visible, codes: &[u8], is_target: bool) -> Option<String> {
        let (steps, length) = parser::operand(self.board.model, codes).ok()?;
        let written = readable(self.board.model, &codes[..length]);
        if !steps.iter().all(Step::is_repeatable) {
            return None;
        }
        let (last, operands) = steps.split_last()?;
        let name = last.variable()?;
        let halt = match self.evaluator().run_steps(v, &steps) {
            Ok(mut stack) => return Some(format!("{written} = {}", self.shown(&stack.pop()?))),
            Err(halt) => halt,
        };
        let extent = self.board.memory.with_variable(v, name, |stored| {
            stored
                .size()
                .map(|_| (stored.bounds().to_vec(), Text::among(stored).map(|text| text.len())))
        });
        let Some((bounds, length)) = extent.flatten() else {
            let lacks = if matches!(last, Step::Element { .. }) {
                "has had no DIM"
            } else {
                "has no value"
            };
            return (!is_target || !operands.is_empty()).then(|| format!("{name} {lacks}"));
        };
        let given = self.evaluator().run_steps(v, operands).ok()?;
        let given: Vec<_> = given.iter().map(|value| self.shown(value)).collect();
        let bounds: Vec<_> = bounds.iter().map(u16::to_string).collect();
        let extent = match length {
            Some(length) if bounds.is_empty() => format!("{name} has {length} characters"),
            _ => format!("the DIM is {}({})", name.trim_end_matches("()"), bounds.join(",")),
        };
        let is_subscript = matches!(
            halt,
            Halt::Report(Report::SubscriptWrong | Report::IntegerOutOfRange | Report::Nonsense)
        );
        is_subscript.then(|| {
            format!("{written} is out of range: it asks for ({}), and {extent}", given.join(","))
        })
    }

    pub(crate) fn shown(&self, value: &Value) -> String {
        match value {
            Value::Number(number) => digits(*number),
            Value::Text(text) => {
                let start = text.iter().take(LONGEST_STRING_SHOWN);
                let start: String = start.map(|&code| spelled(self.board.model, code)).collect();
                match text.len() {
                    ..=LONGEST_STRING_SHOWN => format!("\"{start}\""),
                    length => format!("\"{start}\"... ({length} characters)"),
                }
            }
        }
    }

    pub(crate) fn describe_returns(&self) -> Option<String> {
        let newest = self.board.memory.returns.iter().rev().take(MOST_RETURNS_SHOWN);
        let mut places: Vec<_> =
            newest.map(|place| format!("{}:{}", place.line, place.statement)).collect();
        let hidden = self.board.memory.returns.len() - places.len();
        if hidden > 0 {
            places.push(format!("and {hidden} more"));
        }
        (!places.is_empty())
            .then(|| format!("GO SUB stack, next RETURN first: {}", places.join(", ")))
    }
}

/// Whether the statement gives this variable a value, so that it need not have one yet.
fn is_target(command: Option<Keyword>, position: usize) -> bool {
    match command {
        Some(Keyword::Let | Keyword::For) => position == 0,
        Some(Keyword::Read | Keyword::Input) => true,
        _ => false,
    }
}

pub(super) fn digits(number: Number) -> String {
    String::from_utf8_lossy(&number.digits()).into()
}

/// One code as text that is safe on a terminal.
pub(super) fn spelled(model: Model, code: u8) -> String {
    match (Keyword::from_code(model, code), charset::to_unicode(model, code)) {
        (Some(keyword), _) => {
            let space = |wanted| if wanted { " " } else { "" };
            [
                space(keyword.has_space_before()),
                keyword.spelling(model),
                space(keyword.has_space_after()),
            ]
            .concat()
        }
        (_, Some(character)) if !character.is_control() => character.into(),
        _ => match model.family() {
            Family::Colour if code >= FIRST_GRAPHIC => {
                format!("\\{}", char::from(code - FIRST_GRAPHIC + b'a'))
            }
            Family::Colour => format!("\\{{{code}}}"),
            Family::Zx81 => crate::spec::notation::decode(model, &[code]),
        },
    }
}

/// Program text as a listing shows it.
pub(super) fn readable(model: Model, mut codes: &[u8]) -> String {
    let mut text = String::new();
    while let Some(&code) = codes.split_off_first() {
        if code == number_mark(model) {
            codes = codes.get(NUMBER_BYTES..).unwrap_or_default();
        } else if Keyword::from_code(model, code).is_some() && text.ends_with(' ') {
            text += spelled(model, code).trim_start();
        } else {
            text += &spelled(model, code);
        }
    }
    text.trim().to_owned()
}
