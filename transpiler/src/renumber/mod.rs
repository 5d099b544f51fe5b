//! Gives the lines new numbers, and with them every number that names a line.
//!
//! `GO TO 95`, where the next line is 100, leads to that line's new number. `GO TO 100*k` cannot be
//! rewritten, so it is an error unless each value that it can have still finds the same line.

mod addresses;
mod guess;

use crate::ast::{Expr, Stmt, TapeContent};
use crate::diagnostic::{Diagnostic, Span};
use crate::image::{HIDDEN_LENGTH, Image};
use crate::lint::Proofs;
use crate::outline::{Outline, Step, constant, constant_word};
use crate::read::{self, Names};
use crate::{Options, Syntax};
use bas2rs_runtime::keyword::{Keyword, number_mark};
use bas2rs_runtime::prelude::{Saved, saved_variables, variables_area};
use bas2rs_runtime::{Family, Model, charset};
use std::ops::Range;

/// The bytes of an operand, and the text to put there.
type Edit = (Range<usize>, String);

pub struct Renumbered {
    pub image: Image,
    /// Where each operand that has changed is in the listing, and its new text.
    pub operands: Vec<(Span, String)>,
    /// The rest must not be used if there is an error among these.
    pub refusals: Vec<Diagnostic>,
}

const USUAL_STEPS: [u16; 4] = [10, 5, 2, 1];

/// The first line's number, and the step to each next one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    pub first: Option<u16>,
    pub step: Option<u16>,
}

struct Renumbering<'a> {
    outline: &'a Outline<'a>,
    proofs: &'a Proofs<'a>,
    /// For each line.
    numbers: Vec<u16>,
}

/// An operand that names a line.
struct Reference<'a> {
    operand: &'a Expr,
    /// It is the statement's first operand of two.
    is_first: bool,
    /// It ends a range, so a missing line means the one before.
    ends_range: bool,
}

pub fn renumber(outline: &Outline, proofs: &Proofs, numbering: Numbering) -> Renumbered {
    let (mut image, mut operands, mut refusals) = (outline.image.clone(), Vec::new(), Vec::new());
    let numbers = match new_numbers(&image, numbering) {
        Ok(numbers) => numbers,
        Err(error) => return Renumbered { image, operands, refusals: vec![error] },
    };
    let renumbering = Renumbering { outline, proofs, numbers };
    // From the end, so that each edit leaves the places of those still to come.
    for (index, step) in outline.steps.iter().enumerate().rev() {
        for reference in references(step.kind).into_iter().rev() {
            match renumbering.edit(index, &reference) {
                Ok(Some((bytes, text))) => {
                    let run = format!("RUN {text}");
                    let new = read::bytes_of(&run, image.model, Syntax::Plain, &Names::default());
                    operands.extend(step.stored.span(bytes.clone()).map(|span| (span, text)));
                    image.lines[step.line].bytes.splice(bytes, new.into_iter().skip(1));
                }
                Ok(None) => {}
                Err(error) => refusals.push(step.underline(error)),
            }
        }
    }
    image.lines.iter_mut().zip(&renumbering.numbers).for_each(|(line, &new)| line.number = new);
    for start in [&mut image.auto_start, &mut image.stated.start].into_iter().flatten() {
        *start = renumbering.target(*start);
    }
    renumbering.move_saved_loops(&mut image);
    refusals.extend(addresses::refusals(outline, proofs, &image));
    Renumbered { image, operands, refusals }
}

fn new_numbers(image: &Image, numbering: Numbering) -> Result<Vec<u16>, Diagnostic> {
    if image.irregular_text.is_some() {
        let message = "the program has a false line length or code after its end";
        return Err(Diagnostic::error(message).with_hint("renumbering would lose that"));
    }
    let count = image.lines.len();
    let by_step = |step: u16| {
        let numbers = (numbering.first.unwrap_or(step)..=Options::LAST_LINE).step_by(step.into());
        Some(numbers.take(count).collect::<Vec<_>>()).filter(|numbers| numbers.len() == count)
    };
    let steps = if numbering.step.is_some() { numbering.step.as_slice() } else { &USUAL_STEPS };
    steps.iter().copied().find_map(by_step).ok_or_else(|| {
        Diagnostic::error(format!("{count} lines numbered in that way would pass 9999"))
            .with_hint("choose a lower first line or a smaller step, as in `--renumber=1,2`")
    })
}

