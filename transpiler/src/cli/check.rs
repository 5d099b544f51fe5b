//! `bas2rs check`: the errors and warnings of every program in some files and folders.

use super::arguments::Check;
use super::console::{self, count};
use crate::diagnostic::{Diagnostic, steers};
use crate::files::search::{Candidate, in_parallel, search};
use crate::files::{self, Inputs};
use crate::pipeline::{self, Findings};
use crate::{Input, Options, read};
use anyhow::Result;
use serde_json::{Value, json};
use std::process::ExitCode;

const JSON_VERSION: u32 = 1;

struct Verdict {
    file: String,
    /// Its place among the programs of the file, if there are several.
    number: Option<usize>,
    findings: Findings<()>,
}

impl Verdict {
    fn errors(&self) -> usize {
        self.findings.diagnostics.iter().filter(|found| found.is_error()).count()
    }

    fn warnings(&self) -> usize {
        self.findings.diagnostics.len() - self.errors()
    }
}

pub fn check(command: Check) -> Result<ExitCode> {
    let options = command.reading.options();
    let by_file = if command.merge {
        let inputs = Inputs::read(&command.paths)?;
        let findings = pipeline::inspection(&inputs.as_list(), &options);
        vec![vec![Verdict { file: inputs.as_list()[0].name.to_owned(), number: None, findings }]]
    } else {
        let candidates: Vec<_> = command.paths.iter().flat_map(|path| search(path)).collect();
        in_parallel(&candidates, |candidate| check_file(candidate, &options))
    };
    let skipped = by_file.iter().filter(|verdicts| verdicts.is_empty()).count();
    let verdicts: Vec<_> = by_file.into_iter().flatten().collect();

    if command.json {
        console::print(printable_json(&as_json(&verdicts, skipped)))?;
    } else {
        verdicts.iter().for_each(show);
        console::print(summary(&verdicts, skipped))?;
    }
    Ok(u8::from(verdicts.iter().any(|verdict| verdict.errors() > 0)).into())
}

/// A verdict for each program in the file.
fn check_file(candidate: &Candidate, options: &Options) -> Vec<Verdict> {
    let file = files::input_name(&candidate.path);
    let options =
        &Options { neighbours: files::neighbours::beside(&candidate.path), ..options.clone() };
    let inspect = |reading| pipeline::inspect(reading, options);
    let programs: Vec<_> = match files::read(&candidate.path) {
        Err(error) => {
            vec![inspect(read::Reading::refusal(Diagnostic::error(format!("{error:#}"))))]
        }
        Ok(bytes) if options.program.is_some() => {
            vec![pipeline::inspection(&[Input::new(&file, &bytes)], options)]
        }
        Ok(bytes) => read::read_each(&file, &bytes, options).map(inspect).collect(),
    };
    if candidate.may_be_other && programs.iter().all(|findings| findings.name.is_none()) {
        return Vec::new();
    }
    let several = programs.len() > 1;
    let verdict =
        |(findings, n)| Verdict { file: file.clone(), number: several.then_some(n), findings };
    programs.into_iter().zip(1..).map(verdict).collect()
}

fn show(Verdict { file, number, findings }: &Verdict) {
    if let Some(choice) = findings.choice.as_ref().filter(|c| !c.was_given || number.is_some()) {
        let name = findings.name.as_deref().unwrap_or_default();
        let which =
            number.map(|number| format!(", program {number} \"{name}\"")).unwrap_or_default();
        console::note(&format!("{file}{which}: {choice}"));
    }
    console::diagnostics(&findings.diagnostics);
}

fn summary(verdicts: &[Verdict], skipped: usize) -> String {
    let programs = count(verdicts.len(), "program");
    let errors = count(verdicts.iter().map(Verdict::errors).sum(), "error");
    let warnings = count(verdicts.iter().map(Verdict::warnings).sum(), "warning");
    let failed = match verdicts.iter().filter(|verdict| verdict.errors() > 0).count() {
        failed @ 1.. if verdicts.len() > 1 => format!(" in {failed} of them"),
        _ => String::new(),
    };
    let skipped = match skipped {
        0 => String::new(),
        _ => format!("; skipped {} with no program", count(skipped, "file")),
    };
    format!("{programs} checked: {errors}{failed}, {warnings}{skipped}\n")
}

/// serde_json escapes ASCII's control characters, but not the others that steer a terminal.
fn printable_json(value: &Value) -> String {
    let mut text = String::new();
    for character in format!("{value:#}\n").chars() {
        if character != '\n' && steers(character) {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text
}

fn as_json(verdicts: &[Verdict], skipped: usize) -> Value {
    json!({
        "version": JSON_VERSION,
        "programs": verdicts.iter().map(program_as_json).collect::<Vec<_>>(),
        "errors": verdicts.iter().map(Verdict::errors).sum::<usize>(),
        "warnings": verdicts.iter().map(Verdict::warnings).sum::<usize>(),
        "skipped_files": skipped,
    })
}

fn program_as_json(verdict: &Verdict) -> Value {
    let choice = verdict.findings.choice.as_ref();
    json!({
        "file": verdict.file,
        "number": verdict.number.unwrap_or(1),
        "name": verdict.findings.name,
        "machine": choice.map(|choice| choice.machine.spelling()),
        "machine_reason": choice.map(|choice| &choice.reason),
        "errors": verdict.errors(),
        "warnings": verdict.warnings(),
        "diagnostics": verdict.findings.diagnostics.iter().map(diagnostic_as_json).collect::<Vec<_>>(),
    })
}

fn diagnostic_as_json(diagnostic: &Diagnostic) -> Value {
    let (row, column) = diagnostic.position().unzip();
    let (end_row, end_column) = diagnostic.end().unzip();
    json!({
        "code": diagnostic.code(),
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.message(),
        "hint": diagnostic.hint(),
        "basic_line": diagnostic.basic_line(),
        "file": diagnostic.file(),
        "row": row,
        "column": column,
        "end_row": end_row,
        "end_column": end_column,
    })
}
