//! The processor cycles that the ROMs take over an expression, for operands of ordinary size.

use super::{Operator, Step, TextKind};
use crate::spec::{Job, Keyword, Model, charset};

/// How many variables a search is taken to pass.
const VARIABLES_PASSED: u32 = 8;

pub(crate) fn of_expression(model: Model, kind: TextKind, codes: &[u8], steps: &[Step]) -> u32 {
    let is_typed = kind == TextKind::Typed;
    let mut total = 0;
    let mut add = |job: Job, times: u32| total += u64::from(job.cycles(model)) * u64::from(times);
    if is_typed {
        add(Job::Val, 1);
        add(Job::ValCharacter, codes.len() as u32);
        add(Job::CheckSyntax, steps.len() as u32);
        conversions(model, codes).for_each(|job| add(job, 1));
    }
    for step in steps {
        add(job_of(step, is_typed), 1);
        if step.variable().is_some() {
            add(Job::PassVariable, VARIABLES_PASSED);
        }
    }
    total.try_into().unwrap_or(u32::MAX)
}

/// `of_expression`, for digits and nothing else.
#[inline]
pub(crate) fn of_plain_integer(model: Model, digits: u32) -> u32 {
    let sum = |jobs: &[Job]| jobs.iter().map(|job| job.cycles(model)).sum::<u32>();
    sum(&[Job::Val, Job::CheckSyntax, Job::Convert])
        + digits * sum(&[Job::ValCharacter, Job::ConvertDigit])
}

/// Each digit goes through the calculator.
fn conversions(model: Model, codes: &[u8]) -> impl Iterator<Item = Job> {
    let mut in_number = None;
    codes.iter().filter_map(move |&code| {
        let (job, next) = match (charset::to_ascii(model, code), in_number) {
            (Some(b'0'..=b'9'), Some(Job::ConvertDecimal)) => (in_number, in_number),
            (Some(b'0'..=b'9'), _) => (Some(Job::ConvertDigit), Some(Job::ConvertDigit)),
            (Some(b'.'), _) => (None, Some(Job::ConvertDecimal)),
            (Some(b'E' | b'e'), Some(_)) => (Some(Job::ConvertExponent), None),
            _ => (None, None),
        };
        in_number = next;
        job
    })
}

fn job_of(step: &Step, is_typed: bool) -> Job {
    match step {
        Step::Number(_) if is_typed => Job::Convert,
        Step::Number(_) | Step::Text(_) => Job::Literal,
        Step::Variable(_) => Job::Variable,
        Step::Element { .. } | Step::TextVariable { .. } | Step::Slice(_) => Job::Element,
        Step::Binary(Operator::Power, _) => Job::Power,
        Step::Binary(Operator::Divide, _) => Job::DivideFraction,
        Step::Binary(..) => Job::AddFraction,
        Step::Function(Keyword::Sqr) => Job::Sqr,
        Step::Function(Keyword::Sin | Keyword::Cos) => Job::Sin,
        Step::Function(Keyword::Tan) => Job::Tan,
        Step::Function(Keyword::Asn | Keyword::Acs) => Job::Asn,
        Step::Function(Keyword::Atn) => Job::Atn,
        Step::Function(Keyword::Ln) => Job::Ln,
        Step::Function(Keyword::Exp) => Job::Exp,
        Step::Function(Keyword::Rnd) => Job::Rnd,
        Step::Call { .. } => Job::Fn,
        _ => Job::Sign,
    }
}
