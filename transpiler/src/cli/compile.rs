//! `bas2rs build` and `bas2rs emit`, and the translation that they share with `run`.

use super::arguments::{Build, Compiling, Emit, Program};
use super::export::{self, ExportFolder, Recording};
use super::files::{self, Destination, Inputs};
use super::{console, names};
use crate::build::{self, Target, web::Setting};
use crate::pipeline::{self, Findings};
use crate::{Options, Translation};
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use std::path::{Path, PathBuf};

pub fn build(command: Build) -> Result<()> {
    let (job, target) = (Job::new(&command.program, &command.compiling), command.target.as_deref());
    if command.program.files[0].is_dir() {
        return build_crate(&command, &job);
    }
    let (rom, font) = (command.rom.as_deref(), command.font.as_deref());
    let inputs: Vec<_> = job.inputs().into_iter().chain(rom).chain(font).collect();
    let first = &command.program.files[0];
    let destination = match &command.output {
        Some(output) => Destination::new(Some(output), &inputs)?,
        None if command.web => {
            let name = default_output(first, ".html")?;
            Destination::chosen(&name, &inputs, build::web::is_untouched_page)?
        }
        None => {
            let name = default_output(first, Target::suffix(target))?;
            Destination::chosen(&name, &inputs, build::is_game)?
        }
    };
    let translation = job.translate_to_play()?;
    let rust = super::rom::carrying(&translation, rom, font)?;
    if command.web {
        let setting = Setting::alone(&translation, command.title.as_deref());
        destination.write(build::web::page(&translation, &rust, &setting)?.as_bytes())
    } else {
        destination.copy(&build::compile(&rust, target)?.path)
    }
}

/// The page of an exported crate, as it is now.
fn build_crate(command: &Build, job: &Job) -> Result<()> {
    let folder = &command.program.files[0];
    let translation = export::page::translation(folder)?;
    let (name, carries) = (files::shown(folder), command.rom.is_some() || command.font.is_some());
    ensure!(
        command.web,
        "{name} is an exported crate: add --web for its page, or run `cargo build --release` in it"
    );
    ensure!(
        job.inputs().len() == 1 && job.flags().is_empty() && !carries,
        "{name} is Rust already, so other files and the flags that compile BASIC do not apply"
    );
    let sources = ["Cargo.toml", "src/main.rs", "src/support.rs", export::page::FILE]
        .map(|name| folder.join(name));
    let sources = sources.each_ref().map(PathBuf::as_path);
    let destination = match &command.output {
        Some(output) => Destination::new(Some(output), &sources)?,
        None => {
            let name = export::package_name(&translation.name) + ".html";
            Destination::chosen(name.as_ref(), &sources, build::web::is_untouched_page)?
        }
    };
    let setting = Setting::alone(&translation, command.title.as_deref());
    destination.write(build::web::page_of_crate(folder, &translation, &setting)?.as_bytes())
}

fn default_output(input: &Path, suffix: &str) -> Result<PathBuf> {
    let stem = input.file_stem().filter(|_| !files::is_standard_stream(input));
    let mut name = stem.context("name the file to write with -o")?.to_owned();
    name.push(suffix);
    Ok(name.into())
}

pub fn emit(mut command: Emit) -> Result<()> {
    command.program.reading.recorded_machine =
        command.recording.as_deref().and_then(super::recording::recorded_machine);
    let job = Job::new(&command.program, &command.compiling);
    if let Some(folder) = &command.crate_folder {
        let folder = ExportFolder::new(folder)?;
        let (translation, _) =
            console::accept(job.findings(Options { editable: true, ..Options::default() })?)?;
        console::diagnostics(&translation.warnings);
        let recording = match &command.recording {
            Some(log) => Some(Recording::play(log, &translation)?),
            None => folder.recording()?,
        };
        return folder.write(export::project(&translation, recording)?);
    }
    let destination = Destination::new(command.output.as_deref(), &job.inputs())?;
    let Translation { rust, explanation, .. } =
        job.translate_to_read(Options { shows_ir: command.ir, ..Options::default() })?;
    destination.write(if command.explain { explanation } else { rust }.as_bytes())
}

