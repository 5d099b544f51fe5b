//! The files of a Cargo project that holds its own copy of the runtime.

use anyhow::{Context, Result};
use bas2rs_runtime::sources;
use std::fs;
use std::path::Path;

pub struct Project {
    /// Each file's path, with `/` between folders, and its content.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Project {
    /// The runtime under `runtime/`, and a lock file for its dependencies.
    pub fn with_runtime() -> Project {
        let mut project = Project { files: Vec::new() };
        for (name, content) in sources::FILES.iter().chain(sources::MACROS) {
            project.add(&format!("runtime/{name}"), *content);
        }
        project.add("Cargo.lock", sources::LOCK_FILE);
        project
    }

    pub fn add(&mut self, name: &str, content: impl Into<Vec<u8>>) {
        self.files.push((name.to_owned(), content.into()));
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(name, content)| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, content))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}
