//! What is typed at the prompt, as commands and as the machine's codes.

use crate::spec::{Keyword, Model, charset};

/// Longer ones come before those that begin them.
const COMMANDS: [&str; 21] = [
    "PRINT", "?", "LET", "VARS", "STACK", "STEP", "LIST", "BREAK", "CONTINUE", "CONT", "GOTO",
    "RUN", "HELP", "QUIT", "POKE", "WATCH", "OVER", "O", "C", "S", "Q",
];

/// The command that a statement starts with, or `""`, and what follows. `None` if it is blank.
pub(super) fn command(statement: &str) -> Option<(&'static str, &str)> {
    let statement = Some(statement.trim()).filter(|statement| !statement.is_empty())?;
    if let Some(rest) = after_word(statement, "GO TO") {
        return Some(("GOTO", rest.trim()));
    }
    let after = |word| after_word(statement, word);
    let found = COMMANDS.into_iter().find_map(|word| Some((word, after(word)?.trim())));
    Some(found.unwrap_or(("", statement)))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The parts of `100 IF a>9`.
pub(super) fn split_condition(text: &str) -> (&str, Option<&str>) {
    match text.to_ascii_uppercase().find("IF") {
        Some(at) => (text[..at].trim(), Some(text[at + "IF".len()..].trim())),
        None => (text, None),
    }
}

/// Splits at each of `signs` that is in no string and no brackets.
pub(super) fn split_outside_brackets<'a>(
    text: &'a str,
    signs: &'a str,
) -> impl Iterator<Item = &'a str> {
    let (mut is_quoted, mut depth) = (false, 0);
    text.split(move |character| {
        match character {
            '"' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        !is_quoted && depth == 0 && signs.contains(character)
    })
}

/// An expression's codes. A whole word that spells a keyword is one, unless a variable has that name.
pub(super) fn codes(
    model: Model,
    mut text: &str,
    is_variable: impl Fn(&str) -> bool,
) -> Result<Vec<u8>, String> {
    let (mut codes, mut is_quoted) = (Vec::new(), false);
    while let Some(first) = text.chars().next() {
        is_quoted ^= first == '"';
        let length = match text.get(..2) {
            _ if is_quoted => first.len_utf8(),
            Some("<=" | ">=" | "<>" | "**") => 2,
            _ if first.is_ascii_alphabetic() => {
                let end = text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
                end + usize::from(text[end..].starts_with('$'))
            }
            _ => first.len_utf8(),
        };
        let word;
        (word, text) = text.split_at(length);
        match keyword(model, word) {
            Some(code) if !is_quoted && !is_variable(word) => codes.push(code),
            _ => {
                for character in word.chars() {
                    let code = charset::from_unicode(model, character);
                    codes.push(code.ok_or_else(|| format!("This machine has no {character:?}."))?);
                }
            }
        }
    }
    Ok(codes)
}

fn keyword(model: Model, word: &str) -> Option<u8> {
    let word = if word == "^" { "**" } else { word };
    let is_spelled = |keyword: &&Keyword| keyword.spelling(model).eq_ignore_ascii_case(word);
    Keyword::ALL.iter().filter(|keyword| !keyword.is_command()).find(is_spelled)?.code(model)
}

#[test]
fn keywords_are_whole_words_outside_strings() {
    let codes = |text| codes(Model::Spectrum, text, |word| word == "len").unwrap();
    assert_eq!(codes("int(total)<=2^len"), b"\xBA(total)\xC72^len");
    assert_eq!(codes("LEN \"to<>\"+chr$ 1"), b"\xB1 \"to<>\"+\xC2 1");
    assert_eq!(command(" go to 10 "), Some(("GOTO", "10")));
    assert!(split_outside_brackets("a(1,2),\",\"", ",").eq(["a(1,2)", "\",\""]));
}