/// A program to translate, as the command line describes it.
pub struct Job<'a> {
    program: &'a Program,
    compiling: &'a Compiling,
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, compiling: &'a Compiling) -> Job<'a> {
        Job { program, compiling }
    }

    pub fn inputs(&self) -> Vec<&Path> {
        self.program.files.iter().chain(&self.compiling.names).map(PathBuf::as_path).collect()
    }

    pub fn translate_to_play(&self) -> Result<Translation> {
        self.accept_to_play(self.findings(Options::default())?)
    }

    /// Warnings are only counted, but for those that the program may have been misread.
    pub fn accept_to_play(&self, findings: Findings<Translation>) -> Result<Translation> {
        let (translation, _) = console::accept(findings)?;
        let (doubts, others): (Vec<_>, Vec<_>) =
            translation.warnings.iter().partition(|warning| warning.is_about_reading);
        let noun = if doubts.is_empty() { "warning" } else { "other warning" };
        console::diagnostics(doubts);
        if !others.is_empty() {
            let warnings = console::count(others.len(), noun);
            let merge = if self.program.files.len() > 1 { " --merge" } else { "" };
            console::note(&format!("{warnings}, which `bas2rs check{merge}` shows"));
        }
        Ok(translation)
    }

    fn translate_to_read(&self, form: Options) -> Result<Translation> {
        let form = Options { rebuild_command: self.rebuild_command(), ..form };
        let (translation, _) = console::accept(self.findings(form)?)?;
        console::diagnostics(&translation.warnings);
        Ok(translation)
    }

    /// `form` has the options that say what the Rust is for.
    pub fn findings(&self, form: Options) -> Result<Findings<Translation>> {
        let Options { rebuild_command, editable, shows_ir, .. } = form;
        let Compiling { start, speed, joystick, debug, plain, ref names } = *self.compiling;
        let names = names.as_deref().map(names::read).transpose()?.unwrap_or_default();
        let reading = self.program.reading.options();
        let options = Options {
            start,
            speed,
            joystick: joystick.map(|keys| keys.to_string()),
            debug,
            plain,
            names,
            rebuild_command,
            editable,
            shows_ir,
            ..reading
        };
        let inputs = Inputs::read(&self.program.files)?;
        Ok(pipeline::translation(&inputs.as_list(), &options))
    }

    /// The `emit` that gives the same Rust. Files lose their folders, which are private.
    fn rebuild_command(&self) -> String {
        let mut words = vec!["bas2rs".to_owned(), "emit".to_owned()];
        words.extend(self.program.files.iter().map(|path| bare_name(path)).chain(self.flags()));
        let words: Vec<_> = words.iter().map(|word| crate::diagnostic::printable(word)).collect();
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }

    /// Those that were given and that shape the Rust.
    fn flags(&self) -> Vec<String> {
        let (reading, compiling, mut words) = (&self.program.reading, self.compiling, Vec::new());
        let speed = |speed: f64| if speed.is_finite() { speed.to_string() } else { "max".into() };
        for (flag, value) in [
            ("--machine", reading.machine.and_then(spelling)),
            ("--syntax", reading.syntax.map(|syntax| format!("{syntax:?}").to_lowercase())),
            ("--program", reading.program.clone()),
            ("--start", compiling.start.map(|line| line.to_string())),
            ("--speed", compiling.speed.map(speed)),
            ("--joystick", compiling.joystick.map(|keys| keys.to_string())),
            ("--names", compiling.names.as_deref().map(bare_name)),
        ] {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        let switches = [
            ("--lenient", reading.lenient),
            ("--debug", compiling.debug),
            ("--plain", compiling.plain),
        ];
        words.extend(switches.iter().filter(|(_, on)| *on).map(|(flag, _)| (*flag).to_owned()));
        words
    }
}

fn bare_name(path: &Path) -> String {
    files::shown(path.file_name().map_or(path, Path::new))
}

/// A choice as it is written on the command line.
pub fn spelling(choice: impl ValueEnum) -> Option<String> {
    choice.to_possible_value().map(|value| value.get_name().to_owned())
}
