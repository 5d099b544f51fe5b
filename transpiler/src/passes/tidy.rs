//! Rewrites nested blocks and jumps as a person would have: `if` and `else`, guards, and few labels.
//!
//! ```text
//! 'to_30: {                                if !is_hit {
//!     if is_hit { break 'to_30; }    =>        miss();
//!     miss();                              }
//!     break 'to_30;
//! }
//! ```

use crate::ir::{
    self, BinaryOp, Expr, Label, Op, Program, Stmt, Type, breaks_out_of, diverges, weight,
};

/// A branch this short that ends in a jump is a guard, and what follows it is not nested.
const GUARD: usize = 2;

/// The jumps that do the same as running off the end of a list of statements.
#[derive(Clone, Default)]
struct Ending {
    breaks: Vec<Label>,
    /// A `continue`, or a `return` whose value is only read.
    jump: Option<Stmt>,
}

impl Ending {
    fn is(&self, stmt: &Stmt) -> bool {
        if let Stmt::Break(label) = stmt {
            self.breaks.contains(label)
        } else {
            self.jump.as_ref() == Some(stmt)
        }
    }

    fn of(jump: &Stmt) -> Ending {
        match jump {
            Stmt::Break(label) => Ending { breaks: vec![*label], jump: None },
            _ => Ending {
                breaks: Vec::new(),
                jump: (matches!(jump, Stmt::Continue(_)) || is_plain_return(jump))
                    .then(|| jump.clone()),
            },
        }
    }
}

fn is_plain_return(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Return(value) if !value.has_effect())
}

pub fn tidy(program: &mut Program) {
    program.functions.iter_mut().for_each(|function| tidy_body(&mut function.body));
}

pub fn tidy_body(stmts: &mut Vec<Stmt>) {
    // Taking out one block can leave another at the end of its own.
    for _ in 0..3 {
        *stmts = list(std::mem::take(stmts), &Ending::default());
    }
}

fn list(stmts: Vec<Stmt>, ending: &Ending) -> Vec<Stmt> {
    let mut ending = ending.clone();
    let mut reversed = Vec::with_capacity(stmts.len());
    for stmt in stmts.into_iter().rev() {
        if stmt.is_comment() {
            reversed.push(stmt);
        } else if !ending.is(&stmt) {
            let before = Ending::of(&stmt);
            reversed.extend(rewrite(stmt, &ending).into_iter().rev());
            // If this jump stays, the statements before it can drop the same jump at their ends.
            ending = before;
        }
    }
    // Once every `break` out of a loop has become a `return`, nothing after the loop can run.
    let mut is_live = true;
    let is_kept = |stmt: &Stmt| {
        let is_kept = is_live || stmt.is_comment();
        is_live = is_live && !diverges(std::slice::from_ref(stmt));
        is_kept
    };
    reversed.into_iter().rev().filter(is_kept).collect()
}

fn rewrite(stmt: Stmt, ending: &Ending) -> Vec<Stmt> {
    match stmt {
        Stmt::Block(label, body) => {
            let mut inner = ending.clone();
            inner.breaks.push(label);
            let mut body = list(body, &inner);
            if ending.breaks.is_empty()
                && let Some(jump) = &ending.jump
            {
                redirect(&mut body, &[label], jump);
            }
            if breaks_out_of(&body, label) { vec![Stmt::Block(label, body)] } else { body }
        }
        Stmt::Loop(label, repeat, mut body) => {
            redirect(&mut body, &ending.breaks, &Stmt::Break(label));
            vec![Stmt::Loop(label, repeat, list(body, &Ending::of(&Stmt::Continue(label))))]
        }
        Stmt::If(condition, then, otherwise) => branch(condition, then, otherwise, ending),
        Stmt::Match(value, arms) => {
            // An arm that names its target keeps its jump.
            let ending = Ending { breaks: ending.breaks.clone(), jump: None };
            vec![Stmt::Match(
                value,
                arms.into_iter().map(|(pattern, arm)| (pattern, list(arm, &ending))).collect(),
            )]
        }
        stmt => vec![stmt],
    }
}

fn redirect(stmts: &mut [Stmt], labels: &[Label], jump: &Stmt) {
    ir::each_mut(stmts, &mut |stmt| {
        if matches!(stmt, Stmt::Break(label) if labels.contains(label)) {
            stmt.clone_from(jump);
        }
    });
}

fn branch(
    condition: Expr,
    mut then: Vec<Stmt>,
    otherwise: Vec<Stmt>,
    ending: &Ending,
) -> Vec<Stmt> {
    // A RETURN that both ways come to follows the `if`.
    if let [Stmt::Origin(_), last] = &otherwise[..]
        && is_plain_return(last)
        && then.ends_with(&otherwise)
    {
        then.truncate(then.len() - otherwise.len());
        return [branch(condition, then, Vec::new(), &Ending::of(last)), otherwise].concat();
    }
    let (mut then, mut otherwise) = (list(then, ending), list(otherwise, ending));
    // At the end of a loop, a short branch leaves early so that a long one need not be nested.
    if let Some(jump @ Stmt::Continue(_)) = &ending.jump
        && !diverges(&then)
        && (1..GUARD).contains(&weight(&then))
        && weight(&otherwise) > 3 * GUARD
    {
        then.push(jump.clone());
    }
    let is_idle = |stmts: &[Stmt]| stmts.iter().all(Stmt::is_comment);
    let puts_other_first = match (diverges(&then), diverges(&otherwise)) {
        (true, true) => weight(&otherwise) < weight(&then) && weight(&then) > GUARD,
        (false, true) => weight(&otherwise) <= GUARD || weight(&then) == 0,
        (true, false) => false,
        (false, false) => {
            weight(&then) == 0 && weight(&otherwise) > 0 || is_idle(&then) && !is_idle(&otherwise)
        }
    };
    let condition = if puts_other_first {
        std::mem::swap(&mut then, &mut otherwise);
        condition.negated()
    } else {
        condition
    };
    let after = if diverges(&then) || is_idle(&otherwise) {
        std::mem::take(&mut otherwise)
    } else {
        Vec::new()
    };
    let mut acts = then.iter().enumerate().filter(|(_, stmt)| !stmt.is_comment());
    let first = match (acts.next(), acts.next()) {
        (None, _) => Stmt::discard(condition).into_iter().chain(then).collect(),
        (Some((index, Stmt::If(inner, body, no))), None)
            if otherwise.is_empty() && no.is_empty() && index <= 1 =>
        {
            let body = [&then[..index], body, &then[index + 1..]].concat();
            vec![Stmt::If(both(condition, inner.clone()), body, Vec::new())]
        }
        _ => vec![Stmt::If(condition, then, otherwise)],
    };
    [first, after].concat()
}

/// For an `if` whose body is only another.
fn both(outer: Expr, inner: Expr) -> Expr {
    match inner.op {
        Op::Binary { op: BinaryOp::And, left, right } => both(both(outer, *left), *right),
        _ => outer.binary(BinaryOp::And, inner, Type::Bool),
    }
}
