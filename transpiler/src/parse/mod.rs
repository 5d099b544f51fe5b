//! Parses stored lines into the tree, accepting what the machine's own ROM accepts.

mod devices;
mod expression;
mod fault;
mod input;
mod items;
mod junk;
mod statement;
#[cfg(test)]
mod tests;
mod token;
mod wording;

use crate::ast::{Line, Statement, Stmt, Tree};
use crate::diagnostic::{Diagnostic, Severity};
use crate::image::{Image, StoredLine};
use fault::{Fault, LONGEST_LINE, MOST_STATEMENTS, Problem};
use input::{Input, Origin, Token};
use nom::Finish;
use statement::whole_statement;
use token::skip_statement;

/// The tree, and one diagnostic for each bad line. A statement that does not parse becomes
/// as much as the ROM would run of it: with a warning if `lenient` or from a tape, and otherwise with an error.
pub fn parse(image: &Image, lenient: bool) -> (Tree, Vec<Diagnostic>) {
    let is_as_saved = image.from_tape || image.stated.is_lenient;
    let origin = if is_as_saved { Origin::Tape } else { Origin::Listing };
    let (mut tree, mut diagnostics) = (Tree::default(), Vec::new());
    for stored in &image.lines {
        let input = Input::new(&stored.bytes, image.model, origin);
        let (mut statements, first_fault) = line(input);
        statements.shrink_to_fit();
        tree.lines.push(Line { statements });
        diagnostics.extend(first_fault.map(|bad| diagnose(stored, &bad, lenient || is_as_saved)));
    }
    (tree, diagnostics)
}

/// A statement that does not parse.
struct Bad<'a> {
    start: Input<'a>,
    fault: Fault,
    gives_report: bool,
}

fn diagnose(stored: &StoredLine, bad: &Bad, may_stay: bool) -> Diagnostic {
    let (mut diagnostic, bytes) = wording::describe(bad.start, &bad.fault);
    diagnostic.span = stored.span(bytes);
    // The ROM would run these, so report C is no stand-in for them.
    let is_our_limit = matches!(bad.fault.problem, Problem::TooDeep | Problem::LineTooLong);
    if may_stay && !is_our_limit {
        diagnostic.severity = Severity::Warning;
        diagnostic.message += match bad.gives_report {
            true => ", so reaching it gives report C",
            false => ", though reaching it gives no report",
        };
    } else if let Some(hint) = diagnostic.hint.as_mut().filter(|hint| *hint == wording::DISK) {
        *hint += "; a listing with such a line needs `--lenient`";
    }
    diagnostic.in_line(stored.number)
}

/// line = statement { ":" statement }, with no colon after THEN; on the ZX81, no colon at all
///
/// Also gives the first bad statement.
fn line(mut input: Input) -> (Vec<Statement>, Option<Bad>) {
    let (mut statements, mut first_fault) = (Vec::new(), None);
    loop {
        let is_hopeless = statements.len() == MOST_STATEMENTS || input.rest.len() > LONGEST_LINE;
        let parsed = match is_hopeless {
            true if statements.is_empty() => Problem::LineTooLong.at(input),
            true => Problem::TooManyStatements.at(input),
            false => whole_statement(input),
        };
        let mut ends_in_nonsense = false;
        let (rest, kind) = parsed.finish().unwrap_or_else(|fault| {
            let kind;
            (kind, ends_in_nonsense) = junk::as_it_runs(input, &fault);
            let gives_report = ends_in_nonsense || kind == Stmt::Nonsense;
            first_fault.get_or_insert(Bad { start: input, fault, gives_report });
            // The ROM's searches for DATA, DEF FN and NEXT go on past a bad statement.
            let gives_up = is_hopeless || !input.syntax().has_colons;
            let rest = if gives_up { input.advance(usize::MAX) } else { skip_statement(input) };
            (rest, kind)
        });
        let is_if = matches!(kind, Stmt::If(_));
        statements.push(Statement { kind, bytes: input.until(rest), ends_in_nonsense });
        input = match rest.peek() {
            _ if is_if => rest,
            Token::End => return (statements, first_fault),
            _ => rest.past_token(),
        };
    }
}
