//! Writes a result whole or not at all, and never over an input or a file of the user's own.

use super::input::{is_standard_stream, shown};
use anyhow::{Context, Result, anyhow, bail};
use bas2rs_runtime::files::{Claims, Draft, print, read_within, write};
use std::fs::{File, Permissions};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// Where a result goes: a file, or with `None` standard output.
pub struct Destination {
    path: Option<PathBuf>,
    replaces: Replaces,
}

/// Which file that is there already may be lost.
enum Replaces {
    Any,
    Ours(IsOurs),
    Nothing,
}

/// Says whether bas2rs made a file that has this content.
type IsOurs = fn(&[u8]) -> bool;

/// No game or page comes near it.
const LARGEST_OUTPUT: usize = 64 << 20;

impl Destination {
    /// Refuses a path that cannot be written or that is one of `inputs`, before any work is done.
    pub fn new(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Destination> {
        Destination::for_flag("-o", path, inputs)
    }

    fn for_flag(flag: &str, path: Option<&Path>, inputs: &[PathBuf]) -> Result<Destination> {
        let mut claims = Claims::default();
        for input in inputs {
            if is_standard_stream(input) { claims.standard_input() } else { claims.input(input) }
        }
        let path = path.filter(|path| !is_standard_stream(path));
        match path {
            Some(path) => (claims.output(path, flag))
                .map_err(|why| anyhow!("cannot write {}: {why}", shown(path)))?,
            None => (claims.standard_output()).map_err(|why| anyhow!("cannot print: {why}"))?,
        }
        Ok(Destination { path: path.map(Path::to_owned), replaces: Replaces::Any })
    }

    /// A name that bas2rs has chosen, which may replace only what bas2rs has made.
    pub fn chosen(path: &Path, inputs: &[PathBuf], is_ours: IsOurs) -> Result<Destination> {
        if is_standard_stream(path) {
            bail!("name the file to write with -o");
        }
        let destination = Destination {
            replaces: Replaces::Ours(is_ours),
            ..Destination::new(Some(path), inputs)?
        };
        destination.refuse_the_users_file()?;
        Ok(destination)
    }

    /// For a file that the user will go on to edit, and so must never be replaced.
    pub fn unused(flag: &str, path: &Path, inputs: &[PathBuf]) -> Result<Destination> {
        let mut destination = Destination::for_flag(flag, Some(path), inputs)?;
        destination.replaces = Replaces::Nothing;
        destination.refuse_the_users_file()?;
        Ok(destination)
    }

    fn refuse_the_users_file(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        let is_ours = match self.replaces {
            Replaces::Any => return Ok(()),
            Replaces::Ours(is_ours) => is_ours,
            Replaces::Nothing => bail!("{} is here already; name a new file", shown(path)),
        };
        let content = || File::open(path).and_then(|file| read_within(file, LARGEST_OUTPUT));
        if found.is_file() && content().is_ok_and(|content| is_ours(&content)) {
            return Ok(());
        }
        bail!("{} is here already, and is not as bas2rs made it; name a file with -o", shown(path))
    }

    pub fn write(&self, content: &[u8]) -> Result<()> {
        self.write_with(content, None)
    }

    /// Has `fill` write the file, for a result that is too large to hold.
    pub fn stream(&self, fill: impl FnOnce(&mut BufWriter<&mut File>) -> Result<()>) -> Result<()> {
        let path = self.path.as_ref().context("name the file to write with -o")?;
        let write = || -> Result<()> {
            let mut draft = Draft::named(path, None)?;
            let mut file = BufWriter::new(draft.file());
            fill(&mut file)?;
            file.flush()?;
            drop(file);
            Ok(draft.finish()?)
        };
        write().with_context(|| format!("cannot write {}", shown(path)))
    }

    /// Writes a copy of a program, which may be run as the original may.
    pub fn copy(&self, program: &Path) -> Result<()> {
        self.write_with(&std::fs::read(program)?, Some(program.metadata()?.permissions()))
    }

    fn write_with(&self, content: &[u8], permissions: Option<Permissions>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(print(content)?) };
        // A build is long enough for a file to have appeared.
        self.refuse_the_users_file()?;
        write(path, content, permissions).with_context(|| format!("cannot write {}", shown(path)))
    }
}
