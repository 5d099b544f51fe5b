//! Words a fault for someone who knows BASIC, and guesses at its cause for the hint.

use super::expression::DEEPEST;
use super::fault::{Fault, LONGEST_LINE, MOST_STATEMENTS, Problem};
use super::input::{Input, Origin, Token};
use super::token::name;
use crate::diagnostic::{Diagnostic, OUR_BASICS};
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use std::ops::Range;

pub const LOST_TEXT: &str = "text between a `<` and a `>` seems to have been lost, as happens when \
    a web page takes it for an HTML tag; whole lines may be missing here";

const OF_128K: &str = "the 128K Spectrum's BASIC";
const TRY_128K: &str = "the 128K Spectrum has it: try `--machine spectrum128`";
const OF_EXTENSION: &str = "an extended BASIC, such as Beta BASIC or that of a later Spectrum";

const COLOUR_MACHINES: &str =
    "the TS2068 and the ZX Spectrum have it: try `--machine ts2068` or `--machine spectrum`";
pub const DISK: &str = "this may be a disk system's syntax";
const LONGEST_QUOTED_NAME: usize = 24;

/// The diagnostic for a fault in the statement at `start`, and the bytes to underline.
pub fn describe(start: Input, fault: &Fault) -> (Diagnostic, Range<usize>) {
    let spot = start.advance(fault.bytes.start.saturating_sub(start.offset));
    if let (Problem::ExpectedCommand, Some((what, basic))) = (fault.problem, later_keyword(spot)) {
        let diagnostic = Diagnostic::error(format!("{what} belongs to {basic}"));
        let hint = if basic == OF_128K { TRY_128K } else { OUR_BASICS };
        return (diagnostic.with_code("other-basic").with_hint(hint), fault.bytes.clone());
    }
    if let Some(diagnostic) = needless_argument(start, spot) {
        return (diagnostic, fault.bytes.clone());
    }
    let code = match fault.problem {
        Problem::ExpectedNumber | Problem::ExpectedText | Problem::NotForText => "wrong-type",
        Problem::TooDeep | Problem::TooManyStatements | Problem::LineTooLong => "too-large",
        _ => "syntax",
    };
    let mut diagnostic = Diagnostic::error(message(spot, fault.problem)).with_code(code);
    diagnostic.hint = hint(start, spot, fault.problem).map(String::from);
    let bytes = match name(spot) {
        Ok((end, _)) if fault.bytes.len() == 1 => spot.until(end),
        _ => fault.bytes.clone(),
    };
    (diagnostic, bytes)
}

/// The error for the bracket of `RND(1)`.
fn needless_argument(start: Input, spot: Input) -> Option<Diagnostic> {
    let before = start.rest[..spot.offset - start.offset].last()?;
    let keyword = Keyword::from_code(spot.model, *before)?;
    let hint = match (keyword, spot.peek()) {
        (Keyword::Rnd, Token::Sign(b'(')) => {
            "RND alone is from 0 to just under 1, so a throw of a die is `INT (RND*6)+1`"
        }
        (Keyword::Pi | Keyword::Free, Token::Sign(b'(')) => "leave the brackets out",
        _ => return None,
    };
    let message = format!("`{}` takes no argument in Sinclair BASIC", keyword.spelling(spot.model));
    Some(Diagnostic::error(message).with_code("other-basic").with_hint(hint))
}

/// The later Spectrums and Beta BASIC took the codes of graphics for their keywords.
fn later_keyword(spot: Input) -> Option<(&'static str, &'static str)> {
    match spot.rest.first().filter(|_| spot.syntax().has_user_graphics)? {
        0x81..0xA3 => Some(("this statement", OF_EXTENSION)),
        0xA3 => Some(("`SPECTRUM`", OF_128K)),
        0xA4 => Some(("`PLAY`", OF_128K)),
        _ => None,
    }
}

