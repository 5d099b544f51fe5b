//! Expressions, with the ROM's priorities and its two types.

use super::fault::{Parsed, Problem};
use super::input::{Input, Origin, Token};
use super::token::{end_of_statement, keyword, list, name, number, sign, signature, string};
use crate::ast::{Brackets, Expr, Function, Operator, Target};
use bas2rs_runtime::keyword::{Keyword, priority};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

/// The most brackets, functions and operators that may be open at once.
pub const DEEPEST: u16 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    Text,
    Either,
}

impl Kind {
    fn of(is_text: bool) -> Kind {
        if is_text { Kind::Text } else { Kind::Number }
    }
}

pub fn expression(input: Input) -> Parsed<Expr> {
    nested(input, Kind::Either, 0)
}

pub fn numeric(input: Input) -> Parsed<Expr> {
    nested(input, Kind::Number, 0)
}

pub fn textual(input: Input) -> Parsed<Expr> {
    nested(input, Kind::Text, 0)
}

pub fn of_type(is_text: bool) -> impl Fn(Input) -> Parsed<Expr> {
    move |input| nested(input, Kind::of(is_text), 0)
}

/// numeric-pair = numeric "," numeric
pub fn numeric_pair(input: Input) -> Parsed<(Expr, Expr)> {
    separated_pair(numeric, sign(b','), numeric).parse(input)
}

/// An expression one level further in.
fn nested(input: Input, kind: Kind, floor: u8) -> Parsed<Expr> {
    if input.depth > DEEPEST {
        return Problem::TooDeep.over(input.until(input.past_token()));
    }
    let (rest, value) = chain(Input { depth: input.depth + 1, ..input }, kind, floor)?;
    Ok((Input { depth: input.depth, ..rest }, value))
}

/// expression = operand { operator operand }, of operators that bind tighter than `floor`
fn chain(input: Input, kind: Kind, floor: u8) -> Parsed<Expr> {
    let (mut rest, mut left) = operand(input)?;
    let mut is_text = left.is_text();
    while let Some((operator, priority)) = operator(rest.peek()).filter(|(_, p)| *p > floor) {
        let right_kind = match operator {
            Operator::And => Kind::Number,
            Operator::Add => Kind::of(is_text),
            _ if priority == priority::COMPARISON => Kind::of(is_text),
            _ if is_text => return Problem::NotForText.over(rest.until(rest.past_token())),
            _ => Kind::Number,
        };
        // Priorities rise with each step, so this goes only a few deep before an operand nests.
        let (after, right) = cut(|i| chain(i, right_kind, priority)).parse(rest.past_token())?;
        is_text &= priority != priority::COMPARISON;
        (rest, left) = (after, Expr::Binary(operator, Box::new(left), Box::new(right)));
    }
    match kind {
        Kind::Number if is_text => Problem::ExpectedNumber.over(input.until(rest)),
        Kind::Text if !is_text => Problem::ExpectedText.over(input.until(rest)),
        _ => Ok((rest, left)),
    }
}

fn operator(token: Token) -> Option<(Operator, u8)> {
    Some(match token {
        Token::Keyword(Keyword::Or) => (Operator::Or, priority::OR),
        Token::Keyword(Keyword::And) => (Operator::And, priority::AND),
        Token::Sign(b'=') => (Operator::Equal, priority::COMPARISON),
        Token::Sign(b'<') => (Operator::Less, priority::COMPARISON),
        Token::Sign(b'>') => (Operator::Greater, priority::COMPARISON),
        Token::Keyword(Keyword::NotEqual) => (Operator::NotEqual, priority::COMPARISON),
        Token::Keyword(Keyword::LessOrEqual) => (Operator::LessOrEqual, priority::COMPARISON),
        Token::Keyword(Keyword::GreaterOrEqual) => (Operator::GreaterOrEqual, priority::COMPARISON),
        Token::Sign(b'+') => (Operator::Add, priority::ADDITION),
        Token::Sign(b'-') => (Operator::Subtract, priority::ADDITION),
        Token::Sign(b'*') => (Operator::Multiply, priority::MULTIPLICATION),
        Token::Sign(b'/') => (Operator::Divide, priority::MULTIPLICATION),
        Token::Sign(b'^') | Token::Keyword(Keyword::Power) => (Operator::Power, priority::POWER),
        _ => return None,
    })
}

