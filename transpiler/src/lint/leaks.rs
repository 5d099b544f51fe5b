//! The Spectrum's SCREEN$, and its STR$ of a fraction, leak a value onto the calculator stack.
//!
//! We reproduce what that does to an operator, but not what it does to a list of operands.

use super::warn;
use crate::ast::{Command, Expr, Function, Item, Operator, Stmt};
use crate::diagnostic::Diagnostic;
use crate::outline::{Outline, Step, constant};

pub fn warnings(outline: &Outline) -> Vec<Diagnostic> {
    if !outline.image.model.spec().accidents.leaks_operands {
        return Vec::new();
    }
    let spoiled = outline.steps.iter().filter_map(|step| {
        let culprit = later_operands(step).into_iter().find_map(leaves_stray)?;
        let message = format!(
            "a real Spectrum's {culprit} would spoil the operand before it, and ours will not"
        );
        Some(warn(
            step,
            message,
            "to make the two agree, work the later operand out in a LET of its own",
        ))
    });
    spoiled.collect()
}

/// The operands that are worked out while an earlier one waits on the stack.
fn later_operands<'a>(step: &Step<'a>) -> Vec<&'a Expr> {
    let mut later: Vec<&Expr> = match step.kind {
        Stmt::Command(Command::Sound | Command::Disk, _) => Vec::new(),
        Stmt::Command(_, operands) | Stmt::Graphic { operands, .. } => {
            operands.iter().skip(1).collect()
        }
        Stmt::For { to, step, .. } => [to].into_iter().chain(step).collect(),
        Stmt::Print(items) | Stmt::LPrint(items) | Stmt::Input(items) => items
            .iter()
            .filter_map(|item| if let Item::At(_, column) = item { Some(column) } else { None })
            .collect(),
        _ => Vec::new(),
    };
    for expr in step.expressions() {
        if let Expr::Call(Function::Attr | Function::Point | Function::Screen, operands) = expr {
            later.extend(operands.last());
        }
    }
    later
}

fn leaves_stray(operand: &Expr) -> Option<&'static str> {
    let is_screen = |expr: &Expr| matches!(expr, Expr::Call(Function::Screen, _));
    let is_str_of_fraction = |expr: &Expr| match expr {
        Expr::Call(Function::Str, operands) => operands.iter().any(looks_fractional),
        _ => false,
    };
    let str_of_fraction = || operand.any(&is_str_of_fraction).then_some("STR$ of a fraction");
    operand.any(&is_screen).then_some("SCREEN$").or_else(str_of_fraction)
}

/// Whether the text itself suggests a value between -1 and 1. A variable is taken to be whole.
fn looks_fractional(expr: &Expr) -> bool {
    use Function::{Acs, Asn, Atn, Cos, Exp, Ln, Rnd, Sin, Sqr, Tan};
    match expr {
        Expr::Number { .. } => constant(expr).is_some_and(|n| n != 0 && n.to_f64().abs() < 1.0),
        Expr::Binary(Operator::Divide | Operator::Power, ..)
        | Expr::Call(Acs | Asn | Atn | Cos | Exp | Ln | Rnd | Sin | Sqr | Tan, _) => true,
        Expr::Binary(..)
        | Expr::Negate(_)
        | Expr::Evaluated { .. }
        | Expr::Call(Function::Abs, _) => expr.operands().into_iter().any(looks_fractional),
        _ => false,
    }
}