fn message(spot: Input, problem: Problem) -> String {
    let found = match name(spot) {
        Ok((_, name)) => format!("`{name:.LONGEST_QUOTED_NAME$}`"),
        Err(_) => spoken(spot.peek(), spot.model),
    };
    let expected = |what: &str| format!("expected {what}, found {found}");
    match problem {
        Problem::Expected(Token::End) => expected("the end of the statement"),
        Problem::Expected(Token::Sign(ascii)) => expected(&format!("`{}`", char::from(ascii))),
        Problem::Expected(token) => expected(&spoken(token, spot.model)),
        Problem::ExpectedCommand => expected("a command"),
        Problem::ExpectedValue => expected("a value"),
        Problem::ExpectedVariable => expected("a variable"),
        Problem::ExpectedOneOf(what) => expected(what),
        Problem::ExpectedNumber => "this is a string, but a number is needed".into(),
        Problem::ExpectedText => "this is a number, but a string is needed".into(),
        Problem::NotForText => format!("{found} cannot follow a string"),
        Problem::LongName(what) => format!("{found} is too long to be the name of {what}"),
        Problem::UnclosedText => "this string has no closing quote".into(),
        Problem::BadNumber => "this is not a well-formed number".into(),
        Problem::NumberTooBig => "this number is too big".into(),
        Problem::TooDeep => format!("this expression is nested more than {DEEPEST} levels deep"),
        Problem::TooManyStatements => format!("a line holds at most {MOST_STATEMENTS} statements"),
        Problem::LineTooLong => format!("a line holds at most {LONGEST_LINE} bytes"),
        Problem::NotOnZx81(what) => format!("the ZX81 does not allow {what}"),
    }
}

fn spoken(token: Token, model: Model) -> String {
    match token {
        Token::Keyword(keyword) => format!("`{}`", keyword.spelling(model)),
        Token::Sign(b'0'..=b'9') => "a number".into(),
        Token::Sign(b'"') => "a string".into(),
        Token::Sign(b'`') => "`£`".into(),
        Token::Sign(ascii) if ascii.is_ascii_graphic() => format!("`{}`", char::from(ascii)),
        Token::Sign(_) | Token::Other => "a graphic character".into(),
        Token::End => "the end of the line".into(),
    }
}

fn hint(start: Input, spot: Input, problem: Problem) -> Option<&'static str> {
    const THEN: Token = Token::Keyword(Keyword::Then);
    let found = spot.peek();
    let command = if let Token::Keyword(word) = start.peek() { Some(word) } else { None };
    let found_command = matches!(found, Token::Keyword(word) if word.is_command());
    let has_another_form = matches!(found, Token::Sign(b'*' | b'/' | b'%' | b'#' | b'@'));
    Some(match (problem, command) {
        (Problem::NotOnZx81(_), _) => COLOUR_MACHINES,
        (Problem::TooDeep, _) => "work out a part of it in a LET of its own",
        (Problem::TooManyStatements | Problem::LineTooLong, _) => "split it into several lines",
        (Problem::UnclosedText, _) => "end it with `\"`; a quote inside a string is written `\"\"`",
        (Problem::BadNumber, _) => "numbers are written like 12, .5, 1.5E-3 and BIN 101",
        (Problem::NumberTooBig, _) => "the largest is about 1.7E38, and BIN takes 16 digits",
        (
            _,
            Some(
                Keyword::Cat
                | Keyword::Erase
                | Keyword::Save
                | Keyword::Load
                | Keyword::Merge
                | Keyword::Verify,
            ),
        ) if found == Token::Sign(b'!') && !start.model.spec().is_128k => TRY_128K,
        (_, Some(Keyword::Cat | Keyword::Erase | Keyword::Format | Keyword::Move)) => DISK,
        (_, Some(Keyword::Save | Keyword::Load | Keyword::Merge | Keyword::Verify))
            if has_another_form =>
        {
            DISK
        }
        (Problem::ExpectedVariable, Some(Keyword::Let)) if found == Token::Sign(b'/') => DISK,
        (Problem::Expected(THEN | Token::Sign(b')')), Some(Keyword::If))
            if starts_value(found) && start.origin == Origin::Listing =>
        {
            LOST_TEXT
        }
        (Problem::Expected(THEN), _) => "an IF needs THEN, even before GO TO",
        (Problem::Expected(Token::Sign(b')')), _) => "each `(` needs its `)`",
        (Problem::ExpectedCommand, _) if is_assignment(spot) => "an assignment starts with LET",
        (Problem::ExpectedCommand, _) if matches!(found, Token::Sign(b'0'..=b'9')) => {
            "a jump needs its GO TO, even after THEN"
        }
        (Problem::ExpectedCommand, _) => "a statement starts with a keyword, such as LET or PRINT",
        (Problem::ExpectedNumber, _) => "VAL, CODE and LEN make a number from a string",
        (Problem::ExpectedText, _) => "STR$ and CHR$ make a string from a number",
        (Problem::NotForText, _) => "a string can be joined with `+`, compared, or given to AND",
        (Problem::LongName(_), _) => {
            "only a plain number variable has a name of more than a letter"
        }
        (Problem::ExpectedVariable, _) if matches!(found, Token::Keyword(_)) => {
            "a keyword cannot be the name of a variable"
        }
        (Problem::ExpectedValue, _) if matches!(found, Token::Sign(b'<' | b'>' | b'=')) => {
            "the comparisons are `=`, `<`, `>`, `<=`, `>=` and `<>`"
        }
        _ if found == Token::Sign(b')') => "this `)` has no `(`, or a value is missing before it",
        _ if found_command => "a `:` or a new line may be missing before it",
        (Problem::Expected(Token::End), Some(Keyword::Dim | Keyword::Next | Keyword::Let))
            if found == Token::Sign(b',') =>
        {
            "each variable needs a statement of its own"
        }
        (_, Some(command)) => form(command),
        _ => return None,
    })
}

