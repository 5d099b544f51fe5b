//! Finds the listings in a document: plain text, Markdown, a forum post or HTML.

use super::layout::{self, Layout};
use super::row::Row;
use super::{directives, html, markdown, words};
use crate::Machine;
use crate::diagnostic::{Diagnostic, SourceFile};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub struct Page {
    pub source: SourceFile,
    /// Where it has blocks of code, if it marks them.
    blocks: Vec<Range<usize>>,
    /// After any front matter.
    body: usize,
    pub machines: Vec<Machine>,
}

impl Page {
    pub fn of(name: &str, text: String) -> Page {
        let (text, blocks, is_html) = if directives::is_as_stored(&text) {
            (text, Vec::new(), false)
        } else if html::is_html(&text) {
            let (text, blocks) = html::to_text(&text);
            (text, blocks, true)
        } else {
            let text = if html::has_entities(&text) { html::without_entities(&text) } else { text };
            let text = text.replace('\u{A0}', " ");
            let blocks = fenced_blocks(&text);
            // A site that writes front matter leaves its listings as they are.
            let is_named_so =
                name.to_lowercase().ends_with(".md") && front_matter(&text).is_empty();
            if blocks.is_empty() && markdown::has_escapes(&text, is_named_so) {
                (markdown::without_escapes(&text), blocks, false)
            } else {
                (text, blocks, false)
            }
        };
        let front = front_matter(&text);
        let (machines, body) = (machines(front), front.len());
        let is_from_web = is_html || body > 0 || !blocks.is_empty();
        let url = field(front, "download_url").map(quoted_or_word);
        let tape_hint = url.map(|url| format!("the page gives its tape at {url}"));
        let source = SourceFile { name: String::new(), text, is_from_web, tape_hint };
        Page { source, blocks, body, machines }
    }

    /// A layout for each program. Blocks whose numbers go on from the one before belong to it, and
    /// those that only quote another block are left out.
    pub fn layouts(&self) -> Vec<Layout> {
        let text = &self.source.text;
        let heading = text.find("# Source Code").or_else(|| text.find("\nSource Code\n"));
        let in_blocks = |start: usize| {
            let blocks = self.blocks.iter().filter(|block| block.start >= start);
            let layouts = blocks.map(|block| layout::lay_out(text, block.clone()));
            layouts.filter(|layout| !layout.lines.is_empty()).collect::<Vec<_>>()
        };
        let mut layouts = in_blocks(heading.unwrap_or(0));
        if layouts.is_empty() {
            layouts = in_blocks(0);
        }
        if layouts.is_empty() {
            let start =
                if self.source.is_from_web { heading.unwrap_or(self.body) } else { self.body };
            layouts.push(layout::lay_out(text, start..text.len()));
            layouts.retain(|layout| !layout.lines.is_empty());
        }
        if layouts.iter().any(|layout| !layout.is_unnumbered) {
            layouts.retain(|layout| !layout.is_unnumbered);
        }
        let strays = self.strays(&layouts);
        drop_quotations(&mut layouts);
        layouts.iter_mut().take(1).for_each(|first| first.notes.extend(strays.clone()));
        layouts.dedup_by(|later, earlier| earlier.take_continuation(later));
        layouts
    }

    /// Warns of each row outside the listings that may be a line, and is not a quotation of one.
    fn strays(&self, layouts: &[Layout]) -> Vec<Diagnostic> {
        let lines = layouts.iter().flat_map(|layout| &layout.lines);
        let known: HashMap<_, _> =
            lines.map(|line| (line.written_number, line.text.trim())).collect();
        let is_stray = |row: &Row| {
            let bare = row.tail(row.text.trim_start_matches(|c: char| !c.is_alphanumeric()));
            let is_quoted = bare.number().is_some_and(|(number, rest)| {
                known.get(&number).is_some_and(|text| rest.trim().starts_with(text))
            });
            // A page may talk about its listing, so only the start of a sentence counts there.
            let may_hide = self.blocks.is_empty() || bare.starts_line();
            !is_quoted && may_hide && row.may_hide_line()
        };
        let starts = [self.body].into_iter().chain(layouts.iter().map(|layout| layout.region.end));
        let ends = layouts.iter().map(|layout| layout.region.start).chain([self.source.text.len()]);
        let gaps = starts.zip(ends).filter(|(start, end)| start < end);
        let rows = gaps.flat_map(|(start, end)| Row::all(&self.source.text, start..end));
        let message = "this row is outside the listing, and was left out";
        rows.filter(is_stray).map(|row| Diagnostic::warning(message).at(row.span())).collect()
    }
}

