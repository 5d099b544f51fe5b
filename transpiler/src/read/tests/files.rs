use super::*;
use crate::read::{SIZE_LIMIT, contents, read_each, sequels};
use bas2rs_runtime::tape::tap::{self, Header, Kind};
use std::io::{Cursor, Write};

const NUMBER_A: &[u8] = b"a\0\0\x07\0\0";

/// A loader with a variable, some CODE, and a second program.
pub fn tape() -> Vec<u8> {
    let program = |name: &str, text| Image { name: name.into(), ..image(text, None) };
    let loader = program("loader", "10 LOAD \"\"CODE : LOAD \"\"");
    let loader = Image { auto_start: Some(10), variables: NUMBER_A.into(), ..loader };
    let code = Header {
        kind: Kind::Bytes,
        name: tap::padded_name(b"udg"),
        length: 2,
        start: 65368,
        text_length: 0,
    };
    let game = program("Game", "10 SOUND 1,.5\n20 DEF FN f(x)=x");
    [list::tap_file(&loader).unwrap(), code.file(b"ab"), list::tap_file(&game).unwrap()].concat()
}

pub fn p_file() -> Vec<u8> {
    let program = image("10 SAVE \"A\"\n20 PRINT \"%A\";2**3", None);
    list::p_file(&Image { auto_start: Some(20), variables: b"\x66\x81\0\0\0\0".into(), ..program })
        .unwrap()
}

/// Standard and turbo blocks in turn, among a title, a pause and a group.
pub fn tzx(tape: &[u8]) -> Vec<u8> {
    let mut file = b"ZXTape!\x1A\x01\x14\x30\x02hi\x20\0\0\x21\x01g".to_vec();
    for (index, block) in tap::split(tape).0.into_iter().enumerate() {
        let length = block.len().to_le_bytes();
        let head = if index % 2 == 0 {
            [&[0x10, 0, 0], &length[..2]].concat()
        } else {
            [&[0x11][..], &[8; 15], &length[..3]].concat()
        };
        file.extend([&head, block].concat());
    }
    [file, vec![0x22]].concat()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_container_gives_the_same_tape() {
    let tape = tape();
    for file in [
        tape.clone(),
        tzx(&tape),
        zip(&[("readme.txt", b"1 LOAD the tape"), ("a/b.x", &tzx(&tape))]),
    ] {
        let loader = image(&file, None);
        assert_eq!(
            (loader.auto_start, &loader.variables[..], loader.from_tape),
            (Some(10), NUMBER_A, true)
        );
        assert_eq!(list::tap_file(&loader).unwrap(), tape);
        assert_eq!(
            sequels(&loader).iter().map(|sequel| &sequel.name).collect::<Vec<_>>(),
            ["Game"]
        );
        assert_eq!(read_each("test", &file, &Options::default()).count(), 2);
        assert_eq!(reading(&file, None).choice.unwrap().reason, "line 10 has SOUND");
    }
}

#[test]
fn a_zx81_file_may_have_a_name_before_it() {
    let file = p_file();
    let named = [&[38, 39 + 128], &file[..]].concat();
    let bits = (named.len() as u32 * 8).to_le_bytes();
    let body = [&[0; 8][..], &bits, &[0, 2, 0, 0], &named].concat();
    let on_tzx =
        [&b"ZXTape!\x1A\x01\x14\x19"[..], &(body.len() as u32).to_le_bytes(), &body].concat();
    for form in [&file, &named, &on_tzx] {
        let image = image(form, None);
        assert_eq!((image.model, image.auto_start), (Model::Zx81, Some(20)));
        assert_eq!(list::p_file(&image).unwrap(), file);
    }
    assert_eq!(sequels(&image(named.repeat(2), None))[0].name, "AB");
    assert_says(&reading(&file, Some(Model::Spectrum)), "was saved by a ZX81");
}

#[test]
fn a_program_is_picked_by_name_or_number() {
    let picked = |program: &str| {
        read(&[("t", tape())], &Options { program: Some(program.into()), ..Options::default() })
    };
    assert_eq!(picked("2").image.unwrap().name, "Game");
    assert_eq!(picked("game").image.unwrap().name, "Game");
    assert_says(&picked("3"), "holds no program `3`");
    let expected = "  1  loader      1 line, variables, starts at line 10\n       CODE 65368,2 `udg`\n  2  Game        2 lines\n";
    assert_eq!(contents("t", &tape()).unwrap(), expected);
}

#[test]
fn merging_keeps_the_tape_and_replaces_lines_and_variables() {
    let later = Image { variables: b"a\0\0\x08\0\0b\0\0\x09\0\0".into(), ..image("5 CLS", None) };
    let files = [("a", tape()), ("b", list::tap_file(&later).unwrap()), ("c", b"10 STOP".into())];
    let merged = read(&files, &Options::default()).image.unwrap();
    assert_eq!(shown(&merged), "5 CLS | 10 STOP");
    assert_eq!(
        (merged.variables, merged.auto_start, merged.later_blocks.len()),
        (later.variables, Some(10), 4)
    );
}

#[test]
fn a_false_line_length_is_kept() {
    let text = b"\0\x01\xFF\xFF\xFB\r";
    let header = Header {
        kind: Kind::Program,
        name: tap::padded_name(b""),
        length: 6,
        start: 1,
        text_length: 6,
    };
    let image = image(header.file(text), None);
    assert_eq!((shown(&image), image.text()), ("1 CLS".into(), text.to_vec()));
}

#[test]
fn a_bad_file_is_told_for_what_it_is() {
    let flipped = |at: usize| {
        let mut tape = tape();
        tape[at] ^= 1;
        tape
    };
    for (bytes, message) in [
        (vec![], "Error None: test is empty"),
        (tape()[..10].into(), "Error None: test is cut short"),
        (tape()[..30].into(), "Error None: test is cut short"),
        (tape()[..60].into(), "Warning None: test is cut short"),
        (tzx(&tape())[..70].into(), "Error None: test is cut short"),
        (p_file()[..200].into(), "Error None: test is cut short"),
        (zip(&[("a.tap", &tape())])[..60].into(), "cut short"),
        (flipped(8), "Error None: test has a wrong checksum in the header"),
        (flipped(30), "Error None: test has a wrong checksum in the data"),
        (flipped(70), "Warning None: test has a wrong checksum in block"),
        (tap::join(&image(tape(), None).later_blocks[..2]), "holds no BASIC program"),
        (vec![0; 49179], "snapshot"),
        (vec![0; 6912], "picture"),
        (b"EXTENDED CPC DSK File".into(), "HCDisk"),
        ([&b"\x89PNG\r\n\x1A\n"[..], &[0, 1].repeat(20)].concat(), "picture"),
        (b"C64-TAPE-RAW".into(), "another BASIC"),
        (vec![b' '; SIZE_LIMIT + 1], "16 MiB"),
        (b"10 CLS\n".repeat(400_000), "2 MiB of numbered lines"),
        (zip(&[("a", &vec![0; SIZE_LIMIT + 1])]), "unpacks to more than the limit"),
        (zip(&[("a.zip", &zip(&[]))]), "a zip inside a zip"),
    ] {
        assert_says(&reading(bytes, None), message);
    }
}
