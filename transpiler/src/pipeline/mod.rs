//! Runs the stages in order: read, parse, lint, and those of `compile`. The library's functions are here.

mod attachments;
mod compile;
mod example;
pub(crate) mod pairing;
mod sequels;
#[cfg(test)]
mod snapshots;
mod typos;
mod vocabulary;

#[cfg(feature = "cli")]
pub(crate) use {example::Example, vocabulary::Vocabulary};

use crate::analyse::Analysis;
use crate::analyse::flow::{Choices, Setting};
use crate::analyse::graph::Nodes;
use crate::analyse::listing::Listing;
use crate::ast::Tree;
use crate::diagnostic::{Diagnostic, locate};
use crate::image::{Image, Stated};
use crate::lint::{self, Proofs, Silence};
use crate::outline::Outline;
use crate::read::{self, Choice, Reading};
use crate::renumber::{Numbering, Renumbered, renumber};
use crate::{Input, Machine, Options, parse};
use std::{fmt, panic, thread};

/// The passes recurse as deeply as expressions and loops nest. Unused stack costs nothing.
const STACK_SIZE: usize = 256 << 20;

/// No machine has room for more statements, and the warnings about them are not worth a gigabyte.
const MOST_STEPS_TO_ANALYSE: usize = 65_536;

/// A program in Rust.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// The program's name on its tape, or else from its file's name.
    pub name: String,
    /// The machine that it was compiled for.
    pub machine: Machine,
    /// One source file, which defines `pub static PROGRAM` and `pub fn main`.
    pub rust: String,
    /// For a person: which loops and subroutines were recovered, and why the others were not.
    pub explanation: String,
    /// What may not do what its author meant.
    pub warnings: Vec<Diagnostic>,
    /// The name and lines of each program in the Rust, for a web page to show.
    pub(crate) basic: Vec<(String, Vec<String>)>,
    /// The names of the files beside the listing that the Rust carries.
    pub(crate) plain_files: Vec<String>,
    /// Why a port has to keep the ROM's machine.
    pub(crate) why_literal: Option<&'static str>,
    pub(crate) crate_sources: Option<compile::CrateSources>,
    pub(crate) starter_names: String,
}

/// Why a program was refused. `Display` shows every diagnostic.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Every error that was found. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for Error {}

/// Compiles a program to Rust. Inputs after the first merge into it, as MERGE does.
///
/// # Errors
///
/// If an input holds no program, or lines that the machine would not accept.
pub fn translate(inputs: &[Input], options: &Options) -> Result<Translation, Error> {
    translation(inputs, options).into_result().map(|(translation, _)| translation)
}

/// Gives a program's errors and warnings, without compiling it.
///
/// ```
/// use bas2rs::{Input, Options, Severity};
///
/// let found = bas2rs::check(&[Input::new("typed.bas", b"10 PRINT (1")], &Options::default());
/// assert_eq!((found[0].severity(), found[0].basic_line()), (Severity::Error, Some(10)));
/// ```
pub fn check(inputs: &[Input], options: &Options) -> Vec<Diagnostic> {
    inspection(inputs, options).diagnostics
}

/// Gives a program as text, which reads back to the same lines, variables and auto-start line.
/// The later blocks of a tape, and the rest of a snapshot's memory, are left out.
///
/// ```
/// use bas2rs::{Input, Options};
///
/// let text = bas2rs::list(&[Input::new("typed.bas", b"10 goto 10")], &Options::default())?;
/// assert!(text.contains("10 GO TO 10"));
/// # Ok::<(), bas2rs::Error>(())
/// ```
///
/// # Errors
///
/// If an input holds no program, or text that has no bytes on the machine.
pub fn list(inputs: &[Input], options: &Options) -> Result<String, Error> {
    let options = Options { start: None, ..options.clone() };
    let (image, _) = image(inputs, &options, None).into_result()?;
    Ok(on_large_stack(|| crate::list::listing(&image)))
}

/// What became of one program.
pub(crate) struct Findings<T> {
    pub name: Option<String>,
    pub choice: Option<Choice>,
    pub diagnostics: Vec<Diagnostic>,
    product: Option<T>,
}

