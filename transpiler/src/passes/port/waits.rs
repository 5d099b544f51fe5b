//! Replaces each statement's time by one wait in each loop that a player would see or feel.
//!
//! The wait is what a pass is expected to have cost on the ROM, with a guess at how often each
//! branch is taken. The runtime adds the time of printing, drawing and sound by itself.
//!
//! ```text
//! 10 PRINT AT 0,x;"*"            loop {
//! 20 IF INKEY$="p" THEN LET x=x+1    zx.println((at(0, x), "*"))?;
//! 30 GO TO 10                        if zx.inkey()? == "p" { x += 1; }
//!                                    zx.wait_ms(9)?;
//!                                }
//! ```

use super::states::{Links, calls_and_jumps};
use crate::digraph::components;
use crate::ir::{
    self, BinaryOp, Bookkeeping, Dialect, Effects, Expr, INT, Label, Op, Program, Repeat, Role,
    Routine, Stmt,
};
use bas2rs_runtime::model::sysvars::PRBUFF;
use std::collections::HashMap;

/// A loop that shows something or looks at the keys this often in a pass is noticed.
const NOTICED: f64 = 0.4;
/// A loop that nobody notices is part of the pace of the loop around it if it takes no longer than
/// this, in milliseconds. Beyond that it is thinking, and takes no time.
const LONGEST_UNNOTICED: f64 = 600.0;
/// A wait that adds less than this share to those within a pass is left out.
const SLIGHT: f64 = 0.15;
/// The passes of a loop whose bounds are not known.
const USUAL_PASSES: f64 = 4.0;
/// The same for one that goes on until the player does something.
const USUAL_FRAMES: f64 = 30.0;

/// What some code is expected to do, each time that it is entered.
#[derive(Clone, Copy, Default)]
struct Expectation {
    milliseconds: f64,
    /// Those of the waits that it already has.
    waited: f64,
    /// The statements that show something or look at the keys.
    shows: f64,
    /// Those that wait for an answer.
    asks: f64,
}

impl Expectation {
    fn add(&mut self, other: Expectation, times: f64) {
        self.milliseconds += other.milliseconds * times;
        self.waited += other.waited * times;
        self.shows += other.shows * times;
        self.asks += other.asks * times;
    }

    fn needs_wait(self) -> bool {
        let is_felt = self.milliseconds >= 0.5 && self.milliseconds > SLIGHT * self.waited;
        self.shows >= NOTICED && self.asks < 0.9 && is_felt
    }
}

pub fn place_waits(program: &mut Program) {
    if program.dialect == (Dialect::Port { keeps_time: true }) {
        return program.functions.iter_mut().for_each(|function| strip(&mut function.body, true));
    }
    let about = &program.description;
    let cycles_a_second = about.model.hertz() / about.model.slow_factor(about.zx81_frame_rate);
    let mut pacer = Pacer {
        cycle: 1000.0 / cycles_a_second as f64,
        functions: vec![Expectation::default(); program.functions.len()],
        total: Expectation::default(),
        breaks: HashMap::new(),
    };
    let (calls, jumps) = calls_and_jumps(program);
    let is_recursive = on_cycles(program.functions.len(), calls.clone());
    let is_repeated = on_cycles(program.functions.len(), [calls.clone(), jumps].concat());
    for id in components(program.functions.len(), calls).into_iter().flatten() {
        let function = &mut program.functions[id];
        pacer.list(&mut function.body, 1.0);
        let mut total = std::mem::take(&mut pacer.total);
        let goes_round = is_recursive[id] || is_repeated[id] && function.role == Role::State;
        if goes_round && total.needs_wait() {
            let first = function.body.iter().position(Stmt::is_code).unwrap_or(0);
            function.body.insert(first, wait(Expr::integer(rounded(total.milliseconds))));
            total.waited += std::mem::take(&mut total.milliseconds);
        }
        pacer.functions[id] = total;
        strip(&mut function.body, false);
    }
}

fn on_cycles(count: usize, links: Links) -> Vec<bool> {
    let mut is_on_cycle = vec![false; count];
    links.iter().for_each(|&(from, to)| is_on_cycle[from] |= from == to);
    for members in components(count, links).into_iter().filter(|members| members.len() > 1) {
        members.into_iter().for_each(|member| is_on_cycle[member] = true);
    }
    is_on_cycle
}

/// Takes the bookkeeping away. Return addresses become statements, and the time may stay.
fn strip(stmts: &mut Vec<Stmt>, keeps_time: bool) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(|body| strip(body, keeps_time));
        let Stmt::Bookkeeping(book) = stmt else {
            stmts.push(stmt);
            continue;
        };
        if book.returns {
            stmts.push(Stmt::Do(Expr::call(Routine::EndGoSub, [])));
        }
        if keeps_time && book.cycles != 0 {
            stmts
                .push(Stmt::Bookkeeping(Bookkeeping { cycles: book.cycles, ..Default::default() }));
        }
        if let Some(back) = book.calls {
            stmts.push(Stmt::Do(Expr::call(Routine::KeepReturn, [Expr::place(back)])));
        }
    }
}

