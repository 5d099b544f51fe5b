//! Warns of a string that spells a keyword in letters and can reach VAL, which wants the token.

use super::Source;
use super::text::words::{is_whole_word, spellings};
use crate::ast::{Expr, Function, Stmt, Target, Tree};
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::parse;
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::{Model, charset};
use std::collections::{HashMap, HashSet};

/// Somewhere that a string can be held on its way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder<'a> {
    Val,
    Variable(&'a str),
    Data,
    FnResult(char),
}

/// What flows into a holder: other holders, and literals by line index, offset and bytes.
#[derive(Default)]
struct Inflow<'a> {
    holders: Vec<Holder<'a>>,
    literals: Vec<(usize, usize, &'a [u8])>,
}

pub fn warnings(image: &Image, sources: &[Source]) -> Vec<Diagnostic> {
    let codes = [Keyword::Val, Keyword::ValText].map(|keyword| keyword.code(image.model));
    let quote = charset::from_ascii(image.model, b'"');
    let takes_more_than_a_literal =
        |pair: &[u8]| codes.contains(&Some(pair[0])) && Some(pair[1]) != quote;
    let is_needed =
        image.lines.iter().any(|line| line.bytes.windows(2).any(takes_more_than_a_literal));
    if !is_needed || image.from_tape && sources.len() == 1 {
        return Vec::new();
    }
    let (tree, _) = parse::parse(image, true);
    let mut flows = flows(&tree);
    let (mut waiting, mut seen, mut literals) = (vec![Holder::Val], HashSet::new(), Vec::new());
    while let Some(holder) = waiting.pop() {
        let inflow = flows.remove(&holder).unwrap_or_default();
        waiting.extend(inflow.holders);
        literals
            .extend(inflow.literals.into_iter().filter(|&(line, at, _)| seen.insert((line, at))));
    }
    literals.sort();
    let warn = |(index, at, bytes): (usize, usize, &[u8])| {
        let (line, keyword) = (&image.lines[index], spelt_keyword(image.model, bytes)?);
        let (spelling, code) = (keyword.spelling(image.model), keyword.code(image.model)?);
        let message = format!(
            "this string can reach VAL, which will not take its letters `{spelling}` for the keyword"
        );
        let hint = format!("if it was typed as the keyword, write `\\{{{code}}}` in their place");
        Some(
            Diagnostic::warning(message)
                .with_hint(hint)
                .at(*line.spans.get(at)?)
                .in_line(line.number),
        )
    };
    literals.into_iter().filter_map(warn).collect()
}

fn flows(tree: &Tree) -> HashMap<Holder<'_>, Inflow<'_>> {
    let mut flows: HashMap<Holder, Inflow> = HashMap::new();
    let (mut arguments, mut parameters) = (Vec::new(), Vec::new());
    for (index, line) in tree.lines.iter().enumerate() {
        for statement in &line.statements {
            let mut moves = Vec::new();
            match &statement.kind {
                Stmt::Let(Target::Text(name, _), value) => {
                    moves.push((Holder::Variable(name), value))
                }
                Stmt::Data(items) => moves.extend(items.iter().map(|item| (Holder::Data, item))),
                Stmt::DefFn { name, parameters: names, body } => {
                    moves.push((Holder::FnResult(name.letter), body));
                    parameters.push((name, names));
                }
                Stmt::Read(targets) => {
                    for target in targets {
                        if let Target::Text(name, _) = target {
                            flows
                                .entry(Holder::Variable(name))
                                .or_default()
                                .holders
                                .push(Holder::Data);
                        }
                    }
                }
                _ => {}
            }
            for operand in statement.kind.operands() {
                operand.walk(&mut |expression| match expression {
                    Expr::Call(Function::Val | Function::ValText, operands) => {
                        moves.extend(operands.iter().map(|operand| (Holder::Val, operand)));
                    }
                    Expr::Fn(name, operands) => arguments.push((index, name, operands)),
                    _ => {}
                });
            }
            for (holder, value) in moves {
                flows.entry(holder).or_default().add(index, value);
            }
        }
    }
    let parameters: HashMap<_, _> = parameters.into_iter().rev().collect();
    for (index, name, operands) in arguments {
        for (parameter, operand) in
            parameters.get(name).into_iter().copied().flatten().zip(operands)
        {
            let holder = Holder::Variable(letter_name(parameter.letter));
            flows.entry(holder).or_default().add(index, operand);
        }
    }
    flows
}

fn letter_name(letter: char) -> &'static str {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
    LETTERS.matches(letter).next().unwrap_or_default()
}

impl<'a> Inflow<'a> {
    fn add(&mut self, line: usize, value: &'a Expr) {
        match value {
            Expr::Text { bytes, offset: Some(at) } => self.literals.push((line, *at, bytes)),
            Expr::TextVariable(name, _) => self.holders.push(Holder::Variable(name)),
            Expr::Fn(name, _) if name.is_text => self.holders.push(Holder::FnResult(name.letter)),
            Expr::Slice(..) | Expr::Binary(..) if value.is_text() => {
                value.operands().into_iter().for_each(|operand| self.add(line, operand));
            }
            _ => {}
        }
    }
}

/// The first keyword that may stand in an expression and is spelt out in these codes.
fn spelt_keyword(model: Model, codes: &[u8]) -> Option<Keyword> {
    let ascii = |&code| charset::to_ascii(model, code).map_or(' ', char::from);
    let text: String = codes.iter().map(ascii).collect();
    (0..text.len()).find_map(|at| {
        let (before, rest) = text.split_at(at);
        let is_inside_word = before.ends_with(|c: char| c.is_ascii_alphabetic());
        let (keyword, _) = spellings(rest).find(|&(_, length)| is_whole_word(rest, length))?;
        (!is_inside_word && !keyword.is_command() && keyword.code(model).is_some())
            .then_some(keyword)
    })
}