/// operand = { "+" } ( "-" operand | "NOT" operand | function operand | primary { slice } )
fn operand(mut input: Input) -> Parsed<Expr> {
    while input.peek() == Token::Sign(b'+') {
        if !input.syntax().has_unary_plus {
            return Problem::NotOnZx81("a `+` before a value")
                .over(input.until(input.past_token()));
        }
        input = input.past_token();
    }
    let prefixed = |kind, floor| cut(move |i| nested(i, kind, floor));
    let rest = input.past_token();
    match input.peek() {
        Token::Sign(b'-') => prefixed(Kind::Number, priority::NEGATION)
            .map(|inner| Expr::Negate(Box::new(inner)))
            .parse(rest),
        Token::Keyword(Keyword::Not) => prefixed(Kind::Number, priority::NOT)
            .map(|inner| Expr::Not(Box::new(inner)))
            .parse(rest),
        Token::Keyword(Keyword::Inkey) if rest.peek() == Token::Sign(b'#') => {
            prefixed(Kind::Number, priority::FUNCTION)
                .map(|stream| Expr::Call(Function::Inkey, vec![stream]))
                .parse(rest.past_token())
        }
        Token::Keyword(word) => match function(word, input) {
            Some((function, kind)) => prefixed(kind, priority::FUNCTION)
                .map(|argument| call(function, argument, input))
                .parse(rest),
            None => sliced_primary(input),
        },
        _ => sliced_primary(input),
    }
}

/// The functions that take one operand with no brackets, and that operand's type.
fn function(keyword: Keyword, input: Input) -> Option<(Function, Kind)> {
    Some(match keyword {
        Keyword::Abs => (Function::Abs, Kind::Number),
        Keyword::Acs => (Function::Acs, Kind::Number),
        Keyword::Asn => (Function::Asn, Kind::Number),
        Keyword::Atn => (Function::Atn, Kind::Number),
        Keyword::Chr => (Function::Chr, Kind::Number),
        Keyword::Code => (Function::Code, Kind::Text),
        Keyword::Cos => (Function::Cos, Kind::Number),
        Keyword::Exp => (Function::Exp, Kind::Number),
        Keyword::In => (Function::In, Kind::Number),
        Keyword::Int => (Function::Int, Kind::Number),
        Keyword::Len => (Function::Len, Kind::Text),
        Keyword::Ln => (Function::Ln, Kind::Number),
        Keyword::Peek => (Function::Peek, Kind::Number),
        Keyword::Sgn => (Function::Sgn, Kind::Number),
        Keyword::Sin => (Function::Sin, Kind::Number),
        Keyword::Sqr => (Function::Sqr, Kind::Number),
        Keyword::Str => (Function::Str, Kind::Number),
        Keyword::Tan => (Function::Tan, Kind::Number),
        Keyword::Usr if !input.syntax().has_user_graphics => (Function::Usr, Kind::Number),
        Keyword::Usr => (Function::Usr, Kind::Either),
        Keyword::Val => (Function::Val, Kind::Text),
        Keyword::ValText => (Function::ValText, Kind::Text),
        _ => return None,
    })
}

/// VAL of a literal that is a valid expression needs no evaluator at run time.
fn call(function: Function, argument: Expr, around: Input) -> Expr {
    if let (Function::Val | Function::ValText, Expr::Text { bytes, .. }) = (function, &argument) {
        let string = Input { rest: bytes, offset: 0, origin: Origin::ValString, ..around };
        if let Ok((rest, inner)) = of_type(function == Function::ValText)(string)
            && rest.skip_blanks().rest.is_empty()
        {
            return Expr::Evaluated { inner: Box::new(inner), length: bytes.len() };
        }
    }
    Expr::Call(function, vec![argument])
}

/// primary { slice }, where only a string may be sliced
fn sliced_primary(input: Input) -> Parsed<Expr> {
    let (mut rest, mut value) = primary(input)?;
    while rest.peek() == Token::Sign(b'(') && value.is_text() {
        let (after, brackets) = slice(rest)?;
        (rest, value) = (after, Expr::Slice(Box::new(value), Box::new(brackets)));
    }
    Ok((rest, value))
}

/// primary = number | string | variable | "(" expression ")" | "RND" | "PI" | "INKEY$" | "FREE"
///         | ( "POINT" | "ATTR" | "SCREEN$" | "STICK" ) "(" numeric-pair ")" | fn-call
fn primary(input: Input) -> Parsed<Expr> {
    let rest = input.past_token();
    let bare = |function| Ok((rest, Expr::Call(function, Vec::new())));
    let of_pair = |function| {
        cut(delimited(sign(b'('), numeric_pair, sign(b')')))
            .map(|(first, second)| Expr::Call(function, vec![first, second]))
            .parse(rest)
    };
    match input.peek() {
        Token::Sign(b'0'..=b'9' | b'.') | Token::Keyword(Keyword::Bin) => number(input),
        Token::Sign(b'"') => string(input),
        Token::Sign(b'a'..=b'z') => variable(input),
        Token::Sign(b'(') => cut(terminated(expression, sign(b')'))).parse(rest),
        Token::Keyword(Keyword::Rnd) => bare(Function::Rnd),
        Token::Keyword(Keyword::Pi) => bare(Function::Pi),
        Token::Keyword(Keyword::Inkey) => bare(Function::Inkey),
        Token::Keyword(Keyword::Free) => bare(Function::Free),
        Token::Keyword(Keyword::Point) => of_pair(Function::Point),
        Token::Keyword(Keyword::Attr) => of_pair(Function::Attr),
        Token::Keyword(Keyword::Screen) => of_pair(Function::Screen),
        Token::Keyword(Keyword::Stick) => of_pair(Function::Stick),
        Token::Keyword(Keyword::Fn) => cut(fn_call).parse(rest),
        _ => Problem::ExpectedValue.at(input),
    }
}

