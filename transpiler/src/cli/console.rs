//! All that the command says. Results go to standard output, and the rest to standard error.

use crate::diagnostic::{Diagnostic, printable};
use crate::pipeline::Findings;
use crate::{Machine, Translation};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::cell::Cell;
use std::io::{self, Write};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

pub fn print(result: impl AsRef<[u8]>) -> Result<()> {
    Ok(bas2rs_runtime::files::print(result)?)
}

pub fn note(line: &str) {
    tell(&printable(line));
}

/// Says which machine was chosen, unless that was the last one said, and gives the product with its warnings.
pub fn accept<T>(findings: Findings<T>) -> Result<(T, Vec<Diagnostic>)> {
    thread_local!(static SAID: Cell<Option<Machine>> = const { Cell::new(None) });
    if let Some(choice) = findings.choice.as_ref().filter(|choice| !choice.was_given)
        && SAID.replace(Some(choice.machine)) != SAID.get()
    {
        note(&choice.to_string());
    }
    Ok(findings.into_result()?)
}

/// What its owner may not expect of it.
pub fn note_about(translation: &Translation) {
    for name in &translation.plain_files {
        note(&format!("It carries the file {}.", printable(name)));
    }
    if let Some(reason) = translation.why_literal {
        note(&format!("The port is literal, with a state for each line, because {reason}."));
    }
}

pub fn error(error: &anyhow::Error) {
    if let Some(refusal) = error.downcast_ref::<crate::Error>() {
        diagnostics(refusal.diagnostics());
        return note(&format!("stopped by {}", count(refusal.diagnostics().len(), "error")));
    }
    let lines: Vec<_> = format!("{error:#}").lines().map(printable).collect();
    tell(&format!("{ERROR}error{ERROR:#}: {}", lines.join("\n  ")));
}

pub fn diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let is_plain = anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never;
    for diagnostic in diagnostics {
        // Colours that `tell` has to drop cost a write for each piece between them.
        let shown = if is_plain { diagnostic.to_string() } else { diagnostic.coloured() };
        tell(&format!("{shown}\n"));
    }
}

/// Colours are dropped under `NO_COLOR`, and where standard error is not a terminal.
fn tell(text: &str) {
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Such as "1 warning" and "2 warnings".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
