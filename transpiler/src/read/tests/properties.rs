use super::*;
use crate::image::StoredLine;
use bas2rs_runtime::charset;
use fastrand::Rng;

const NAMES: [&str; 7] = ["I", "X", "TOTAL", "MOVE", "SCORE", "A1", "FORT"];
const TEXTS: [&str; 5] =
    ["\"\"", "\"GO TO 90 PRINT\"", "\"A:B <C> &\"", "\"£1\"", "\"SAY \"\"HI\"\"\""];
const STATEMENTS: [&str; 11] = [
    "LET v=e",
    "PRINT AT n,n;t;e",
    "IF e<=e THEN GO TO n",
    "IF v<>n OR e>n THEN PRINT t",
    "FOR I=e TO e STEP n",
    "NEXT I",
    "GO SUB n",
    "DATA n,t,n",
    "POKE USR \"A\"+v,BIN 101",
    "PRINT INK n;CHR$ n;A$(n TO )",
    "RETURN",
];
const EXPRESSIONS: [&str; 8] =
    ["v", "n", "v+n", "INT (RND*n)", "SIN v", "LEN A$", "(v AND n)", "PI^n"];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn expand(random: &mut Rng, template: &str) -> String {
    let part = |hole| match hole {
        'e' => {
            let expression = pick(random, &EXPRESSIONS);
            expand(random, expression)
        }
        'n' => pick(random, &["1", "20", "300", ".5", "1E3"]).into(),
        'v' => pick(random, &NAMES).into(),
        't' => pick(random, &TEXTS).into(),
        other => other.to_string(),
    };
    template.chars().map(part).collect()
}

/// A clean listing in capitals, which assigns all its names.
pub fn program(random: &mut Rng) -> String {
    let mut text = format!("1 READ {}\n", NAMES.join(","));
    for number in 1..=20 {
        let templates: Vec<_> =
            (0..random.usize(1..6)).map(|_| pick(random, &STATEMENTS)).collect();
        let remark = if random.bool() { "" } else { ": REM 3 TREES" };
        text += &format!("{number}0 {}{remark}\n", expand(random, &templates.join(": ")));
    }
    text
}

/// Changes only what is outside strings and remarks.
fn in_code(text: &str, change: impl Fn(&str) -> String) -> String {
    let row = |row: &str| {
        let (code, remark) = row.split_at(row.find("REM").unwrap_or(row.len()));
        let parts = code
            .split('"')
            .enumerate()
            .map(|(index, part)| if index % 2 == 0 { change(part) } else { part.into() });
        parts.collect::<Vec<_>>().join("\"") + remark + "\n"
    };
    text.lines().map(row).collect()
}

pub fn wrapped_at_column(text: &str, width: usize) -> String {
    let rows = text.lines().flat_map(|row| {
        row.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>()
    });
    rows.map(|row| row + "\n").collect()
}

pub fn wrapped_at_words(text: &str, width: usize) -> String {
    let row = |row: &str| {
        let mut words = row.split(' ');
        let first = words.next().unwrap().to_owned();
        words.fold(first, |done, word| {
            let used = done.rsplit('\n').next().unwrap().chars().count();
            done + if used + 1 + word.chars().count() > width { "\n" } else { " " } + word
        }) + "\n"
    };
    text.lines().map(row).collect()
}

/// The same program in each of the forms that people have, by name.
pub fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        ("windows", format!("\u{FEFF}{}\x1A", text.replace('\n', "\r\n"))),
        ("old mac", text.replace('\n', "\r")),
        ("untidy", format!("TITLE\n\n{}", text.replace('\n', "  \n\n\t"))),
        ("reversed", text.lines().rev().map(|row| format!("{row}\n")).collect()),
        ("typed twice", text.repeat(2)),
        ("curly", text.replace('"', "”").replace('^', "↑").replace(' ', "\u{A0}")),
        ("no spaces", in_code(text, |code| code.replace(' ', ""))),
        ("more spaces", in_code(text, |code| code.replace(',', " , ").replace("GO TO", "GOTO"))),
        ("continued", in_code(text, |code| code.replace(": ", ":\\\n    "))),
        ("32 columns", wrapped_at_column(text, 32)),
        ("64 columns", wrapped_at_column(text, 64)),
        ("word wrap", wrapped_at_words(text, 60)),
        ("one row", text.trim().replace('\n', " ")),
        (
            "markdown",
            format!("# A game\n\n10 minutes to type.\n\n```basic\n{text}```\n\nEnjoy it."),
        ),
        ("html", format!("<html><h1>A game</h1><pre class=\"x\">{escaped}</pre></html>")),
        ("html rows", format!("<p>{}</p>", escaped.replace('\n', "<br />"))),
    ];
    let encodings = [
        ("utf-16le", utf16(u16::to_le_bytes)),
        ("utf-16be", utf16(u16::to_be_bytes)),
        ("latin-1", text.chars().map(|c| c as u8).collect()),
    ];
    texts.map(|(name, text)| (name, text.into_bytes())).into_iter().chain(encodings).collect()
}

