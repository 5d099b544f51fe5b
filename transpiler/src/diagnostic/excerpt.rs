//! Finds the text that a diagnostic points at, and cuts it down to what is safe and useful to show.

use super::{Diagnostic, Excerpt, Span};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The most characters that are shown before the spot, of it, and after it.
const BEFORE: usize = 60;
const WITHIN: usize = 60;
const AFTER: usize = 30;
const CUT: &str = "...";

/// Gives each diagnostic its file position and excerpt. `files` are names and decoded texts.
pub fn locate<'a>(
    diagnostics: &mut [Diagnostic],
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    for ((file, whole), index) in files.into_iter().zip(0..) {
        let spots = diagnostics.iter_mut().filter_map(|found| Some((found.span?, found)));
        let spots: Vec<_> = spots.filter(|(span, _)| span.file == index).collect();
        let edits = spots.iter().flat_map(|(_, found)| &found.fix).map(|edit| edit.span);
        let spans = spots.iter().map(|(span, _)| *span).chain(edits);
        let positions = positions(whole, spans.flat_map(|span| [span.start, span.end]).collect());
        let range = |span: Span| positions[&span.start].1..positions[&span.end.max(span.start)].1;
        for (span, diagnostic) in spots {
            let (earlier, later) = whole.split_at(positions[&span.start].0);
            let (text, spot) =
                cut(earlier, later, (span.end as usize).saturating_sub(earlier.len()));
            let excerpt = Excerpt { file: file.into(), range: range(span), text, spot };
            diagnostic.excerpt = Some(Box::new(excerpt));
            diagnostic.fix.iter_mut().for_each(|edit| edit.range = range(edit.span));
        }
    }
}

/// The offset, row and column of the first character at or after each offset, in one pass.
fn positions(text: &str, offsets: BTreeSet<u32>) -> BTreeMap<u32, (usize, (usize, usize))> {
    let (mut rest, mut row, mut column) = (text.char_indices(), 1, 1);
    let position = |offset: u32| {
        while rest.offset() < offset as usize
            && let Some((_, passed)) = rest.next()
        {
            (row, column) = if passed == '\n' { (row + 1, 1) } else { (row, column + 1) };
        }
        (offset, (rest.offset(), (row, column)))
    };
    offsets.into_iter().map(position).collect()
}

/// The row around the spot that takes up the first `length` bytes of `later`, and where that is.
fn cut(earlier: &str, later: &str, length: usize) -> (String, Range<usize>) {
    let mut backward = earlier.chars().rev().take_while(|&c| c != '\n');
    let start: usize = backward.by_ref().take(BEFORE).map(char::len_utf8).sum();
    let before = backward.next().map_or("", |_| CUT).to_owned()
        + &printable(&earlier[earlier.len() - start..]);
    let inside = later.char_indices().take_while(|&(at, c)| at < length && c != '\n');
    let within: String = inside.take(WITHIN).map(|(_, c)| c).collect();
    let mut forward = later[within.len()..].chars().take_while(|&c| c != '\n').fuse();
    let after = printable(&forward.by_ref().take(AFTER).collect::<String>());
    let (within, end) = (printable(&within), forward.next().map_or("", |_| CUT));
    (format!("{before}{within}{after}{end}"), before.len()..before.len() + within.len())
}

/// `text` with control and direction characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            _ if steers(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

pub fn steers(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{feff}')
}
