//! The part of a crate's README that says how its port may differ from the ROM.

use super::proof::Proof;
use crate::Liberty;

fn meaning(liberty: &Liberty) -> &'static str {
    match liberty {
        Liberty::Numbers(_) => "Numbers are `bool`, `i32` and `f64`, which round as Rust's do",
        Liberty::Variables(_) => "INPUT and VAL see only the variables that are evidently meant",
        Liberty::Answers => "An INPUT that wants a count or a choice asks again after a fraction",
        Liberty::Time => "Thinking takes no time, and a loop that a player would notice has a wait",
        Liberty::Machine => "The ROM's layout of variables, its lines and its slips are left out",
    }
}

/// `asked` are those that `--keep` denied.
pub fn section(asked: &[Liberty], proof: &Proof, why_literal: Option<&str>) -> String {
    let mut text = "| Liberty | What it allows | In this port |\n|---|---|---|\n".to_owned();
    for liberty in &Liberty::ALL {
        let state = if liberty.is_denied_by(asked) {
            "Denied by `--keep`".to_owned()
        } else if liberty.is_denied_by(&proof.taken_back) {
            "Taken back".to_owned()
        } else if why_literal.is_some() {
            "Not possible".to_owned()
        } else {
            let denials = asked.iter().chain(&proof.taken_back);
            let parts = denials.filter(|part| part.is_denied_by(std::slice::from_ref(liberty)));
            let names: Vec<_> =
                parts.filter_map(Liberty::variable).map(|name| format!("`{name}`")).collect();
            if names.is_empty() {
                "Remains".to_owned()
            } else {
                format!("Remains, but not for {}", names.join(", "))
            }
        };
        text += &format!("| `{liberty}` | {} | {state} |\n", meaning(liberty));
    }
    if let Some(reason) = why_literal {
        text += &format!(
            "\nThis port is literal, because {reason}. It has one state for each line, and calls \
             the runtime's `prelude` in place of `port`.\n"
        );
    }
    // The findings quote the program's screen, which must not be read as Markdown.
    text += "\nThe export compared it with the exact build:\n\n";
    for row in proof.findings.iter().flat_map(|finding| finding.lines()) {
        text += &format!("    {}\n", crate::diagnostic::printable(row));
    }
    text
}
