//! Splits a long function into parts, at its headings where it has them.
//!
//! A part is a run of statements that is left only at its end, or by stopping the program. The locals
//! that it reads become its parameters, and those that it changes for others become its results.

use crate::ir::{
    self, Effects, Expr, Function, LocalId, Op, Origin, OriginId, Program, Role, Stmt, Type,
};
use crate::passes::dead::live_on_entry;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// In rows of Rust, roughly. A function is split until it is no longer than the first.
const LONG: usize = 75;
const SHORTEST_PART: usize = 7;
const LONGEST_PART: usize = 65;
/// A part that is nested this deep is worth moving out for that alone.
const DEEP: usize = 7;
const MOST_PARAMETERS: usize = 5;
const MOST_RESULTS: usize = 3;

/// Gives a name to some statements of the BASIC, if it can.
pub type Namer<'a> = &'a dyn Fn(&[OriginId]) -> Option<String>;

pub fn split_long_functions(program: &mut Program, namer: Namer) {
    let functions = program.functions.iter().map(|function| function.name.clone());
    let variables = program.variables.iter().map(|variable| variable.name.clone());
    let mut taken: HashSet<String> = functions.chain(variables).collect();
    let mut id = 0;
    while id < program.functions.len() {
        let function = &program.functions[id];
        let needs_split = matches!(function.role, Role::State | Role::Subroutine)
            && (rows(&function.body) > LONG || depth(&function.body) >= DEEP);
        let finder = Finder { function, origins: &program.origins };
        let Some(part) = needs_split.then(|| finder.best_part()).flatten() else {
            id += 1;
            continue;
        };
        let new_id = program.functions.len();
        let mut new = move_out(&mut program.functions[id], &part, new_id);
        let statements = origins_in(&new.body);
        let line = statements.first().map_or(0, |&first| program.origins[first].place.line);
        let stem = match namer(&statements) {
            Some(name) if taken.contains(&name) => format!("{name}_{line}"),
            Some(name) => name,
            None => format!("part_{line}"),
        };
        new.name = ir::unique(&stem, |name| taken.contains(name));
        taken.insert(new.name.clone());
        program.functions.push(new);
    }
}

fn origins_in(stmts: &[Stmt]) -> Vec<OriginId> {
    let mut found = Vec::new();
    ir::each(stmts, &mut |stmt| {
        if let Stmt::Origin(id) = stmt {
            found.push(*id);
        }
    });
    found
}

/// A long statement is printed on several rows.
fn rows(stmts: &[Stmt]) -> usize {
    let mut operations = 0;
    ir::each(stmts, &mut |stmt| {
        let mut own = 0;
        stmt.exprs().into_iter().for_each(|expr| {
            expr.walk(&mut |part| {
                own += if let Op::Str(text) = &part.op { 1 + text.len() / 5 } else { 1 }
            })
        });
        operations += if own > 20 { own / 12 } else { 0 };
        operations += if let Stmt::Match(_, arms) = stmt { arms.len() / 2 } else { 0 };
    });
    ir::weight(stmts) + operations
}

fn depth(stmts: &[Stmt]) -> usize {
    let own = |stmt: &Stmt| {
        let inner = stmt.bodies().into_iter().map(|body| depth(body)).max();
        let levels = if matches!(stmt, Stmt::Match(..)) { 2 } else { 1 };
        inner.map_or(1, |inner| inner + levels)
    };
    stmts.iter().map(own).max().unwrap_or(0)
}

/// Whether a statement must stay in its function, as it must if it may jump out of itself.
fn must_stay(stmt: &Stmt) -> bool {
    let whole = std::slice::from_ref(stmt);
    let (mut labels, mut leaves) = (HashSet::new(), false);
    ir::each(whole, &mut |stmt| match stmt {
        Stmt::Loop(label, ..) | Stmt::Block(label, _) => _ = labels.insert(*label),
        Stmt::Break(label) | Stmt::Continue(label) => leaves |= !labels.contains(label),
        Stmt::Return(value) => leaves |= value.ty != Type::Never,
        _ => {}
    });
    // A loop's wait stays in sight.
    let is_wait = matches!(stmt, Stmt::Do(action) if action.routine() == Some(ir::Routine::Wait));
    leaves || is_wait || ir::diverges(whole)
}

