//! Names from the REMs that head a routine or stand beside its GO SUB.

use super::phrases::{opening, says, words};
use super::text::bare_remark;
use crate::analyse::listing::{Listing, StmtId};
use crate::ast::Stmt;
use bas2rs_runtime::keyword::Keyword;
use std::collections::HashMap;

/// A run with more statements than this may have several sections.
const LONGEST_SECTION: usize = 30;
const GAP: u16 = 100;

/// A name from the heading of a run of statements, unless most of the run comes under later headings.
pub fn title_of(listing: &Listing, statements: &[StmtId]) -> Option<String> {
    let is_rem = |id: StmtId| matches!(listing.stmt(id), Stmt::Rem(_)) && listing.starts_line(id);
    let code = statements.iter().skip_while(|&&id| listing.stmt(id).is_inert());
    let is_heading = |id: StmtId| is_rem(id) && heading(listing, id).is_some();
    let section = code.clone().take_while(|&&id| !is_heading(id)).count();
    if statements.len() > LONGEST_SECTION && 3 * section < statements.len() {
        return None;
    }
    // A heading after a gap in the line numbers starts another part of the program.
    let line = |id: StmtId| listing.entries[id].place.line;
    let starts_a_part =
        |id: StmtId| is_heading(id) && line(id).abs_diff(line(id.saturating_sub(1))) > GAP;
    if code.skip(1).any(|&id| starts_a_part(id)) && 3 * section < 2 * statements.len() {
        return None;
    }
    heading(listing, *statements.first()?)
}

/// A name from the REM that heads the code, or that stands just above it.
fn heading(listing: &Listing, start: StmtId) -> Option<String> {
    let bytes =
        |id: StmtId| if let Stmt::Rem(bytes) = listing.stmt(id) { Some(&bytes[..]) } else { None };
    let rows = if listing.starts_line(start) { 8 } else { 0 };
    let heading = (start..listing.entries.len()).take(rows).map_while(bytes);
    let above = (0..start).rev().take(3).take_while(|&id| listing.starts_line(id));
    let mut above: Vec<&[u8]> = above.map_while(bytes).collect();
    // The first of several REMs is the title, and the rest explain it.
    above.reverse();
    title(listing, heading.chain(above).find(|bytes| bare_remark(listing, bytes).is_some())?)
}

/// A name for each subroutine that has a REM beside a GO SUB to it, from the first such.
pub fn titles_at_calls(listing: &Listing) -> HashMap<StmtId, String> {
    let remarked = listing.ids().rev().filter_map(|id| {
        let next = listing.after(id).filter(|&next| !listing.starts_line(next))?;
        let (Stmt::GoSub(line), Stmt::Rem(bytes)) = (listing.stmt(id), listing.stmt(next)) else {
            return None;
        };
        Some((listing.fixed_target(line)?, title(listing, bytes)?))
    });
    remarked.collect()
}

fn title(listing: &Listing, bytes: &[u8]) -> Option<String> {
    let text = bare_remark(listing, bytes)?;
    let lower = text.to_ascii_lowercase();
    let is_aside =
        ["by ", "ver ", "version ", "see ", "this "].iter().any(|start| lower.starts_with(start))
            || lower.starts_with('©')
            || lower.starts_with("(c)")
            || says(&text, &["copyright", "written", "typed by", "rights reserved", "http", "www"]);
    let first = Keyword::from_code(listing.model, *bytes.trim_ascii_start().first()?);
    let is_disabled_code = first.is_some_and(Keyword::is_command)
        && text.contains(|c: char| c.is_numeric() || c == '"');
    let all = words(&text);
    let cites_lines = matches!(&all[..], [first, number, ..] if first.starts_with("line") && number.starts_with(char::is_numeric));
    let is_sentence = all.len() > 7;
    if is_aside || is_disabled_code || cites_lines || is_sentence {
        return None;
    }
    let name = opening(lower.split('©').next()?.split(" by ").next()?)?;
    let is_year = |word: &String| matches!(word.parse(), Ok(1975..2040));
    if words(&name).iter().any(is_year) { None } else { Some(name) }
}
