//! Reads the inputs, and writes outputs whole or not at all.

use super::console;
use crate::Input;
use crate::diagnostic::printable;
use anyhow::{Context, Result, bail};
use same_file::Handle;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// One byte over the limit for an input is enough for it to be refused.
const MOST_READ: u64 = crate::read::SIZE_LIMIT as u64 + 1;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name as one line of a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_standard_stream(path) {
        io::stdin().take(MOST_READ).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes))
    }
    .with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(bytes)
}

/// What diagnostics call an input.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "stdin".to_owned() } else { path.to_string_lossy().into_owned() }
}

/// The names and contents of the files that make up a program.
pub struct Inputs(Vec<(String, Vec<u8>)>);

impl Inputs {
    pub fn read(paths: &[PathBuf]) -> Result<Inputs> {
        let read_one = |path: &PathBuf| {
            if !is_standard_stream(path) && path.is_dir() {
                bail!("{} is a folder; name a file in it", shown(path));
            }
            Ok((input_name(path), read(path)?))
        };
        paths.iter().map(read_one).collect::<Result<_>>().map(Inputs)
    }

    pub fn as_list(&self) -> Vec<Input<'_>> {
        self.0.iter().map(|(name, bytes)| Input::new(name, bytes)).collect()
    }
}

/// Where a result goes.
pub enum Destination {
    StandardOutput,
    /// A device or a pipe, which must not be replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    /// Refuses a path that cannot be written or that is one of `inputs`, before any work is done.
    pub fn new(path: Option<&Path>, inputs: &[&Path]) -> Result<Destination> {
        let Some(path) = path.filter(|path| !is_standard_stream(path)) else {
            return Ok(Destination::StandardOutput);
        };
        let Ok(existing) = fs::metadata(path) else {
            if !folder_of(path).is_dir() {
                bail!("cannot write {}: its folder does not exist", shown(path));
            }
            return Ok(Destination::File(path.to_owned()));
        };
        if existing.is_dir() {
            bail!("cannot write {}: it is a folder; name a file with -o", shown(path));
        }
        if !existing.is_file() {
            return Ok(Destination::Stream(path.to_owned()));
        }
        if inputs.iter().any(|input| is_same_file(input, path)) {
            bail!(
                "{} is an input, and would be overwritten; name another file with -o",
                shown(path)
            );
        }
        // A link stays a link, and what it points to is replaced.
        Ok(Destination::File(if path.is_symlink() { path.canonicalize()? } else { path.into() }))
    }

    pub fn write(&self, content: &[u8]) -> Result<()> {
        let existing = match self {
            Destination::File(path) => fs::metadata(path).ok().map(|file| file.permissions()),
            _ => None,
        };
        self.write_with(content, existing)
    }

    /// Writes a copy of a program, which may be run as the original may.
    pub fn copy(&self, program: &Path) -> Result<()> {
        self.write_with(&fs::read(program)?, Some(fs::metadata(program)?.permissions()))
    }

    fn write_with(&self, content: &[u8], permissions: Option<Permissions>) -> Result<()> {
        let (path, outcome) = match self {
            Destination::StandardOutput => return console::print(content),
            Destination::Stream(path) => (path, fs::write(path, content)),
            Destination::File(path) => (path, replace(path, content, permissions)),
        };
        outcome.with_context(|| format!("cannot write {}", shown(path)))
    }
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a named pipe to look at it would wait for a writer.
    let input = match input {
        _ if is_standard_stream(input) => Handle::stdin(),
        _ if input.is_file() => Handle::from_path(input),
        _ => return false,
    };
    matches!((input, Handle::from_path(output)), (Ok(input), Ok(output)) if input == output)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, content: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    // Made like any new file, so that it has the usual permissions and not a secret's.
    let mut draft = tempfile::Builder::new()
        .prefix(".bas2rs-")
        .make_in(folder_of(path), |draft| File::create_new(draft))?;
    draft.write_all(content)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(path)?)
}
