//! Turns the codes of an expression into steps for a stack, checking syntax and types as it goes.

pub(crate) mod cycles;

use crate::data::{NUMBER_BYTES, Number, number::Relation};
use crate::spec::{Keyword, Model, Report, Syntax, charset, keyword::priority, number_mark};

/// Subscripts and arguments may nest this deep, which bounds the parser's own recursion.
pub(crate) const DEEPEST_NESTING: usize = 200;

// What the ROM keeps on the processor's stack while it reads what follows each of these.
const OPERATOR_BYTES: usize = 2;
const BRACKET_BYTES: usize = 4;
const ARGUMENT_BYTES: usize = 8;
const SUBSCRIPT_BYTES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Compare(Relation),
}

/// What stands in the brackets after a string: subscripts, and then perhaps `from TO to`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) subscripts: usize,
    /// Whether each end of the slice is given.
    pub(crate) ends: Option<[bool; 2]>,
}

/// Each step takes its operands from the stack and leaves its result there.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Number(Number),
    Text(Vec<u8>),
    Variable(String),
    Element {
        name: String,
        subscripts: usize,
    },
    TextVariable {
        name: String,
        selection: Selection,
    },
    Slice(Selection),
    Negate,
    Function(Keyword),
    GraphicAddress,
    InkeyFrom,
    /// The type is that of the left operand.
    Binary(Operator, Type),
    Pass {
        function: String,
        index: usize,
        argument: Type,
    },
    Call {
        function: String,
        arguments: usize,
    },
}

/// The line that the operand of a jump names, if it is written in digits.
pub(crate) fn written_line(model: Model, operand: &[u8]) -> Option<u16> {
    match whole(model, TextKind::Program, operand, Type::Number).as_deref() {
        Ok([Step::Number(line)]) => line.to_word().ok(),
        _ => None,
    }
}

impl Step {
    /// The name of the variable that it reads.
    pub(crate) fn variable(&self) -> Option<&str> {
        use Step::{Element, TextVariable, Variable};
        match self {
            Variable(name) | Element { name, .. } | TextVariable { name, .. } => Some(name),
            _ => None,
        }
    }

    /// Whether it gives the same again, and changes nothing.
    pub(crate) fn is_repeatable(&self) -> bool {
        use Keyword::{In, Inkey, Rnd, Stick, Usr, Val, ValText};
        !matches!(
            self,
            Step::Function(Rnd | Inkey | In | Stick | Usr | Val | ValText)
                | Step::InkeyFrom
                | Step::Call { .. }
        )
    }
}

pub(crate) struct Expression {
    pub(crate) steps: Vec<Step>,
    /// For each step, the bytes of the ROM's stack that are waiting for it.
    pub(crate) stacked: Vec<usize>,
}

/// What has been read, and waits for the operand on its right.
#[derive(Clone, Copy)]
enum Waiting {
    Bracket,
    Negation,
    Function(Keyword),
    /// With the type of its left operand, and its priority.
    Binary(Operator, Type, u8),
}

impl Waiting {
    fn priority(self) -> u8 {
        match self {
            Waiting::Bracket => 0,
            Waiting::Negation => priority::NEGATION,
            Waiting::Function(Keyword::Not) => priority::NOT,
            Waiting::Function(_) => priority::FUNCTION,
            Waiting::Binary(.., priority) => priority,
        }
    }

    fn bytes(self) -> usize {
        if matches!(self, Waiting::Bracket) { BRACKET_BYTES } else { OPERATOR_BYTES }
    }
}

/// Where the ROM would put its `?`, and the report that VAL would give. Report 4 stands for
/// [`DEEPEST_NESTING`], which is no limit of the ROM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub(crate) offset: usize,
    pub(crate) report: Report,
}

type Parsed<T> = Result<T, Flaw>;

/// Where an expression comes from. In a program, a number's hidden bytes count and not its digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextKind {
    Typed,
    Program,
}

/// The steps of an expression that must take up all of `codes`.
pub(crate) fn whole(model: Model, kind: TextKind, codes: &[u8], wanted: Type) -> Parsed<Vec<Step>> {
    measured(model, kind, codes, wanted).map(|expression| expression.steps)
}

