//! The processor cycles that the ROM would spend on each statement, worked out from the text.

use crate::ast::{Expr, Tree};
use crate::image::Image;
use bas2rs_runtime::Model;

const STATEMENT: u32 = 3000;
const OPERAND: u32 = 1500;

/// The fixed cycles of each statement, in program order.
pub fn statement_costs(_image: &Image, tree: &Tree) -> Vec<u32> {
    let statements = tree.lines.iter().flat_map(|line| &line.statements);
    statements.map(|statement| STATEMENT + cost(statement.kind.operands())).collect()
}

/// The cycles that a search for a line spends on each line that it passes.
pub fn line_search(_model: Model) -> u32 {
    250
}

fn cost(operands: Vec<&Expr>) -> u32 {
    operands.into_iter().map(|operand| OPERAND + cost(operand.operands())).sum()
}
