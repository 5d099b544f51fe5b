//! Text that a web site took for a tag and threw away, from a `<` to the next `>`.

use super::page::Page;
use super::parses;
use super::tokens::Typed;
use crate::diagnostic::Diagnostic;
use crate::image::StoredLine;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;

const LOST: &str = "text between `<` and `>` seems to have been lost";
/// A comparison is looked for this far into a line.
const REACH: usize = 400;

pub fn check(typed: &mut Typed, model: Model, page: &Page) {
    let line = &typed.line;
    let may_compare = [Keyword::If, Keyword::And, Keyword::Or, Keyword::Let]
        .iter()
        .any(|keyword| keyword.code(model).is_some_and(|code| line.bytes.contains(&code)));
    if !may_compare || typed.notes.iter().any(Diagnostic::is_error) {
        return;
    }
    let note = if !parses(line, model) {
        let Some(at) =
            (1..line.bytes.len().min(REACH)).find(|&at| parses_with_comparison(line, at, model))
        else {
            typed.notes.extend(page.tape_hint().map(|hint| {
                let message = "the page may have lost text between `<` and `>` in this line";
                Diagnostic::warning(message).at(line.spans[0]).with_hint(hint)
            }));
            return;
        };
        Diagnostic::error(format!("{LOST} here, perhaps with whole lines")).at(line.spans[at])
    } else if let Some(name) =
        typed.unknown_name.filter(|_| line.bytes.first().copied() == Keyword::If.code(model))
    {
        Diagnostic::warning(format!("nothing assigns this name, so perhaps {LOST} inside it"))
            .at(name)
    } else {
        return;
    };
    let repair = "put the missing lines in a second file, and name it after this one";
    let tape = page.tape_hint().map_or(String::new(), |hint| format!("; {hint}"));
    typed.notes.push(note.with_hint(format!("{repair}{tape}")));
}

fn parses_with_comparison(line: &StoredLine, at: usize, model: Model) -> bool {
    let mut repaired = line.clone();
    repaired.bytes.splice(at..at, Keyword::NotEqual.code(model));
    repaired.spans.insert(at, line.spans[at]);
    line.spans[at] != line.spans[at - 1] && parses(&repaired, model)
}