impl<T> Findings<T> {
    pub fn product(&self) -> Option<&T> {
        self.product.as_ref()
    }

    /// The product and the warnings, or else the errors.
    pub fn into_result(mut self) -> Result<(T, Vec<Diagnostic>), Error> {
        match self.product {
            Some(product) if !has_error(&self.diagnostics) => Ok((product, self.diagnostics)),
            _ => {
                self.diagnostics.retain(Diagnostic::is_error);
                Err(Error { diagnostics: self.diagnostics })
            }
        }
    }
}

pub(crate) fn translation(inputs: &[Input], options: &Options) -> Findings<Translation> {
    let mut findings = on_large_stack(|| {
        let mut reading = read_inputs(inputs, options);
        let needs_start = reading.needs_start.take();
        let stated_start = reading.image.as_ref().and_then(|image| image.auto_start);
        if options.start.or(stated_start).is_none() {
            reading.diagnostics.extend(needs_start.map(|it| it.with_code("needs-start")));
        }
        let machine =
            reading.choice.as_ref().map_or(read::DEFAULT_MACHINE, |choice| choice.machine);
        examine(reading, options, |mut image, tree, diagnostics| {
            diagnostics.extend(warnings(&image, &tree, options));
            let name = image.name.clone();
            if options.start.is_some()
                && let Some(snapshot) = &mut image.snapshot
            {
                snapshot.forget_progress();
            }
            let options =
                Options { speed: options.speed.or(image.stated.speed), ..options.clone() };
            if options.omits_comments {
                image.lines.iter_mut().for_each(|line| line.comments.clear());
            }
            let units = sequels::with_sequels(image, tree);
            let output = compile::compile(&units, &options);
            diagnostics.extend(output.warnings);
            Translation {
                name,
                machine,
                rust: output.text,
                explanation: output.explanation,
                warnings: Vec::new(),
                why_literal: output.why_literal,
                crate_sources: output.crate_sources,
                starter_names: output.starter_names,
                plain_files: units[0].0.plain_files.clone(),
                basic: units.iter().map(|(image, _)| named_lines(image)).collect(),
            }
        })
    });
    if let Some(translation) = &mut findings.product {
        translation.warnings.clone_from(&findings.diagnostics);
    }
    findings
}

fn named_lines(image: &Image) -> (String, Vec<String>) {
    let lines = image.lines.iter().map(|line| crate::detokenise::line_text(image.model, line));
    (image.name.clone(), lines.collect())
}

/// The program as the machine would hold it. Nonsense can be held, so it is only a warning.
pub(crate) fn image(
    inputs: &[Input],
    options: &Options,
    numbering: Option<Numbering>,
) -> Findings<Image> {
    let lenient = Options { lenient: true, ..options.clone() };
    let finish = |mut image: Image, tree: Tree, found: &mut Vec<Diagnostic>| {
        let is_lenient = image.from_tape && is_refused_as_typed(&image);
        image.state(Stated { start: options.start, is_lenient, ..Stated::default() });
        let Some(numbering) = numbering else { return image };
        let Renumbered { image, refusals, .. } =
            renumbered(&Outline::new(&image, &tree), options, numbering);
        found.extend(refusals.into_iter().map(|refusal| refusal.with_code("renumbering")));
        image
    };
    on_large_stack(|| examine(read_inputs(inputs, options), &lenient, finish))
}

pub(crate) fn renumbered(outline: &Outline, options: &Options, numbering: Numbering) -> Renumbered {
    with_analysis(outline, options, |it| renumber(outline, &Proofs::new(outline, it), numbering))
}

fn is_refused_as_typed(image: &Image) -> bool {
    has_error(&parse::parse(&Image { from_tape: false, ..image.clone() }, false).1)
}

pub(crate) fn inspection(inputs: &[Input], options: &Options) -> Findings<()> {
    on_large_stack(|| inspect(read_inputs(inputs, options), options))
}

