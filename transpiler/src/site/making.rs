//! Makes one program's page, picture and tape.

use super::program::{Archived, Published};
use crate::files;
use crate::web::{self, Card, Framing, PAGE, PICTURE};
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

pub struct Failure {
    pub reason: String,
    /// Otherwise the fault may be this computer's, such as a full disk.
    pub is_the_programs: bool,
}

/// A missing tool is told of once, and not as the failure of every program.
pub fn try_tools() -> Result<()> {
    let nothing = crate::translate(&[Input::new("nothing", b"10 REM")], &Options::default())?;
    web::page(&build::web_module(&nothing.rust)?, &nothing, &Framing::default())?;
    build::compile_quickly(&nothing.rust).map(drop)
}

pub fn make(program: &Archived, options: &Options) -> Result<(Published, Files), Failure> {
    let made = panic::catch_unwind(AssertUnwindSafe(|| build(program, options)));
    let made = made.unwrap_or_else(|_| Err(anyhow!("it has found a bug in bas2rs")));
    made.map_err(|error| failure(&error))
}

fn failure(error: &anyhow::Error) -> Failure {
    let Some([first, rest @ ..]) = error.downcast_ref().map(Error::diagnostics) else {
        let reason = format!("{error:#}").lines().next().unwrap_or_default().to_owned();
        return Failure { reason, is_the_programs: false };
    };
    let line = first.basic_line().map(|line| format!("line {line}: ")).unwrap_or_default();
    let more = if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
    Failure { reason: format!("{line}{}{more}", first.message()), is_the_programs: true }
}

fn build(program: &Archived, options: &Options) -> Result<(Published, Files)> {
    let bytes = files::read(&program.path)?;
    let inputs = [Input::new(&program.name, &bytes)];
    // A comment row may be any text that lay near the listing, or a tool's note of a path.
    let number = Some(program.number.to_string());
    let options = Options { program: number, omits_comments: true, ..options.clone() };
    let translation = crate::translate(&inputs, &options)?;

    let (image, _) = pipeline::image(&inputs, &options, None).into_result()?;
    let tape = list::tap_file(&image).map(|tape| ("tap", tape));
    let tape = tape.or_else(|_| list::p_file(&image).map(|tape| ("p", tape))).ok();
    let tape = tape.map(|(ending, tape)| (format!("{}.{ending}", program.plain_name()), tape));
    let tape_name = tape.as_ref().map(|tape| tape.0.clone());

    let (title, picture) = (title(program, &translation), picture(&translation)?);
    let framing = Framing {
        title: Some(&title),
        is_in_site: true,
        picture: picture.as_deref(),
        tape: tape.as_ref().map(|(name, bytes)| (name.as_str(), bytes.as_slice())),
    };
    let page = web::page(&build::web_module(&translation.rust)?, &translation, &framing)?;
    let (machine, remark) = (translation.machine, remark(&translation));
    let card = Card { title, machine, remark, tape: tape_name, has_picture: picture.is_some() };
    let entry =
        Published { digest: program.digest, programs_in_file: program.programs_in_file, card };
    let files = [Some((PAGE.into(), page.into())), picture.map(|png| (PICTURE.into(), png)), tape];
    Ok((entry, files.into_iter().flatten().collect()))
}

/// A file's name says more than a tape's ten letters, once an archive's tags are off it.
fn title(program: &Archived, translation: &Translation) -> String {
    let untagged = program.stem().split(['(', '[']).next().unwrap_or_default();
    let of_file = untagged.replace('_', " ").trim().to_owned();
    match translation.name.trim() {
        "" => program.origin(),
        name if of_file.is_empty() => name.to_owned(),
        name if program.programs_in_file > 1 && !name.eq_ignore_ascii_case(&of_file) => {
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
