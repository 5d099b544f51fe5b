//! Writes a port's comments: the REMs, and each function's range of lines.

use crate::ir::{self, Function, Origin, Program, Stmt};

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
        lift_title(function);
    }
    for data in &mut program.data {
        // The last is the BASIC's own line.
        data.comments.pop();
    }
}

/// The REM that gave a function its name stands above it.
fn lift_title(function: &mut Function) {
    let letters =
        |text: &str| text.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let mut opening = function.body.iter().take_while(|stmt| stmt.is_comment());
    let is_title = |stmt: &Stmt| {
        let Stmt::Comment(text) = stmt else { return false };
        // A doc comment is Markdown, so it takes only plain words.
        text.chars().all(|c| c.is_ascii_alphabetic() || c == ' ')
            && letters(text) == letters(&function.name)
    };
    if let Some(index) = opening.position(is_title)
        && let Stmt::Comment(title) = function.body.remove(index)
    {
        function.doc.insert(0, title + ".");
    }
}

fn list(stmts: &mut Vec<Stmt>, origins: &[Origin]) {
    // The line in hand, and where its code begins. A REM at its end is about that code.
    let (mut line, mut start) = (None, 0);
    for mut stmt in std::mem::take(stmts) {
        stmt.bodies_mut().into_iter().for_each(|body| list(body, origins));
        let Stmt::Origin(id) = stmt else {
            stmts.push(stmt);
            continue;
        };
        let comment = |text: &String| Stmt::Comment(text.trim().to_owned());
        stmts.extend(origins[id].notes.iter().map(comment));
        if line != Some(origins[id].place.line) {
            (line, start) = (Some(origins[id].place.line), stmts.len());
        }
        stmts.splice(start..start, origins[id].remark.iter().map(comment));
    }
}
