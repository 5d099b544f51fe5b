//! Variables and functions that are used but never given a meaning, or may be given two.

use super::context::Context;
use crate::ast::{Expr, Function, Stmt, Variable};
use crate::diagnostic::{Diagnostic, Edit};
use crate::outline::Step;
use crate::spelling::{as_digits, is_near, look_alike};
use bas2rs_runtime::prelude::saved_variables;
use bas2rs_runtime::{Model, charset};
use std::collections::{HashMap, HashSet};

/// Each is compared with every name, so a program of nothing else would be slow.
const MOST_SUGGESTIONS: usize = 100;

/// One warning for each name, where it is first used.
pub fn undefined(Context { outline, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    let saved = saved_variables(outline.image.model, &outline.image.variables);
    let mut variables: HashSet<Variable> = outline.kinds().flat_map(Variable::made_by).collect();
    variables.extend(saved.iter().map(|variable| Variable::spelled(&variable.name)));
    let mut functions: HashSet<_> = outline
        .kinds()
        .filter_map(|kind| if let Stmt::DefFn { name, .. } = kind { Some(name) } else { None })
        .collect();

    let (mut warnings, known) = (Vec::new(), variables.clone());
    for step in &outline.steps {
        let expressions = step.expressions();
        let targets = step.kind.targets().into_iter().map(Variable::of_target);
        for variable in expressions.iter().copied().filter_map(Variable::read_by).chain(targets) {
            if !variable.is_parameter_of(step.kind)
                && variables.insert(variable)
                && !bad_lines.may_mention(variable.name)
            {
                let may_suggest = warnings.len() < MOST_SUGGESTIONS;
                let meant = if may_suggest { meant_by(variable, &known) } else { None };
                warnings.push(unassigned(outline.image.model, step, variable, meant));
            }
        }
        for expr in expressions {
            if let Expr::Fn(name, _) = expr
                && functions.insert(name)
                && !bad_lines.may_mention(&name.letter.to_string())
            {
                let dollar = if name.is_text { "$" } else { "" };
                let message = format!("there is no DEF FN {}{dollar}", name.letter);
                warnings.push(step.warn(
                    "undefined-function",
                    message,
                    "calling it gives report P",
                ));
            }
        }
    }
    warnings
}

/// A variable that something assigns, but never before a step reads it. A step stops at the first.
pub fn read_too_soon(Context { outline, proofs, .. }: &Context) -> Vec<Diagnostic> {
    let mut first_made = HashMap::new();
    for step in outline.steps.iter().rev() {
        let made = Variable::made_by(step.kind).into_iter();
        first_made.extend(made.map(|variable| (variable.to_string(), step.stored.number)));
    }
    let warning = |reads: &[(usize, Variable)]| {
        let (step, variable) = reads[0];
        let line = first_made.remove(&variable.to_string())?;
        let message = format!("this is sure to fail: {variable} has no value yet");
        let hint = format!("line {line} gives it one, but not before");
        Some(outline.steps[step].warn("read-too-soon", message, hint))
    };
    proofs.unset.chunk_by(|one, next| one.0 == next.0).filter_map(warning).collect()
}

/// A name that is assigned once and never read, where one much like it is read.
pub fn misspelt_targets(Context { outline, bad_lines, .. }: &Context) -> Vec<Diagnostic> {
    let expressions: Vec<_> = outline.steps.iter().flat_map(Step::expressions).collect();
    // VAL may read any variable.
    let is_val = |expr: &&Expr| matches!(expr, Expr::Call(Function::Val, _));
    if expressions.iter().any(is_val) || bad_lines.may_mention("val") {
        return Vec::new();
    }
    let read: HashSet<_> = expressions.into_iter().filter_map(Variable::read_by).collect();
    let mut assignments = HashMap::new();
    for variable in outline.kinds().flat_map(Variable::made_by) {
        *assignments.entry(variable).or_insert(0) += 1;
    }
    // The other way round, the name that is read has the warning.
    let known =
        read.iter().copied().filter(|variable| assignments.contains_key(variable)).collect();
    let made = outline
        .steps
        .iter()
        .flat_map(|s| Variable::made_by(s.kind).into_iter().map(move |v| (s, v)));
    let unread = made.filter(|(_, v)| v.name.len() > 1 && assignments[v] == 1 && !read.contains(v));
    let unread = unread.filter(|(_, variable)| !bad_lines.may_mention(variable.name));
    let warning = |(step, variable): (&Step, Variable)| {
        // `flag1` and `flag2`, or `posx` and `posy`, are two of a family.
        let stem = |name: &str| name[..name.len() - 1].replace(char::is_numeric, "");
        let meant = nearest(variable, &known).filter(|meant| {
            look_alike(meant.name, variable.name)
                || meant.name.len() > 3 && stem(meant.name) != stem(variable.name)
        })?;
        let message = format!("nothing reads the variable {variable}");
        let mut warning = step.warn("unread-variable", message, format!("did you mean `{meant}`?"));
        warning.fix = renaming(outline.image.model, step, variable.name, meant.name);
        Some(warning)
    };
    unread.take(MOST_SUGGESTIONS).filter_map(warning).collect()
}

fn nearest<'a>(variable: Variable, known: &HashSet<Variable<'a>>) -> Option<Variable<'a>> {
    let is_misread = |other: &Variable| look_alike(variable.name, other.name);
    let alike = known.iter().filter(|other| {
        other.suffix == variable.suffix && (is_misread(other) || is_near(variable.name, other.name))
    });
    alike.min_by_key(|other| (!is_misread(other), other.name)).copied()
}

