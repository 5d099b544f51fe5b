//! Where the rows of LPRINT, LLIST and COPY go.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::files;
use super::options::Options;
use super::output::Output;
use crate::platform::files::say;

/// A program that prints for ever must not fill the disk with a file that nobody asked for.
const MOST_UNASKED: usize = 16 << 20;

pub(super) enum Printer {
    /// The file of `--printer`, and whether it is to take the place of what is there.
    Named {
        output: Output,
        replaces: bool,
    },
    Unasked(Printout),
    /// What keys that are pressed at a guess make it print is of no use to anyone.
    Off,
}

/// A new file beside the tapes, which is made for the first row.
pub(super) struct Printout {
    folder: PathBuf,
    /// The run's other outputs, which may not have been written yet.
    taken: Vec<PathBuf>,
    /// A game that holds the terminal says where its printout is only at the end.
    is_headless: bool,
    paper: Option<(File, PathBuf)>,
    /// Why the file could not be written, and the rows since.
    unwritten: Option<(io::Error, String)>,
    length: usize,
}

impl Printer {
    pub(super) fn new(options: &Options, is_headless: bool) -> io::Result<Printer> {
        Ok(match &options.printer {
            Some(path) => {
                let replaces = !path.exists();
                Printer::Named { output: Output::create(path)?, replaces }
            }
            None if options.fullest => Printer::Off,
            None => Printer::Unasked(Printout {
                folder: options.tapes.clone().unwrap_or_default(),
                taken: options.outputs().map(|(_, path)| path.to_owned()).collect(),
                is_headless,
                paper: None,
                unwritten: None,
                length: 0,
            }),
        })
    }

    pub(super) fn print(&mut self, row: &str) -> io::Result<()> {
        let row = format!("{row}\n");
        match self {
            Printer::Named { output, replaces } => {
                *replaces = true;
                output.write_all(row.as_bytes()).map_err(|why| output.cannot_write(why))
            }
            Printer::Unasked(printout) => printout.print(&row),
            Printer::Off => Ok(()),
        }
    }

    /// Call this once the terminal has been given back.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        match std::mem::replace(self, Printer::Off) {
            Printer::Named { output, replaces: true } => return output.finish(),
            Printer::Unasked(printout) => printout.finish(),
            Printer::Named { .. } | Printer::Off => {}
        }
        Ok(())
    }
}

impl Printout {
    fn print(&mut self, row: &str) -> io::Result<()> {
        self.length += row.len();
        if self.length > MOST_UNASKED {
            let message = "the printout has reached 16 MiB; for more, name a file with --printer";
            return Err(io::Error::other(message));
        }
        // A folder that cannot be written is no reason to stop the game.
        if let Some((_, rows)) = &mut self.unwritten {
            rows.push_str(row);
        } else if let Err(why) = self.write(row) {
            self.unwritten = Some((why, row.into()));
        }
        Ok(())
    }

    fn write(&mut self, row: &str) -> io::Result<()> {
        let (file, _) = match &mut self.paper {
            Some(paper) => paper,
            None => {
                let (file, path) = self.create()?;
                if self.is_headless {
                    tell_of(&path);
                }
                self.paper.insert((file, path))
            }
        };
        file.write_all(row.as_bytes())
    }

    /// Takes the first name that is free.
    fn create(&self) -> io::Result<(File, PathBuf)> {
        fs::create_dir_all(&self.folder)?;
        let (mut path, mut number) = (self.folder.join("printout.txt"), 1);
        loop {
            if self.taken.iter().all(|other| other.file_name() != path.file_name()) {
                match File::create_new(&path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    created => return Ok((created?, path)),
                }
            }
            number += 1;
            path.set_file_name(format!("printout-{number}.txt"));
        }
    }

    fn finish(self) {
        if let Some((_, path)) = &self.paper
            && !self.is_headless
        {
            tell_of(path);
        }
        if let Some((why, rows)) = &self.unwritten {
            let rows = rows.strip_suffix('\n').unwrap_or(rows);
            say(&format!("This was printed, and could not be kept in a file ({why}):\n{rows}"));
        }
    }
}

fn tell_of(printout: &Path) {
    say(&format!("The printout is in {}.", files::printable(&printout.to_string_lossy())));
}