/// The same, with what each step takes of the ROM's stack.
pub(crate) fn measured(
    model: Model,
    kind: TextKind,
    codes: &[u8],
    wanted: Type,
) -> Parsed<Expression> {
    let mut parser = Parser::new(model, kind, codes);
    if parser.expression(0)? != wanted {
        return Err(parser.flaw());
    }
    match parser.peek() {
        Some(code) if code != charset::enter(model) => Err(parser.flaw()),
        _ => Ok(parser.read),
    }
}

/// The value of one to nine digits and nothing else, which every ROM reads exactly.
#[inline]
pub(crate) fn plain_integer(model: Model, codes: &[u8]) -> Option<i32> {
    let 1..=9 = codes.len() else { return None };
    let zero = charset::from_ascii(model, b'0')?;
    codes.iter().try_fold(0, |value, code| {
        let digit = code.wrapping_sub(zero);
        (digit < 10).then(|| value * 10 + i32::from(digit))
    })
}

/// The steps of the one operand that `codes` starts with, and its length.
pub(crate) fn operand(model: Model, codes: &[u8]) -> Parsed<(Vec<Step>, usize)> {
    let mut parser = Parser::new(model, TextKind::Program, codes);
    parser.primary()?;
    Ok((parser.read.steps, parser.offset))
}

struct Parser<'a> {
    model: Model,
    kind: TextKind,
    codes: &'a [u8],
    offset: usize,
    depth: usize,
    /// What the ROM would have on its stack.
    stacked: usize,
    read: Expression,
}

impl<'a> Parser<'a> {
    fn new(model: Model, kind: TextKind, codes: &'a [u8]) -> Parser<'a> {
        let read = Expression { steps: Vec::new(), stacked: Vec::new() };
        Parser { model, kind, codes, offset: 0, depth: 0, stacked: 0, read }
    }

    /// expression = { prefix } primary { slicer } [ operator expression ], where a prefix may be an
    /// opening bracket. As in the ROM, what is unfinished waits on a stack, so it may be very deep.
    fn expression(&mut self, bytes: usize) -> Parsed<Type> {
        if self.depth == DEEPEST_NESTING {
            return Err(Flaw { offset: self.offset, report: Report::OutOfMemory });
        }
        self.depth += 1;
        self.stacked += bytes;
        let mut waiting = Vec::new();
        let mut found = self.prefixed(&mut waiting)?;
        loop {
            let above = waiting.last().map_or(0, |last: &Waiting| last.priority());
            if let Some((operator, priority)) = self.operator()
                && priority > above
            {
                let takes_text =
                    matches!(operator, Operator::Compare(_) | Operator::And | Operator::Add);
                if found == Type::Text && !takes_text {
                    return Err(self.flaw());
                }
                self.offset += 1;
                self.stacked += OPERATOR_BYTES;
                waiting.push(Waiting::Binary(operator, found, priority));
                found = self.prefixed(&mut waiting)?;
            } else if let Some(last) = waiting.pop() {
                self.stacked -= last.bytes();
                found = self.finish(last, found)?;
            } else {
                self.depth -= 1;
                self.stacked -= bytes;
                return Ok(found);
            }
        }
    }

    /// Gives what was waiting its operand, and gives the type of the result.
    fn finish(&mut self, waiting: Waiting, found: Type) -> Parsed<Type> {
        let (step, takes, gives) = match waiting {
            Waiting::Bracket => {
                self.expect(b')')?;
                return self.slicers(found);
            }
            Waiting::Negation => (Step::Negate, Type::Number, Type::Number),
            Waiting::Function(Keyword::Usr)
                if found == Type::Text && self.syntax().has_user_graphics =>
            {
                (Step::GraphicAddress, Type::Text, Type::Number)
            }
            Waiting::Function(Keyword::Inkey) => (Step::InkeyFrom, Type::Number, Type::Text),
            Waiting::Function(keyword) => {
                let (takes, gives) = signature(keyword).ok_or_else(|| self.flaw())?;
                (Step::Function(keyword), takes, gives)
            }
            Waiting::Binary(operator, left, _) => {
                let step = Step::Binary(operator, left);
                match operator {
                    Operator::Compare(_) => (step, left, Type::Number),
                    Operator::And => (step, Type::Number, left),
                    _ => (step, left, left),
                }
            }
        };
        if found == takes { Ok(self.push(step, gives)) } else { Err(self.flaw()) }
    }

    fn subscript(&mut self) -> Parsed<()> {
        if self.expression(SUBSCRIPT_BYTES)? == Type::Number { Ok(()) } else { Err(self.flaw()) }
    }

    fn operator(&mut self) -> Option<(Operator, u8)> {
        let compare = |relation| (Operator::Compare(relation), priority::COMPARISON);
        Some(match (self.keyword(), self.ascii()) {
            (Some(Keyword::Or), _) => (Operator::Or, priority::OR),
            (Some(Keyword::And), _) => (Operator::And, priority::AND),
            (Some(Keyword::LessOrEqual), _) => compare(Relation::AtMost),
            (Some(Keyword::GreaterOrEqual), _) => compare(Relation::AtLeast),
            (Some(Keyword::NotEqual), _) => compare(Relation::Unequal),
            (_, Some(b'=')) => compare(Relation::Equal),
            (_, Some(b'<')) => compare(Relation::Below),
            (_, Some(b'>')) => compare(Relation::Above),
            (_, Some(b'+')) => (Operator::Add, priority::ADDITION),
            (_, Some(b'-')) => (Operator::Subtract, priority::ADDITION),
            (_, Some(b'*')) => (Operator::Multiply, priority::MULTIPLICATION),
            (_, Some(b'/')) => (Operator::Divide, priority::MULTIPLICATION),
            (Some(Keyword::Power), _) | (_, Some(b'^')) => (Operator::Power, priority::POWER),
            _ => return None,
        })
    }

    fn syntax(&self) -> &'static Syntax {
        &self.model.spec().syntax
    }

