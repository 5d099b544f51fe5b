//! A string that spells a keyword in letters and can reach VAL, which wants the token.

use super::context::Context;
use crate::ast::{Expr, Function, Stmt, Target, Variable};
use crate::diagnostic::Diagnostic;
use crate::outline::{Outline, Step};
use crate::read::keywords_in;
use bas2rs_runtime::{Model, charset};
use std::collections::HashMap;

/// Somewhere that a string can be held on its way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Val,
    Variable(char),
    Data,
    FnResult(char),
}

pub fn warnings(Context { outline, .. }: &Context) -> Vec<Diagnostic> {
    let mut inflows = inflows(outline);
    let targets =
        outline.kinds().filter(|kind| matches!(kind, Stmt::Read(_))).flat_map(Stmt::targets);
    let strings = targets.map(Variable::of_target).filter(|read| read.suffix == "$");
    let readers: Vec<_> = strings.map(|read| variable(read.name)).collect();
    let (mut holders, mut warnings) = (vec![Holder::Val], Vec::new());
    while let Some(holder) = holders.pop() {
        if readers.contains(&holder) {
            holders.push(Holder::Data);
        }
        let mut values = inflows.remove(&holder).unwrap_or_default();
        while let Some((step, value)) = values.pop() {
            match value {
                Expr::Text { bytes, offset: Some(at) } if is_typed(outline, step) => {
                    warnings.extend(spelt_keyword(outline.image.model, step, bytes, *at));
                }
                Expr::TextVariable(name, _) => holders.push(variable(name)),
                Expr::Fn(name, _) if name.is_text => holders.push(Holder::FnResult(name.letter)),
                Expr::Slice(..) | Expr::Binary(..) if value.is_text() => {
                    values.extend(value.operands().into_iter().map(|operand| (step, operand)));
                }
                _ => {}
            }
        }
    }
    warnings
}

fn variable(name: &str) -> Holder {
    Holder::Variable(name.chars().next().unwrap_or_default())
}

/// A tape's own lines hold just what their author typed.
fn is_typed(outline: &Outline, step: &Step) -> bool {
    !outline.image.from_tape || step.stored.spans.iter().any(|span| span.file > 0)
}

/// The values that each holder is given.
fn inflows<'a>(outline: &'a Outline) -> HashMap<Holder, Vec<(&'a Step<'a>, &'a Expr)>> {
    let (mut inflows, mut parameters) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
    for kind in outline.kinds() {
        if let Stmt::DefFn { name, parameters: names, .. } = kind {
            parameters.entry(name).or_insert(names);
        }
    }
    for step in &outline.steps {
        let mut give = |holder, value| inflows.entry(holder).or_default().push((step, value));
        match step.kind {
            Stmt::Let(Target::Text(name, _), value) => give(variable(name), value),
            Stmt::Data(items) => items.iter().for_each(|item| give(Holder::Data, item)),
            Stmt::DefFn { name, body, .. } => give(Holder::FnResult(name.letter), body),
            _ => {}
        }
        for expr in step.expressions() {
            match expr {
                // The reader has made keywords of the literal straight after VAL.
                Expr::Call(Function::Val | Function::ValText, operands)
                    if !matches!(operands[0], Expr::Text { .. }) =>
                {
                    give(Holder::Val, &operands[0])
                }
                Expr::Fn(name, operands) => {
                    (parameters.get(name).into_iter().copied().flatten().zip(operands)).for_each(
                        |(parameter, value)| give(Holder::Variable(parameter.letter), value),
                    )
                }
                _ => {}
            }
        }
    }
    inflows
}

/// The warning for the first keyword that may stand in an expression and is spelt out in a literal.
fn spelt_keyword(model: Model, step: &Step, codes: &[u8], at: usize) -> Option<Diagnostic> {
    let ascii = |&code| charset::to_ascii(model, code).map_or(' ', char::from);
    let text: String = codes.iter().map(ascii).collect();
    let mut keywords = keywords_in(&text).map(|word| word.keyword).filter(|it| !it.is_command());
    let (spelling, code) = keywords.find_map(|it| Some((it.spelling(model), it.code(model)?)))?;
    let message = format!(
        "this string can reach VAL, which will not take its letters `{spelling}` for the keyword"
    );
    let hint = format!("if it was typed as the keyword, write `\\{{{code}}}` in their place");
    Some(
        step.warn("keyword-in-string", message, hint)
            .at(*step.stored.spans.get(at)?)
            .about_reading(),
    )
}

#[cfg(test)]
mod tests {
    use crate::lint::testing::check;

    #[test]
    fn a_keyword_in_letters_on_its_way_to_val() {
        check("10 READ a$: PRINT VAL a$: DATA \"SQR 2\"", &["10 keyword-in-string"]);
        check("10 READ a$: PRINT a$: DATA \"SQR 2\"", &[]);
    }
}
