//! Writes a port's comments: the REMs, and each function's range of lines.

use crate::ir::{self, Origin, Program, Stmt};

pub fn write_remarks(program: &mut Program) {
    for function in &mut program.functions {
        let mut lines = Vec::new();
        ir::each(&function.body, &mut |stmt| {
            if let Stmt::Origin(id) = stmt {
                lines.push(program.origins[*id].place.line);
            }
        });
        function.doc = match (lines.iter().min(), lines.iter().max()) {
            (Some(first), Some(last)) if first < last => vec![format!("Lines {first} to {last}.")],
            (Some(only), _) => vec![format!("Line {only}.")],
            _ => std::mem::take(&mut function.doc),
        };
        function.comments.clear();
        list(&mut function.body, &program.origins);
    }
    for data in &mut program.data {
        // The last is the BASIC's own line.
        data.comments.pop();
    }
}

fn list(stmts: &mut Vec<Stmt>, origins: &[Origin]) {
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(|body| list(body, origins));
        match stmt {
            Stmt::Origin(id) => {
                let texts = origins[id].notes.iter().chain(&origins[id].remark);
                stmts.extend(texts.map(|text| Stmt::Comment(text.trim().to_owned())));
            }
            stmt => stmts.push(stmt),
        }
    }
}