    /// prefixed = { "+" | "-" | "(" | function } primary { slicer }
    fn prefixed(&mut self, waiting: &mut Vec<Waiting>) -> Parsed<Type> {
        loop {
            while self.syntax().has_unary_plus && self.take(b'+') {}
            let prefix = if self.take(b'-') {
                Waiting::Negation
            } else if self.take(b'(') {
                Waiting::Bracket
            } else if let Some(keyword) = self.keyword()
                && signature(keyword).is_some()
            {
                self.offset += 1;
                if keyword == Keyword::Inkey && !self.take(b'#') {
                    self.push(Step::Function(Keyword::Inkey), Type::Text);
                    return self.slicers(Type::Text);
                }
                Waiting::Function(keyword)
            } else {
                let found = self.primary()?;
                return self.slicers(found);
            };
            self.stacked += prefix.bytes();
            waiting.push(prefix);
        }
    }

    /// slicer = "(" [ number | [number] "TO" [number] ] ")"
    fn slicers(&mut self, found: Type) -> Parsed<Type> {
        while found == Type::Text && self.take(b'(') {
            let selection = self.selection(1)?;
            self.push(Step::Slice(selection), found);
        }
        Ok(found)
    }

    /// primary = number | string | variable | a keyword and its brackets
    fn primary(&mut self) -> Parsed<Type> {
        match (self.keyword(), self.ascii()) {
            (Some(keyword), _) => self.keyword_operand(keyword),
            (_, Some(b'0'..=b'9' | b'.')) => self.number(Parser::decimal),
            (_, Some(b'"')) => self.string(),
            _ => self.variable(),
        }
    }

    fn keyword_operand(&mut self, keyword: Keyword) -> Parsed<Type> {
        let gives = if keyword == Keyword::Screen { Type::Text } else { Type::Number };
        match keyword {
            Keyword::Bin => return self.number(Parser::binary),
            Keyword::Fn => return self.call(),
            Keyword::Rnd | Keyword::Pi | Keyword::Free => self.offset += 1,
            Keyword::Point | Keyword::Attr | Keyword::Screen | Keyword::Stick => {
                self.offset += 1;
                for sign in [b'(', b','] {
                    self.expect(sign)?;
                    self.subscript()?;
                }
                self.expect(b')')?;
            }
            _ => return Err(self.flaw()),
        }
        Ok(self.push(Step::Function(keyword), gives))
    }