/// How a statement is written.
fn form(command: Keyword) -> &'static str {
    match command {
        Keyword::Let => "the form is LET a=value",
        Keyword::If => "the form is IF condition THEN statement",
        Keyword::For => "the form is FOR i=first TO last, with an optional STEP",
        Keyword::Next => "the form is NEXT i, and the variable cannot be left out",
        Keyword::Dim => "the form is DIM a(size) or DIM a$(rows,length)",
        Keyword::DefFn => "the form is DEF FN f(x,y)=value",
        Keyword::Print | Keyword::LPrint => "items are values, AT row,column and TAB column",
        Keyword::Input => "the form is INPUT \"prompt\";a, and a variable to show goes in brackets",
        Keyword::Read | Keyword::Data => "READ and DATA take one item or more, with commas between",
        Keyword::GoTo | Keyword::GoSub => "a jump takes one line number",
        Keyword::Plot | Keyword::Unplot => "a point is written x,y",
        Keyword::Draw => "the form is DRAW x,y or DRAW x,y,angle",
        Keyword::Circle => "the form is CIRCLE x,y,radius",
        Keyword::Beep => "the form is BEEP seconds,pitch",
        Keyword::Poke | Keyword::Out => "it takes an address, a comma and a value",
        Keyword::Pause => "the form is PAUSE frames",
        Keyword::Sound => "the form is SOUND register,value;register,value",
        Keyword::Play => "PLAY takes one to eight strings, with commas between",
        Keyword::Delete => "the form is DELETE first,last",
        Keyword::Save => "the form is SAVE \"name\", then LINE n, CODE a,n, SCREEN$ or DATA a()",
        Keyword::Load | Keyword::Verify | Keyword::Merge => "it takes a name, and \"\" is any name",
        _ => "compare the line with the printed listing: a sign may be missing or misread",
    }
}

fn starts_value(token: Token) -> bool {
    match token {
        Token::Sign(ascii) => ascii.is_ascii_alphanumeric() || b"\"(.".contains(&ascii),
        Token::Keyword(Keyword::Line | Keyword::Then | Keyword::To | Keyword::Step) => false,
        Token::Keyword(word) => !word.is_command(),
        _ => false,
    }
}

fn is_assignment(input: Input) -> bool {
    super::expression::target(input).is_ok_and(|(rest, _)| rest.peek() == Token::Sign(b'='))
}
