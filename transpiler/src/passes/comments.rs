//! Writes the BASIC into the Rust as comments. A statement that carries no bookkeeping joins the one before it.

use crate::ir::{self, Entry, Program, Source, SourceId, Stmt};
use std::collections::HashSet;

/// `needed` are the statements whose comments must stand by themselves.
pub fn write(program: &mut Program, needed: &HashSet<SourceId>) {
    let mut annotated = HashSet::new();
    for function in &mut program.functions {
        let mut writer = Writer {
            sources: &program.sources,
            needed,
            present: HashSet::new(),
            joined: HashSet::new(),
            annotated: &mut annotated,
        };
        ir::each(&function.body, &mut |stmt| {
            writer.present.extend(if let Stmt::Source(id) = stmt { Some(*id) } else { None })
        });
        writer.join(&function.body, None);
        writer.list(&mut function.body, function.is_annotated);
    }
    program.ledger.retain(|key, entry| annotated.contains(key) && *entry != Entry::default());
}

struct Writer<'a> {
    sources: &'a [Source],
    needed: &'a HashSet<SourceId>,
    present: HashSet<SourceId>,
    /// The statements that are shown with the one before.
    joined: HashSet<SourceId>,
    /// The places that have a doc comment.
    annotated: &'a mut HashSet<(u16, u8)>,
}

impl Writer<'_> {
    /// `above` is the statement whose comment is the nearest above.
    fn join(&mut self, stmts: &[Stmt], mut above: Option<SourceId>) {
        for (index, stmt) in stmts.iter().enumerate() {
            if let &Stmt::Source(id) = stmt {
                let before = id.checked_sub(1).filter(|before| {
                    self.sources[id].place.statement > 1 && self.present.contains(before)
                });
                let has_bookkeeping = self.needed.contains(&id)
                    || matches!(stmts.get(index + 1), Some(Stmt::Bookkeeping(_)));
                if before.is_some()
                    && !has_bookkeeping
                    && (before == above || self.sources[id].is_jump)
                {
                    self.joined.insert(id);
                }
                above = Some(id);
            }
            for body in stmt.bodies() {
                self.join(body, above.take());
            }
        }
    }

    fn list(&mut self, stmts: &mut Vec<Stmt>, is_annotated: bool) {
        let last_code = ir::last_code(stmts);
        for (index, mut stmt) in std::mem::take(stmts).into_iter().enumerate() {
            stmt.bodies_mut().into_iter().for_each(|body| self.list(body, is_annotated));
            let Stmt::Source(id) = stmt else {
                stmts.push(stmt);
                continue;
            };
            let source = &self.sources[id];
            stmts.extend(
                source.notes.iter().map(|note| Stmt::Comment(format!("// {}", note.trim()))),
            );
            if self.joined.contains(&id) {
                continue;
            }
            let is_annotation = is_annotated && Some(index) < last_code;
            self.annotated.extend(is_annotation.then(|| source.key()));
            let mut text = format!(
                "{} {} {}",
                if is_annotation { "///" } else { "//" },
                ir::spelled(source.place),
                source.text
            );
            for next in (id + 1..).take_while(|next| self.joined.contains(next)) {
                text.extend([
                    if text.ends_with(" THEN") { " " } else { ": " },
                    &self.sources[next].text,
                ]);
            }
            stmts.push(Stmt::Comment(text));
        }
    }
}
