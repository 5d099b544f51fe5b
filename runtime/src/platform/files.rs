//! Files and standard streams, for the command and the games that it builds. A file is written
//! whole or not at all, and never on another that is in use.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use same_file::Handle;

const DRAFT_PREFIX: &str = ".bas2rs-";
const DRAFT_SUFFIX: &str = ".tmp";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What `run --watch` and its game agree on.
pub mod watch {
    /// The file in their folder that the watcher holds locked for as long as the game is to go on.
    pub const LOCK: &str = "lock";
    /// The game's exit status when the player has quit, which ends the watch too.
    pub const PLAYER_QUIT: u8 = 3;
    /// The file in which the game notes each tape before it saves it: a row with its CRC-32, in decimal.
    pub const SAVED: &str = "saved";
}

/// The files that a run reads and writes, each with what to call it in a refusal.
#[derive(Default)]
pub struct Claims(Vec<(Identity, String)>);

/// What tells a file from any other, however its path is spelled.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    New(PathBuf),
}

impl Identity {
    /// `None` for a device or a pipe, which holds nothing to lose and might block if opened.
    fn of(path: &Path) -> Option<Identity> {
        if path.exists() {
            return path.is_file().then(|| Handle::from_path(path).ok())?.map(Identity::Existing);
        }
        let path = behind_links(path);
        Some(Identity::New(folder_of(&path).canonicalize().ok()?.join(path.file_name()?)))
    }
}

impl Claims {
    pub fn input(&mut self, path: &Path) {
        self.0.extend(Identity::of(path).map(|file| (file, "an input".into())));
    }

    pub fn standard_input(&mut self) {
        self.0.extend(Handle::stdin().map(|file| (Identity::Existing(file), "an input".into())));
    }

    /// Finds the usual mistakes in an output's name before any work is done to fill it.
    pub fn output(&mut self, path: &Path, flag: &str) -> Result<(), String> {
        if path.is_dir() {
            return Err("it is a folder".into());
        } else if !folder_of(path).is_dir() {
            return Err("there is no such folder".into());
        }
        Identity::of(path).map_or(Ok(()), |file| self.claim(file, flag))
    }

    /// The shell may have sent it to one of the files.
    pub fn standard_output(&mut self) -> Result<(), String> {
        let is_file = |stream: &Handle| stream.as_file().metadata().is_ok_and(|m| m.is_file());
        let file = Handle::stdout().ok().filter(is_file);
        file.map_or(Ok(()), |file| self.claim(Identity::Existing(file), "standard output"))
    }

    fn claim(&mut self, file: Identity, writer: &str) -> Result<(), String> {
        if let Some((_, use_made)) = self.0.iter().find(|(other, _)| *other == file) {
            return Err(format!("it is {use_made}; name another file for {writer}"));
        }
        self.0.push((file, format!("the file for {writer}")));
        Ok(())
    }
}

/// Makes an error say what was being done to which file.
pub(crate) fn cannot(verb: &str, path: &Path, why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot {verb} {}: {why}", printable(&path.to_string_lossy())))
}

/// Text with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Reads to the end, or to one byte past `limit`, which is enough for the caller to refuse it.
pub fn read_within(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes a result. A reader that has had enough, such as `head`, is not an error.
pub fn print(result: impl AsRef<[u8]>) -> io::Result<()> {
    match io::stdout().write_all(result.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error, where there is nowhere left to report a failure.
pub fn say(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The true path that a folder will have once it is made. A guard must look there, since
/// `absent/../mine` names nothing until then.
pub fn eventual_path(folder: &Path) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in std::path::absolute(folder)?.components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
        if matches!(part, Component::Normal(_)) && path.symlink_metadata().is_ok() {
            path = path.canonicalize()?;
        }
    }
    Ok(path)
}

/// Where a path's links lead, whether or not anything is there yet.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes a file that the user has named. A link stays a link, and a device or a pipe is written
/// through. Without `permissions`, a file keeps those that it had.
pub fn write(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    Draft::named(path, permissions)?.fill(bytes)
}

/// Writes a draft beside `path`, and renames it once it is whole.
pub fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    Draft::beside(path, permissions)?.fill(bytes)
}

/// A file that is being written. If it is dropped unfinished, its path is left as it was found.
pub struct Draft {
    file: File,
    /// Where it is and where it belongs. `None` for a device or a pipe, and once it is finished.
    paths: Option<(PathBuf, PathBuf)>,
}

impl Draft {
    /// For a file that takes a whole run to write. Where there is none to lose it grows in its
    /// place, so that it can be followed, and so that even a crash leaves what there was.
    pub fn growing(path: &Path) -> io::Result<Draft> {
        match File::create_new(path) {
            Ok(file) => Ok(Draft { file, paths: Some((path.into(), path.into())) }),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                if path.is_file() {
                    // Renaming would not heed a file's protection.
                    File::options().write(true).open(path)?;
                }
                Draft::named(path, None)
            }
            Err(error) => Err(error),
        }
    }

    /// For a file that the user has named, as [`write()`] treats it.
    pub fn named(path: &Path, permissions: Option<Permissions>) -> io::Result<Draft> {
        let found = fs::metadata(path).ok();
        let is_stream = path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"));
        if found.as_ref().is_some_and(|found| is_stream || !found.is_file()) {
            return Ok(Draft { file: File::create(path)?, paths: None });
        }
        Draft::beside(&behind_links(path), permissions.or(found.map(|found| found.permissions())))
    }

    fn beside(path: &Path, permissions: Option<Permissions>) -> io::Result<Draft> {
        sweep(folder_of(path));
        let mut number = std::process::id();
        let draft = loop {
            let name = path.with_file_name(format!("{DRAFT_PREFIX}{number}{DRAFT_SUFFIX}"));
            let file = match File::create_new(&name) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    number = number.wrapping_add(1);
                    continue;
                }
                created => created?,
            };
            // The lock tells `sweep` that the writer lives. One may have passed just before it.
            if file.lock().is_err() || name.exists() {
                break Draft { file, paths: Some((name, path.into())) };
            }
        };
        if let Some(permissions) = permissions {
            draft.file.set_permissions(permissions)?;
        }
        Ok(draft)
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    fn fill(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.finish()
    }

    /// Puts it in its place.
    pub fn finish(mut self) -> io::Result<()> {
        if let Some((draft, path)) = &self.paths {
            self.file.sync_all()?;
            if draft != path {
                fs::rename(draft, path)?;
            }
        }
        self.paths = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some((draft, _)) = &self.paths {
            fs::remove_file(draft).ok();
        }
    }
}

/// Removes the drafts of writers that were killed.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().into_string().unwrap_or_default();
        let writer = name.strip_prefix(DRAFT_PREFIX).and_then(|n| n.strip_suffix(DRAFT_SUFFIX));
        if writer.is_some_and(|writer| writer.parse::<u32>().is_ok())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[test]
fn only_a_draft_whose_writer_has_gone_is_swept() {
    let folder = tempfile::tempdir().unwrap();
    let files = [".bas2rs-1.tmp", ".bas2rs-2.tmp", ".bas2rs-notes.tmp"];
    let files = files.map(|name| folder.path().join(name));
    let opened = files.each_ref().map(|path| File::create(path).unwrap());
    opened[1].lock().unwrap();
    sweep(folder.path());
    assert_eq!(files.map(|path| path.exists()), [false, true, true]);
}