/// How often each local is mentioned.
fn mentions(stmts: &[Stmt], locals: usize) -> Vec<usize> {
    let mut counts = vec![0; locals];
    ir::each_expr(stmts, &mut |expr| {
        if let Op::Local(id) = expr.op {
            counts[id] += 1;
        }
    });
    counts
}

struct Part {
    /// The statement and the body at each level, down to the list that holds it.
    path: Vec<(usize, usize)>,
    range: Range<usize>,
    merit: usize,
    parameters: Vec<LocalId>,
    results: Vec<LocalId>,
}

struct Finder<'a> {
    function: &'a Function,
    origins: &'a [Origin],
}

impl Finder<'_> {
    fn best_part(&self) -> Option<Part> {
        let mut parts = Vec::new();
        self.find(&self.function.body, &mut Vec::new(), &mut parts);
        parts.sort_by_key(|part| std::cmp::Reverse(part.merit));
        parts.into_iter().take(40).find_map(|part| self.with_signature(part))
    }

    fn is_heading(&self, stmts: &[Stmt], index: usize) -> bool {
        let is_remark = |stmt: &Stmt| matches!(stmt, Stmt::Origin(id) if self.origins[*id].remark.is_some() && self.starts_line(stmt));
        is_remark(&stmts[index]) && (index == 0 || !is_remark(&stmts[index - 1]))
    }

    fn starts_line(&self, stmt: &Stmt) -> bool {
        matches!(stmt, Stmt::Origin(id) if self.origins[*id].place.statement == 1)
    }

    /// How well a part would begin or end here: at a heading, a new screen, a round line or any line.
    fn boundary(&self, stmts: &[Stmt], index: usize) -> Option<usize> {
        let Some(stmt @ Stmt::Origin(id)) = stmts.get(index) else {
            return (index == 0 || index == stmts.len()).then_some(2);
        };
        let clears = |stmt: &Stmt| matches!(stmt, Stmt::Do(action) if action.routine() == Some(ir::Routine::Cls));
        Some(if self.is_heading(stmts, index) {
            6
        } else if !self.starts_line(stmt) {
            usize::from(index == 0) * 2
        } else if index == 0 || stmts.get(index + 1).is_some_and(clears) {
            3
        } else {
            1 + usize::from(self.origins[*id].place.line.is_multiple_of(100))
        })
    }

    fn find(&self, stmts: &[Stmt], path: &mut Vec<(usize, usize)>, parts: &mut Vec<Part>) {
        let sizes: Vec<usize> = stmts.iter().map(|stmt| rows(std::slice::from_ref(stmt))).collect();
        let depths: Vec<usize> =
            stmts.iter().map(|stmt| depth(std::slice::from_ref(stmt))).collect();
        let is_closed: Vec<bool> = stmts.iter().map(|stmt| !must_stay(stmt)).collect();
        let whole = rows(&self.function.body);
        for first in 0..stmts.len() {
            let Some(opening) = self.boundary(stmts, first) else { continue };
            let (mut size, mut deepest, mut has_inner_heading) = (0, 0, false);
            for end in first + 1..=stmts.len() {
                (size, deepest) = (size + sizes[end - 1], deepest.max(depths[end - 1]));
                // One statement may be longer, and is then split in its turn.
                let is_too_long = size > LONGEST_PART && size > sizes[end - 1];
                if !is_closed[end - 1] || is_too_long || size + SHORTEST_PART > whole {
                    break;
                }
                has_inner_heading |= size > sizes[end - 1] && self.is_heading(stmts, end - 1);
                let unnests = path.len() > 1 && path.len() + deepest >= DEEP && deepest > 1;
                let is_useful =
                    if whole > LONG { size >= SHORTEST_PART } else { unnests && size > 3 };
                if let Some(closing) = self.boundary(stmts, end)
                    && is_useful
                {
                    let bonus = 10 * (2 * opening + closing) + if unnests { 30 } else { 0 };
                    let is_most = size > LONGEST_PART || 3 * size > 2 * whole;
                    let penalty = 1 + usize::from(has_inner_heading) + 2 * usize::from(is_most);
                    let merit = (size.min(45) * 3 + bonus) / penalty;
                    let (parameters, results) = Default::default();
                    parts.push(Part {
                        path: path.clone(),
                        range: first..end,
                        merit,
                        parameters,
                        results,
                    });
                }
            }
        }
        for (index, stmt) in stmts.iter().enumerate() {
            for (which, body) in stmt.bodies().into_iter().enumerate() {
                path.push((index, which));
                self.find(body, path, parts);
                path.pop();
            }
        }
    }

    /// `None` if it shares too many locals with the rest.
    fn with_signature(&self, part: Part) -> Option<Part> {
        let function = self.function;
        let list = part
            .path
            .iter()
            .fold(&function.body, |list, &(index, which)| list[index].bodies()[which]);
        let mut alone = Function {
            body: list[part.range.clone()].to_vec(),
            locals: function.locals.clone(),
            ..Function::default()
        };
        let count = function.locals.len();
        let (inside, everywhere) = (mentions(&alone.body, count), mentions(&function.body, count));
        let mut assigned = BTreeSet::new();
        ir::each(&alone.body, &mut |stmt| assigned.extend(stmt.assigned()));
        alone.body.push(Stmt::Return(Expr::tuple(Vec::new())));
        // A loop around the part may bring it its own last value.
        let read_first = live_on_entry(&mut alone);
        let is_shared =
            |&id: &LocalId| inside[id] < everywhere[id] || read_first[id] && !part.path.is_empty();
        let results: Vec<LocalId> = assigned.into_iter().filter(is_shared).collect();
        alone.body.pop();
        alone.body.push(Stmt::Return(tuple(function, &results)));
        let parameters: Vec<LocalId> = live_on_entry(&mut alone).ones().collect();
        let is_passable = |&id: &LocalId| {
            function.locals[id].ty.is_number() || function.locals[id].ty == Type::Text
        };
        let fits = parameters.len() <= MOST_PARAMETERS
            && results.len() <= MOST_RESULTS
            && parameters.iter().all(is_passable)
            && results.iter().all(|&id| function.locals[id].ty.is_number());
        fits.then_some(Part { parameters, results, ..part })
    }
}

