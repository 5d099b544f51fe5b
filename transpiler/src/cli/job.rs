//! The translation that `run`, `build` and `emit` share.

use super::arguments::{Compiling, Program};
use super::console;
use crate::files::{self, Inputs, names};
use crate::pipeline::{self, Findings};
use crate::{Diagnostic, Machine, Options, Translation};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A program to translate, as the command line describes it.
pub struct Job<'a> {
    pub program: &'a Program,
    pub compiling: &'a Compiling,
}

impl<'a> Job<'a> {
    /// The files that were named, and then those beside the listing that `translation` loads.
    pub fn inputs(&self, translation: Option<&Translation>) -> Vec<PathBuf> {
        let named = self.program.files.iter().chain(&self.compiling.names).cloned();
        let loaded = translation.into_iter().flat_map(|it| &it.plain_files);
        named.chain(loaded.map(|name| self.program.files[0].with_file_name(name))).collect()
    }

    pub fn translate_to_play(&self) -> Result<Translation> {
        self.accept_to_play(self.findings(&self.options()?)?, |_| false)
    }

    /// Warnings are only counted, but for new ones and those that the program may have been misread.
    pub fn accept_to_play(
        &self,
        findings: Findings<Translation>,
        is_new: impl Fn(&Diagnostic) -> bool,
    ) -> Result<Translation> {
        let (translation, _) = console::accept(findings)?;
        let (doubts, others): (Vec<_>, Vec<_>) = translation
            .warnings
            .iter()
            .partition(|warning| warning.is_about_reading || is_new(warning));
        let noun = if doubts.is_empty() { "warning" } else { "other warning" };
        console::diagnostics(doubts);
        console::note_about(&translation);
        if !others.is_empty() {
            let warnings = console::count(others.len(), noun);
            let merge = if self.program.files.len() > 1 { " --merge" } else { "" };
            console::note(&format!("{warnings}, which `bas2rs check{merge}` shows"));
        }
        Ok(translation)
    }

    /// `options` are those of `Job::options`, with any that say what the Rust is for.
    pub fn translate_to_read(&self, options: &Options) -> Result<Translation> {
        let (translation, _) = console::accept(self.findings(options)?)?;
        console::diagnostics(&translation.warnings);
        console::note_about(&translation);
        Ok(translation)
    }

    pub fn options(&self) -> Result<Options> {
        let Compiling { start, speed, joystick, debug, plain, port, ref keep, ref names } =
            *self.compiling;
        let names = names.as_deref().map(names::read).transpose()?.unwrap_or_default();
        let joystick = joystick.map(|keys| keys.to_string());
        Ok(Options {
            start,
            speed,
            joystick,
            debug,
            plain,
            port: port || !keep.is_empty(),
            keep: keep.clone(),
            names,
            neighbours: files::neighbours::beside(&self.program.files[0]),
            ..self.program.reading.options()
        })
    }

    pub fn findings(&self, options: &Options) -> Result<Findings<Translation>> {
        Ok(pipeline::translation(&Inputs::read(&self.program.files)?.as_list(), options))
    }

    /// The `emit` that gives the same Rust. Files lose their folders, which are private.
    pub fn rebuild_command(&self) -> String {
        let mut words = vec!["bas2rs".to_owned(), "emit".to_owned()];
        words.extend(self.program.files.iter().map(|path| bare_name(path)).chain(self.flags()));
        let words: Vec<_> = words.iter().map(|word| crate::diagnostic::printable(word)).collect();
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }

    /// Those that were given and that shape the Rust.
    pub fn flags(&self) -> Vec<String> {
        let (reading, compiling, mut words) = (&self.program.reading, self.compiling, Vec::new());
        let speed = |speed: f64| if speed.is_finite() { speed.to_string() } else { "max".into() };
        for (flag, value) in [
            ("--machine", reading.machine.map(Machine::spelling)),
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
            ("--port", compiling.port),
        ];
        words.extend(compiling.keep.iter().flat_map(|kept| ["--keep".into(), kept.to_string()]));
        words.extend(switches.iter().filter(|(_, on)| *on).map(|(flag, _)| (*flag).to_owned()));
        words
    }
}

fn bare_name(path: &Path) -> String {
    files::shown(path.file_name().map_or(path, Path::new))
}
