//! The names that a listing assigns. They tell a variable from the keywords that it looks like.

use super::sketch::Sketch;
use super::words::{self, Word, command, is_in_capitals, leading_word, spellings};
use bas2rs_runtime::keyword::Keyword;
use std::collections::HashMap;

/// No name is looked for with more words than this.
const MOST_WORDS: usize = 6;

#[derive(Default)]
pub struct Names {
    /// In capitals with single spaces, and whether it is ever assigned in capitals.
    assigned: HashMap<String, bool>,
    has_small_commands: bool,
}

impl Names {
    pub fn add(&mut self, sketch: &Sketch) {
        for Word { keyword, written, rest } in sketch.statements().filter_map(command) {
            self.has_small_commands |= !is_in_capitals(written);
            let items = rest.split([',', ';', '\'']).map(str::trim);
            match keyword {
                Keyword::Let | Keyword::For => {
                    rest.split('=').take(1).for_each(|it| self.insert(it))
                }
                Keyword::Read => items.for_each(|item| self.insert(item)),
                Keyword::Input => {
                    items.filter(|it| !is_input_item(it)).for_each(|it| self.insert(it))
                }
                _ => {}
            }
        }
    }

    fn insert(&mut self, written: &str) {
        let words: Vec<_> = written.split_whitespace().collect();
        let is_name = words.iter().all(|word| leading_word(word) == *word)
            && written.trim_start().starts_with(|c: char| c.is_ascii_alphabetic());
        if is_name {
            let name = words.join(" ").to_ascii_uppercase();
            *self.assigned.entry(name).or_default() |= is_in_capitals(written);
            self.assigned.entry(words.concat().to_ascii_uppercase()).or_default();
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.assigned.contains_key(&word.to_ascii_uppercase())
    }

    /// Whether an assigned word is the keyword and not the name, where the listing keeps keywords
    /// in capitals and this name out of them.
    pub fn is_keyword_by_case(&self, word: &str) -> Option<bool> {
        let name_has_capitals = self.assigned.get(&word.to_ascii_uppercase()) != Some(&false);
        (!self.has_small_commands && !name_has_capitals).then(|| is_in_capitals(word))
    }

    /// The length of the longest assigned name that `text` starts with and writes as several words.
    /// Words that are keywords count only where the assignment had them as words too.
    pub fn spaced_at(&self, text: &str) -> Option<usize> {
        let mut words = vec![leading_word(text)];
        let (mut rest, mut longest) = (&text[words[0].len()..], None);
        while words.len() < MOST_WORDS && !leading_word(rest.trim_start()).is_empty() {
            let word = leading_word(rest.trim_start());
            rest = &rest.trim_start()[word.len()..];
            words.push(word);
            let joint = if words.iter().any(|it| words::keyword(it).is_some()) { " " } else { "" };
            if self.has(&words.join(joint)) {
                longest = Some(text.len() - rest.len());
            }
        }
        longest
    }
}

/// `AT 1`, `TAB x`, `INK 2` and the like, which assign nothing.
fn is_input_item(item: &str) -> bool {
    use Keyword::*;
    spellings(item).any(|word| {
        matches!(word.keyword, At | Tab | Line | Ink | Paper | Flash | Bright | Inverse | Over)
            && word.rest.starts_with(|c: char| c.is_whitespace() || c.is_ascii_digit())
    })
}