    /// call = "FN" letter ["$"] "(" [ expression { "," expression } ] ")"
    fn call(&mut self) -> Parsed<Type> {
        self.offset += 1;
        let mut function = self.letter()?;
        let gives = if self.take(b'$') { Type::Text } else { Type::Number };
        if gives == Type::Text {
            function.push('$');
        }
        self.expect(b'(')?;
        let mut arguments = 0;
        while !self.take(b')') {
            if arguments > 0 {
                self.expect(b',')?;
            }
            let argument = self.expression(ARGUMENT_BYTES)?;
            let pass = Step::Pass { function: function.clone(), index: arguments, argument };
            self.push(pass, argument);
            arguments += 1;
        }
        Ok(self.push(Step::Call { function, arguments }, gives))
    }

    /// variable = letter "$" [ "(" selection ] | letter "(" subscripts ")" | letter { letter | digit }
    fn variable(&mut self) -> Parsed<Type> {
        let mut name = self.letter()?;
        if self.take(b'$') {
            let selection =
                if self.take(b'(') { self.selection(usize::MAX)? } else { Selection::default() };
            return Ok(self.push(Step::TextVariable { name: name + "$", selection }, Type::Text));
        }
        if self.take(b'(') {
            let mut subscripts = 0;
            while subscripts == 0 || self.take(b',') {
                self.subscript()?;
                subscripts += 1;
            }
            self.expect(b')')?;
            return Ok(self.push(Step::Element { name: name + "()", subscripts }, Type::Number));
        }
        while let Some(next) = self.take_if(|ascii| ascii.is_ascii_alphanumeric()) {
            name.push(next.to_ascii_lowercase().into());
        }
        Ok(self.push(Step::Variable(name), Type::Number))
    }

    /// selection = { number "," } [ number | [number] "TO" [number] ] ")"
    fn selection(&mut self, most_parts: usize) -> Parsed<Selection> {
        let mut selection = Selection::default();
        while self.ascii() != Some(b')') {
            let has_from = self.keyword() != Some(Keyword::To);
            if has_from {
                self.subscript()?;
            }
            if self.keyword() == Some(Keyword::To) {
                self.offset += 1;
                let has_to = self.ascii() != Some(b')');
                if has_to {
                    self.subscript()?;
                }
                selection.ends = Some([has_from, has_to]);
                break;
            }
            selection.subscripts += 1;
            if selection.subscripts == most_parts || !self.take(b',') {
                break;
            }
        }
        self.expect(b')').map(|()| selection)
    }

    /// string = '"' { character | '""' } '"', where the ZX81 has a code of its own for `""`
    fn string(&mut self) -> Parsed<Type> {
        let (quote, mut text) = (self.codes[self.offset], Vec::new());
        loop {
            self.offset += 1;
            match self.codes[self.offset..] {
                [first, second, ..]
                    if [first, second] == [quote; 2] && self.syntax().doubles_quotes =>
                {
                    text.push(quote);
                    self.offset += 1;
                }
                [code, ..] if code == quote => break,
                [code, ..] if code != charset::enter(self.model) => text.push(code),
                _ => return Err(self.flaw()),
            }
        }
        self.offset += 1;
        Ok(self.push(Step::Text(text), Type::Text))
    }

    fn number(&mut self, typed: fn(&mut Self) -> Parsed<Number>) -> Parsed<Type> {
        let number = match self.kind {
            TextKind::Typed => typed(self)?,
            TextKind::Program => self.hidden_number().ok_or(self.flaw())?,
        };
        match number.fault() {
            Some(report) => Err(Flaw { report, ..self.flaw() }),
            None => Ok(self.push(Step::Number(number), Type::Number)),
        }
    }

    fn hidden_number(&mut self) -> Option<Number> {
        let rest = &self.codes[self.offset..];
        let bytes = rest.iter().position(|&code| code == number_mark(self.model))? + 1;
        let number = Number::from_bytes(*rest[bytes..].first_chunk()?);
        self.offset += bytes + NUMBER_BYTES;
        Some(number)
    }

