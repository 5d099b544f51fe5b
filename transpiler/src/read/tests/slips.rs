//! Files that are nearly right, and that must never be changed in silence.

use super::listings::check;
use super::properties::{wrapped_at_column, wrapped_at_words};
use super::*;
use crate::read::contents;
use bas2rs_runtime::tape::tap::{self, Header, Kind};
use fastrand::Rng;

fn tape_of(name: &str, text: &str, model: Model) -> Vec<u8> {
    list::tap_file(&Image { name: name.into(), ..image(text, Some(model)) }).unwrap()
}

fn tzx_of(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat()
}

/// A program as standard-speed blocks.
fn standard(name: &str) -> Vec<u8> {
    let tape = tape_of(name, "10 CLS", Model::Spectrum);
    let blocks = tap::split(&tape).0.into_iter();
    blocks.flat_map(|block| [&[0x10, 1, 0], &tap::join([block])[..]].concat()).collect()
}

#[test]
fn a_number_alone_is_always_named() {
    check(&[
        ("10 CLS\n20 CLS\n30 CLS\n\n20\n40 CLS", "10 CLS | 20 CLS | 30 CLS | 40 CLS", "left out"),
        ("10 CLS : CLS\n15 \n20 CLS", "10 CLS : CLS | 15 | 20 CLS", ""),
        ("10 CLS\n20 CLS\n10\n40 CLS : CLS", "20 CLS | 40 CLS : CLS", "deletes the line"),
        (
            "  10 LET a=1\n  20 PRINT \"Your score is \";a*10\n00\n  30 STOP",
            "10 LET a=1 | 20 PRINT \"Your score is \";a*10 | 30 STOP",
            "stands alone",
        ),
    ]);
    let merged = |later| read(&[("a", "10 CLS\n20 CLS"), ("b", later)], &Options::default());
    assert_eq!(messages(&merged("\n\n20")), "");
    assert_says(&merged("30"), "stands alone, and was left out");
}

#[test]
fn a_line_behind_something_else_is_named() {
    let rest = "20 PRINT 1 | 30 PRINT 2";
    for first in ["l0 BORDER 1", "IO CLS", "Type this: 10 CLS", "**10 cls**", "A game\n1O PRINT a"]
    {
        check(&[(&format!("{first}\n20 PRINT 1\n30 PRINT 2"), rest, "left out")]);
    }
    check(&[
        ("```\n20 PRINT 1\n30 PRINT 2\n```\n40 PRINT \"outside\"", rest, "outside the listing"),
        ("10 CLS<pre>20 PRINT 1\n30 PRINT 2</pre>", rest, "outside the listing"),
        ("Type:10 CLS 20 PRINT 1 30 PRINT 2", rest, "outside the listing"),
        ("See\n20 PRINT 1\nin\n```\n20 PRINT 1\n30 PRINT 2\n```", rest, ""),
        ("Written in 1984 for the Spectrum\n\n20 PRINT 1\n30 PRINT 2", rest, ""),
    ]);
}

#[test]
fn a_line_may_be_broken_between_items_or_inside_a_number() {
    check(&[
        (
            "10 PRINT AT 1,1;\"one\";\n   AT 2,1;\"two\";\n   AT 3,1;\"3\"\n20 STOP",
            "10 PRINT AT 1,1;\"one\";AT 2,1;\"two\";AT 3,1;\"3\" | 20 STOP",
            "rest of the line above",
        ),
        ("10 PRINT 1 e - 2", "10 PRINT 1e-2", ""),
    ]);
}

#[test]
fn one_numbered_row_does_not_make_another_basic_ours() {
    let text = "DIM n AS UBYTE\nFOR n=1 TO 3\nNEXT n\n10 REM again\nPRINT \"done\"\nGO TO 10";
    assert_says(&reading(text, None), "Error None: this row belongs to another BASIC");
    assert_says(&reading("10 REM again\nPRINT \"done\"", None), "rest of the line above");
}

#[test]
fn each_tools_escapes_are_read_as_it_reads_them() {
    for (text, model, codes) in [
        (r"1 REM \{a5,12i2}\{t7}\#000", Model::Spectrum, &b"\x16\x05\x0C\x10\x02\x17\x07\0"[..]),
        (r"1 REM \10\02\_A\AB", Model::Spectrum, b"\x10\x02\x90\xAB"),
        ("1 REM a\tb{+3}", Model::Spectrum, b"a\x06b\x8C"),
        ("1 REM a\tb", Model::Spectrum, b"ab"),
        (r"1 REM \01\42\00\C9", Model::Zx81, b"\x01\x42\0\xC9"),
        (r"1 REM \1\20", Model::Zx81, b"\x9D\x9E\x1C"),
        ("1 REM %##5", Model::Zx81, b"\x8C\x0C\x21"),
    ] {
        let reading = reading(text, Some(model));
        assert_eq!(messages(&reading), "", "{text}");
        assert_eq!(&reading.image.unwrap().lines[0].bytes[1..], codes, "{text}");
    }
    assert_eq!(image("Auto @go\nCLS\n@go:\nSTOP", None).auto_start, Some(12));
    assert_says(&reading("Auto @og\nCLS\n@go:\nSTOP", None), "no line has this label");
}

