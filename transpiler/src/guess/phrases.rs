//! Makes names of English: of a heading, a prompt or a label.

const MOST_WORDS: usize = 4;

/// Words that cannot end a name, or be part of the name of a thing.
const SMALL_WORDS: &str = "a an the this that these those my your his her its our their i you he she it we \
    they me him us them is are was were be been am has have had do does did will would can could \
    shall should may must not dont cant youre youve ive im to of for from in into on at by with \
    along as and or but if then than so there here what which who how when where why about between \
    per only just very each any all some de del la el los las en y que un una es tu para por con \
    quien cual como donde cuando cuanto cuantos cuantas dime si se eu quieres tienes deseas";

/// Words beside a value that say nothing of what it is.
const REMARKS: &str = "hello hi sorry well ok okay yes no please thanks press hit try want wish like \
    got get go take took make made need now again another more other too out up down off over \
    left right wrong correct bad good done won lost win wins lose found ready wait says see use \
    enter input type print equals plus minus times continue quit exit stop sure after before";

/// What a prompt says before it comes to the point.
const REQUESTS: &str = "please now ok enter input type in give me tell what whats is are was which \
    choose select pick your the a an introduce introduzca dame tu el la";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// In lower case. `G A M E` is one word.
pub fn words(text: &str) -> Vec<String> {
    let text = text.to_ascii_lowercase().replace('\'', "");
    let split = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let found = split(&text);
    let is_letter = |word: &String| word.len() == 1 && word.starts_with(char::is_alphabetic);
    if found.len() > 3 && found.iter().all(is_letter) && !text.contains([',', '/', '-', '=']) {
        return text.split("  ").flat_map(|spread| split(&spread.replace(' ', ""))).collect();
    }
    found
}

/// Whether the text has one of these runs of whole words.
pub fn says(text: &str, phrases: &[&str]) -> bool {
    let spaced = format!(" {} ", words(text).join(" "));
    phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")))
}

/// Whether it could be a word, and is no row of a picture or a table.
fn is_word(word: &str) -> bool {
    let is_varied = word.chars().any(|letter| !word.starts_with(letter));
    word.len() < 15
        && word.chars().all(|letter| letter.is_ascii_lowercase())
        && is_varied
        && (word.len() < 5 || word.contains(['a', 'e', 'i', 'o', 'u', 'y']))
}

