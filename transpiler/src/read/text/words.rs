//! The ways in which keywords are spelt.

use super::encoding::is_invisible;
use crate::Machine;
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use std::sync::LazyLock;

const OTHER_SPELLINGS: [(&str, Keyword); 9] = [
    ("RANDOMISE", Keyword::Randomize),
    ("RAND", Keyword::Randomize),
    ("CONT", Keyword::Continue),
    ("< =", Keyword::LessOrEqual),
    ("> =", Keyword::GreaterOrEqual),
    ("< >", Keyword::NotEqual),
    ("≤", Keyword::LessOrEqual),
    ("≥", Keyword::GreaterOrEqual),
    ("≠", Keyword::NotEqual),
];

/// Every spelling under its first byte, the longest first.
static BY_INITIAL: LazyLock<[Vec<(&str, Keyword)>; 256]> = LazyLock::new(|| {
    let usual = Keyword::ALL.iter().map(|&keyword| (keyword.spelling(Model::Ts2068), keyword));
    let mut all: Vec<_> = usual.chain(OTHER_SPELLINGS).collect();
    all.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
    let mut table = [const { Vec::new() }; 256];
    for entry in all {
        table[usize::from(entry.0.as_bytes()[0])].push(entry);
    }
    table
});

/// A keyword at the start of some text.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub keyword: Keyword,
    pub written: &'a str,
    pub rest: &'a str,
}

impl Word<'_> {
    /// Whether it is more than the start of a longer name.
    pub fn is_whole(&self) -> bool {
        !self.written.ends_with(|c: char| c.is_ascii_alphabetic())
            || !self.rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '$')
    }

    /// Whether it is whole and in capitals, as no word of a sentence is.
    pub fn stands_out(&self) -> bool {
        self.is_whole() && is_in_capitals(self.written)
    }
}

/// Each keyword of any machine that `text` starts with, the longest first.
pub fn spellings(text: &str) -> impl Iterator<Item = Word<'_>> {
    let initial = text.bytes().next().unwrap_or(0).to_ascii_uppercase();
    BY_INITIAL[usize::from(initial)].iter().filter_map(move |&(spelling, keyword)| {
        let mut parts = spelling.split(' ');
        let first = after_word(text, parts.next()?)?;
        let rest = parts.try_fold(first, |rest, part| after_word(rest.trim_start(), part))?;
        Some(Word { keyword, written: &text[..text.len() - rest.len()], rest })
    })
}

/// The keyword that is the whole of `text`.
pub fn keyword(text: &str) -> Option<Keyword> {
    Some(spellings(text).find(|word| word.rest.is_empty())?.keyword)
}

/// The command that `text` starts with.
pub fn command(text: &str) -> Option<Word<'_>> {
    spellings(text).find(|word| word.keyword.is_command())
}

/// The keywords that stand in `text` as words of their own.
pub fn keywords_in(text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_start = |&at: &usize| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    let starts = text.char_indices().map(|(at, _)| at).filter(is_start);
    starts.filter_map(|at| spellings(&text[at..]).find(Word::is_whole))
}

/// The machine that a name such as `Timex/Sinclair 1000` means.
pub fn machine_named(name: &str) -> Option<Machine> {
    use Machine::*;
    let name = name.to_ascii_lowercase().replace([' ', '-'], "");
    let known = [
        ("2068", Ts2068),
        ("spectrum128", Spectrum128),
        ("128k", Spectrum128),
        ("spectrum", Spectrum),
        ("1000", Ts1000),
        ("1500", Ts1000),
        ("zx81", Zx81),
    ];
    Some(known.into_iter().find(|(part, _)| name.contains(part))?.1)
}

/// `word` as a list with spaces between its words spells it, if it is there in either case.
pub fn listed(word: &str, list: &'static str) -> Option<&'static str> {
    list.split(' ').find(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_in_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase)
}

/// What follows `word`, in either case, at the start of `text`.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The letters and digits at the start.
pub fn leading_word(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

pub fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

pub fn trim_start(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// The digits that `row` starts with, and what follows them and any cursor.
pub fn split_number(row: &str) -> (&str, &str) {
    let (digits, rest) = row.split_at(leading_digits(row).len());
    // LIST and LLIST mark the current line: `20>PRINT`.
    let starts_statement = |after: &&str| command(after).is_some_and(|word| word.stands_out());
    (digits, rest.strip_prefix('>').filter(starts_statement).unwrap_or(rest))
}

/// What follows the number, if `row` starts with a line number and a command.
pub fn numbered_statement(row: &str) -> Option<&str> {
    let (digits, rest) = split_number(trim_start(row));
    let statement = trim_start(rest);
    (!digits.is_empty() && command(statement).is_some()).then_some(statement)
}

/// Stands between two operands.
pub fn is_infix(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, Or | And | Then | To | Step)
}

/// Is an operand by itself.
pub fn is_operand(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Rnd | Keyword::Inkey | Keyword::Pi | Keyword::Free)
}

/// Is a statement with nothing after it.
pub fn takes_nothing(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, New | Stop | Return | Cls | Copy | Fast | Slow | Scroll | Continue | To48k)
}

/// May stand where an operand is due. There the other commands are names, such as `MOVE`.
pub fn may_be_inside(keyword: Keyword) -> bool {
    use Keyword::*;
    !keyword.is_command() || matches!(keyword, Ink | Paper | Flash | Bright | Inverse | Over)
}

/// Whether an operand starts after any spaces, leaving aside a sign, which could be an operator.
pub fn operand_follows(text: &str) -> bool {
    let text = trim_start(text);
    let is_infix_word = |word: Word| is_infix(word.keyword) && word.is_whole();
    text.starts_with(|c: char| c.is_ascii_alphanumeric() || "(\"“.".contains(c))
        && !spellings(text).any(is_infix_word)
}

/// The whole number that an operand starts with, which may be written as `VAL "…"`.
pub fn constant(operand: &str) -> Option<u16> {
    let number = operand.trim_start_matches([' ', '(']);
    let number = after_word(number, "VAL").unwrap_or(number).trim_start_matches([' ', '"']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    // In `256*h+l` or `3e4` the first number is not near the value.
    if rest.trim_start().starts_with(['*', '.']) || rest.starts_with(['e', 'E']) {
        return None;
    }
    number[..number.len() - rest.len()].parse().ok()
}
