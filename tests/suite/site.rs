//! What `bas2rs site` refuses. Building one needs WebAssembly, so `tests/web` does that.

use crate::harness::{Folder, project_path};
use std::fs;

#[test]
fn a_wrong_folder_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    for name in ["archive", "papers", "empty"] {
        fs::create_dir(folder.root().join(name)).unwrap();
    }
    folder.write("archive/game.bas", "10 PRINT 1");
    folder.write("papers/index.html", "mine");
    folder.write("later/.bas2rs-site", "bas2rs site, version 3\n");
    for (from, to, reason) in [
        ("archive", "papers", "papers holds something that is not a site"),
        ("archive", "nowhere/../papers", "papers holds something that is not a site"),
        ("archive", "nowhere/../archive", "holds the programs themselves"),
        ("archive", "later", "later is a later bas2rs's site"),
        ("archive", "archive", "holds the programs themselves"),
        ("archive", ".", "holds the programs themselves"),
        ("archive", "papers/index.html", "cannot use papers/index.html"),
        ("archive/game.bas", "new", "is not a folder"),
        ("empty", "new", "there is no program in empty"),
    ] {
        folder.bas2rs(&["site", from, "-o", to]).failure(1, reason);
    }
    assert_eq!(folder.text("papers/index.html"), "mine");
    assert!(!folder.path("new").exists() && !folder.path("nowhere").exists());
}

#[test]
fn the_last_program_leaves_a_site_but_not_by_a_mistyped_path() {
    const PAGE: &str = "site/programs/climb-72e31eff/index.html";
    let folder = Folder::new();
    let released = |name| fs::read(project_path("tests/released/770656b").join(name)).unwrap();
    let entry = "site/programs/climb-72e31eff/.entry.json";
    for name in [PAGE, entry, "site/index.html", "site/.bas2rs-site"] {
        folder.write(name, released(name));
    }
    folder.write("archive/climb.tap.bak", released("archive/climb.tap"));
    folder.write("other/game.bak", "10 PRINT 1");
    folder.bas2rs(&["site", "other", "-o", "site"]).failure(1, "site is left as it was");
    assert!(folder.path(PAGE).exists());
    folder.bas2rs(&["site", "archive", "-o", "site"]).success();
    assert!(!folder.path(PAGE).exists() && !folder.text("site/index.html").contains("climb"));

    fs::remove_file(folder.path("archive/climb.tap.bak")).unwrap();
    folder.bas2rs(&["site", "archive", "-o", "site"]).success();
    folder.bas2rs(&["site", "other", "-o", "site"]).failure(1, "there is no program");
}

#[test]
#[cfg(unix)]
fn links_backups_mail_notes_and_earlier_sites_are_no_programs() {
    const LISTING: &str = "10 PRINT \"PRIVATE\"\n";
    let folder = Folder::new();
    for name in ["x.bas~", "x.bak", "backup/x.bas", "letter.eml", "site/x.bas", "copy/x.bas"] {
        folder.write(&format!("archive/{name}"), LISTING);
    }
    folder.write("archive/letter.txt", format!("From: Ann\nTo: Bob\n\n{LISTING}"));
    folder.write("archive/todo.txt", "1 print labels\n2 run\n");
    folder.write("archive/site/.bas2rs-site", "");
    let index = fs::read(project_path("tests/released/770656b/site/index.html")).unwrap();
    folder.write("archive/copy/index.html", index);
    folder.write("outside/x.bas", LISTING);
    std::os::unix::fs::symlink("../outside/x.bas", folder.path("archive/file.bas")).unwrap();
    std::os::unix::fs::symlink("../outside", folder.path("archive/folder")).unwrap();

    let refused =
        folder.bas2rs(&["site", "archive", "-o", "new"]).failure(1, "there is no program");
    assert_eq!(refused.stderr.matches(": left out, because ").count(), 10, "{}", refused.stderr);
}
