//! `bas2rs list`: a program as text or as a tape, and what a file holds.

use super::arguments::List;
use super::console;
use super::files::{self, Destination, Inputs};
use crate::diagnostic::printable;
use crate::{Diagnostic, Error, Input, pipeline, read};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub fn list(command: List) -> Result<()> {
    let paths: Vec<_> = command.program.files.iter().map(PathBuf::as_path).collect();
    let destination = Destination::new(command.output.as_deref(), &paths)?;
    let inputs = Inputs::read(&command.program.files)?;
    if command.contents {
        return destination.write(contents(&inputs.as_list())?.as_bytes());
    }

    let form = command.output.as_deref().map_or(Ok(Form::Text), Form::of)?;
    let findings = pipeline::image(&inputs.as_list(), &command.program.reading.options());
    let (image, warnings) = console::accept(findings)?;
    console::diagnostics(&warnings);
    let content = pipeline::on_large_stack(|| match form {
        Form::Text => Ok(crate::list::listing(&image).into_bytes()),
        Form::Tap => crate::list::tap_file(&image),
        Form::P => crate::list::p_file(&image),
    });
    destination.write(&content.map_err(refusal)?)
}

enum Form {
    Text,
    Tap,
    P,
}

impl Form {
    fn of(path: &Path) -> Result<Form> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(match &*ending {
            "tap" => Form::Tap,
            "p" | "81" => Form::P,
            "tzx" | "p81" | "t81" | "pzx" | "zip" | "z80" | "sna" | "szx" | "z81" | "wav"
            | "csw" | "dsk" | "trd" | "scl" | "mgt" | "mdr" | "dck" | "scr" | "o" | "80" => {
                bail!("cannot write {}: bas2rs writes text, .tap and .p", files::shown(path))
            }
            _ => Form::Text,
        })
    }
}

fn contents(inputs: &[Input]) -> Result<String, Error> {
    let of_one = |input: &Input| {
        let rows = read::contents(input.name, input.bytes).map_err(refusal)?;
        Ok(if inputs.len() > 1 { format!("{}\n{rows}", printable(input.name)) } else { rows })
    };
    inputs.iter().map(of_one).collect()
}

fn refusal(problem: Diagnostic) -> Error {
    Error { diagnostics: vec![problem] }
}
