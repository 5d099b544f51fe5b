//! Improves the IR, one concern to a pass, until `emit` has nothing left to decide.

mod annotate;
mod clock;
mod comments;
mod dead;
mod decimals;
mod declare;
mod naming;
mod polish;
mod prune;
mod signatures;
#[cfg(test)]
mod tests;
mod tidy;

use crate::ir::Program;

/// All but the last step, which is where `emit --ir` shows the program.
pub fn improve(program: &mut Program) {
    for function in &mut program.functions {
        clock::place_charges(&mut function.body, &program.sources);
        tidy::tidy(&mut function.body);
        // A value that nothing reads may have been all that a branch did.
        while dead::remove_assignments(function) {
            tidy::tidy(&mut function.body);
        }
        clock::place_polls(
            &mut function.body,
            &program.sources,
            program.is_editable || program.has_interrupts,
        );
    }
    prune::prune(program);
    signatures::settle(program);
    let taken = program.functions.iter().map(|function| function.name.clone()).collect();
    for function in &mut program.functions {
        declare::declare_locals(function);
        naming::name_locals(function, &taken);
    }
    if let Some(fallback) = &mut program.fallback {
        improve(fallback);
    }
}

/// Hides the game's bookkeeping behind its comments, and gives each statement its usual form.
pub fn finish(program: &mut Program) {
    let needed = annotate::annotate(program);
    comments::write(program, &needed);
    decimals::register(program);
    for function in &mut program.functions {
        polish::polish(function);
    }
    if let Some(fallback) = &mut program.fallback {
        finish(fallback);
    }
}
