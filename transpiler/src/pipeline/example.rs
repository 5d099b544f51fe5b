//! Finds a subroutine whose screen can be foretold, for the unit test of an exported crate.

use crate::ir::{Access, Expr, Function, Op, Program, Role, Routine, Stmt};

#[derive(Clone, Debug)]
pub struct Example {
    pub function: String,
    /// How many times it may wait for a key.
    pub waits: usize,
    /// A word of the last thing that it prints.
    pub word: String,
}

pub fn example(program: &Program) -> Option<Example> {
    program.order.iter().map(|&id| &program.functions[id]).find_map(|function| {
        let stands_alone = function.access == Access::None && function.parameters.is_empty();
        (function.role == Role::Subroutine && stands_alone && !function.is_copy).then_some(())?;
        let mut example =
            Example { function: function.name.clone(), waits: 1, word: String::new() };
        follow_body(function, program, &mut example)?;
        Some(example).filter(|example| example.word.len() > 2)
    })
}

fn follow_body(function: &Function, program: &Program, example: &mut Example) -> Option<()> {
    for stmt in &function.body {
        match stmt {
            Stmt::Do(expr) | Stmt::Tail(expr) => follow(expr, program, example)?,
            Stmt::Origin(_) | Stmt::Comment(_) | Stmt::Bookkeeping(_) => {}
            _ => return None,
        }
    }
    Some(())
}

fn calls_nothing(function: &Function) -> bool {
    fn calls(expr: &Expr) -> bool {
        matches!(expr.op, Op::Call { .. }) || expr.op.operands().into_iter().any(calls)
    }
    !function.body.iter().flat_map(Stmt::exprs).any(calls)
}

/// Fails at anything but printing, waiting and beeping with constants.
fn follow(expr: &Expr, program: &Program, example: &mut Example) -> Option<()> {
    use Routine::*;
    match &expr.op {
        Op::Str(text) if text.contains(['{', '[']) => example.word.clear(),
        Op::Str(text) => {
            let words = text.split(|c: char| !c.is_ascii_alphabetic());
            example.word = words.max_by_key(|word| word.len())?.to_owned();
        }
        Op::Call { function: id, .. } if calls_nothing(&program.functions[*id]) => {
            follow_body(&program.functions[*id], program, example)?
        }
        Op::Runtime { routine: Cls, .. } => example.word.clear(),
        Op::Runtime { routine: Pause, .. } => example.waits += 1,
        Op::Runtime {
            routine: Print | Println | PrintMore | At | Tab | Beep | Randomize, ..
        }
        | Op::Runtime { routine: Ink | Paper | Bright | Flash | Border, .. }
        | Op::Runtime { routine: SetInk | SetPaper | SetBright | SetFlash, .. }
        | Op::Integer(_)
        | Op::Decimal { .. }
        | Op::Comma
        | Op::Newline
        | Op::Negate(_)
        | Op::Tuple(_) => {}
        _ => return None,
    }
    expr.op.operands().into_iter().try_for_each(|operand| follow(operand, program, example))
}
