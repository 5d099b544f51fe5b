//! Writes the BASIC into the Rust as comments. The statements of a line share one comment where they can.

use crate::ir::{self, Origin, OriginId, Program, Stmt};
use std::collections::HashSet;

pub fn write(program: &mut Program) {
    for function in &mut program.functions {
        let mut writer =
            Writer { origins: &program.origins, present: HashSet::new(), joined: HashSet::new() };
        ir::each(&function.body, &mut |stmt| {
            if let Stmt::Origin(id) = stmt {
                writer.present.insert(*id);
            }
        });
        writer.join(&function.body, None);
        writer.list(&mut function.body);
    }
}

struct Writer<'a> {
    origins: &'a [Origin],
    present: HashSet<OriginId>,
    /// The statements that are shown with the one before.
    joined: HashSet<OriginId>,
}

impl Writer<'_> {
    /// `above` is the statement whose comment is the nearest above.
    fn join(&mut self, stmts: &[Stmt], mut above: Option<OriginId>) {
        for stmt in stmts {
            if let &Stmt::Origin(id) = stmt {
                let follows =
                    self.origins[id].place.statement > 1 && self.present.contains(&(id - 1));
                if follows && (above == Some(id - 1) || self.origins[id].is_jump) {
                    self.joined.insert(id);
                }
                above = Some(id);
            }
            for body in stmt.bodies() {
                self.join(body, above.take());
            }
        }
    }

    fn list(&self, stmts: &mut Vec<Stmt>) {
        for mut stmt in std::mem::take(stmts) {
            stmt.bodies_mut().into_iter().for_each(|body| self.list(body));
            let Stmt::Origin(id) = stmt else {
                stmts.push(stmt);
                continue;
            };
            let origin = &self.origins[id];
            stmts.extend(origin.notes.iter().map(|note| Stmt::Comment(note.trim().to_owned())));
            if self.joined.contains(&id) {
                continue;
            }
            let mut text = format!("{} {}", ir::spelled(origin.place), origin.text);
            for next in (id + 1..).take_while(|next| self.joined.contains(next)) {
                text += if text.ends_with(" THEN") { " " } else { ": " };
                text += &self.origins[next].text;
            }
            stmts.push(Stmt::Comment(text));
        }
    }
}
