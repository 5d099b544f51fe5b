//! `.csw`, `.pzx`, `.dck` and gzip files that are made here.

use super::*;
use crate::read::SIZE_LIMIT;
use bas2rs_runtime::tape::tap;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use std::io::Read;

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    all_of(GzEncoder::new(bytes, Compression::fast()))
}

/// Version 1, version 2 with a longer header, and version 2 through zlib, at 44,100 Hz.
pub fn csw(pulses: &[u32]) -> [Vec<u8>; 3] {
    let runs = pulses.iter().flat_map(|pulse| match u8::try_from(pulse / 79) {
        Ok(short) => vec![short],
        Err(_) => [&[0], &(pulse / 79).to_le_bytes()[..]].concat(),
    });
    let runs: Vec<u8> = runs.collect();
    let packed = all_of(ZlibEncoder::new(&runs[..], Compression::fast()));
    let second = b"\x02\0\x44\xAC\0\0\0\0\0\0";
    [
        [&b"\x01\x01\x44\xAC\x01\0\0\0\0"[..], &runs].concat(),
        [&second[..], b"\x01\0\x03", &[0; 16], b"abc", &runs].concat(),
        [&second[..], b"\x02\0\0", &[0; 16], &packed].concat(),
    ]
    .map(|it| [b"Compressed Square Wave\x1A", &it[..]].concat())
}

pub fn pzx(tape: &[u8]) -> Vec<u8> {
    let block = |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_le_bytes(), body].concat();
    let words = |words: &[u16]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let mut file = [block(b"PZXT", b"\x01\0title"), block(b"BRWS", b"side A")].concat();
    for data in tap::split(tape).0 {
        let bits = ((8 * data.len() as u32) | (1 << 31)).to_le_bytes();
        let timings = words(&[945, 0x0202, 855, 855, 1710, 1710]);
        file.extend(block(b"PULS", &words(&[0x8000 + 601, 2168, 667, 735])));
        file.extend(block(b"DATA", &[&bits[..], &timings, data].concat()));
        file.extend(block(b"PAUS", &700_000_u32.to_le_bytes()));
    }
    file
}

/// Two chunks of ROM: the header at 32768, and the lines in the top 256 bytes, whose last is 77.
pub fn cartridge(listing: &str) -> Vec<u8> {
    let mut lines = image(listing, Some(Model::Ts2068)).text();
    lines.resize(255, 0xFF);
    let mut chunks = b"\x01\x02\0\xFF\x6F\x01\0\0".to_vec();
    chunks.resize(2 * 8192 - 256, 0xFF);
    [&b"\0\0\0\0\0\x02\0\0\x02"[..], &chunks, &lines, &[77]].concat()
}

#[test]
fn pulses_in_any_packing_give_the_tape_back() {
    let (tape, p) = (files::tape(), cassettes::short_p_file());
    for file in csw(&cassettes::colour_pulses(&tape)).into_iter().chain([pzx(&tape)]) {
        assert_eq!(list::tap_file(&image(&file, None)).unwrap(), tape);
        assert_says(&reading(&file[..30], None), "cut short");
    }
    for file in csw(&cassettes::zx81_pulses(&p)) {
        assert_eq!(list::p_file(&image(file, None)).unwrap(), p);
    }
}

#[test]
fn gzip_changes_nothing() {
    let tape = files::tape();
    let zip = files::zip(&[("a.tap", &tape)]);
    for file in [pzx(&tape), zip, tape, files::p_file(), b"10 CLS".into()] {
        assert_eq!(list::listing(&image(gzip(&file), None)), list::listing(&image(file, None)));
    }
}

#[test]
fn a_gzip_is_named_after_what_it_holds() {
    for name in ["GAME.bas.gz", "GAME.BAS.GZ"] {
        let reading = read(&[(name, gzip(b"10 CLS"))], &Options::default());
        assert_eq!(reading.image.unwrap().name, "GAME");
    }
}

#[test]
fn a_bad_gzip_is_refused() {
    let endless = gzip(&vec![b' '; SIZE_LIMIT / 16]).repeat(400);
    assert_says(&reading(endless, None), "unpacks to more than the limit");
    assert_says(&reading(&gzip(&files::tape())[..40], None), "cut short or damaged");
}

#[test]
fn a_cartridge_gives_its_lines_or_says_that_it_has_none() {
    let mut file = cartridge("10 CLS\n20 STOP");
    let read = image(&file, None);
    assert_eq!((read.model, shown(&read)), (Model::Ts2068, "10 CLS | 20 STOP".into()));
    assert_eq!(read.cartridge.last(), Some(&77));
    file[9] = 2;
    assert_says(&reading(file, None), "a cartridge with no BASIC");
}