fn drop_quotations(layouts: &mut Vec<Layout>) {
    let lines = |layout: &Layout| -> HashSet<_> {
        layout.lines.iter().map(|line| (line.number(), line.text.trim().to_owned())).collect()
    };
    let longest = layouts.iter().rev().max_by_key(|layout| layout.lines.len());
    let (region, whole) = longest.map(|it| (it.region.clone(), lines(it))).unwrap_or_default();
    layouts.retain(|layout| layout.region == region || !lines(layout).is_subset(&whole));
}

/// The text between Markdown's fences or a forum's `[code]` marks.
fn fenced_blocks(text: &str) -> Vec<Range<usize>> {
    // Three backticks are also three pound signs, in a listing.
    let is_flat_page =
        words::numbered_statement(text).is_none() && text.trim_end().lines().count() <= 3;
    let is_fence = |&(at, mark): &(usize, &str)| {
        let before = text[..at].trim_end_matches(' ');
        let starts_row = before.is_empty() || before.ends_with('\n');
        starts_row
            || is_flat_page && before.len() < at && !text[at + mark.len()..].starts_with(['`', '"'])
    };
    for fence in ["```", "~~~"] {
        let marks: Vec<usize> =
            text.match_indices(fence).filter(is_fence).map(|(at, _)| at).collect();
        let inside = |pair: &[usize]| {
            let end = pair.get(1).copied().unwrap_or(text.len());
            let block = &text[pair[0]..end];
            let label = block.find(char::is_whitespace).unwrap_or(block.len());
            pair[0] + label..if is_flat_page { pair[0] + block.trim_end().len() } else { end }
        };
        let is_fenced = match fence {
            "```" if marks.len() == 1 => words::numbered_statement(text).is_none(),
            "```" => marks.len() > 1,
            // A longer run of tildes underlines a title.
            _ => marks.len() > 1 && marks.iter().all(|&at| !text[at..].starts_with("~~~~")),
        };
        if is_fenced {
            return marks.chunks(2).map(inside).collect();
        }
    }
    if words::numbered_statement(text).is_some() {
        return Vec::new();
    }
    let lower = text.to_ascii_lowercase();
    let mut start = 0;
    let blocks = lower.split_inclusive("[/code]").filter_map(|part| {
        start += part.len();
        let inside = part.strip_suffix("[/code]")?.rsplit_once("[code]")?.1;
        let end = start - "[/code]".len();
        Some(end - inside.len()..end)
    });
    blocks.collect()
}

/// The YAML at the top with its marks, even when its rows have been run together.
fn front_matter(text: &str) -> &str {
    let Some(rest) = text.strip_prefix("---").filter(|rest| rest.starts_with(char::is_whitespace))
    else {
        return "";
    };
    let has_key = rest.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
    let end = rest.find("\n---").or_else(|| rest.find(" --- "));
    if has_key && let Some(end) = end { &text[..end + "---\n---".len()] } else { "" }
}

/// What follows `key:`.
fn field<'a>(front: &'a str, key: &str) -> Option<&'a str> {
    let (_, value) =
        front.split_once(&format!("\n{key}:")).or(front.split_once(&format!(" {key}:")))?;
    Some(value.trim_start())
}

fn quoted_or_word(value: &str) -> &str {
    match value.strip_prefix(['"', '\'']) {
        Some(rest) => rest.split(&value[..1]).next(),
        None => value.split_whitespace().next(),
    }
    .unwrap_or_default()
}

/// `model` is one name, or a list of records that each have a `name`.
fn machines(front: &str) -> Vec<Machine> {
    const RECORD_KEYS: [&str; 4] = ["name:", "slug:", "taxonomy:", "url:"];
    let Some(value) = field(front, "model") else { return Vec::new() };
    let is_other_key = |word: &&str| word.ends_with(':') && !RECORD_KEYS.contains(word);
    let own: Vec<_> = value.split_whitespace().take_while(|word| !is_other_key(word)).collect();
    own.split(|&word| word == "-")
        .filter_map(|record| words::machine_named(&record.concat()))
        .collect()
}
