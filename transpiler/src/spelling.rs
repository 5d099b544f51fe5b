//! When one word is likely to be a slip for another.

/// What a reader or an OCR program may take this character for, in lower case.
fn shape(character: char) -> char {
    match character.to_ascii_lowercase() {
        '0' => 'o',
        '1' | 'l' => 'i',
        '5' => 's',
        '8' => 'b',
        other => other,
    }
}

/// Whether they differ only as `O` does from `0`, or `l` from `1`.
pub fn look_alike(one: &str, other: &str) -> bool {
    one.chars().map(shape).eq(other.chars().map(shape))
}

/// Whether one letter is added, lost, changed or exchanged with the next; two in a long word.
pub fn is_near(word: &str, meant: &str) -> bool {
    let most = match word.len().max(meant.len()) {
        ..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    word.len().abs_diff(meant.len()) <= most
        && strsim::osa_distance(&word.to_ascii_lowercase(), &meant.to_ascii_lowercase()) <= most
}

/// The number that a word such as `1O` or `l00` looks like.
pub fn as_digits(word: &str) -> Option<String> {
    let digit = |character: char| match character {
        'O' | 'o' => Some('0'),
        'l' | 'L' | 'I' | 'i' => Some('1'),
        _ => character.is_ascii_digit().then_some(character),
    };
    word.chars().map(digit).collect::<Option<String>>().filter(|digits| digits != word)
}
