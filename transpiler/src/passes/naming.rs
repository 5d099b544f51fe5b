//! Makes sure that no local hides another that is still wanted, and marks those that nothing reads.

use super::declare::{mentions, size};
use crate::ir::{self, Function, Local, LocalId, Program, Repeat, Stmt};
use std::collections::{HashMap, HashSet};

pub fn name_locals(program: &mut Program) {
    let taken = program.functions.iter().map(|function| function.name.clone()).collect();
    program.functions.iter_mut().for_each(|function| name_in(function, &taken));
}

fn name_in(function: &mut Function, functions: &HashSet<String>) {
    let mentions = mentions(function);
    let locals = &mut function.locals;
    ir::each(&function.body, &mut |stmt| {
        let Stmt::Loop(_, Repeat::For(..), body) = stmt else { return };
        let counter = stmt.bound()[0];
        // The value that a loop leaves behind needs a name beside its counter's.
        for kept in body.iter().flat_map(Stmt::assigned) {
            if locals[kept].name == locals[counter].name {
                locals[kept].name.insert_str(0, "last_");
            }
        }
        if mentions[counter].len() == 1 {
            locals[counter].name = "_".into();
        }
    });
    let mut scopes = Scopes { locals, mentions: &mentions, functions, visible: HashMap::new() };
    for &parameter in &function.parameters {
        if mentions[parameter].is_empty() {
            scopes.locals[parameter].name.insert(0, '_');
        }
        scopes.bind(parameter, None);
    }
    scopes.list(&function.body, 0);
}

struct Scopes<'a> {
    locals: &'a mut [Local],
    mentions: &'a [Vec<usize>],
    functions: &'a HashSet<String>,
    /// The locals in scope by each name, the innermost last.
    visible: HashMap<String, Vec<LocalId>>,
}

impl Scopes<'_> {
    /// Brings a local into a scope that runs over these statements, or the whole function.
    fn bind(&mut self, local: LocalId, scope: Option<(usize, usize)>) {
        let is_wanted = |other: &LocalId| {
            let Some((first, end)) = scope else { return true };
            let mentions = &self.mentions[*other];
            mentions
                .get(mentions.partition_point(|&number| number < first))
                .is_some_and(|&number| number < end)
        };
        let is_taken = |name: &str| {
            self.functions.contains(name)
                || self.visible.get(name).and_then(|all| all.last()).is_some_and(is_wanted)
        };
        let name = ir::unique(&self.locals[local].name, is_taken);
        if name != "_" {
            self.visible.entry(name.clone()).or_default().push(local);
        }
        self.locals[local].name = name;
    }

    fn unbind(&mut self, locals: Vec<LocalId>) {
        locals.into_iter().for_each(|local| {
            _ = self.visible.get_mut(&self.locals[local].name).and_then(Vec::pop)
        });
    }

    fn list(&mut self, stmts: &[Stmt], mut number: usize) -> usize {
        let (end, mut declared) = (number + size(stmts), Vec::new());
        for stmt in stmts {
            let inner = (number + 1, number + size(std::slice::from_ref(stmt)));
            stmt.bound().into_iter().for_each(|local| self.bind(local, Some(inner)));
            number =
                stmt.bodies().into_iter().fold(number + 1, |number, body| self.list(body, number));
            self.unbind(stmt.bound());
            if let Stmt::Let(pattern, _) = stmt {
                pattern
                    .locals()
                    .into_iter()
                    .for_each(|local| self.bind(local, Some((number, end))));
                declared.extend(pattern.locals());
            }
        }
        self.unbind(declared);
        number
    }
}
