//! Builds one program again and again as it is edited, where a quick build matters more than a quick game.

use super::cache::Cache;
use super::game::compile_game;
use super::runtime::Runtime;
use super::target::Target;
use super::toolchain::Toolchain;
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;
use tempfile::{Builder, TempDir, TempPath};

/// It holds all that one build can hand on to the next. Its games stay out of the cache's shelves.
pub struct Workbench {
    toolchain: Toolchain,
    target: Target,
    runtime: Runtime,
    folder: TempDir,
    _lease: File,
}

impl Workbench {
    pub fn new(optimises: bool, is_port: bool) -> Result<Workbench> {
        let cache = Cache::open()?;
        // A watch is mostly ended by Ctrl-C, which leaves its folder behind.
        cache.trim();
        let _lease = cache.lease()?;
        let toolchain = Toolchain::find(cache.root())?.without_proxy()?;
        let folder = cache.draft()?;
        let mut target = Target::new(None, &toolchain)?.for_port(is_port);
        if !optimises {
            target = target.unoptimised();
            target.incremental = Some(folder.path().join("incremental"));
        }
        let runtime = Runtime::obtain(&cache, &toolchain, &target)?;
        Ok(Workbench { toolchain, target, runtime, folder, _lease })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The game is removed when its path is dropped. The one before it may still be running.
    pub fn compile(&self, rust: &str) -> Result<TempPath> {
        compile_game(rust, self.folder(), &self.toolchain, &self.target, &self.runtime)?;
        let built = self.folder().join(self.target.file_name("game"));
        let game = Builder::new().suffix(Target::suffix(None)).tempfile_in(self.folder())?;
        let game = game.into_temp_path();
        Ok(fs::rename(built, &game).map(|()| game)?)
    }
}
