//! Keeps programs that share a folder of tapes from taking each other's saves.

use super::Cassette;
use crate::tape::savers::Saver;

impl Cassette<'_> {
    pub(super) fn sign(&self, slot: &[u8], content: &[u8]) {
        if let Some(savers) = &self.session.savers {
            savers.sign(slot, content);
        }
    }

    /// What takes the place of a built-in block, given the `content` of the host's file `name`: that,
    /// or if another program saved it, this one's own from the `parts` of a backup.
    pub(super) fn in_place_of_built_in(
        &mut self,
        name: &str,
        content: Vec<u8>,
        parts: impl Fn(&[u8]) -> Vec<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        let Some(savers) = &self.session.savers else { return Some(content) };
        match savers.saver(&content) {
            Saver::This => Some(content),
            Saver::Another => (savers.backups(name).iter().flat_map(|backup| parts(backup)))
                .find(|part| savers.saver(part) == Saver::This),
            Saver::Unknown => {
                self.note_once("saver", || {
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
