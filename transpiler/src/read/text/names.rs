//! The names that a listing assigns. They tell a variable from the keywords that it looks like.

use super::sketch::Sketch;
use super::words::{command, leading_word, spellings};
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
    pub fn add(&mut self, sketches: &[Sketch]) {
        for statement in sketches.iter().flat_map(Sketch::statements) {
            let Some((keyword, length)) = command(statement) else { continue };
            let (written, rest) = statement.split_at(length);
            self.has_small_commands |= !is_in_capitals(written);
            match keyword {
                Keyword::Let | Keyword::For => {
                    self.insert(rest.split('=').next().unwrap_or_default())
                }
                Keyword::Read | Keyword::Input => {
                    let items = rest.split([',', ';', '\'']).map(str::trim);
                    items
                        .filter(|item| !is_input_item(keyword, item))
                        .for_each(|item| self.insert(item));
                }
                _ => {}
            }
        }
    }

    fn insert(&mut self, written: &str) {
        let words: Vec<_> = written.split_whitespace().collect();
        let is_name = words.iter().all(|word| leading_word(word) == *word)
            && words
                .first()
                .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_alphabetic()));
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
        let is_keyword = |word: &str| spellings(word).any(|(_, length)| length == word.len());
        let mut words = vec![leading_word(text)];
        let (mut rest, mut longest) = (&text[words[0].len()..], None);
        while words.len() < MOST_WORDS && !leading_word(rest.trim_start()).is_empty() {
            let word = leading_word(rest.trim_start());
            rest = &rest.trim_start()[word.len()..];
            words.push(word);
            let joint = if words.iter().copied().any(is_keyword) { " " } else { "" };
            if self.has(&words.join(joint)) {
                longest = Some(text.len() - rest.len());
            }
        }
        longest
    }
}

/// `AT 1`, `TAB x`, `INK 2` and the like, which assign nothing.
fn is_input_item(statement: Keyword, item: &str) -> bool {
    use Keyword::*;
    let takes_operand = |(keyword, length): (Keyword, usize)| {
        matches!(keyword, At | Tab | Line | Ink | Paper | Flash | Bright | Inverse | Over)
            && item[length..].starts_with(|c: char| c.is_whitespace() || c.is_ascii_digit())
    };
    statement == Input && spellings(item).any(takes_operand)
}

fn is_in_capitals(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_lowercase())
}