/// fn-call = "FN" signature "(" [ list(expression) ] ")"
fn fn_call(input: Input) -> Parsed<Expr> {
    let (rest, name) = terminated(signature("a function"), sign(b'(')).parse(input)?;
    let (rest, arguments) = match rest.peek() {
        Token::Sign(b')') => (rest, Vec::new()),
        _ => list(expression).parse(rest)?,
    };
    sign(b')')(rest).map(|(rest, ())| (rest, Expr::Fn(name, arguments)))
}

/// variable = name | letter subscripts | letter "$" [ brackets ]
fn variable(input: Input) -> Parsed<Expr> {
    let (rest, name) = name(input)?;
    match rest.peek() {
        Token::Sign(b'$') if name.len() > 1 => {
            Problem::LongName("a string").over(input.until(rest.past_token()))
        }
        Token::Sign(b'(') if name.len() > 1 => {
            Problem::LongName("an array").over(input.until(rest))
        }
        Token::Sign(b'$') => {
            let (rest, brackets) = opt(brackets).parse(rest.past_token())?;
            Ok((rest, Expr::TextVariable(name, brackets.map(Box::new))))
        }
        Token::Sign(b'(') => subscripts(rest).map(|(rest, list)| (rest, Expr::Element(name, list))),
        _ => Ok((rest, Expr::Variable(name))),
    }
}

/// target = variable { slice }, where only a string may be sliced
pub fn target(input: Input) -> Parsed<Target> {
    match variable(input)? {
        (rest, Expr::Variable(name)) => Ok((rest, Target::Number(name))),
        (rest, Expr::Element(name, subscripts)) => Ok((rest, Target::Element(name, subscripts))),
        (rest, Expr::TextVariable(name, first)) => {
            let (rest, slices) = many0(slice).parse(rest)?;
            Ok((rest, Target::Text(name, first.map(|b| *b).into_iter().chain(slices).collect())))
        }
        _ => Problem::ExpectedVariable.at(input),
    }
}

/// subscripts = "(" list(numeric) ")"
pub fn subscripts(input: Input) -> Parsed<Vec<Expr>> {
    delimited(sign(b'('), list(numeric), cut(sign(b')'))).parse(input)
}

/// brackets = "(" { numeric "," } selection
fn brackets(input: Input) -> Parsed<Brackets> {
    let (mut rest, ()) = sign(b'(')(input)?;
    let mut subscripts = Vec::new();
    loop {
        let (after, first) = opt(numeric).parse(rest)?;
        match (first, after.peek()) {
            (Some(subscript), Token::Sign(b',')) => subscripts.push(subscript),
            (first, _) => return selection(after, subscripts, first),
        }
        rest = after.past_token();
    }
}

/// slice = "(" selection
fn slice(input: Input) -> Parsed<Brackets> {
    let (rest, first) = preceded(sign(b'('), opt(numeric)).parse(input)?;
    selection(rest, Vec::new(), first)
}

/// selection = [ numeric ] [ "TO" [ numeric ] ] ")", of which `first` has been read
fn selection(input: Input, mut subscripts: Vec<Expr>, first: Option<Expr>) -> Parsed<Brackets> {
    let to = opt(preceded(keyword(Keyword::To), opt(numeric)));
    let (rest, to) = terminated(to, cut(sign(b')'))).parse(input)?;
    let slice = match (first, to) {
        (from, Some(to)) => Some((from, to)),
        (Some(subscript), None) => {
            subscripts.push(subscript);
            None
        }
        // `a$(1,)` is the whole of row 1.
        (None, None) => (!subscripts.is_empty()).then_some((None, None)),
    };
    Ok((rest, Brackets { subscripts, slice }))
}

/// optional = [ numeric ], at the end of a statement
pub fn optional(input: Input) -> Parsed<Option<Expr>> {
    alt((end_of_statement.map(|()| None), numeric.map(Some))).parse(input)
}
