//! The items of PRINT, LPRINT and INPUT, and the colours in front of a graphic's operands.

use super::expression::{expression, numeric, numeric_pair, target};
use super::fault::{Parsed, Problem};
use super::input::{Input, Token};
use super::token::sign;
use crate::ast::{Colour, Expr, Item, Target};
use bas2rs_runtime::Family;
use bas2rs_runtime::keyword::Keyword;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::cut;
use nom::multi::many0;
use nom::sequence::terminated;

pub fn colour_of(token: Token) -> Option<Colour> {
    Some(match token {
        Token::Keyword(Keyword::Ink) => Colour::Ink,
        Token::Keyword(Keyword::Paper) => Colour::Paper,
        Token::Keyword(Keyword::Flash) => Colour::Flash,
        Token::Keyword(Keyword::Bright) => Colour::Bright,
        Token::Keyword(Keyword::Inverse) => Colour::Inverse,
        Token::Keyword(Keyword::Over) => Colour::Over,
        _ => return None,
    })
}

/// colour = ( "INK" | "PAPER" | "FLASH" | "BRIGHT" | "INVERSE" | "OVER" ) numeric
fn colour(input: Input) -> Parsed<(Colour, Expr)> {
    match colour_of(input.peek()) {
        Some(colour) => cut(numeric).map(|value| (colour, value)).parse(input.past_token()),
        None => Problem::ExpectedValue.at(input),
    }
}

/// colours = { colour ( "," | ";" ) }
pub fn colours(input: Input) -> Parsed<Vec<(Colour, Expr)>> {
    many0(terminated(colour, cut(alt((sign(b','), sign(b';')))))).parse(input)
}

/// print-items = separated(print-item)
pub fn print_items(input: Input) -> Parsed<Vec<Item>> {
    separated(input, |input| print_item.map(|item| vec![item]).parse(input))
}

/// input-items = separated(input-item), not empty; on the ZX81, target
pub fn input_items(input: Input) -> Parsed<Vec<Item>> {
    match (input.model.family(), input.peek()) {
        (Family::Zx81, Token::Sign(b'"')) => {
            Problem::NotOnZx81("a prompt in INPUT").over(input.until(input.past_token()))
        }
        (Family::Zx81, _) => question(input),
        (Family::Colour, token) if ends_items(token) => question(input),
        (Family::Colour, _) => separated(input, input_item),
    }
}

fn ends_items(token: Token) -> bool {
    token.ends_statement() || token == Token::Sign(b')')
}

/// separated(item) = [ item ] { ( ";" | "," | "'" ) [ item ] }
fn separated(mut input: Input, item: fn(Input) -> Parsed<Vec<Item>>) -> Parsed<Vec<Item>> {
    let mut items = Vec::new();
    let mut may_have_item = true;
    loop {
        let separator = match input.peek() {
            Token::Sign(b';') => Item::Semicolon,
            Token::Sign(b',') => Item::Comma,
            Token::Sign(b'\'') => Item::Apostrophe,
            token if ends_items(token) => return Ok((input, items)),
            _ if may_have_item => {
                let (rest, more) = item(input)?;
                items.extend(more);
                (input, may_have_item) = (rest, false);
                continue;
            }
            _ => return Problem::NO_SEPARATOR.at(input),
        };
        items.push(separator);
        (input, may_have_item) = (input.past_token(), true);
    }
}

/// print-item = "AT" numeric-pair | "TAB" numeric | "#" numeric | colour | expression
fn print_item(input: Input) -> Parsed<Item> {
    let rest = input.past_token();
    match input.peek() {
        Token::Keyword(Keyword::At) => {
            numeric_pair.map(|(row, column)| Item::At(row, column)).parse(rest)
        }
        Token::Keyword(Keyword::Tab) => numeric.map(Item::Tab).parse(rest),
        Token::Sign(b'#') => numeric.map(Item::Stream).parse(rest),
        _ => {
            let colour = colour.map(|(colour, value)| Item::Colour(colour, value));
            alt((colour, expression.map(Item::Value))).parse(input)
        }
    }
}

/// input-item = "(" print-items ")" | "LINE" target | target | print-item
fn input_item(input: Input) -> Parsed<Vec<Item>> {
    let rest = input.past_token();
    match input.peek() {
        Token::Sign(b'(') => terminated(print_items, sign(b')')).parse(rest),
        Token::Sign(b'a'..=b'z') => question(input),
        Token::Keyword(Keyword::Line) => match target(rest)? {
            (after, target @ Target::Text(..)) => {
                Ok((after, vec![Item::Ask { target, whole_line: true }]))
            }
            (after, _) => Problem::ExpectedText.over(rest.until(after)),
        },
        _ => print_item.map(|item| vec![item]).parse(input),
    }
}

fn question(input: Input) -> Parsed<Vec<Item>> {
    target.map(|target| vec![Item::Ask { target, whole_line: false }]).parse(input)
}
