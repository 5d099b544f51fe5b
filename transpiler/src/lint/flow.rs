//! Which statements can be reached, and which FOR loops may be running when they are.
//!
//! It errs towards "can": a computed jump may go to any line, and every GO SUB returns.

use crate::ast::{Command, Expr, Leads, Stmt, TapeAction, TapeContent};
use crate::outline::{Outline, constant_word};
use bas2rs_runtime::Family;
use bas2rs_runtime::model::sysvars::{NSPPC, zx81::NXTLIN};

/// One bit for each letter.
type Loops = u32;

pub struct Flow {
    /// `None` for a step that nothing reaches. Two more stand for the end, and for "any line".
    running: Vec<Option<Loops>>,
    pending: Vec<usize>,
    /// Each `Nonsense` stands for a line with an error, which may have been meant to jump.
    has_errors: bool,
}

fn bit(counter: &str) -> Loops {
    counter.bytes().fold(0, |_, letter| 1 << (letter % 32))
}

impl Flow {
    /// What these steps lead to, by way of those that pass a test.
    pub fn new(
        outline: &Outline,
        entries: Vec<usize>,
        may_pass: impl Fn(usize) -> bool,
        has_errors: bool,
    ) -> Flow {
        let any_line = outline.steps.len() + 1;
        let mut flow = Flow { running: vec![None; any_line + 1], pending: Vec::new(), has_errors };
        // A saved program may have been in the middle of any loop.
        let saved = if outline.image.variables.is_empty() { 0 } else { Loops::MAX };
        for entry in entries {
            flow.reach(entry, saved);
        }
        while let Some(index) = flow.pending.pop() {
            let running = flow.running[index].unwrap_or_default();
            if index == any_line {
                (0..outline.image.lines.len())
                    .for_each(|l| flow.reach(outline.start_of(l), running));
            } else if index < outline.steps.len() && may_pass(index) {
                flow.follow(outline, index, running);
            }
        }
        flow
    }

    pub fn is_reached(&self, step: usize) -> bool {
        self.running[step].is_some()
    }

    /// Whether the step is reached, but never while a FOR loop of `counter` is running.
    pub fn is_outside_loop(&self, step: usize, counter: &str) -> bool {
        self.running[step].is_some_and(|running| running & bit(counter) == 0)
    }

    fn reach(&mut self, step: usize, running: Loops) {
        let merged = Some(self.running[step].unwrap_or_default() | running);
        if merged != self.running[step] {
            self.running[step] = merged;
            self.pending.push(step);
        }
    }

    fn follow(&mut self, outline: &Outline, index: usize, running: Loops) {
        let (step, next, any_line) = (outline.steps[index], index + 1, outline.steps.len() + 1);
        let landing = |line: &Expr| {
            constant_word(outline.image.model, line).map_or(any_line, |n| outline.landing(n))
        };
        // To POKE this is to jump.
        let jump_address = match outline.image.model.family() {
            Family::Colour => NSPPC,
            Family::Zx81 => NXTLIN,
        };
        let after_partner = outline.partner(index).map(|partner| partner + 1);
        let pokes_a_jump = matches!(step.kind, Stmt::Command(Command::Poke, operands)
            if constant_word(outline.image.model, &operands[0]) == Some(jump_address));
        let (onward, elsewhere) = match step.kind.leads() {
            _ if self.has_errors && *step.kind == Stmt::Nonsense => {
                (running, Some((any_line, running)))
            }
            // What a bad statement was meant to do is unknown.
            Leads::Nowhere if *step.kind == Stmt::Nonsense => (Loops::MAX, None),
            // A user may go on from a LOAD that finds nothing.
            Leads::Nowhere if matches!(step.kind, Stmt::Tape { .. }) => (running, None),
            Leads::Return | Leads::Stop | Leads::Nowhere | Leads::Resume | Leads::Retry => return,
            Leads::Jump(line) => return self.reach(landing(line), running),
            Leads::Restart(line) => return self.reach(line.map_or(0, landing), 0),
            Leads::Call(line) => (running, Some((landing(line), running))),
            Leads::Trap(line) => (running, Some((landing(line), Loops::MAX))),
            Leads::Branch(_) => (running, Some((outline.start_of(step.line + 1), running))),
            Leads::IntoLoop(counter) => {
                (running | bit(counter), after_partner.map(|past| (past, running & !bit(counter))))
            }
            Leads::RoundLoop(counter) => {
                (running & !bit(counter), after_partner.map(|b| (b, running)))
            }
            Leads::Onward if pokes_a_jump => (running, Some((any_line, running))),
            Leads::Onward => (running, None),
        };
        self.reach(next, onward);
        if let Some((step, running)) = elsewhere {
            self.reach(step, running);
        }
    }
}

/// The steps where a run can begin. The user may also jump to a SAVE, to make a copy.
pub fn entries(outline: &Outline) -> Vec<usize> {
    let mut entries = vec![0];
    entries.extend(outline.image.auto_start.map(|line| outline.landing(line)));
    for step in &outline.steps {
        if let Stmt::Tape { action: TapeAction::Save, content, .. } = step.kind {
            entries.push(outline.start_of(step.line));
            if let TapeContent::Program { line: Some(line) } = content {
                entries.extend(
                    constant_word(outline.image.model, line).map(|line| outline.landing(line)),
                );
            }
        }
    }
    entries
}
