//! A machine with a program in its memory, for the tests of what reads that program.

use crate::data::{Array, Loop, Number, Stored, Text, Visible};
use crate::machine::Machine;
use crate::machine::Program;
use crate::spec::{Keyword, Model, charset, number_mark};

#[derive(Default)]
pub(crate) struct Variables {
    pub(crate) i: Number,
    pub(crate) for_i: Loop<Number>,
    pub(crate) total: i32,
    pub(crate) numbers: Array<Number>,
    pub(crate) text: Text,
}

impl Visible for Variables {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        see("i", &mut self.i);
        see("for i", &mut self.for_i);
        see("total", &mut self.total);
        see("n()", &mut self.numbers);
        see("a$", &mut self.text);
    }
}

/// The codes of `text`, in which keywords are capitals and `#` is followed by a hidden digit.
pub(crate) fn codes(model: Model, mut text: &str) -> Vec<u8> {
    let mut codes = Vec::new();
    while let Some(&first) = text.as_bytes().first() {
        let keywords =
            Keyword::ALL.iter().filter_map(|key| Some((key.spelling(model), key.code(model)?)));
        let longest = keywords.filter(|key| text.starts_with(key.0)).max_by_key(|key| key.0.len());
        if let Some((spelling, code)) = longest {
            codes.push(code);
            text = text[spelling.len()..].trim_start();
        } else if first == b'#' {
            codes.push(number_mark(model));
            codes.extend(Number::integer(text[1..2].parse().unwrap()).to_bytes());
            text = &text[2..];
        } else {
            codes.push(charset::from_ascii(model, first).unwrap());
            text = &text[1..];
        }
    }
    codes
}

/// A machine that has just been told to RUN these lines.
pub(crate) fn started(model: Model, lines: &[(u16, &str)]) -> (Machine, Variables) {
    started_as(Program { model, ..Program::EMPTY }, lines)
}

pub(crate) fn started_as(program: Program, lines: &[(u16, &str)]) -> (Machine, Variables) {
    let model = program.model;
    model.make_current();
    let mut text = Vec::new();
    for &(number, line) in lines {
        let line = [codes(model, line), vec![charset::enter(model)]].concat();
        text.extend([number.to_be_bytes(), (line.len() as u16).to_le_bytes()].concat());
        text.extend(line);
    }
    let mut zx = Machine::new(Box::leak(Box::new(Program { text: text.leak(), ..program })));
    let mut v = Variables::default();
    zx.switch_on();
    zx.board.memory.load_variables(&mut v).unwrap();
    (zx, v)
}

impl Machine {
    /// A machine with no program, whose memory is still empty.
    pub(crate) fn for_tests(model: Model) -> Machine {
        Machine::new(Box::leak(Box::new(Program { model, ..Program::EMPTY })))
    }

    /// Gives it keys, written as `--keys` takes them.
    pub(crate) fn with_keys(mut self, keys: &str) -> Machine {
        let script = crate::hardware::host::script::Script::parse(keys).unwrap();
        self.board.session.player = crate::hardware::board::outside::Player::Script(script);
        self
    }
}
