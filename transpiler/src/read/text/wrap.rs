//! The signs that a long line has been broken across rows.

use super::row::Row;
use super::words::{self, Word, spellings};
use bas2rs_runtime::keyword::Keyword;

pub const WIDEST_SCREEN: usize = 80;
const SCREEN_WIDTHS: [usize; 6] = [32, 40, 51, 64, 72, WIDEST_SCREEN];

/// How a listing's long lines were broken, if they were.
#[derive(Default)]
pub struct Wrap {
    pub width: usize,
    /// The number of breaks that are beyond doubt.
    pub breaks: usize,
    /// At exactly `width` characters, and not between words.
    pub is_by_column: bool,
    /// The space between two words stays at the end of the row.
    pub keeps_spaces: bool,
}

impl Wrap {
    pub fn measure(rows: &[Row]) -> Wrap {
        let first = rows.iter().position(Row::starts_line).unwrap_or(0);
        let last = rows.iter().rposition(Row::starts_line).unwrap_or(0);
        let end = rows.iter().skip(last).position(Row::is_blank).map_or(rows.len(), |at| last + at);
        let rows = &rows[first..end];
        let width = rows.iter().filter(|row| !row.is_comment()).map(Row::width).max().unwrap_or(0);
        let wrap = Wrap { width, ..Wrap::default() };
        let is_break = |pair: &&[Row]| {
            let is_rest =
                pair[1].number().is_none() && !pair[1].is_blank() && !pair[1].is_comment();
            is_rest
                && !pair[0].is_comment()
                && !pair[0].text.ends_with('\\')
                && wrap.would_break(pair[0], pair[1])
        };
        let broken: Vec<_> = rows.windows(2).filter(is_break).map(|pair| pair[0]).collect();
        let full = broken.iter().filter(|row| row.width() == width).count();
        let keeps_spaces = broken.len() > 2 && broken.iter().all(|row| row.text.ends_with(' '));
        let is_by_column = full * 3 >= broken.len() * 2
            && (full > 2 || full > 0 && SCREEN_WIDTHS.contains(&width));
        Wrap { breaks: broken.len(), is_by_column, keeps_spaces, width }
    }

    /// Whether `row` was too full to take the start of `next`.
    pub fn would_break(&self, row: Row, next: Row) -> bool {
        let word = next.words().split(' ').next().unwrap_or_default();
        let needed = if self.is_by_column { 1 } else { word.chars().count() + 1 };
        !row.is_blank() && row.width() + needed >= self.width
    }
}

/// Whether code ends with a sign or a keyword that needs something after it.
pub fn ends_unfinished(code: &str) -> bool {
    use Keyword::*;
    let code = code.trim_end();
    let letters =
        code.bytes().rev().take(12).take_while(|&it| it.is_ascii_alphabetic() || it == b'$');
    let may_end = |keyword| {
        words::is_operand(keyword)
            || words::takes_nothing(keyword)
            || matches!(keyword, Print | LPrint | Run | Clear | Restore | Randomize | List | LList)
            || matches!(keyword, Screen | Code | Reset | Move | Then)
    };
    code.ends_with(['=', '+', '-', '*', '/', '^', '<', '>', '('])
        || words::keyword(&code[code.len() - letters.count()..]).is_some_and(|last| !may_end(last))
}

/// Whether text starts with what can only come after an operand.
pub fn goes_on(text: &str) -> bool {
    let text = text.trim_start();
    let is_infix = |word: Word| words::is_infix(word.keyword) && word.stands_out();
    let is_rule =
        text.len() > 2 && !text.contains(char::is_alphanumeric) && !text.contains(['"', ')']);
    text.starts_with([',', ';', ':', ')', '+', '*', '/', '=', '<', '>']) && !is_rule
        || spellings(text).any(is_infix)
}