fn is_past(word: &str) -> bool {
    word == "paid" || (word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed"))
}

/// Whether it is a few words by themselves, and no sentence or row of a table.
pub fn is_heading(text: &str) -> bool {
    let text = text.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let words = words(text);
    words.len() <= 5
        && !text.contains([':', '='])
        && !text.contains(" - ")
        && opening(text).is_some()
}

fn joined(mut words: &[String]) -> Option<String> {
    while let [before @ .., last] = words
        && is_among(SMALL_WORDS, last)
    {
        words = before;
    }
    if words.iter().any(|word| word.len() > 2 && is_word(word)) {
        Some(words.join("_"))
    } else {
        None
    }
}

/// The first few words of the first phrase.
pub fn opening(text: &str) -> Option<String> {
    let mut phrases = text.split([':', ';', '(', ',', '!', '?']).flat_map(|part| part.split(". "));
    let phrase = phrases.find(|phrase| phrase.contains(char::is_alphabetic))?;
    let words = words(phrase).into_iter().skip_while(|word| !word.starts_with(char::is_alphabetic));
    let mut kept = Vec::new();
    for word in words {
        // An article takes the room of a better word, but "a coin" reads well.
        let is_spare = word == "rem" || (word == "the" && !kept.is_empty());
        if word.len() < 20 && !is_spare && kept.len() < MOST_WORDS {
            kept.push(word);
        }
    }
    joined(&kept)
}

/// These words as the name of a thing, if that is all that they are.
fn thing(words: &[String]) -> Option<String> {
    let words: Vec<String> = match words {
        [no, of, rest @ ..] if no == "no" && of == "of" => {
            [&["number".to_owned(), of.clone()], rest].concat()
        }
        [rest @ .., no] if no == "no" => [rest, &["number".to_owned()]].concat(),
        _ => words.to_vec(),
    };
    let is_part = |(index, word): (usize, &String)| match word.as_str() {
        "of" | "de" | "left" => index > 0,
        "hi" => index + 1 < words.len(),
        _ => is_word(word) && !is_among(SMALL_WORDS, word) && !is_among(REMARKS, word),
    };
    if words.len() <= 3 && words.iter().enumerate().all(is_part) { joined(&words) } else { None }
}

/// The thing that these words begin with.
fn leading_thing(words: &[String]) -> Option<String> {
    let words: Vec<String> = words.iter().filter(|word| *word != "the").cloned().collect();
    let is_end = |word: &String| {
        word.starts_with(char::is_numeric)
            || (is_among(SMALL_WORDS, word) && word != "of" && word != "de")
    };
    thing(&words[..words.iter().position(is_end).unwrap_or(words.len())])
}

pub fn is_yes_or_no(prompt: &str) -> bool {
    says(prompt, &["y n", "y or n", "yes no", "yes or no", "s n", "do you want", "are you sure"])
        && !says(prompt, &["how", "what", "which", "where"])
}

/// Whether a PRINT before an INPUT is its prompt.
pub fn is_question(text: &str) -> bool {
    let opens = |word: &String| is_among("please enter input type how what which", word);
    text.contains('?') || words(text).first().is_some_and(opens)
}

/// What a prompt asks for: `level`, of "Enter your level (1-3)?".
pub fn subject(prompt: &str) -> Option<String> {
    // "1=save 2=stop" lists the answers.
    if prompt.trim_end_matches([' ', '=', '?']).contains('=') {
        return None;
    }
    // In "First body: Mass?" neither part is the whole subject.
    let is_question =
        |rest: &str| rest.trim_start().starts_with(char::is_alphabetic) && rest.contains('?');
    if prompt.split_once(':').is_some_and(|(_, rest)| is_question(rest)) {
        return None;
    }
    let mut phrases = prompt.split(['(', '[', '<', '?', ':', '=', ';']);
    let phrase = phrases.find(|phrase| phrase.contains(char::is_alphabetic))?;
    let words = words(phrase);
    if is_yes_or_no(prompt) || phrase.contains([',', '!']) || says(phrase, &["or", "and"]) {
        return None;
    }
    let start = words.iter().position(|word| !is_among(REQUESTS, word))?;
    match &words[start..] {
        [how, many, rest @ ..] if how == "how" && (many == "many" || many == "much") => {
            leading_thing(rest)
        }
        [first, ..] if is_past(first) => None,
        rest => leading_thing(rest),
    }
}

/// What the text before a value calls it: `score`, of "Your score is ".
pub fn label(text: &str) -> Option<String> {
    let text = text.trim_end_matches([' ', ':', '=', '-', '.', '>', '$', '£', '#']);
    if !text.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let phrase = text.rsplit([':', '!', ',', '?', '*']).next()?.rsplit("  ").next()?;
    if says(phrase, &["you scored", "you have scored"]) && !says(phrase, &["of", "in"]) {
        return Some("score".to_owned());
    }
    let words = words(phrase);
    let start = words.iter().position(|word| !is_among("your the", word))?;
    let end = words.iter().rposition(|word| !is_among("is was are now", word))?;
    let words = words.get(start..=end)?;
    let is_verb = |word: &String| is_past(word) || (word.len() > 6 && word.ends_with("ing"));
    if words.first().is_some_and(is_verb) { None } else { thing(words) }
}

/// What the texts around a number count: `lives`, of "You have " and " lives left".
pub fn counted(before: &str, after: &str) -> Option<String> {
    let leads_to_a_count = match &words(before)[..] {
        [.., last] => is_among("have has are", last) && before.ends_with(' '),
        [] => false,
    };
    let first_phrase = after.split(['.', ',', '!', ':']).next()?;
    if leads_to_a_count { leading_thing(&words(first_phrase)) } else { None }
}
