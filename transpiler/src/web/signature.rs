//! Tells the pages that bas2rs wrote from all others.

/// Before the checksum of the rest of a game's page. Those of 0.1.0 have none.
const CHECKSUM: &str = "<!-- bas2rs checksum ";
/// The head says all that is wanted within this many bytes.
const HEAD_LENGTH: usize = 4096;

pub fn signed(page: String) -> String {
    format!("{page}{CHECKSUM}{:08x} -->\n", crc32fast::hash(page.as_bytes()))
}

/// Whether a file is a game's page, by any release.
pub fn is_page(file: &[u8]) -> bool {
    own_head(file).is_some_and(|head| head.contains(" data-model=\""))
}

/// Whether a file is a site's index, by any release.
pub fn is_index(file: &[u8]) -> bool {
    own_head(file).is_some() && !is_page(file)
}

/// Whether a file is a game's page that nobody is known to have edited.
pub fn is_untouched_page(file: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(file) else { return false };
    match text.rsplit_once(CHECKSUM) {
        Some((page, _)) => is_page(file) && signed(page.to_owned()) == text,
        None => is_page(file),
    }
}

/// A browser that saves one of our pages spells its first row otherwise.
fn own_head(file: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(&file[..file.len().min(HEAD_LENGTH)]);
    let has_generator = head.contains("\n<meta name=\"generator\" content=\"bas2rs ");
    if head.starts_with("<!doctype html>") && has_generator { Some(head.into()) } else { None }
}

#[test]
fn only_an_unedited_page_of_a_game_is_ours_to_replace() {
    use crate::{Input, Options};
    let game = crate::translate(&[Input::new("g.bas", b"10 REM")], &Options::default()).unwrap();
    let unsigned = super::html::document(&game, &Default::default(), b"").unwrap();
    let (page, index) = (signed(unsigned.clone()), super::index::index("Games", &[]));
    assert!(is_untouched_page(page.as_bytes()) && is_untouched_page(unsigned.as_bytes()));
    assert!(is_index(index.as_bytes()) && !is_index(page.as_bytes()));
    for other in [
        &page.replace("</body>", "<p>Mine</p></body>"),
        &format!("{page}<p>Mine</p>"),
        &index,
        "<!doctype html>\n<pre>10 REM</pre>",
        "",
    ] {
        assert!(!is_untouched_page(other.as_bytes()));
    }
}
