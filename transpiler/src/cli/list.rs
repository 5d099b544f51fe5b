//! `bas2rs list`: a program as text or as a tape, and what a file holds.

use super::arguments::List;
use super::console;
use crate::diagnostic::printable;
use crate::files::{self, Destination, Inputs};
use crate::image::{Image, Stated};
use crate::list::{self, recording::Sound, recording::tzx_file};
use crate::zx81_state::{ROWS, Zx81State};
use crate::{Diagnostic, Error, Input, Machine, Options, pipeline, read};
use anyhow::{Result, bail};
use bas2rs_runtime::tape::tap;
use bas2rs_runtime::{Family, Model, charset};
use std::path::Path;

pub fn list(command: List) -> Result<()> {
    let destination = Destination::new(command.output.as_deref(), &command.program.files)?;
    let inputs = Inputs::read(&command.program.files)?;
    if command.contents {
        return destination.write(contents(&inputs.as_list())?.as_bytes());
    }

    let form = command.output.as_deref().map_or(Ok(Format::Text), Format::of)?;
    // A tape gets the plain files as blocks. A listing goes on naming them.
    let neighbours = crate::files::neighbours::beside(&command.program.files[0])
        .filter(|_| !matches!(form, Format::Text));
    let options = Options { start: command.start, neighbours, ..command.program.reading.options() };
    let findings = pipeline::image(&inputs.as_list(), &options, command.renumber);
    let (mut image, warnings) = console::accept(findings)?;
    console::diagnostics(&warnings);
    if let Some(name) = &command.name {
        form.check_name(name, image.model)?;
    }
    image.state(Stated { name: command.name, ..Stated::default() });
    console::diagnostics(&form.losses(&image));
    let machine = Machine::of(image.model, image.zx81_frame_rate);
    let write =
        |content: Result<Vec<u8>, Diagnostic>| destination.write(&content.map_err(refusal)?);
    pipeline::on_large_stack(|| match form {
        Format::Text if command.renumber.is_some() => {
            write(Ok(list::commented_listing(&image).into()))
        }
        Format::Text => write(Ok(list::listing(&image).into())),
        Format::Tap => write(list::tap_file(&image)),
        Format::P => write(list::p_file(&image)),
        Format::Tzx => write(list::blocks(&image).map(|blocks| tzx_file(&blocks, machine))),
        Format::Wav => {
            let blocks = list::stamped_blocks(&image).map_err(refusal)?;
            let sound = Sound::new(blocks, machine.model().family()).map_err(refusal)?;
            destination.stream(|file| Ok(sound.write_wav(file)?))
        }
    })
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Tap,
    P,
    Tzx,
    Wav,
}

impl Format {
    fn of(path: &Path) -> Result<Format> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(match &*ending {
            "tap" => Format::Tap,
            "p" | "81" => Format::P,
            "tzx" => Format::Tzx,
            "wav" => Format::Wav,
            "p81" | "t81" | "pzx" | "zip" | "z80" | "sna" | "szx" | "z81" | "csw" | "dsk"
            | "trd" | "scl" | "mgt" | "mdr" | "dck" | "gz" | "scr" | "o" | "80" => {
                bail!(
                    "cannot write {}: bas2rs writes text, .tap, .p, .tzx and .wav",
                    files::shown(path)
                )
            }
            _ => Format::Text,
        })
    }

    /// A warning for each part of the program that this form cannot hold.
    fn losses(self, image: &Image) -> Vec<Diagnostic> {
        let mut losses = Vec::new();
        if matches!(self, Format::Text | Format::P) && !image.later_blocks.is_empty() {
            let blocks = console::count(image.later_blocks.len(), "block");
            let message = format!("this leaves out the {blocks} after the program on its tape");
            let hint =
                "`-o FILE.tzx` keeps them, and `bas2rs run TAPE TEXT` runs edited text with them";
            losses.push(Diagnostic::warning(message).with_hint(hint));
        }
        if matches!(self, Format::Text) && Zx81State::of(&image.zx81_state).rows.len() != ROWS {
            let message =
                format!("the saved screen does not have {ROWS} rows, and text gives it {ROWS}");
            losses.push(Diagnostic::warning(message).with_hint("`-o FILE.p` keeps it as it is"));
        }
        if !image.cartridge.is_empty() {
            let message = "this leaves out the rest of the cartridge, with any machine code";
            let hint = "`bas2rs run CARTRIDGE TEXT` runs edited text with it";
            losses.push(Diagnostic::warning(message).with_hint(hint));
        }
        if let Some(snapshot) = &image.snapshot {
            let message = match snapshot.running {
                Some(_) => {
                    "this leaves out the snapshot's memory, its screen and where it was in its line"
                }
                None => "this leaves out the snapshot's memory, with any graphics and machine code",
            };
            let hint = "`bas2rs run SNAPSHOT TEXT` runs edited text with them";
            losses.push(Diagnostic::warning(message).with_hint(hint));
        }
        losses
    }

    fn check_name(self, name: &str, model: Model) -> Result<()> {
        let longest = match (self, model.family()) {
            (Format::Text, _) => return Ok(()),
            (Format::P, _) => bail!("a .p file holds no name; a .tzx or .wav does"),
            (_, Family::Colour) => tap::NAME_LENGTH,
            (_, Family::Zx81) => 127,
        };
        if let Some(lacking) = name.chars().find(|&c| charset::from_unicode(model, c).is_none()) {
            bail!("the name has {lacking:?}, which a {} does not", model.name());
        } else if name.chars().count() > longest {
            bail!("a name on a tape has at most {longest} characters");
        }
        Ok(())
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
