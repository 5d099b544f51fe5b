//! `bas2rs cache`: where the cache is, what it holds, and clearing it.

use super::arguments::CacheAction;
use super::console;
use crate::build::{Cache, Shelf};
use anyhow::Result;

pub fn cache(action: CacheAction) -> Result<()> {
    let cache = Cache::open()?;
    match action {
        CacheAction::Path => console::print(format!("{}\n", cache.root().display())),
        CacheAction::Clear => cache.clear(),
        CacheAction::Show => {
            let shelves = Shelf::ALL.map(|shelf| describe(&cache, shelf)).concat();
            console::print(format!("{}\n{shelves}", cache.root().display()))
        }
    }
}

fn describe(cache: &Cache, shelf: Shelf) -> String {
    let entries = cache.contents(shelf);
    let size: u64 = entries.iter().map(|(_, size)| size).sum();
    let (size, limit) = (size.div_ceil(1 << 20), shelf.limit() >> 20);
    format!("{:10}{:4} in {size} MiB, of at most {limit}\n", shelf.name(), entries.len())
}
