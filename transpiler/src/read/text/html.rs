//! The text of an HTML page. Only what is plainly a tag is taken for one, so that a listing with
//! bare `<` and `>` keeps what a browser would lose.

use super::sketch::{Quoting, Sketch};
use super::words::{after_word, leading_word, listed, numbered_statement};
use html_escape::decode_html_entities;
use std::ops::Range;

const BLOCKS: &str = "article aside blockquote body br center dd div dl dt figure footer form h1 h2 \
    h3 h4 h5 h6 head header hr html li main nav ol p section table tbody title tr ul";
const INLINE: &str = "a b big button code em font i img input kbd label link meta samp small span \
    strong sub sup td th tt u wbr";
const PREFORMATTED: &str = "pre textarea xmp";
const HIDDEN: &str = "script style svg";
const LONGEST_TAG: usize = 2000;

pub fn is_html(text: &str) -> bool {
    let start = text.trim_start();
    let has_markup = |row: &str| {
        let code = Sketch::of(numbered_statement(row).unwrap_or(row), Quoting::Plain)
            .code
            .to_ascii_lowercase();
        ["<pre>", "<pre ", "<br>", "<br/>", "<br />"].iter().any(|tag| code.contains(tag))
    };
    tag(start).is_some()
        || start.starts_with("<!")
        || start.starts_with("<?xml")
        || !text.contains("```") && text.lines().filter(|row| row.contains('<')).any(has_markup)
}

/// Whether text that is not HTML still has HTML's entities where BASIC wants signs.
pub fn has_entities(text: &str) -> bool {
    let lines = text.lines().filter(|row| row.contains('&')).filter_map(numbered_statement);
    lines
        .map(|line| Sketch::of(line, Quoting::Plain).code)
        .any(|code| without_entities(&code) != code)
}

pub fn without_entities(text: &str) -> String {
    let parts = text.split_inclusive(';').flat_map(|part| {
        let (before, entity) = part.split_at(part.rfind('&').unwrap_or(part.len()));
        let decode = |entity: &str| decode_html_entities(entity).parse::<char>().ok();
        // A listing that was put into capitals has its entities in capitals too.
        let character = decode(entity).or_else(|| decode(&entity.to_lowercase()));
        [before.into(), character.map_or(entity.into(), String::from)]
    });
    parts.collect()
}

/// The page's text, and where its preformatted blocks are in that.
pub fn to_text(html: &str) -> (String, Vec<Range<usize>>) {
    let (mut text, mut blocks, mut block_start) = (String::new(), Vec::new(), None);
    let mut rest = html;
    while let Some(at) = rest.find('<') {
        text += &without_entities(&rest[..at]);
        rest = &rest[at..];
        let Some((name, is_end, length)) = tag(rest) else {
            let skipped = unseen(rest);
            if skipped.is_none() {
                text.push('<');
            }
            rest = &rest[skipped.unwrap_or(1)..];
            continue;
        };
        rest = &rest[length..];
        if listed(name, HIDDEN).is_some() && !is_end {
            let mut ends = rest.match_indices("</").map(|(at, _)| &rest[at..]);
            rest = ends.find(|end| after_word(&end[2..], name).is_some()).unwrap_or_default();
        } else if listed(name, PREFORMATTED).is_some() {
            blocks.extend(block_start.take().map(|start| start..text.len()));
            if !text.ends_with('\n') {
                text.push('\n');
            }
            block_start = if is_end { None } else { Some(text.len()) };
        } else if listed(name, BLOCKS).is_some() && !rest.starts_with('\n') && !text.ends_with('\n')
        {
            text.push('\n');
        }
    }
    text += &without_entities(rest);
    blocks.extend(block_start.map(|start| start..text.len()));
    (text, blocks)
}

/// The length of the comment or declaration at the start.
fn unseen(html: &str) -> Option<usize> {
    let end = if html.starts_with("<!--") {
        "-->"
    } else if after_word(html, "<!doctype").is_some() || html.starts_with("<?xml") {
        ">"
    } else {
        return None;
    };
    Some(html.find(end).map_or(html.len(), |at| at + end.len()))
}

/// The known tag at the start: its name, whether it is an end tag, and its length.
fn tag(html: &str) -> Option<(&'static str, bool, usize)> {
    let inside = html.strip_prefix('<')?;
    let (is_end, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
    let (written, rest) = inside.split_at(leading_word(inside).len());
    let name =
        [BLOCKS, INLINE, PREFORMATTED, HIDDEN].iter().find_map(|list| listed(written, list))?;
    let attributes = &rest[..rest.bytes().take(LONGEST_TAG).position(|byte| byte == b'>')?];
    // One letter may be a variable, as in `IF a<b THEN LET c=d>e`.
    let first = attributes.split_whitespace().next().unwrap_or("/");
    let has_attributes =
        attributes.starts_with(char::is_whitespace) && (name.len() > 1 || first.contains('='));
    let length = html.len() - rest.len() + attributes.len() + 1;
    (first == "/" || has_attributes).then_some((name, is_end, length))
}
