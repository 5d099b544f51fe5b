//! What `bas2rs site` refuses. Building one needs WebAssembly, so `tests/web` does that.

use crate::harness::Folder;
use std::fs;

#[test]
fn a_wrong_folder_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    for name in ["archive", "papers", "empty"] {
        fs::create_dir(folder.root().join(name)).unwrap();
    }
    folder.write("archive/game.bas", "10 PRINT 1");
    folder.write("papers/index.html", "mine");
    for (from, to, reason) in [
        ("archive", "papers", "papers holds something that is not a site"),
        ("archive", "archive", "holds the programs themselves"),
        ("archive", ".", "holds the programs themselves"),
        ("archive", "papers/index.html", "cannot use papers/index.html"),
        ("archive/game.bas", "new", "is not a folder"),
        ("empty", "new", "there is no program in empty"),
    ] {
        folder.bas2rs(&["site", from, "-o", to]).failure(1, reason);
    }
    assert_eq!(folder.text("papers/index.html"), "mine");
    assert!(!folder.root().join("new").exists());
}
