//! `bas2rs build` and `bas2rs emit`.

use super::arguments::{Build, Emit};
use super::console;
use super::job::Job;
use crate::build::{self, Target};
use crate::export::proof::{self, Recorded};
use crate::export::{self, ExportFolder};
use crate::files::{self, Destination, Inputs, recording::recorded_machine};
use crate::web::{self, Framing};
use crate::{Liberty, Options, pipeline, read};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub fn build(command: Build) -> Result<()> {
    let job = Job { program: &command.program, compiling: &command.compiling };
    let framing = Framing { title: command.title.as_deref(), ..Framing::default() };
    if command.program.files[0].is_dir() {
        return build_crate(&command, &job, &framing);
    }
    let (rom, font) = (command.rom.as_deref(), command.font.as_deref());
    let translation = job.translate_to_play()?;
    let mut inputs = job.inputs(Some(&translation));
    inputs.extend(rom.into_iter().chain(font).map(PathBuf::from));
    let (first, target) = (&command.program.files[0], command.target.as_deref());
    let destination = match &command.output {
        Some(output) => Destination::new(Some(output), &inputs)?,
        None if command.web => {
            let name = default_output(first, ".html")?;
            Destination::chosen(&name, &inputs, web::is_untouched_page)?
        }
        None => {
            let name = default_output(first, Target::suffix(target))?;
            Destination::chosen(&name, &inputs, build::is_game)?
        }
    };
    let rust = build::rom::carrying(&translation.rust, translation.machine.model(), rom, font)?;
    if command.web {
        destination.write(web::page(&build::web_module(&rust)?, &translation, &framing)?.as_bytes())
    } else {
        destination.copy(&build::compile(&rust, target)?.path)
    }
}

/// The page of an exported crate, as it is now.
fn build_crate(command: &Build, job: &Job, framing: &Framing) -> Result<()> {
    let folder = &command.program.files[0];
    let translation = export::page::translation(folder)?;
    let (name, carries) = (files::shown(folder), command.rom.is_some() || command.font.is_some());
    ensure!(
        command.web,
        "{name} is an exported crate: add --web for its page, or run `cargo build --release` in it"
    );
    ensure!(
        job.inputs(None).len() == 1 && job.flags().is_empty() && !carries,
        "{name} is Rust already, so other files and the flags that compile BASIC do not apply"
    );
    let sources = ["Cargo.toml", "src/main.rs", "src/support.rs", export::page::FILE]
        .map(|name| folder.join(name));
    let destination = match &command.output {
        Some(output) => Destination::new(Some(output), &sources)?,
        None => {
            let name = export::package_name(&translation.name) + ".html";
            Destination::chosen(name.as_ref(), &sources, web::is_untouched_page)?
        }
    };
    destination
        .write(web::page(&build::web_module_of_crate(folder)?, &translation, framing)?.as_bytes())
}

fn default_output(input: &Path, suffix: &str) -> Result<PathBuf> {
    let unpacked = input.to_str().map_or(input, |name| read::unpacked_name(name).as_ref());
    let stem = if files::is_standard_stream(input) { None } else { unpacked.file_stem() };
    let mut name = stem.context("name the file to write with -o")?.to_owned();
    name.push(suffix);
    Ok(name.into())
}

pub fn emit(mut command: Emit) -> Result<()> {
    command.program.reading.recorded_machine =
        command.recording.as_deref().and_then(recorded_machine);
    let job = Job { program: &command.program, compiling: &command.compiling };
    if let Some(folder) = &command.crate_folder {
        return export(&job, folder, command.recording.as_deref());
    }
    if let Some(path) = &command.write_names {
        let destination = Destination::unused("--write-names", path, &job.inputs(None))?;
        let translation =
            job.translate_to_read(&Options { lists_names: true, ..job.options()? })?;
        return destination.write(translation.starter_names.as_bytes());
    }
    let (shows_ir, rebuild_command) = (command.ir, job.rebuild_command());
    let translation =
        job.translate_to_read(&Options { shows_ir, rebuild_command, ..job.options()? })?;
    let inputs = job.inputs(Some(&translation));
    let text = if command.explain { translation.explanation } else { translation.rust };
    Destination::new(command.output.as_deref(), &inputs)?.write(text.as_bytes())
}

/// `emit --crate`.
fn export(job: &Job, folder: &Path, recording: Option<&Path>) -> Result<()> {
    let folder = ExportFolder::new(folder)?;
    let mut options = Options { port: true, is_for_crate: true, ..job.options()? };
    if options.plain || options.debug {
        options.keep.push(Liberty::Machine);
    }
    // Standard input can be read only once, and the program is compiled many times.
    let inputs = Inputs::read(&job.program.files)?;
    let findings = |options: &Options| pipeline::translation(&inputs.as_list(), options);
    let translate = |options: &Options| Ok(findings(options).into_result()?.0);

    let (mut translation, _) = console::accept(findings(&options))?;
    console::diagnostics(&translation.warnings);
    let recorded = match recording {
        Some(path) => {
            Some(Recorded { name: files::shown(path), text: files::read(path)?, is_required: true })
        }
        None => folder.recording()?,
    };
    let sources = translation.crate_sources.as_ref().context("the Rust is not for a crate")?;
    let proof = proof::prove(&translate, &options, &sources.vocabulary, recorded.as_ref())?;
    if !proof.taken_back.is_empty() {
        let keep = [&*options.keep, &proof.taken_back].concat();
        translation = translate(&Options { keep, ..options.clone() })?;
    }
    if proof.taken_back.contains(&Liberty::Machine) {
        translation.why_literal = Some("nothing less agrees with the exact build");
    }
    folder.write(export::project(&translation, &options.keep, &proof, recorded)?)?;
    console::note_about(&translation);
    proof.findings.iter().flat_map(|finding| finding.lines()).for_each(console::note);
    Ok(())
}