    /// decimal = ( digits [ "." [digits] ] | "." digits ) [ "E" [ "+" | "-" ] digits ]
    fn decimal(&mut self) -> Parsed<Number> {
        let mut ascii = self.integer();
        let has_point = self.next_in_integer() == Some(b'.');
        if has_point {
            self.offset += 1;
            let has_whole_part = !ascii.is_empty();
            ascii.push(b'.');
            ascii.extend(std::iter::from_fn(|| self.take_if(|next| next.is_ascii_digit())));
            if !has_whole_part && ascii.len() == 1 && !self.syntax().has_loose_numbers {
                return Err(self.flaw());
            }
        }
        if matches!(self.next_in_integer(), Some(b'E' | b'e')) {
            self.offset += 1;
            ascii.push(b'E');
            ascii.extend(self.take_if(|sign| b"+-".contains(&sign)));
            if !self.syntax().has_loose_numbers
                && !self.ascii().is_some_and(|next| next.is_ascii_digit())
            {
                return Err(self.flaw());
            }
            ascii.extend(self.integer());
        }
        Ok(Number::parse_decimal(&ascii))
    }

    fn integer(&mut self) -> Vec<u8> {
        let digit = || {
            let digit = self.next_in_integer().filter(u8::is_ascii_digit)?;
            self.offset += 1;
            Some(digit)
        };
        std::iter::from_fn(digit).collect()
    }

    /// Only the ZX81 passes over spaces among the digits of an integer.
    fn next_in_integer(&mut self) -> Option<u8> {
        if self.syntax().has_loose_numbers {
            self.ascii()
        } else {
            self.codes.get(self.offset).copied()
        }
    }

    /// binary = "BIN" { "0" | "1" }
    fn binary(&mut self) -> Parsed<Number> {
        self.offset += 1;
        let mut value = 0u16;
        while let Some(digit) = self.take_if(|next| b"01".contains(&next)) {
            let too_big = Flaw { offset: self.offset - 1, report: Report::NumberTooBig };
            value = value.checked_mul(2).ok_or(too_big)? + u16::from(digit - b'0');
        }
        Ok(i32::from(value).into())
    }

    fn letter(&mut self) -> Parsed<String> {
        let letter = self.take_if(|next| next.is_ascii_alphabetic()).ok_or_else(|| self.flaw())?;
        Ok(char::from(letter.to_ascii_lowercase()).into())
    }

    fn push(&mut self, step: Step, gives: Type) -> Type {
        self.read.steps.push(step);
        self.read.stacked.push(self.stacked);
        gives
    }

    fn flaw(&mut self) -> Flaw {
        self.peek();
        Flaw { offset: self.offset, report: Report::Nonsense }
    }

    fn expect(&mut self, sign: u8) -> Parsed<()> {
        if self.take(sign) { Ok(()) } else { Err(self.flaw()) }
    }

    fn take(&mut self, sign: u8) -> bool {
        self.take_if(|next| next == sign).is_some()
    }

    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let ascii = self.ascii().filter(|&ascii| is_wanted(ascii))?;
        self.offset += 1;
        Some(ascii)
    }

    fn keyword(&mut self) -> Option<Keyword> {
        Keyword::from_code(self.model, self.peek()?)
    }

    fn ascii(&mut self) -> Option<u8> {
        charset::to_ascii(self.model, self.peek()?)
    }

    /// The next code that counts.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let code = *self.codes.get(self.offset)?;
            match charset::ignored_length(self.model, code) {
                0 => return Some(code),
                length => self.offset = self.codes.len().min(self.offset + length),
            }
        }
    }
}

/// What a function with one operand takes and gives.
fn signature(keyword: Keyword) -> Option<(Type, Type)> {
    use Keyword::*;
    Some(match keyword {
        Sin | Cos | Tan | Asn | Acs | Atn | Ln | Exp | Int | Sqr | Sgn | Abs | Peek | In | Usr
        | Not => (Type::Number, Type::Number),
        Code | Val | Len => (Type::Text, Type::Number),
        Str | Chr | Inkey => (Type::Number, Type::Text),
        ValText => (Type::Text, Type::Text),
        _ => return None,
    })
}