fn local(function: &Function, id: LocalId) -> Expr {
    Expr::new(Op::Local(id), function.locals[id].ty)
}

fn tuple(function: &Function, locals: &[LocalId]) -> Expr {
    Expr::tuple(locals.iter().map(|&id| local(function, id)).collect())
}

/// Puts a call of function `id` in the part's place, and gives that function.
fn move_out(function: &mut Function, part: &Part, id: usize) -> Function {
    let argument = |&id: &LocalId| match local(function, id) {
        text @ Expr { ty: Type::Text, .. } => text.then(ir::Routine::Clone, []),
        number => number,
    };
    let arguments = part.parameters.iter().map(argument).collect();
    let results = tuple(function, &part.results);
    let call = Expr::new(Op::Call { function: id, arguments }, Type::Unit);
    let call = call.doing(Effects::MACHINE | Effects::FAILS);
    let call = match part.results.is_empty() {
        true => Stmt::Do(call),
        false => Stmt::Assign(results.clone(), call.typed(results.ty)),
    };
    let mut list = &mut function.body;
    for &(index, which) in &part.path {
        list = list[index].bodies_mut().swap_remove(which);
    }
    let mut body: Vec<Stmt> = list.splice(part.range.clone(), [call]).collect();
    body.push(Stmt::Return(results));
    Function {
        role: Role::Subroutine,
        takes_machine: true,
        is_fallible: true,
        parameters: part.parameters.clone(),
        results: part.results.iter().map(|&id| function.locals[id].ty).collect(),
        locals: function.locals.clone(),
        body,
        ..Function::default()
    }
}
