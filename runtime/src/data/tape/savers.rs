//! Which program saved a file, so that those that share a folder do not take each other's saves.

use std::io;

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only `main` keeps a record"))]
pub(crate) enum Saver {
    This,
    Another,
    Unknown,
}

/// A record of which program saved what.
pub(crate) trait Savers {
    /// Calls `write` while no other game can save here. If it succeeds, notes that this program has
    /// saved `content`, in place of what it last saved in `slot`.
    fn save(
        &self,
        slot: &[u8],
        content: &[u8],
        write: &mut dyn FnMut() -> io::Result<()>,
    ) -> io::Result<()>;

    fn saver(&self, content: &[u8]) -> Saver;

    /// The earlier forms of a file, which later saves have pushed aside.
    fn backups(&self, name: &str) -> Vec<Vec<u8>>;
}