/// Looks for errors and warnings. The caller provides the large stack.
pub(crate) fn inspect(reading: Reading, options: &Options) -> Findings<()> {
    examine(reading, options, |image, tree, found| found.extend(warnings(&image, &tree, options)))
}

pub(crate) fn warnings(image: &Image, tree: &Tree, options: &Options) -> Vec<Diagnostic> {
    let outline = Outline::new(image, tree);
    with_analysis(&outline, options, |analysis| lint::warnings(&outline, analysis))
}

/// `work` gets no analysis if nothing may be assumed of the program.
pub(crate) fn with_analysis<T>(
    outline: &Outline,
    options: &Options,
    work: impl FnOnce(Option<&Analysis>) -> T,
) -> T {
    if outline.steps.len() > MOST_STEPS_TO_ANALYSE {
        return work(None);
    }
    let listing = Listing::new(outline);
    let nodes = Nodes::new(&listing, false);
    let start = listing.find_line(options.start.or(outline.image.auto_start).unwrap_or(0));
    let setting = Setting { start, shares_tape: true, ..Setting::default() };
    // Warnings are worth only a small part of the steps that compiling may take.
    let mut choices = Choices::new(&listing, setting);
    choices.steps_left /= 10;
    if listing.accidents.defeat_of_analysis().is_some() {
        return work(None);
    }
    let analysis = Analysis::new(&listing, &nodes, setting, &mut choices);
    work(analysis.as_ref())
}

fn read_inputs(inputs: &[Input], options: &Options) -> Reading {
    if let Err(problem) = options.validate(inputs) {
        return Reading::refusal(problem.with_code("bad-option"));
    }
    read::read(inputs, options)
}

/// Parses what was read and, if there is no error, hands it to `finish`.
pub(crate) fn examine<T>(
    reading: Reading,
    options: &Options,
    finish: impl FnOnce(Image, Tree, &mut Vec<Diagnostic>) -> T,
) -> Findings<T> {
    let Reading { image, sources, choice, mut diagnostics, damage, needs_start, .. } = reading;
    diagnostics.extend(needs_start.map(|it| it.with_code("needs-start").into_warning()));
    let mut diagnostics: Vec<_> = diagnostics.into_iter().map(Diagnostic::about_reading).collect();
    let name = image.as_ref().map(|image| image.name.clone());
    let is_from_tape = image.as_ref().is_some_and(|image| image.from_tape);
    let silence = image.as_ref().map(Silence::of).unwrap_or_default();
    let mut product = image.and_then(|mut image| {
        let (tree, mut problems) = parse::parse(&image, options.lenient);
        lint::blame_lost_text(&image, &sources, &mut problems);
        diagnostics.extend(problems);
        if let Some(files) = options.neighbours.as_deref().filter(|_| !image.from_tape) {
            attachments::attach(&mut image, &tree, files, &mut diagnostics);
        }
        if has_error(&diagnostics) {
            diagnostics.extend(lint::warnings_beside_errors(&image, tree, &diagnostics));
            return None;
        }
        Some(finish(image, tree, &mut diagnostics))
    });
    // What is left of a damaged program has been examined, but is of use only on request.
    for fault in damage.into_iter().map(|fault| fault.with_code("damaged-tape")) {
        if options.lenient {
            diagnostics.push(fault.into_warning().about_reading());
        } else {
            diagnostics.push(fault);
            product = None;
        }
    }
    diagnostics.retain(|diagnostic| !silence.covers(diagnostic));
    diagnostics.sort_by_key(Diagnostic::basic_line);
    if !is_from_tape && let Some(choice) = &choice {
        let texts: Vec<_> = sources.iter().map(|source| &*source.text).collect();
        typos::suggest(&mut diagnostics, &texts, choice.machine.model());
    }
    locate(&mut diagnostics, sources.iter().map(|source| (&*source.name, &*source.text)));
    Findings { name, choice, diagnostics, product }
}

fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// A thread of its own also keeps the choice of arithmetic, which is thread-local, from the caller.
pub(crate) fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            // Where there are no threads, or too little address space, ordinary programs still fit.
            Err(_) => work(),
        }
    })
}
