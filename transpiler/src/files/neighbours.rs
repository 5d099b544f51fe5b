//! The plain files beside a listing, which it may LOAD as CODE.

use crate::options::Neighbours;
use bas2rs_runtime::files::folder_of;
use bas2rs_runtime::tape::tap::MOST_DATA;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
struct Folder(PathBuf);

pub fn beside(listing: &Path) -> Option<Arc<dyn Neighbours>> {
    listing.is_file().then(|| Arc::new(Folder(folder_of(listing).into())) as _)
}

impl Neighbours for Folder {
    /// A build may be published, so a listing can reach no other folder, hidden file or link.
    fn read(&self, name: &str) -> Option<Result<Vec<u8>, String>> {
        // A name with no ending is a tape's, and may well be that of the built game too.
        let (stem, ending) = name.rsplit_once('.')?;
        let is_tape = ["tap", "tzx"].contains(&ending.to_lowercase().as_str());
        if stem.is_empty() || stem.starts_with('.') || is_tape || name.contains(['/', '\\', ':']) {
            return None;
        }
        let path = self.0.join(name);
        let file = fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
        if file.len() > MOST_DATA as u64 {
            return Some(Err(format!(
                "has {} bytes, and LOAD takes at most {MOST_DATA}",
                file.len()
            )));
        }
        Some(fs::read(path).map_err(|why| format!("cannot be read: {why}")))
    }
}