#[test]
fn every_form_of_a_listing_gives_the_same_program() {
    for seed in 0..20 {
        let text = program(&mut Rng::with_seed(seed));
        let clean = image(&text, None);
        for (name, bytes) in forms(&text) {
            let untidy = image(&bytes, None);
            for (found, wanted) in untidy.lines.iter().zip(&clean.lines) {
                assert_eq!(
                    list::line_text(clean.model, found),
                    list::line_text(clean.model, wanted),
                    "{name}, seed {seed}:\n{}",
                    String::from_utf8_lossy(&bytes)
                );
            }
            assert_eq!(untidy.text(), clean.text(), "{name}, seed {seed}");
        }
        let small = image(in_code(&text, str::to_lowercase), None);
        assert!(small.text().eq_ignore_ascii_case(&clean.text()), "small letters, seed {seed}");
    }
}

/// Some codes, as zmakebas, bas2tap, BASin and a forum write them.
const COLOUR_SPELLINGS: [(&[u8], [&str; 4]); 10] = [
    (&[16, 2], [r"\{16}\{0x2}", "{INK 2}", r"\{i2}", r"\{INK 2}"]),
    (
        &[17, 6, 20, 1],
        [r"\{17}\{6}\{20}\{1}", "{PAPER 6}{INVERSE 1}", r"\{p6vi}", r"\{PAPER 6}\{INVERSE 1}"],
    ),
    (&[22, 1, 10], [r"\{22}\{1}\{10}", "{AT 1,10}", r"\#022\#001\#010", r"\{AT 1,10}"]),
    (&[96], ["`", "`", r"\`", "£"]),
    (&[127], [r"\*", "{(C)}", r"\*", "©"]),
    (&[129], [r"\ '", "{-1}", r"\ '", "▝"]),
    (&[140], [r"\..", "{+3}", r"\..", "▄"]),
    (&[143], [r"\::", "{8F}", r"\::", "█"]),
    (&[164], [r"\U", "{U}", r"\u", "Ⓤ"]),
    (b"a ", ["a "; 4]),
];

/// Some codes, as zmakebas, zxtext2p and a forum write them.
const ZX81_SPELLINGS: [(&[u8], [&str; 3]); 9] = [
    (&[8, 137], [r"\!:\|.", r"\##\;;", "▒🮑"]),
    (&[5], [r"\: ", r"\: ", "▌"]),
    (&[12], [r"\\", r"\\", "£"]),
    (&[38], ["A", "a", "A"]),
    (&[128], [r"\::", "% ", "█"]),
    (&[139], [r#"\""#, r#"%""#, r#"["]"#]),
    (&[157], [r"\1", "%1", "[1]"]),
    (&[166, 167], ["ab", "%A%b", "[AB]"]),
    (&[192], ["`", r#"\""#, r#""""#]),
];

#[test]
fn every_convention_gives_the_same_codes() {
    fn check<const N: usize>(model: Model, spellings: &[(&[u8], [&str; N])], random: &mut Rng) {
        // The first has the marks by which a convention is known.
        let mut chosen = vec![spellings[0]];
        chosen.extend((0..random.usize(..12)).map(|_| pick(random, spellings)));
        let quote = [charset::from_ascii(model, b'"').unwrap()];
        let codes = chosen.iter().flat_map(|(codes, _)| codes.iter());
        let wanted: Vec<u8> =
            [0xF5].iter().chain(&quote).chain(codes).chain(&quote).copied().collect();
        for convention in 0..N {
            let text: String = chosen.iter().map(|(_, written)| written[convention]).collect();
            let image = image(format!("1 PRINT \"{text}\""), None);
            assert_eq!((image.model, &image.lines[0].bytes), (model, &wanted), "{text}");
        }
    }
    for seed in 0..100 {
        check(Model::Spectrum, &COLOUR_SPELLINGS, &mut Rng::with_seed(seed));
        check(Model::Zx81, &ZX81_SPELLINGS, &mut Rng::with_seed(seed));
    }
}

#[test]
fn a_clean_program_lists_with_no_escapes() {
    for seed in 0..10 {
        let image = image(program(&mut Rng::with_seed(seed)), None);
        assert!(!list::listing(&image).contains(['\\', '#']));
        assert_lists_back(&image);
    }
}

#[test]
fn a_program_with_poked_bytes_lists_back() {
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let mut image = image(program(random), Some(pick(random, &MODELS[..2])));
        for line in &mut image.lines {
            let at = random.usize(..line.bytes.len());
            line.bytes[at] = random.u8(..);
        }
        assert_lists_back(&image);
    }
}

#[test]
fn any_bytes_in_any_order_list_back() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut image = Image::new(String::new(), pick(random, &MODELS));
        for _ in 0..random.usize(1..5) {
            let bytes = (0..random.usize(..24)).map(|_| random.u8(..)).collect();
            image.lines.push(StoredLine {
                number: random.u16(..16384),
                bytes,
                ..Default::default()
            });
        }
        assert_lists_back(&image);
    }
}