#[test]
fn an_unknown_escape_is_named() {
    for escape in
        [r"\157", r"\{x9}", "{CLS}", "{+3}{UDG 1}", r"\a\b{INK 2}", r"{+3}{+4}\a", "[UDG-Z]"]
    {
        let reading = reading(format!("1 PRINT \"{escape}\""), None);
        assert_says(&reading, "look like escapes");
    }
    assert_says(&reading("1 PRINT \"a\tb\"", None), "this tab was left out");
    assert_says(&reading("1 PRINT \"#88\"", Some(Model::Zx81)), "was read as `£`");
    assert_says(&reading(r"1 REM \10", Some(Model::Zx81)), "as EightyOne has them");
    assert_eq!(messages(&reading(r#"1 PRINT "/\";"{ }""#, None)), "");
}

#[test]
fn bytes_after_a_blocks_parity_are_never_heard() {
    let tape = files::tape();
    let longer = tap::join(tap::split(&tape).0.iter().map(|block| [block, &b"spare"[..]].concat()));
    let found = reading(longer, None);
    assert_eq!(messages(&found), "");
    let found = found.image.unwrap();
    assert_eq!(found.text(), image(&tape, None).text());
    let code = Header::read(&found.later_blocks[0]).unwrap();
    assert_eq!(code.data(&found.later_blocks[1]), Some(&b"ab"[..]));
}

#[test]
fn a_lines_length_may_leave_out_its_enter() {
    let (kind, name) = (Kind::Program, tap::padded_name(b""));
    let header = Header { kind, name, length: 9, start: 1, text_length: 9 };
    assert_eq!(shown(&image(header.file(b"\0\x01\x04\0\xF5\"a\"\r"), None)), "1 PRINT \"a\"");
}

#[test]
fn a_zx81_program_is_found_wherever_the_rom_would_find_it() {
    let (file, lines) = (files::p_file(), shown(&image(files::p_file(), None)));
    assert_eq!(shown(&image([&[0xC3], &file[1..]].concat(), None)), lines);

    let generalised = |data: &[u8]| {
        let body =
            [&[0; 8][..], &(data.len() as u32 * 8).to_le_bytes(), &[0, 2, 0, 0], data].concat();
        [&[0x19], &(body.len() as u32).to_le_bytes()[..], &body].concat()
    };
    let named = [&[0xA6], &file[..]].concat();
    let data_first = reading(tzx_of(&[&generalised(b"\xA7 data"), &generalised(&named)]), None);
    assert_eq!((messages(&data_first), shown(&data_first.image.unwrap())), ("".into(), lines));

    let member = |name: &str, length: usize| format!("{name:\0<32}{length:\0<16}").into_bytes();
    let t81 = [b"EO81".into(), member("x", named.len()), named, member("<Silence>", 5000)].concat();
    let t81 = [t81, member("Two", file.len()), file].concat();
    let listed = contents("t", &t81).unwrap();
    assert!(listed.starts_with("  1  A  ") && listed.contains("  2  TWO  "), "{listed}");
}

#[test]
fn a_tzx_is_played_in_its_own_order() {
    let names = |blocks: &[&[u8]]| -> String {
        contents("t", &tzx_of(blocks)).unwrap().lines().map(|row| &row[5..6]).collect()
    };
    let [a, b, c] = ["a", "b", "c"].map(standard);
    assert_eq!(names(&[b"\x23\x03\0", &a, &b]), "ba");
    assert_eq!(names(&[b"\x24\x02\0", &a, b"\x25", &b]), "aab");
    assert_eq!(
        names(&[b"\x26\x02\0\x07\0\x04\0", &a, b"\x23\x07\0", &b, b"\x27", &c, b"\x27"]),
        "cba"
    );
    assert_eq!(names(&[&a, b"\x23\0\0", &b]), "ab");
    let endless = tzx_of(&[&a, b"\x24\x02\0\x26\x01\0\xFF\xFF"]);
    assert_says(&reading(endless, None), "more than the limit");

    let tape = tape_of("a", "10 CLS", Model::Spectrum);
    let pure = |data: &[u8]| {
        [b"\x14\x57\x03\xAE\x06\x08\0\0", &[data.len() as u8, 0, 0][..], data].concat()
    };
    let halves = tap::split(&tape).0.into_iter().flat_map(|block| {
        [b"\x12\x78\x08\0\x10".into(), pure(&block[..4]), pure(&block[4..])].concat()
    });
    assert_eq!(shown(&image(tzx_of(&[&halves.collect::<Vec<_>>()]), None)), "10 CLS");
}

#[test]
fn one_unreadable_member_does_not_spoil_a_zip() {
    const BZIP2: u8 = 12;
    let mut zip = files::zip(&[("readme", b"hello"), ("a.tap", &files::tape())]);
    let directory = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    (zip[8], zip[directory + 10]) = (BZIP2, BZIP2);
    assert_eq!(image(&zip, None).name, "loader");
    assert_says(&reading(&zip, None), "Warning None: test/readme cannot be unpacked");
}

#[test]
fn a_statement_of_an_extended_basic_is_not_laid_on_one_of_them() {
    let tape = tape_of("a", "# machine: spectrum\n10 \\{131}go", Model::Spectrum);
    let found = crate::check(&[crate::Input::new("a", &tape)], &crate::Options::default());
    assert!(found[0].message().contains("such as Beta BASIC") && !found[0].is_error());
}

#[test]
fn merging_a_whole_program_gets_a_warning() {
    let tapes = ["10 CLS", "10 STOP"].map(|text| ("a", tape_of("a", text, Model::Spectrum)));
    assert_says(&read(&tapes, &Options::default()), "replaces 1 of 1 lines");
    let texts = [1, 2].map(|seed| ("a", properties::program(&mut Rng::with_seed(seed))));
    assert_says(&read(&texts, &Options::default()), "looks like a whole program");
}

#[test]
fn all_the_evidence_chooses_the_machine() {
    let plain = tape_of("a", "10 CLS", Model::Spectrum);
    let on_hardware = |id| tzx_of(&[&[0x33, 2, 0, 3, 3, 0, id, 0], &standard("a")]);
    let usual = Some(Machine::Spectrum);
    for (name, bytes, usual_machine, expected) in [
        ("a", tape_of("a", "1 PRINT .5", Model::Spectrum), None, "Spectrum (line 1 has .5"),
        ("a", tape_of("a", "1 PRINT .5", Model::Ts2068), None, "TS2068 (the tape says so"),
        ("a (1984)(48K).tap", plain.clone(), None, "Spectrum (the file's name"),
        ("a (48K)(TS2068).tap", plain.clone(), usual, "TS2068 (the file's name"),
        ("a (48K).bas", "1 SOUND 1,2".into(), None, "TS2068 (line 1 has SOUND"),
        ("a (16K)(TS1000).p", files::p_file(), None, "TS1000 (the file's name"),
        ("a (16K).p", files::p_file(), usual, "ZX81 (the file was saved"),
        ("a", on_hardware(1), None, "Spectrum (the tape says so"),
        ("a", on_hardware(7), usual, "TS2068 (the tape says so"),
        ("a", r#"1 LET A$="1%"2""#.into(), None, "ZX81 (line 1 has a ZX81's escaped quote"),
        ("a", plain.clone(), usual, "Spectrum (from BAS2RS_MACHINE"),
        ("a", plain, Some(Machine::Zx81), "Spectrum (a guess"),
    ] {
        let options = Options { usual_machine, ..Options::default() };
        let said = read(&[(name, bytes)], &options).choice.unwrap().to_string();
        assert!(said.contains(expected), "{name}: {said}");
    }
}

/// A part of one of our listings, with no comments.
fn excerpt(random: &mut Rng) -> (String, Model) {
    const LINES: usize = 25;
    let listings = [
        (include_str!("../../../programs/snickers.bas"), Model::Ts2068),
        (include_str!("../../../programs/muncher2.bas"), Model::Zx81),
        (include_str!("../../../programs/examples/catch.bas"), Model::Ts2068),
        (include_str!("../../../programs/examples/tune.bas"), Model::Ts2068),
    ];
    let (listing, model) = listings[random.usize(..listings.len())];
    let rows: Vec<_> = listing.lines().filter(|row| !row.starts_with('#')).collect();
    let first = random.usize(..=rows.len().saturating_sub(LINES));
    (rows[first..].iter().take(LINES).map(|row| format!("{row}\n")).collect(), model)
}

#[test]
fn a_wrapped_listing_with_page_numbers_gives_the_same_program_or_a_warning() {
    let rounds = std::env::var("BAS2RS_WRAP_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    for (seed, width) in (0..rounds).flat_map(|_| 20..=80).enumerate() {
        let random = &mut Rng::with_seed(seed as u64);
        let (text, model) = excerpt(random);
        let clean = reading(&text, Some(model));
        let cut = wrapped_at_column(&text, width);
        let trimmed = cut.lines().map(|row| format!("{}\n", row.trim_end())).collect();
        for wrapped in [cut, trimmed, wrapped_at_words(&text, width)] {
            let (rows, gap): (Vec<_>, _) =
                (wrapped.lines().collect(), ["", "\n"][random.usize(..2)]);
            let pages = rows.chunks(random.usize(8..40)).zip(random.u32(1..200)..);
            let paged =
                pages.map(|(rows, page)| format!("{}\n{gap}{page}\n{gap}", rows.join("\n")));
            for form in [wrapped.clone(), paged.collect()] {
                let found = reading(&form, Some(model));
                let (wanted, got) = (clean.image.as_ref().unwrap(), found.image.unwrap());
                let difference =
                    wanted.lines.iter().zip(&got.lines).find(|(a, b)| a.bytes != b.bytes);
                assert!(
                    got.text() == wanted.text()
                        || !crate::parse::parse(&got, false).1.is_empty()
                        || found.diagnostics.len() > clean.diagnostics.len(),
                    "seed {seed}, width {width}, line {:?}:\n{form}",
                    difference.map(|(_, line)| list::line_text(model, line))
                );
            }
        }
    }
}
