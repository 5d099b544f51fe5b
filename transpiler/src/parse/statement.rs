//! Statements. Each rule starts after its keyword.

use super::devices;
use super::expression::{
    expression, numeric, numeric_pair, of_type, optional, subscripts, target, textual,
};
use super::fault::{Parsed, Problem};
use super::input::{Input, Token};
use super::items::{colour_of, colours, input_items, print_items};
use super::token::{end_of_statement, hidden, keyword, letter, list, sign, signature};
use crate::ast::{Command, Expr, Shape, Signature, Stmt, TapeAction, Target};
use bas2rs_runtime::Family;
use bas2rs_runtime::keyword::Keyword;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many_m_n;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

/// A statement, and the sign that it has ended.
pub fn whole_statement(input: Input) -> Parsed<Stmt> {
    let (rest, kind) = statement(input)?;
    if !matches!(kind, Stmt::If(_)) {
        end_of_statement(rest)?;
    }
    Ok((rest, kind))
}

/// statement = [ command operands ]
fn statement(start: Input) -> Parsed<Stmt> {
    let input = start.past_token();
    let word = match start.peek() {
        Token::Keyword(word) => word,
        Token::Sign(b':') if !start.syntax().has_colons => {
            return Problem::ExpectedCommand.at(start);
        }
        token if token.ends_statement() => return Ok((start, Stmt::Empty)),
        _ => return Problem::ExpectedCommand.at(start),
    };
    let bare = |statement| Ok((input, statement));
    let command = |command, operands: Operands| {
        operands.map(|list| Stmt::Command(command, list)).parse(input)
    };
    let none: Operands = |input| Ok((input, Vec::new()));
    let one: Operands = |input| numeric.map(|only| vec![only]).parse(input);
    let at_most_one: Operands = |input| optional.map(Vec::from_iter).parse(input);
    match word {
        Keyword::Rem => Ok((input.advance(input.rest.len()), Stmt::Rem(input.rest.to_vec()))),
        Keyword::Let => assignment(input),
        Keyword::Dim => dim(input),
        Keyword::If => terminated(numeric, keyword(Keyword::Then)).map(Stmt::If).parse(input),
        Keyword::For => for_loop(input),
        Keyword::Next => counter.map(Stmt::Next).parse(input),
        Keyword::GoTo => numeric.map(Stmt::GoTo).parse(input),
        Keyword::GoSub => numeric.map(Stmt::GoSub).parse(input),
        Keyword::Return => bare(Stmt::Return),
        Keyword::Stop => bare(Stmt::Stop),
        Keyword::Continue => bare(Stmt::Continue),
        Keyword::New => bare(Stmt::New),
        Keyword::Run => optional.map(Stmt::Run).parse(input),
        Keyword::Clear => clear(input),
        Keyword::Data => list(expression).map(Stmt::Data).parse(input),
        Keyword::Read => list(target).map(Stmt::Read).parse(input),
        Keyword::Restore => optional.map(Stmt::Restore).parse(input),
        Keyword::DefFn => def_fn(input),
        Keyword::Print => print_items.map(Stmt::Print).parse(input),
        Keyword::LPrint => print_items.map(Stmt::LPrint).parse(input),
        Keyword::Input => input_items.map(Stmt::Input).parse(input),
        Keyword::Plot => graphic(input, Shape::Plot),
        Keyword::Draw => graphic(input, Shape::Draw),
        Keyword::Circle => graphic(input, Shape::Circle),
        Keyword::List => listing(input, false),
        Keyword::LList => listing(input, true),
        Keyword::Delete => delete(input),
        Keyword::OnErr => on_err(input),
        Keyword::Save => devices::tape(input, TapeAction::Save),
        Keyword::Load => devices::tape(input, TapeAction::Load),
        Keyword::Verify => devices::tape(input, TapeAction::Verify),
        Keyword::Merge => devices::tape(input, TapeAction::Merge),
        Keyword::Cat | Keyword::Erase | Keyword::Format | Keyword::Move => {
            devices::disk(input, word)
        }
        Keyword::Open => devices::open(input),
        Keyword::Cls => command(Command::Cls, none),
        Keyword::Copy => command(Command::Copy, none),
        Keyword::Fast => command(Command::Fast, none),
        Keyword::Scroll => command(Command::Scroll, none),
        Keyword::Slow => command(Command::Slow, none),
        Keyword::Randomize => command(Command::Randomize, at_most_one),
        Keyword::Border => command(Command::Border, one),
        Keyword::Close => command(Command::Close, one),
        Keyword::Pause => command(Command::Pause, one),
        Keyword::Beep => command(Command::Beep, two),
        Keyword::Out => command(Command::Out, two),
        Keyword::Poke => command(Command::Poke, two),
        Keyword::Unplot => command(Command::Unplot, two),
        Keyword::Play => command(Command::Play, voices),
        Keyword::To48k => command(Command::Spectrum, none),
        Keyword::Sound => command(Command::Sound, sound),
        Keyword::Reset => command(Command::Reset, reset),
        _ => match colour_of(start.peek()) {
            Some(colour) => numeric.map(|value| Stmt::Colour(colour, value)).parse(input),
            None => Problem::ExpectedCommand.at(start),
        },
    }
}

type Operands = fn(Input) -> Parsed<Vec<Expr>>;

fn two(input: Input) -> Parsed<Vec<Expr>> {
    numeric_pair.map(|(first, second)| vec![first, second]).parse(input)
}

/// sound = "SOUND" numeric-pair { ";" numeric-pair }
fn sound(input: Input) -> Parsed<Vec<Expr>> {
    separated_list1(sign(b';'), cut(two)).map(|pairs| pairs.concat()).parse(input)
}

