//! Reads a program's text for what it evidently means by an answer to INPUT, and by VAL.
//!
//! On the ROM an answer can name any variable and be any number. A port allows only what the text shows:
//!
//! ```text
//! 10 LET y=1: INPUT "Again? ";a: IF a=y THEN RUN       the answer may name y, and is an integer
//! ```

use super::idioms::{is_spelling, literal};
use super::listing::Listing;
use super::symbols::{Class, Symbol, SymbolSet};
use super::values::is_evaluation;
use crate::ast::{Expr, Function, Item, Operator, Stmt, Target};
use bas2rs_runtime::charset;
use std::collections::HashSet;

/// A program that says one of these, and takes VAL of a string, may be asking for a formula in x and y.
const ASKS_FOR_FORMULA: [&str; 6] = ["x", "function", "equation", "expression", "formula", "fx"];

fn each_expr<'a>(listing: &Listing<'a>, mut visit: impl FnMut(&'a Expr)) {
    for operand in listing.statements().flat_map(Stmt::operands) {
        operand.walk(&mut visit);
    }
}

/// The numbers that INPUT assigns.
fn answers(listing: &Listing) -> SymbolSet {
    let inputs = listing.statements().filter(|stmt| matches!(stmt, Stmt::Input(_)));
    let mut answers = listing.symbols.empty_set();
    for target in inputs.flat_map(Stmt::targets) {
        if !matches!(target, Target::Text(..)) {
            answers.insert(listing.symbols.of_target(target));
        }
    }
    answers
}

/// The variables that some expression reads.
pub fn read_variables(listing: &Listing) -> SymbolSet {
    let mut read = listing.symbols.empty_set();
    each_expr(listing, |expr| read.extend(listing.symbols.read_by(expr)));
    read
}

/// The words in the strings of these statements, in lower case.
fn words<'a>(listing: &Listing, statements: impl Iterator<Item = &'a Stmt>) -> HashSet<String> {
    let mut words = HashSet::new();
    for operand in statements.flat_map(Stmt::operands) {
        operand.walk(&mut |part| {
            if let Expr::Text { bytes, .. } = part {
                let is_shown = |code: &u8| {
                    charset::to_ascii(listing.model, *code).filter(u8::is_ascii_graphic)
                };
                let text: String =
                    bytes.iter().map(|code| char::from(is_shown(code).unwrap_or(b' '))).collect();
                let is_break = |c: char| !c.is_ascii_alphanumeric() && c != '$';
                words.extend(text.to_ascii_lowercase().split(is_break).map(str::to_owned));
            }
        });
    }
    words
}

/// The variables that an answer to INPUT may name: those that stand for a fixed number, and that are
/// either compared with an answer or mentioned only in a string.
pub fn named_by_answers(listing: &Listing) -> SymbolSet {
    let (symbols, answers) = (&listing.symbols, answers(listing));
    let (mut fixed, mut varying) = (symbols.empty_set(), symbols.empty_set());
    for stmt in listing.statements() {
        match stmt {
            Stmt::Let(Target::Number(_), value) if is_spelling(value) => {
                fixed.extend(symbols.assigned_by(stmt))
            }
            _ => varying.extend(symbols.assigned_by(stmt)),
        }
    }
    fixed.difference_with(&varying);

    let mut compared = symbols.empty_set();
    each_expr(listing, |expr| {
        if let Expr::Binary(Operator::Equal | Operator::NotEqual, left, right) = expr
            && let (Some(left), Some(right)) = (symbols.read_by(left), symbols.read_by(right))
            && (answers[left] || answers[right])
        {
            compared.extend([left, right]);
        }
    });
    let (read, said) = (read_variables(listing), words(listing, listing.statements()));
    let is_meant = |&symbol: &Symbol| {
        let name = symbols.name(symbol);
        let is_offered = said.contains(name) && (!read[symbol] || ["y", "n"].contains(&name));
        compared[symbol] || is_offered || ["yes", "no"].contains(&name)
    };
    let mut named = symbols.empty_set();
    named.extend(fixed.ones().filter(is_meant));
    named
}

