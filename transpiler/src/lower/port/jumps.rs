//! A computed jump, as a `match` on its variable.
//!
//! A jump lands on the first line that is not too low. So with lines 100, 200 and 310,
//! `GO TO 100*k` has the arms `0..=1`, `2` and `3`, less what `k` is proved never to be. Where too
//! little is known of `k`, only the targets that `analyse::likely` guesses have arms.

use crate::analyse::graph::{NodeId, Nodes};
use crate::analyse::idioms::is_spelling;
use crate::ast::{self, Operator};
use crate::ir::{BinaryOp, Expr, INT, Pattern, Routine, Stmt};
use crate::lower::builder::Builder;
use crate::lower::jumps::finish;

/// A line number as `scale * operand + offset`.
struct Linear<'e> {
    operand: &'e ast::Expr,
    scale: i64,
    offset: i64,
}

fn is_call(part: &ast::Expr) -> bool {
    matches!(part, ast::Expr::Call(..) | ast::Expr::Fn(..)) && !is_spelling(part)
}

impl Builder<'_> {
    fn linear<'e>(&self, expr: &'e ast::Expr) -> Linear<'e> {
        let itself = Linear { operand: expr, scale: 1, offset: 0 };
        let ast::Expr::Binary(operator, left, right) = expr else { return itself };
        let written = |side: &ast::Expr| {
            let value = self.scope.range(side).constant_i32()?;
            (is_spelling(side) && (1..=9999).contains(&value)).then_some(i64::from(value))
        };
        let (rest, constant) = match (written(left), written(right)) {
            (_, Some(constant)) => (left, constant),
            (Some(constant), _) if *operator != Operator::Subtract => (right, constant),
            _ => return itself,
        };
        if !self.scope.range(rest).integer {
            return itself;
        }
        let Linear { operand, scale, offset } = self.linear(rest);
        match operator {
            Operator::Add => Linear { operand, scale, offset: offset + constant },
            Operator::Subtract => Linear { operand, scale, offset: offset - constant },
            Operator::Multiply if scale == 1 => {
                Linear { operand, scale: constant, offset: offset * constant }
            }
            _ => itself,
        }
    }

    pub fn port_select(&mut self, line: &ast::Expr, cases: Vec<(NodeId, Vec<Stmt>)>) {
        let listing = self.scope.listing;
        if self.scope.sole_line(line).is_some() && cases.len() == 1 && !line.any(&is_call) {
            return self.stmts.extend(cases.into_iter().flat_map(|case| case.1));
        }
        let Linear { operand, scale, offset } = self.linear(line);
        let known = self.scope.range(operand);
        let mut arms = Vec::new();
        for (node, code) in cases {
            let index = listing.entries[Nodes::stmt(node).unwrap_or(0)].line;
            let numbers = listing.image.lines.iter().map(|line| i64::from(line.number));
            let below = numbers.take(index).max().unwrap_or(-1);
            let number = i64::from(self.unit.line_of(node));
            let (mut low, mut high) =
                ((below - offset).div_euclid(scale) + 1, (number - offset).div_euclid(scale));
            if known.integer
                && let Some(part) = known.between(low as f64, high as f64)
            {
                (low, high) = (low.max(part.low as i64), high.min(part.high as i64));
            }
            // An arm that no value reaches keeps its code, under one that the jump cannot have.
            if low > high {
                low = -100_000 - number;
                high = low;
            }
            arms.push((Pattern::Between(low, high), code));
        }
        let other = self.locals.add(self.unit.names.fresh("other"), INT);
        let mut missed = self.locals.expr(other);
        if scale != 1 {
            missed = Expr::integer(scale).binary(BinaryOp::Multiply, missed, INT);
        }
        if offset != 0 {
            let op = if offset < 0 { BinaryOp::Subtract } else { BinaryOp::Add };
            missed = missed.binary(op, Expr::integer(offset.abs()), INT);
        }
        let value = self.rounded(operand);
        let stop = finish(Routine::NoSuchJump, [missed]);
        if arms.is_empty() {
            return self.stmts.extend([Stmt::Assign(self.locals.expr(other), value), stop]);
        }
        arms.push((Pattern::Rest(Some(other)), vec![stop]));
        self.stmts.push(Stmt::Match(value, arms));
    }
}