fn references(kind: &Stmt) -> Vec<Reference<'_>> {
    let last = |operand| Reference { operand, is_first: false, ends_range: false };
    match kind {
        Stmt::GoTo(line) | Stmt::GoSub(line) | Stmt::OnErrGoTo(line) => vec![last(line)],
        Stmt::Run(line)
        | Stmt::Restore(line)
        | Stmt::List { from: line, .. }
        | Stmt::Tape { content: TapeContent::Program { line }, .. } => {
            line.iter().map(last).collect()
        }
        Stmt::Delete { from, to } => {
            let from = from.iter().map(|from| Reference { is_first: true, ..last(from) });
            from.chain(to.iter().map(|to| Reference { ends_range: true, ..last(to) })).collect()
        }
        _ => Vec::new(),
    }
}

impl Renumbering<'_> {
    /// The number that leads where `old` did.
    fn target(&self, old: u16) -> u16 {
        let past_the_end = self.numbers.last().map_or(0, |last| last + 1);
        match self.numbers.get(self.outline.find_line(old)) {
            // The usual ways to say "from the top".
            Some(&new) if old <= 1 && old <= new && new == self.numbers[0] => old,
            Some(&new) => new,
            None => old.max(past_the_end),
        }
    }

    fn end_of_range(&self, old: u16) -> u16 {
        let after = self.outline.find_line(old.saturating_add(1));
        after.checked_sub(1).map_or(0, |line| self.numbers[line])
    }

    fn edit(&self, index: usize, reference: &Reference) -> Result<Option<Edit>, Diagnostic> {
        let (step, model) = (&self.outline.steps[index], self.outline.image.model);
        if constant(model, reference.operand).is_none() || step.statement.ends_in_nonsense {
            return self.check_computed(index, reference).map(|()| None);
        }
        // One that is no line number at all fails as before.
        let Some(old) = constant_word(model, reference.operand) else { return Ok(None) };
        let new = if reference.ends_range { self.end_of_range(old) } else { self.target(old) };
        let text = match reference.operand {
            Expr::Evaluated { .. } => format!("VAL \"{new}\""),
            _ => new.to_string(),
        };
        Ok((new != old).then(|| (operand_bytes(step, model, reference.is_first), text)))
    }

    /// A computed line may stay if every value that it can have finds the same line as before.
    fn check_computed(&self, index: usize, reference: &Reference) -> Result<(), Diagnostic> {
        let limit = f64::from(Options::LAST_LINE) + 1.0;
        let (low, high) = self.proofs.bounds(index, reference.operand).unwrap_or((0.0, limit));
        let [low, high] = [low, high].map(|bound| bound.round().clamp(0.0, limit) as u16);
        let is_unmoved = |value: u16| {
            let value = value + u16::from(reference.ends_range);
            self.outline.find_line(value) == self.numbers.partition_point(|&new| new < value)
        };
        if (low..=high).all(is_unmoved) {
            return Ok(());
        }
        let error = "this line number is computed, so renumbering would change its meaning";
        Err(Diagnostic::error(error)
            .with_hint("write it as IFs, each with a line number of its own"))
    }

    fn move_saved_loops(&self, image: &mut Image) {
        // A ZX81 keeps the number after the FOR's.
        let past = u16::from(image.model.family() == Family::Zx81);
        let (mut variables, mut has_loops) =
            (saved_variables(image.model, &image.variables), false);
        for variable in &mut variables {
            if let Saved::Counter { body, .. } = &mut variable.value {
                body.line = self.target(body.line.saturating_sub(past)).saturating_add(past);
                has_loops = true;
            }
        }
        if has_loops {
            image.variables = variables_area(image.model, &variables);
        }
    }
}

/// Where a statement's last operand is, or the one before it.
fn operand_bytes(step: &Step, model: Model, is_first: bool) -> Range<usize> {
    use Keyword::{Delete, GoSub, GoTo, LList, Line, List, Restore, Run};
    let Range { start: mut at, end } = step.statement.bytes;
    let (mut marks, mut is_quoted, mut depth) = (Vec::new(), false, 0);
    while at < end {
        let code = step.stored.bytes[at];
        match (Keyword::from_code(model, code), charset::to_ascii(model, code)) {
            (_, Some(b'"')) => is_quoted = !is_quoted,
            _ if is_quoted => {}
            _ if code == number_mark(model) => at += HIDDEN_LENGTH,
            (Some(GoTo | GoSub | Run | Restore | List | LList | Line | Delete), _) => {
                marks.push(at)
            }
            (_, Some(b'(')) => depth += 1,
            (_, Some(b')')) => depth -= 1,
            (_, Some(b',' | b';')) if depth == 0 => marks.push(at),
            _ => at += charset::ignored_length(model, code).saturating_sub(1),
        }
        at += 1;
    }
    marks.push(end);
    let operand = marks.windows(2).rev().nth(is_first.into());
    operand.map_or(end..end, |marks| marks[0] + 1..marks[1])
}