fn wait(milliseconds: Expr) -> Stmt {
    Stmt::Do(Expr::call(Routine::Wait, [milliseconds]).doing(Effects::MACHINE | Effects::FAILS))
}

/// To two figures, since it is an estimate.
fn rounded(milliseconds: f64) -> i32 {
    let unit = 10f64.powf(milliseconds.max(10.0).log10().floor() - 1.0);
    ((milliseconds / unit).round() * unit).max(1.0) as i32
}

/// The chance that a condition holds.
fn chance(test: &Expr) -> f64 {
    let Op::Binary { op, left, right } = &test.op else {
        return match &test.op {
            Op::Not(inner) => 1.0 - chance(inner),
            // No key is held for most of the time.
            _ if test.routine() == Some(Routine::IsEmpty) => 0.7,
            _ if test.routine() == Some(Routine::NextPass) => 0.9,
            _ => 0.4,
        };
    };
    let share = match (left.routine(), &right.op) {
        (Some(Routine::Rnd), Op::Float(share)) => Some(share.min(1.0)),
        _ => None,
    };
    match op {
        BinaryOp::And | BinaryOp::EagerAnd => chance(left) * chance(right),
        BinaryOp::Or | BinaryOp::EagerOr => 1.0 - (1.0 - chance(left)) * (1.0 - chance(right)),
        BinaryOp::Equal => 0.12,
        BinaryOp::NotEqual => 0.8,
        BinaryOp::Less | BinaryOp::LessOrEqual => share.unwrap_or(0.3),
        _ => share.map_or(0.3, |share| 1.0 - share),
    }
}

/// The first value, the last and the step of a `for`.
fn bounds(values: &Expr) -> Option<(&Expr, &Expr, f64)> {
    match &values.op {
        Op::Range { low, high, .. } => Some((low, high, 1.0)),
        Op::Runtime { routine: Routine::Rev, arguments } => bounds(&arguments[0]),
        Op::Runtime { routine: Routine::StepBy, arguments } => {
            let (first, last, _) = bounds(&arguments[0])?;
            Some((first, last, written(&arguments[1])?))
        }
        Op::Runtime { routine: Routine::Counting | Routine::FloatSteps, arguments } => {
            Some((&arguments[0], &arguments[1], written(&arguments[2])?))
        }
        _ => None,
    }
}

/// The value of a number that can have only one.
fn written(number: &Expr) -> Option<f64> {
    match (&number.op, number.range) {
        (Op::Integer(value), _) => Some(*value as f64),
        (Op::Float(value), _) => Some(*value),
        (_, Some((low, high))) if low == high => Some(low),
        _ => None,
    }
}

fn passes(values: &Expr) -> Option<f64> {
    let (first, last, step) = bounds(values)?;
    let passes = ((written(last)? - written(first)?) / step).floor() + 1.0;
    passes.is_finite().then_some(passes.clamp(0.0, 1e6))
}

/// Where its bounds are not known, a `for` is taken to make half of the passes that it may.
fn likely_passes(values: &Expr) -> f64 {
    let most = values.range.map_or(f64::INFINITY, |(low, high)| high - low + 1.0);
    passes(values).unwrap_or(USUAL_PASSES.min(most / 2.0))
}

/// The wait that stands for a `for` with nothing in it.
fn delay(values: &Expr, pass: f64) -> Option<Stmt> {
    let (first, last, step) = bounds(values)?;
    let is_written_out = |bound: &Expr| matches!(bound.op, Op::Integer(_) | Op::Float(_));
    if is_written_out(first) && is_written_out(last) {
        return Some(wait(Expr::integer(rounded(passes(values)? * pass))));
    }
    if values.has_effect() || step != 1.0 || (first.ty, last.ty) != (INT, INT) {
        return None;
    }
    let count = match first.constant() {
        Some(0 | 1) => last.clone(),
        _ => last.clone().binary(BinaryOp::Subtract, first.clone(), INT),
    };
    Some(wait(match rounded(pass) {
        1 => count,
        pass => Expr::integer(pass).binary(BinaryOp::Multiply, count, INT),
    }))
}

struct Pacer {
    /// In milliseconds.
    cycle: f64,
    functions: Vec<Expectation>,
    /// Of the pass or the function in hand.
    total: Expectation,
    /// The chance of leaving each block by a `break`.
    breaks: HashMap<Label, f64>,
}

