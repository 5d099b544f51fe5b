//! Keeps programs that share a folder of tapes from taking or losing each other's saves.

use super::Tape;
use crate::data::tape::savers::Saver;
use crate::spec::{Report, Result};
use std::io;

impl Tape<'_> {
    /// Saves `content` on the host's tape `name`, which becomes what `change` makes of it.
    pub(super) fn change_tape(
        &mut self,
        name: &str,
        slot: &[u8],
        content: &[u8],
        change: impl Fn(&[u8]) -> Vec<u8>,
    ) -> Result<()> {
        let session = &mut self.board.session;
        let mut write = || {
            let old = match session.host.read_tape(name) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                old => old?,
            };
            session.host.write_tape(name, &change(&old))
        };
        let written = match &session.savers {
            Some(savers) => savers.save(slot, content, &mut write),
            None => write(),
        };
        written.map_err(|error| self.tape_failure(Report::InvalidDevice, error.to_string()))
    }

    pub(super) fn saver(&self, content: &[u8]) -> Saver {
        match &self.board.session.savers {
            Some(savers) => savers.saver(content),
            None => Saver::This,
        }
    }

    /// This program's own last save, from the `parts` of the backups of the tape `name`.
    pub(super) fn own_backup(
        &self,
        name: &str,
        parts: impl Fn(&[u8]) -> Vec<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        let backups = self.board.session.savers.as_ref()?.backups(name);
        backups.iter().flat_map(|backup| parts(backup)).find(|part| self.saver(part) == Saver::This)
    }

    /// What takes the place of a built-in block, given the `content` of the host's file `name`: that,
    /// or if another program saved it, this one's own from the `parts` of a backup.
    pub(super) fn in_place_of_built_in(
        &mut self,
        name: &str,
        content: Vec<u8>,
        parts: impl Fn(&[u8]) -> Vec<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        match self.saver(&content) {
            Saver::This => Some(content),
            Saver::Another => self.own_backup(name, parts),
            Saver::Unknown => {
                self.board.note_once("saver", || {
                    format!(
                        "{name} is loaded in place of the program's own block, though it is not \
                         known which program saved it"
                    )
                });
                Some(content)
            }
        }
    }
}
