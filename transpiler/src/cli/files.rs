//! Reads the inputs, and writes outputs whole or not at all.

use super::console;
use crate::Input;
use crate::diagnostic::printable;
use crate::read::{RECORDING_LIMIT, SIZE_LIMIT, TELLING_LENGTH, is_recording, transcribe};
use anyhow::{Context, Result, anyhow, bail};
use bas2rs_runtime::files::{Claims, read_within, write};
use std::fs::{self, File, Permissions};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name as one line of a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if is_standard_stream(path) {
        read_from(io::stdin(), 0)
    } else if path.is_dir() {
        bail!("{} is a folder; name a file in it", shown(path));
    } else {
        File::open(path).and_then(|file| read_from(&file, file.metadata()?.len()))
    }
    .with_context(|| format!("cannot read {}", shown(path)))
}

/// A sound recording may be far too large to hold, so it is transcribed as it is read.
fn read_from(mut source: impl Read + Send + Sync, length: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.by_ref().take(TELLING_LENGTH as u64).read_to_end(&mut start)?;
    let whole = start.chain(source);
    if !is_recording(&start) {
        read_within(whole, SIZE_LIMIT)
    } else if length > RECORDING_LIMIT {
        Err(io::Error::other("it is larger than the limit of 4 GiB for a recording"))
    } else {
        Ok(transcribe(BufReader::new(whole.take(RECORDING_LIMIT))))
    }
}

/// What diagnostics call an input.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "stdin".to_owned() } else { path.to_string_lossy().into_owned() }
}

/// The names and contents of the files that make up a program.
pub struct Inputs(Vec<(String, Vec<u8>)>);

impl Inputs {
    pub fn read(paths: &[PathBuf]) -> Result<Inputs> {
        let read_one = |path: &PathBuf| Ok((input_name(path), read(path)?));
        paths.iter().map(read_one).collect::<Result<_>>().map(Inputs)
    }

    pub fn as_list(&self) -> Vec<Input<'_>> {
        self.0.iter().map(|(name, bytes)| Input::new(name, bytes)).collect()
    }
}

/// Where a result goes: a file, or with `None` standard output.
pub struct Destination {
    path: Option<PathBuf>,
    /// Only for a name that the user did not give.
    is_ours: Option<IsOurs>,
}

/// Says whether bas2rs made a file that has this content.
type IsOurs = fn(&[u8]) -> bool;

/// No game or page comes near it.
const LARGEST_OUTPUT: usize = 64 << 20;

impl Destination {
    /// Refuses a path that cannot be written or that is one of `inputs`, before any work is done.
    pub fn new(path: Option<&Path>, inputs: &[&Path]) -> Result<Destination> {
        let mut claims = Claims::default();
        for input in inputs {
            if is_standard_stream(input) { claims.standard_input() } else { claims.input(input) }
        }
        let path = path.filter(|path| !is_standard_stream(path));
        match path {
            Some(path) => (claims.output(path, "-o"))
                .map_err(|why| anyhow!("cannot write {}: {why}", shown(path)))?,
            None => (claims.standard_output()).map_err(|why| anyhow!("cannot print: {why}"))?,
        }
        Ok(Destination { path: path.map(Path::to_owned), is_ours: None })
    }

    /// A name that bas2rs has chosen, which may replace only what bas2rs has made.
    pub fn chosen(path: &Path, inputs: &[&Path], is_ours: IsOurs) -> Result<Destination> {
        if is_standard_stream(path) {
            bail!("name the file to write with -o");
        }
        let destination =
            Destination { is_ours: Some(is_ours), ..Destination::new(Some(path), inputs)? };
        destination.refuse_the_users_file()?;
        Ok(destination)
    }

    fn refuse_the_users_file(&self) -> Result<()> {
        let (Some(path), Some(is_ours)) = (&self.path, self.is_ours) else { return Ok(()) };
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        let content = || File::open(path).and_then(|file| read_within(file, LARGEST_OUTPUT));
        if found.is_file() && content().is_ok_and(|content| is_ours(&content)) {
            return Ok(());
        }
        bail!("{} is here already, and is not as bas2rs made it; name a file with -o", shown(path))
    }

    pub fn write(&self, content: &[u8]) -> Result<()> {
        self.write_with(content, None)
    }

    /// Writes a copy of a program, which may be run as the original may.
    pub fn copy(&self, program: &Path) -> Result<()> {
        self.write_with(&fs::read(program)?, Some(fs::metadata(program)?.permissions()))
    }

    fn write_with(&self, content: &[u8], permissions: Option<Permissions>) -> Result<()> {
        let Some(path) = &self.path else { return console::print(content) };
        // A build is long enough for a file to have appeared.
        self.refuse_the_users_file()?;
        write(path, content, permissions).with_context(|| format!("cannot write {}", shown(path)))
    }
}
