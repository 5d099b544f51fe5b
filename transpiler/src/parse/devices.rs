//! Statements for the tape, for streams, and for disks. Each rule starts after its keyword.

use super::expression::{numeric, optional, textual};
use super::fault::Parsed;
use super::input::{Input, Token};
use super::token::{sign, signature, skip_statement};
use crate::ast::{Command, Stmt, TapeAction, TapeContent};
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::{Family, Model};
use nom::Parser;
use nom::combinator::{cut, opt};
use nom::sequence::{preceded, separated_pair, terminated};

/// tape = ( "SAVE" | "LOAD" | "VERIFY" | "MERGE" ) [ "!" ] textual content; on the ZX81, textual anything
pub fn tape(input: Input, action: TapeAction) -> Parsed<Stmt> {
    let is_on_ram_disk = input.model.spec().is_128k && input.peek() == Token::Sign(b'!');
    let (rest, name) = textual(if is_on_ram_disk { input.past_token() } else { input })?;
    let (rest, content) = match input.model.family() {
        Family::Colour => content(rest, action)?,
        Family::Zx81 => (rest.advance(usize::MAX), TapeContent::Program { line: None }),
    };
    // `VERIFY !` compares nothing: it loads.
    let is_program = matches!(content, TapeContent::Program { .. });
    let loads = is_on_ram_disk && !is_program && action == TapeAction::Verify;
    let action = if loads { TapeAction::Load } else { action };
    Ok((rest, Stmt::Tape { action, name, content, is_on_ram_disk }))
}

/// content = [ "LINE" numeric | "CODE" code | "SCREEN$" | "DATA" signature "(" ")" ]
fn content(input: Input, action: TapeAction) -> Parsed<TapeContent> {
    let rest = input.past_token();
    match input.peek() {
        _ if action == TapeAction::Merge => Ok((input, TapeContent::Program { line: None })),
        Token::Keyword(Keyword::Line) if action == TapeAction::Save => {
            numeric.map(|line| TapeContent::Program { line: Some(line) }).parse(rest)
        }
        Token::Keyword(Keyword::Code) => code(rest, action),
        Token::Keyword(Keyword::Screen) => Ok((rest, TapeContent::Screen)),
        Token::Keyword(Keyword::Data) => {
            terminated(signature("an array"), (sign(b'('), sign(b')')))
                .map(|array| TapeContent::Data {
                    name: array.letter.into(),
                    is_text: array.is_text,
                })
                .parse(rest)
        }
        _ => Ok((input, TapeContent::Program { line: None })),
    }
}

/// code = [ numeric [ "," numeric ] ], and SAVE needs both
fn code(input: Input, action: TapeAction) -> Parsed<TapeContent> {
    let length = || preceded(sign(b','), cut(numeric));
    let (rest, (start, length)) = match action {
        TapeAction::Save => (numeric.map(Some), length().map(Some)).parse(input)?,
        _ => (optional, opt(length())).parse(input)?,
    };
    Ok((rest, TapeContent::Code { start, length }))
}

/// open = "OPEN #" numeric "," textual; the TS2068 lets `"," anything` be typed after it
pub fn open(input: Input) -> Parsed<Stmt> {
    let (rest, (stream, channel)) = separated_pair(numeric, sign(b','), textual).parse(input)?;
    Ok(match input.model {
        Model::Ts2068 if rest.peek() == Token::Sign(b',') => (skip_statement(rest), Stmt::Nonsense),
        Model::Ts2068 | Model::Spectrum | Model::Spectrum128 | Model::Zx81 => {
            (rest, Stmt::Command(Command::Open, vec![stream, channel]))
        }
    })
}

/// disk = "CAT" | ( "ERASE" | "FORMAT" ) textual | "MOVE" textual "," textual
/// On the TS2068, disk = ( "CAT" | "ERASE" | "FORMAT" | "MOVE" ) textual "," anything
/// On the 128K, disk = "CAT" "!" | "ERASE" "!" textual | "FORMAT" textual ";" numeric | the same MOVE
pub fn disk(input: Input, word: Keyword) -> Parsed<Stmt> {
    let (rest, operands) = match (input.model, word) {
        (Model::Spectrum128, Keyword::Cat) => {
            return sign(b'!').map(|_| Stmt::Command(Command::Catalogue, Vec::new())).parse(input);
        }
        (Model::Spectrum128, Keyword::Erase) => {
            let (rest, name) = preceded(sign(b'!'), textual).parse(input)?;
            return Ok((rest, Stmt::Command(Command::Erase, vec![name])));
        }
        (Model::Spectrum128, Keyword::Format) => {
            let (rest, (device, speed)) =
                separated_pair(textual, sign(b';'), numeric).parse(input)?;
            return Ok((rest, Stmt::Command(Command::FormatPort, vec![device, speed])));
        }
        (Model::Ts2068, _) => {
            let (rest, device) = terminated(textual, sign(b',')).parse(input)?;
            (skip_statement(rest), vec![device])
        }
        (Model::Spectrum | Model::Zx81, Keyword::Cat) => (input, Vec::new()),
        (Model::Spectrum128, _) | (Model::Spectrum | Model::Zx81, Keyword::Move) => {
            separated_pair(textual, sign(b','), textual)
                .map(|(from, to)| vec![from, to])
                .parse(input)?
        }
        (Model::Spectrum | Model::Zx81, _) => textual.map(|name| vec![name]).parse(input)?,
    };
    Ok((rest, Stmt::Command(Command::Disk, operands)))
}