/// The variables that VAL may name: those spelled in a string that is kept and not only shown, and
/// the unknowns of a formula that the player types.
pub fn named_by_val(listing: &Listing) -> SymbolSet {
    let symbols = &listing.symbols;
    let mut evaluated = symbols.empty_set();
    let mut takes_whole_string = false;
    each_expr(listing, |expr| {
        if is_evaluation(expr) {
            expr.walk(&mut |part| evaluated.extend(symbols.read_by(part)));
            takes_whole_string |= matches!(expr.operands()[..], [Expr::TextVariable(_, None)]);
        }
    });
    let is_read_in = |stmt: &Stmt| {
        matches!(stmt, Stmt::Read(_)) && symbols.assigned_by(stmt).any(|symbol| evaluated[symbol])
    };
    let comes_from_data = listing.statements().any(is_read_in);
    let feeds_val = |stmt: &&Stmt| match stmt {
        Stmt::Data(_) => comes_from_data,
        Stmt::Let(target @ Target::Text(..), _) => evaluated[symbols.of_target(target)],
        _ => false,
    };
    let mut names = words(listing, listing.statements().filter(feeds_val));
    each_expr(listing, |expr| {
        if is_evaluation(expr) {
            let alone = Stmt::If(expr.clone());
            names.extend(words(listing, [&alone].into_iter()));
        }
    });
    let said = words(listing, listing.statements());
    if takes_whole_string && ASKS_FOR_FORMULA.iter().any(|word| said.contains(*word)) {
        names.extend(["x", "y"].map(String::from));
    }
    let mut named = symbols.empty_set();
    named.extend(symbols.variables().filter(|&symbol| match symbols.class(symbol) {
        Class::Number | Class::Array => names.contains(symbols.name(symbol)),
        Class::Text => names.contains(&symbols.spelling(symbol)),
        Class::Loop => false,
    }));
    named
}

/// The VALs that are given one character, which is evidently a digit.
pub fn digit_values(listing: &Listing) -> HashSet<*const Expr> {
    let symbols = &listing.symbols;
    let is_key = |expr: &Expr| matches!(expr, Expr::Call(Function::Inkey, _));
    let (mut ranks, mut is_longer) = (vec![1; symbols.count()], symbols.empty_set());
    for stmt in listing.statements() {
        match stmt {
            Stmt::Let(_, value) if is_key(value) => {}
            Stmt::Dim { name, is_text: true, bounds } => {
                let array = symbols.get(Class::Text, name);
                ranks[array] = bounds.len().max(ranks[array]);
                is_longer.insert(array);
            }
            _ => is_longer.extend(symbols.assigned_by(stmt)),
        }
    }
    let is_character = |text: &Expr| match (text, symbols.read_by(text)) {
        (Expr::TextVariable(_, None), Some(symbol)) => !is_longer[symbol],
        (Expr::TextVariable(_, Some(part)), Some(symbol)) => {
            part.slice.is_none() && part.subscripts.len() == ranks[symbol]
        }
        _ => is_key(text),
    };
    let mut found = HashSet::new();
    for stmt in listing.statements().filter(|stmt| !matches!(stmt, Stmt::DefFn { .. })) {
        for operand in stmt.operands() {
            operand.walk(&mut |expr| {
                if matches!(expr, Expr::Call(Function::Val, text) if is_character(&text[0])) {
                    found.insert(std::ptr::from_ref(expr));
                }
            });
        }
    }
    found
}

/// The answers that are used as counts or choices, and never as measures.
pub fn counts(listing: &Listing) -> SymbolSet {
    let symbols = &listing.symbols;
    let (mut counting, mut measuring) = (symbols.empty_set(), symbols.empty_set());
    let note_all = |found: &mut SymbolSet, expr: &Expr| {
        expr.walk(&mut |part| found.extend(symbols.read_by(part)));
    };
    for stmt in listing.statements() {
        let mut whole: Vec<&Expr> = stmt.targets().into_iter().flat_map(Target::operands).collect();
        match stmt {
            Stmt::GoTo(line) | Stmt::GoSub(line) => whole.push(line),
            Stmt::Dim { bounds, .. } => whole.extend(bounds),
            Stmt::For { to, step: None, .. } => whole.push(to),
            Stmt::For { step: Some(step), .. } => measuring.extend(symbols.read_by(step)),
            Stmt::Colour(_, value) => whole.push(value),
            Stmt::Print(items) => {
                let places = items.iter().filter(|item| matches!(item, Item::At(..)));
                whole.extend(places.flat_map(Item::operands));
            }
            _ => {}
        }
        whole.into_iter().for_each(|expr| note_all(&mut counting, expr));
    }
    each_expr(listing, |expr| match expr {
        Expr::Element(..) | Expr::TextVariable(..) => {
            expr.operands().into_iter().for_each(|index| note_all(&mut counting, index))
        }
        // Zero ends a list of any numbers, so it says nothing of them.
        Expr::Binary(Operator::Equal | Operator::NotEqual, left, right)
            if literal(right).is_some_and(|value| value.is_small() && value.to_f64() != 0.0) =>
        {
            counting.extend(symbols.read_by(left))
        }
        Expr::Binary(Operator::Power, base, _) => measuring.extend(symbols.read_by(base)),
        Expr::Binary(_, left, right) if literal(right).is_some_and(|value| !value.is_small()) => {
            measuring.extend(symbols.read_by(left))
        }
        Expr::Call(
            Function::Int
            | Function::Sin
            | Function::Cos
            | Function::Tan
            | Function::Sqr
            | Function::Ln,
            operands,
        ) => measuring.extend(symbols.read_by(&operands[0])),
        _ => {}
    });
    counting.intersect_with(&answers(listing));
    counting.difference_with(&measuring);
    counting
}