impl Pacer {
    /// Counts statements that are entered with this chance, and gives the chance of running off their end.
    fn list(&mut self, stmts: &mut [Stmt], mut reached: f64) -> f64 {
        for stmt in stmts {
            stmt.exprs()
                .into_iter()
                .for_each(|expr| expr.walk(&mut |part| self.count(part, reached)));
            reached = match stmt {
                Stmt::Bookkeeping(book) => {
                    self.total.milliseconds += book.cycles as f64 * self.cycle * reached;
                    reached
                }
                Stmt::If(test, then, otherwise) => {
                    let holds = match (self.is_way_out(then), self.is_way_out(otherwise)) {
                        (true, false) => chance(test).min(0.1),
                        _ => chance(test),
                    };
                    self.list(then, reached * holds) + self.list(otherwise, reached * (1.0 - holds))
                }
                Stmt::Match(_, arms) => {
                    let each = reached / (arms.len() - 1).max(1) as f64;
                    let ends: f64 = arms.iter_mut().map(|(_, arm)| self.list(arm, each)).sum();
                    ends.min(reached)
                }
                Stmt::Block(label, body) => {
                    self.breaks.insert(*label, 0.0);
                    self.list(body, reached) + self.breaks.remove(label).unwrap_or(0.0)
                }
                Stmt::Break(label) => {
                    self.breaks.entry(*label).and_modify(|chance| *chance += reached);
                    0.0
                }
                Stmt::Continue(_) | Stmt::Return(_) => 0.0,
                Stmt::Loop(..) => {
                    let whole = self.pace_loop(stmt);
                    self.total.add(whole, reached);
                    reached
                }
                _ => reached,
            };
        }
        reached
    }

    /// Whether a branch leaves the loop in hand, or ends the program, which few passes do.
    fn is_way_out(&self, branch: &[Stmt]) -> bool {
        match ir::last_code(branch).map(|last| &branch[last]) {
            Some(Stmt::Break(label)) => !self.breaks.contains_key(label),
            Some(Stmt::Return(value)) => value.ty == ir::Type::Never,
            _ => false,
        }
    }

    fn count(&mut self, expr: &Expr, reached: f64) {
        use Routine::*;
        match expr.op {
            Op::Call { function, .. } => self.total.add(self.functions[function], reached),
            Op::Runtime { routine, ref arguments } => match routine {
                InputInteger | InputFloat | InputString | InputLine | AskInteger | AskFloat
                | AskString | AskLine => self.total.asks += reached,
                Pause if arguments[0].constant() == Some(0) => self.total.asks += reached,
                Print | Println | PrintMore | Plot | Unplot | Draw | DrawArc | Circle | Cls
                | Scroll | Border | Beep | Sound | Play | Catalogue | Out | Pause | Inkey
                | InkeyFrom | PortIn | Stick | CallCode | CallCodeWith | RandomizeUsr => {
                    self.total.shows += reached
                }
                // A POKE that may land on the screen counts as showing something.
                Poke | PokeWith
                    if arguments[0].range.is_none_or(|(low, _)| low < f64::from(PRBUFF)) =>
                {
                    self.total.shows += reached
                }
                Peek if arguments[0].constant().is_some() => self.total.shows += reached,
                _ => {}
            },
            _ => {}
        }
    }

    /// Gives a loop its wait, and says what is left for the code around it.
    fn pace_loop(&mut self, stmt: &mut Stmt) -> Expectation {
        let Stmt::Loop(label, repeat, body) = stmt else { return Expectation::default() };
        let (outer, blocks) = (std::mem::take(&mut self.total), std::mem::take(&mut self.breaks));
        self.list(body, 1.0);
        self.breaks = blocks;
        let mut pass = std::mem::replace(&mut self.total, outer);
        let values = if let Repeat::For(_, values) = repeat { Some(&*values) } else { None };
        let is_watched = values.is_none() && pass.shows >= NOTICED;
        let usual = if is_watched { USUAL_FRAMES } else { USUAL_PASSES };
        let count = values.map_or(usual, likely_passes);
        let is_empty = !body.iter().any(Stmt::is_code);
        if is_empty && let Some(delay) = values.and_then(|values| delay(values, pass.milliseconds))
        {
            *stmt = delay;
            return Expectation {
                shows: 1.0,
                waited: count * pass.milliseconds,
                ..Expectation::default()
            };
        }
        if is_empty || pass.needs_wait() {
            ir::add_to_each_pass(body, *label, wait(Expr::integer(rounded(pass.milliseconds))));
            pass.waited += std::mem::take(&mut pass.milliseconds);
        } else if pass.asks >= 0.9 || pass.milliseconds * count > LONGEST_UNNOTICED {
            pass.milliseconds = 0.0;
        }
        let mut whole = Expectation::default();
        whole.add(pass, count);
        whole
    }
}