/// The number, variable or function that an unknown name is most like.
fn meant_by(variable: Variable, known: &HashSet<Variable>) -> Option<String> {
    if let Some(other) = nearest(variable, known).filter(|other| other.name.len() > 1) {
        return Some(other.to_string());
    } else if !variable.suffix.is_empty() || variable.name == "i" {
        return None;
    }
    let is_like =
        |function: &&str| look_alike(variable.name, function) || is_near(variable.name, function);
    as_digits(variable.name).or(["RND", "PI"].into_iter().find(is_like).map(String::from))
}

fn unassigned(model: Model, step: &Step, variable: Variable, meant: Option<String>) -> Diagnostic {
    let hint = match (&meant, variable.suffix) {
        (Some(meant), _) => &format!("did you mean `{meant}`?"),
        (None, "()") => "using it gives report 2: its DIM may be missing",
        _ => "using it gives report 2: it may be misspelt, or its value was saved with the program",
    };
    let message = format!("nothing assigns the variable {variable}");
    let mut warning = step.warn("unassigned-variable", message, hint);
    warning.fix = meant.map_or(Vec::new(), |meant| renaming(model, step, variable.name, &meant));
    warning
}

/// The edits that replace a plain number's name throughout a statement.
fn renaming(model: Model, step: &Step, name: &str, meant: &str) -> Vec<Edit> {
    let ascii = |&code| charset::to_ascii(model, code).unwrap_or(b' ');
    let mut text: Vec<u8> = step.stored.bytes.iter().map(ascii).collect();
    step.literal_bytes().for_each(|bytes| text[bytes].fill(b' '));
    let (mut edits, mut start) = (Vec::new(), step.statement.bytes.start);
    // `a$` and `a(` are other variables, so the sign counts as a part of the word.
    let goes_on = |one: &u8, next: &u8| {
        one.is_ascii_alphanumeric() && (next.is_ascii_alphanumeric() || b"$(".contains(next))
    };
    for word in text[step.statement.bytes.clone()].chunk_by(goes_on) {
        if word.eq_ignore_ascii_case(name.as_bytes()) {
            let span = step.stored.span(start..start + word.len());
            edits.extend(span.map(|span| Edit::new(span, meant)));
        }
        start += word.len();
    }
    edits
}

#[cfg(test)]
mod tests {
    use crate::image::Image;
    use crate::lint::testing::{check, found_after};
    use crate::testing::{diagnostics, fixed};
    use bas2rs_runtime::Model::Spectrum;

    #[test]
    fn names_that_nothing_defines() {
        check(
            "10 LET a=1: PRINT a;b;b;a$;a(1);FN f(1) | 20 LET c(1)=2",
            &[
                "10 unassigned-variable: nothing assigns the variable b",
                "10 unassigned-variable: nothing assigns the variable a$",
                "10 unassigned-variable: nothing assigns the variable a()",
                "10 undefined-function: there is no DEF FN f",
                "20 unassigned-variable: nothing assigns the variable c()",
            ],
        );
        check("10 DEF FN f(x,s$)=x+LEN s$: INPUT a$: READ b: PRINT FN f(b,a$): DATA 1", &[]);
        let saved_a = |image: &mut Image| image.variables = b"a\0\0\x01\0\0".to_vec();
        assert_eq!(found_after(Spectrum, "10 PRINT a", saved_a), [""; 0]);
    }

    #[test]
    fn a_slip_in_a_name_gets_the_name_or_the_number() {
        let hints = |listing: &str| {
            diagnostics(&listing.replace(" | ", "\n"))
                .into_iter()
                .filter_map(|w| w.hint)
                .filter(|h| h.starts_with("did"))
                .collect::<Vec<_>>()
        };
        assert_eq!(hints("10 LET score=1: PRINT scroe"), ["did you mean `score`?"]);
        assert_eq!(hints("10 LET score=1: LET scroe=score+1"), ["did you mean `score`?"]);
        assert_eq!(hints("10 LET a1=1: PRINT al"), ["did you mean `a1`?"]);
        assert_eq!(hints("10 PRINT lO0;RDN"), ["did you mean `100`?", "did you mean `RND`?"]);
        assert_eq!(hints("10 LET posx=1: LET posy=posx: LET a=b"), [""; 0]);
    }

    #[test]
    fn the_fix_renames_only_that_variable() {
        let assigned = "10 LET score=1: DIM l(1): LET l$=\"\"";
        for (slip, mended) in [
            ("PRINT \"scroe\";SCROE+scroe", "PRINT \"scroe\";score+score"),
            ("LET scroe=score+1", "LET score=score+1"),
            ("PRINT l(l);l$", "PRINT l(1);l$"),
        ] {
            assert_eq!(
                fixed(&format!("{assigned}\n20 {slip}")),
                format!("{assigned}\n20 {mended}")
            );
        }
    }

    #[test]
    fn a_variable_that_is_read_before_it_has_a_value() {
        check("10 LET n=n+1", &["10 read-too-soon: this is sure to fail"]);
        check("10 LET n=0: LET n=n+1", &[]);
    }

    #[test]
    fn a_name_that_nothing_reads() {
        check("10 LET score=1: LET scroe=score+1", &["10 unread-variable: nothing reads"]);
    }
}