/// voices = textual { "," textual }, eight at most
fn voices(input: Input) -> Parsed<Vec<Expr>> {
    let (rest, first) = textual(input)?;
    let (rest, others) = many_m_n(0, 7, preceded(sign(b','), cut(textual))).parse(rest)?;
    Ok((rest, [first].into_iter().chain(others).collect()))
}

/// reset = "RESET" [ "#" numeric | "*" ]
fn reset(input: Input) -> Parsed<Vec<Expr>> {
    let stream = preceded(sign(b'#'), cut(numeric)).map(|stream| vec![stream]);
    alt((stream, opt(sign(b'*')).map(|_| Vec::new()))).parse(input)
}

/// let = "LET" target "=" expression, of the target's type
fn assignment(input: Input) -> Parsed<Stmt> {
    let (rest, target) = terminated(target, sign(b'=')).parse(input)?;
    let (rest, value) = of_type(matches!(target, Target::Text(..)))(rest)?;
    Ok((rest, Stmt::Let(target, value)))
}

/// dim = "DIM" signature subscripts
fn dim(input: Input) -> Parsed<Stmt> {
    let (rest, (array, bounds)) = (signature("an array"), subscripts).parse(input)?;
    Ok((rest, Stmt::Dim { name: array.letter.into(), is_text: array.is_text, bounds }))
}

fn counter(input: Input) -> Parsed<String> {
    letter("a FOR variable").map(String::from).parse(input)
}

/// for = "FOR" letter "=" numeric "TO" numeric [ "STEP" numeric ]
fn for_loop(input: Input) -> Parsed<Stmt> {
    let from = preceded(sign(b'='), numeric);
    let to = preceded(keyword(Keyword::To), numeric);
    let step = opt(preceded(keyword(Keyword::Step), cut(numeric)));
    let (rest, (counter, from, to, step)) = (counter, from, to, step).parse(input)?;
    Ok((rest, Stmt::For { counter, from, to, step }))
}

/// clear = "CLEAR" [ numeric ]; the ZX81's takes nothing
fn clear(input: Input) -> Parsed<Stmt> {
    match (input.model.family(), optional(input)?) {
        (Family::Zx81, (rest, Some(_))) => {
            Problem::NotOnZx81("an address in CLEAR").over(input.until(rest))
        }
        (Family::Zx81 | Family::Colour, (rest, address)) => Ok((rest, Stmt::Clear(address))),
    }
}

/// def-fn = "DEF FN" signature "(" [ list(parameter) ] ")" "=" expression, of the name's type
fn def_fn(input: Input) -> Parsed<Stmt> {
    let (rest, name) = terminated(signature("a function"), sign(b'(')).parse(input)?;
    let (rest, parameters) = match rest.peek() {
        Token::Sign(b')') => (rest, Vec::new()),
        _ => list(parameter).parse(rest)?,
    };
    let (rest, body) = preceded((sign(b')'), sign(b'=')), of_type(name.is_text)).parse(rest)?;
    Ok((rest, Stmt::DefFn { name, parameters, body }))
}

/// parameter = signature [ hidden ], which is the slot that the argument is kept in
fn parameter(input: Input) -> Parsed<Signature> {
    // A saved slot holds any five bytes, so it must be seen before the name can run on into it.
    if let (Token::Sign(ascii @ b'a'..=b'z'), Ok((rest, _))) =
        (input.peek(), hidden(input.past_token()))
    {
        return Ok((rest, Signature { letter: char::from(ascii), is_text: false }));
    }
    terminated(signature("a parameter"), opt(hidden)).parse(input)
}

/// plot = "PLOT" colours numeric-pair
/// draw = "DRAW" colours numeric-pair [ "," numeric ]
/// circle = "CIRCLE" colours numeric-pair "," numeric
fn graphic(input: Input, shape: Shape) -> Parsed<Stmt> {
    let (rest, (colours, mut operands)) = (colours, two).parse(input)?;
    let third = || preceded(sign(b','), cut(numeric));
    let (rest, third) = match shape {
        Shape::Plot => (rest, None),
        Shape::Draw => opt(third()).parse(rest)?,
        Shape::Circle => third().map(Some).parse(rest)?,
    };
    operands.extend(third);
    Ok((rest, Stmt::Graphic { shape, colours, operands }))
}

/// list = ( "LIST" | "LLIST" ) [ "#" numeric [ ( ";" | "," ) numeric ] | numeric ]
fn listing(input: Input, printer: bool) -> Parsed<Stmt> {
    let (rest, stream) = opt(preceded(sign(b'#'), cut(numeric))).parse(input)?;
    let (rest, from) = match (&stream, rest.peek()) {
        (Some(_), Token::Sign(b';' | b',')) => numeric.map(Some).parse(rest.past_token())?,
        _ => optional(rest)?,
    };
    Ok((rest, Stmt::List { printer, stream, from }))
}

/// delete = "DELETE" [ numeric ] "," [ numeric ]
fn delete(input: Input) -> Parsed<Stmt> {
    let (rest, (from, (), to)) = (opt(numeric), sign(b','), optional).parse(input)?;
    Ok((rest, Stmt::Delete { from, to }))
}

/// on-err = "ON ERR" ( "GO TO" numeric | "CONTINUE" | "RESET" )
fn on_err(input: Input) -> Parsed<Stmt> {
    let rest = input.past_token();
    match input.peek() {
        Token::Keyword(Keyword::GoTo) => numeric.map(Stmt::OnErrGoTo).parse(rest),
        Token::Keyword(Keyword::Continue) => Ok((rest, Stmt::OnErrContinue)),
        Token::Keyword(Keyword::Reset) => Ok((rest, Stmt::OnErrReset)),
        _ => Problem::ExpectedOneOf("`GO TO`, `CONTINUE` or `RESET`").at(input),
    }
}
