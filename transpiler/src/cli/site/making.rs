//! Makes one program's page, picture and tape.

use super::entry::{Entry, Source};
use crate::build::web::{InSite, PAGE, PICTURE, Setting};
use crate::cli::files;
use crate::{Error, Input, Options, Translation, build, list, pipeline};
use anyhow::{Result, anyhow, bail};
use bas2rs_runtime::rom_files;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::process::{Command, Stdio};

const LONGEST_REMARK: usize = 120;
/// A remark this far down describes a part of the program, and not the whole.
const HEADING_LINES: usize = 8;

/// Each file's name and content.
type Files = Vec<(String, Vec<u8>)>;

pub enum Failure {
    /// The fault is the program's.
    Refused(String),
    /// The fault may be this computer's, such as a full disk.
    Failed(String),
}

/// A missing tool is told of once, and not as the failure of every program.
pub fn try_tools() -> Result<()> {
    let nothing = crate::translate(&[Input::new("nothing", b"10 REM")], &Options::default())?;
    build::web::page(&nothing, &nothing.rust, &Setting::alone(&nothing, None))?;
    build::compile_quickly(&nothing.rust).map(drop)
}

pub fn make(source: &Source, options: &Options) -> Result<(Entry, Files), Failure> {
    let made = panic::catch_unwind(AssertUnwindSafe(|| build(source, options)));
    let made = made.unwrap_or_else(|_| Err(anyhow!("it has found a bug in bas2rs")));
    made.map_err(|error| failure(&error))
}

fn failure(error: &anyhow::Error) -> Failure {
    let Some([first, rest @ ..]) = error.downcast_ref().map(Error::diagnostics) else {
        return Failure::Failed(format!("{error:#}").lines().next().unwrap_or_default().to_owned());
    };
    let line = first.basic_line().map(|line| format!("line {line}: ")).unwrap_or_default();
    let more = if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
    Failure::Refused(format!("{line}{}{more}", first.message()))
}

fn build(source: &Source, options: &Options) -> Result<(Entry, Files)> {
    let bytes = files::read(&source.path)?;
    let inputs = [Input::new(&source.name, &bytes)];
    // A comment row may be any text that lay near the listing, or a tool's note of a path.
    let program = Some(source.number.to_string());
    let options = Options { program, omits_comments: true, ..options.clone() };
    let translation = crate::translate(&inputs, &options)?;

    let (image, _) = pipeline::image(&inputs, &options, None).into_result()?;
    let tape = list::tap_file(&image).map(|tape| ("tap", tape));
    let tape = tape.or_else(|_| list::p_file(&image).map(|tape| ("p", tape))).ok();
    let tape = tape.map(|(ending, tape)| (format!("{}.{ending}", source.plain_name()), tape));
    let tape_name = tape.as_ref().map(|tape| tape.0.clone());

    let (title, picture) = (title(source, &translation), picture(&translation)?);
    let in_site = InSite { picture: picture.as_deref(), tape: tape_name.as_deref() };
    let page = build::web::page(
        &translation,
        &translation.rust,
        &Setting { title: &title, in_site: Some(in_site) },
    )?;
    let entry = Entry {
        digest: source.digest,
        programs_in_file: source.programs_in_file,
        title,
        machine: translation.machine,
        remark: remark(&translation),
        tape: tape_name,
        has_picture: picture.is_some(),
    };
    let files = [Some((PAGE.into(), page.into())), picture.map(|png| (PICTURE.into(), png)), tape];
    Ok((entry, files.into_iter().flatten().collect()))
}

/// A file's name says more than a tape's ten letters, once an archive's tags are off it.
fn title(source: &Source, translation: &Translation) -> String {
    let untagged = source.stem().split(['(', '[']).next().unwrap_or_default();
    let of_file = untagged.replace('_', " ").trim().to_owned();
    match translation.name.trim() {
        "" => source.origin(),
        name if of_file.is_empty() => name.to_owned(),
        name if source.programs_in_file > 1 && !name.eq_ignore_ascii_case(&of_file) => {
            format!("{of_file}: {name}")
        }
        _ => of_file,
    }
}

/// The first remark that is made of words. Others hold machine code, or only stars.
fn remark(translation: &Translation) -> String {
    let lines = translation.basic.iter().flat_map(|(_, lines)| lines.iter().take(HEADING_LINES));
    let remarks = lines.filter_map(|line| line.split_once(' ')?.1.strip_prefix("REM "));
    let is_words = |remark: &&str| {
        let letters = remark.chars().filter(|&c| c.is_alphanumeric() || c == ' ').count();
        // A ZX81 lists the Z80's RET as TAN.
        let is_code = remark.contains(['\\', '%']) || remark.ends_with("TAN");
        letters >= 4 && letters * 10 >= remark.len() * 7 && !is_code
    };
    let remark =
        remarks.map(|remark| remark.trim_matches([' ', '*', '-', '=', '#'])).find(is_words);
    remark.unwrap_or_default().chars().take(LONGEST_REMARK).collect()
}

/// Plays the program, in a folder of its own. One that cannot go on has still shown something.
fn picture(translation: &Translation) -> Result<Option<Vec<u8>>> {
    let (game, folder) = (build::compile_quickly(&translation.rust)?, tempfile::tempdir()?);
    let played = Command::new(&game.path)
        .args(["--fullest", "--screenshot", PICTURE])
        .current_dir(&folder)
        // The owner's ROM is not ours to publish, and the page plays without it.
        .env_remove(rom_files::FOLDER_VARIABLE)
        .stdin(Stdio::null())
        .output()?;
    match fs::read(folder.path().join(PICTURE)) {
        Ok(picture) => Ok(Some(picture)),
        Err(_) if played.status.code() == Some(1) => bail!("its picture could not be written"),
        Err(_) => Ok(None),
    }
}
