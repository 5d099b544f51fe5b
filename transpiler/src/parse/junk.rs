//! What the ROM makes of a statement that no editor would have let in. It checks nothing ahead as
//! it runs, so it does all that comes before the fault.

use super::fault::{Fault, Problem};
use super::input::{Input, Token};
use super::statement::whole_statement;
use crate::ast::{Expr, Function, Stmt};
use bas2rs_runtime::Family;
use bas2rs_runtime::keyword::Keyword;
use nom::Input as _;

/// A bad item holds few separators of its own, and each that is tried costs a parse.
const MOST_SEPARATORS_TRIED: usize = 16;

/// The statement that runs, and whether report C follows it.
pub fn as_it_runs(input: Input, fault: &Fault) -> (Stmt, bool) {
    let length = fault.bytes.start.saturating_sub(input.offset).min(input.rest.len());
    let part = |length| whole_statement(input.take(length)).ok().map(|(_, stmt)| stmt);
    let is_after_its_end =
        [Problem::Expected(Token::End), Problem::NO_SEPARATOR, Problem::NO_COLONS]
            .contains(&fault.problem);
    if is_after_its_end && let Some(stmt) = part(length) {
        let is_noticed = match input.model.family() {
            Family::Colour => !leaves_its_end_unread(&stmt),
            Family::Zx81 => false,
        };
        return match stmt {
            Stmt::Data(items) => (with_bad_item(items), false),
            stmt => (stmt, is_noticed),
        };
    }
    let separators = (0..length)
        .rev()
        .filter(|&at| matches!(input.advance(at).here(), Token::Sign(b',' | b';' | b'\'')));
    let mut separators = separators.take(MOST_SEPARATORS_TRIED);
    match input.peek() {
        Token::Keyword(Keyword::Print | Keyword::LPrint | Keyword::Input) => {
            separators.find_map(|at| part(at + 1)).map_or((Stmt::Nonsense, false), |s| (s, true))
        }
        Token::Keyword(Keyword::Read) => {
            separators.find_map(part).map_or((Stmt::Nonsense, false), |stmt| (stmt, true))
        }
        Token::Keyword(Keyword::Data) => match separators.find_map(part) {
            Some(Stmt::Data(items)) => (with_bad_item(items), false),
            _ => (with_bad_item(Vec::new()), false),
        },
        Token::Keyword(Keyword::DefFn) => (Stmt::Empty, false),
        _ => (Stmt::Nonsense, false),
    }
}

/// `VAL ""` gives report C to each READ that comes to it.
fn with_bad_item(mut items: Vec<Expr>) -> Stmt {
    items.push(Expr::Call(Function::Val, vec![Expr::Text { bytes: Vec::new(), offset: None }]));
    Stmt::Data(items)
}

/// These jump, or are passed over by a search for the next colon.
fn leaves_its_end_unread(stmt: &Stmt) -> bool {
    use Stmt::{Continue, Data, DefFn, GoSub, GoTo, New, Return, Run, Stop};
    matches!(
        stmt,
        GoTo(_) | GoSub(_) | Return | Run(_) | Continue | Stop | New | Data(_) | DefFn { .. }
    )
}
