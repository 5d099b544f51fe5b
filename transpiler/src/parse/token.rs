//! The smallest rules: signs, keywords, names, and literals.

use super::fault::{Fault, Parsed, Problem};
use super::input::{Input, Origin, Token};
use crate::ast::{Expr, Name, Signature};
use crate::image::HIDDEN_LENGTH;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::prelude::Number;
use nom::Parser;
use nom::combinator::{cut, opt};
use nom::multi::separated_list1;

fn token(wanted: Token) -> impl Fn(Input) -> Parsed<()> {
    move |input| match input.peek() {
        found if found == wanted => Ok((input.past_token(), ())),
        _ => Problem::Expected(wanted).at(input),
    }
}

pub fn sign(ascii: u8) -> impl Fn(Input) -> Parsed<()> {
    token(Token::Sign(ascii))
}

pub fn keyword(keyword: Keyword) -> impl Fn(Input) -> Parsed<()> {
    token(Token::Keyword(keyword))
}

/// list(item) = item { "," item }
pub fn list<'a, T>(
    item: impl Parser<Input<'a>, Output = T, Error = Fault>,
) -> impl Parser<Input<'a>, Output = Vec<T>, Error = Fault> {
    separated_list1(sign(b','), cut(item))
}

/// name = letter { letter | digit }
pub fn name(mut input: Input) -> Parsed<Name> {
    if !matches!(input.peek(), Token::Sign(b'a'..=b'z')) {
        return Problem::ExpectedVariable.at(input);
    }
    let mut name = Name::new();
    while let Token::Sign(ascii @ (b'a'..=b'z' | b'0'..=b'9')) = input.peek() {
        name.push(char::from(ascii));
        input = input.past_token();
    }
    Ok((input, name))
}

/// letter, as the whole name of `what`
pub fn letter(what: &'static str) -> impl Fn(Input) -> Parsed<char> {
    move |input| {
        let (rest, name) = name(input)?;
        match name.as_bytes() {
            &[letter] => Ok((rest, char::from(letter))),
            _ => Problem::LongName(what).over(input.until(rest)),
        }
    }
}

/// signature = letter [ "$" ]
pub fn signature(what: &'static str) -> impl Fn(Input) -> Parsed<Signature> {
    move |input| {
        let (rest, (letter, dollar)) = (letter(what), opt(sign(b'$'))).parse(input)?;
        Ok((rest, Signature { letter, is_text: dollar.is_some() }))
    }
}

/// hidden = number-mark byte byte byte byte byte
pub fn hidden(mut input: Input) -> Parsed<Number> {
    loop {
        if input.is_at_number_mark()
            && let Some(&bytes) = input.advance(1).rest.first_chunk()
        {
            return Ok((input.advance(1 + HIDDEN_LENGTH), input.model.number_of(bytes)));
        }
        match input.blank() {
            Some(length) => input = input.advance(length),
            None => return Problem::BadNumber.at(input),
        }
    }
}

/// number = digits hidden
pub fn number(input: Input) -> Parsed<Expr> {
    let input = input.skip_blanks();
    let (mut rest, digits) = digits(input);
    if input.origin == Origin::ValString {
        return match value_of(input.model, &digits) {
            Ok(value) => Ok((rest, Expr::Number { value, digits, offset: None })),
            Err(problem) => problem.over(input.until(rest)),
        };
    }
    // A running ROM takes no notice of the digits, and goes straight to the mark.
    if input.origin == Origin::Tape
        && let Some(mark) = input.rest.iter().position(|&code| code == number_mark(input.model))
    {
        rest = input.advance(mark);
    }
    match hidden(rest) {
        Ok((rest, value)) => {
            Ok((rest, Expr::Number { value, digits, offset: Some(rest.offset - HIDDEN_LENGTH) }))
        }
        Err(_) => value_of(input.model, &digits)
            .err()
            .unwrap_or(Problem::BadNumber)
            .over(input.until(rest)),
    }
}

/// digits = "BIN" { digit } | { digit | "." } [ "E" [ "+" | "-" ] { digit } ]
fn digits(start: Input) -> (Input, String) {
    let is_binary = start.here() == Token::Keyword(Keyword::Bin);
    let (mut rest, mut digits) = match is_binary {
        true => (start.advance(1), String::from("BIN ")),
        false => (start, String::new()),
    };
    while !rest.is_at_number_mark() {
        match (rest.here(), rest.blank()) {
            (Token::Sign(ascii @ (b'0'..=b'9' | b'.')), _) => digits.push(char::from(ascii)),
            (Token::Sign(b'e'), _) if !is_binary => digits.push('E'),
            (Token::Sign(ascii @ (b'+' | b'-')), _) if digits.ends_with('E') => {
                digits.push(char::from(ascii))
            }
            // Whether VAL reads on past a blank depends on where it is, so that is left to run time.
            (_, Some(length)) if rest.origin != Origin::ValString => {
                rest = rest.advance(length - 1)
            }
            _ => break,
        }
        rest = rest.advance(1);
    }
    (rest, digits.trim_end().to_owned())
}

fn value_of(model: Model, digits: &str) -> Result<Number, Problem> {
    if let Some(bits) = digits.strip_prefix("BIN ") {
        return match u16::from_str_radix(bits, 2) {
            Ok(value) => Ok(Number::integer(value.into())),
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err(Problem::NumberTooBig)
            }
            Err(_) => Err(Problem::BadNumber),
        };
    }
    digits.parse::<f64>().map_err(|_| Problem::BadNumber)?;
    model.parse_decimal(digits.as_bytes()).ok().map_err(|_| Problem::NumberTooBig)
}

/// string = '"' { character | '""' } '"'
pub fn string(input: Input) -> Parsed<Expr> {
    const QUOTE: Token = Token::Sign(b'"');
    let (mut rest, ()) = sign(b'"')(input)?;
    let offset = (input.origin != Origin::ValString).then_some(rest.offset);
    let mut bytes = Vec::new();
    loop {
        match rest.here() {
            Token::End => return Problem::UnclosedText.over(input.until(rest)),
            QUOTE if rest.advance(1).here() == QUOTE && rest.syntax().doubles_quotes => {
                rest = rest.advance(1)
            }
            QUOTE => return Ok((rest.advance(1), Expr::Text { bytes, offset })),
            _ => {}
        }
        bytes.push(rest.rest[0]);
        rest = rest.advance(1);
    }
}

/// Looks at the colon or the end of the line, and does not take it.
pub fn end_of_statement(input: Input) -> Parsed<()> {
    match input.peek() {
        Token::Sign(b':') if !input.syntax().has_colons => {
            Problem::NO_COLONS.over(input.until(input.past_token()))
        }
        token if token.ends_statement() => Ok((input, ())),
        _ => Problem::Expected(Token::End).at(input),
    }
}

/// Passes over anything up to the next colon or THEN outside quotes, as the ROM's searches do.
pub fn skip_statement(mut input: Input) -> Input {
    let mut is_quoted = false;
    loop {
        match input.here() {
            _ if input.is_at_number_mark() => input = input.advance(HIDDEN_LENGTH),
            Token::End => return input,
            Token::Sign(b':') | Token::Keyword(Keyword::Then) if !is_quoted => return input,
            Token::Sign(b'"') => is_quoted = !is_quoted,
            _ => {}
        }
        input = input.advance(1);
    }
}
