//! One tape, spelled in the many ways that a `.tzx` allows.

use super::cassettes::{bits, colour_pulses, sampled_tzx, short_p_file};
use super::*;
use bas2rs_runtime::tape::tap;

const START: &[u8] = b"ZXTape!\x1A\x01\x14";
/// A tone, and the two pulses that end it.
const LEADER: &[u8] = b"\x12\x78\x08\x97\x0C\x13\x02\x9B\x02\xDF\x02";
const ROM: [u16; 2] = [855, 1710];
const TURBO: [u16; 2] = [400, 800];

/// The flag that gives its first level, and its pulses.
type Symbol<'a> = (u8, &'a [u16]);

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn packed(bits: &[bool]) -> Vec<u8> {
    let byte =
        |bits: &[bool]| bits.iter().zip((0..8).rev()).map(|(&bit, at)| u8::from(bit) << at).sum();
    bits.chunks(8).map(byte).collect()
}

/// The fields with which blocks 11h and 14h end.
fn data(bits: &[bool], pause: u16) -> Vec<u8> {
    let (bytes, used) = (packed(bits), (bits.len() + 7) % 8 + 1);
    [&[used as u8], &pause.to_le_bytes()[..], &bytes.len().to_le_bytes()[..3], &bytes].concat()
}

fn turbo(pulses: [u16; 2], bits: &[bool], pause: u16) -> Vec<u8> {
    [vec![0x11], words(&[2168, 667, 735, pulses[0], pulses[1], 3223]), data(bits, pause)].concat()
}

fn pure_data(pulses: [u16; 2], bits: &[bool], pause: u16) -> Vec<u8> {
    [vec![0x14], words(&pulses), data(bits, pause)].concat()
}

fn generalised(has_leader: bool, alphabet: &[Symbol], symbols: &[usize], pause: u16) -> Vec<u8> {
    let longest = alphabet.iter().map(|(_, pulses)| pulses.len()).max().unwrap();
    let mut body = words(&[pause, if has_leader { 2 } else { 0 }, 0]);
    body.extend([2, 2]);
    body.extend((symbols.len() as u32).to_le_bytes());
    body.extend([longest as u8, alphabet.len() as u8]);
    if has_leader {
        body.extend(b"\0\x78\x08\0\0\0\x9B\x02\xDF\x02\0\x98\x0C\x01\x01\0");
    }
    for (flag, pulses) in alphabet {
        body.push(*flag);
        body.extend(words(pulses));
        body.extend(words(&vec![0; longest - pulses.len()]));
    }
    let width = alphabet.len().next_power_of_two().ilog2();
    let spelled =
        symbols.iter().flat_map(|symbol| (0..width).rev().map(move |at| symbol >> at & 1 == 1));
    body.extend(packed(&spelled.collect::<Vec<_>>()));
    [&[0x19], &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

fn not(bits: &[bool]) -> Vec<bool> {
    bits.iter().map(|bit| !bit).collect()
}

/// The usual tape, with each block spelled from its bits.
fn spelled(spell: impl Fn(&[bool]) -> Vec<u8>) -> Vec<u8> {
    let tape = files::tape();
    let blocks =
        tap::split(&tape).0.into_iter().map(|block| spell(&bits(block).collect::<Vec<_>>()));
    [START.to_vec()].into_iter().chain(blocks).flatten().collect()
}

#[track_caller]
fn assert_gives_the_tape(file: Vec<u8>) {
    let reading = reading(file, None);
    assert_eq!(messages(&reading), "");
    assert_eq!(list::tap_file(&reading.image.unwrap()).unwrap(), files::tape());
}

#[test]
fn a_block_may_end_inside_a_byte_and_go_on_in_the_next() {
    for pulses in [ROM, TURBO] {
        for at in [1, 4, 8, 15] {
            let rest = |bits: &[bool]| pure_data(pulses, &bits[at..], 1000);
            assert_gives_the_tape(spelled(|bits| {
                [turbo(pulses, &bits[..at], 0), rest(bits)].concat()
            }));
            assert_gives_the_tape(spelled(|bits| {
                [LEADER.to_vec(), pure_data(pulses, &bits[..at], 0), rest(bits)].concat()
            }));
        }
        // Bits after the checksum are never loaded, and a checksum that lacks some is not either.
        assert_gives_the_tape(spelled(|bits| turbo(pulses, &[bits, &[true; 3]].concat(), 0)));
        let short = spelled(|bits| turbo(pulses, &bits[..bits.len() - 1], 1000));
        assert_says(&reading(short, None), "Error None");
    }
}

#[test]
fn pure_data_and_pulses_may_share_a_block() {
    assert_gives_the_tape(spelled(|bits| {
        let ninth = [vec![0x13, 2], words(&[ROM[usize::from(bits[8])]; 2])].concat();
        [LEADER.to_vec(), pure_data(ROM, &bits[..8], 0), ninth, pure_data(ROM, &bits[9..], 1000)]
            .concat()
    }));
}

#[test]
fn the_longer_pulse_is_a_one() {
    assert_gives_the_tape(spelled(|bits| turbo([1710, 855], &not(bits), 1000)));
    for [zero, one] in [ROM, TURBO] {
        assert_gives_the_tape(spelled(|bits| {
            let symbols: Vec<_> = not(bits).into_iter().map(usize::from).collect();
            generalised(true, &[(0, &[one; 2]), (0, &[zero; 2])], &symbols, 1000)
        }));
    }
}

#[test]
fn generalised_data_may_have_any_alphabet() {
    let [zero, one] = ROM;
    let by_bit = |alphabet: &[Symbol], spell: fn(usize) -> Vec<usize>| {
        spelled(|bits| {
            let symbols: Vec<_> = bits.iter().flat_map(|&bit| spell(bit.into())).collect();
            generalised(true, alphabet, &symbols, 1000)
        })
    };
    // Half a wave to a symbol, a symbol that is never used, forced levels, and one that prolongs.
    assert_gives_the_tape(by_bit(&[(0, &[zero]), (0, &[one])], |bit| vec![bit; 2]));
    let alphabet = [(0, &[9][..]), (0, &[one; 2]), (0, &[zero; 2])];
    assert_gives_the_tape(by_bit(&alphabet, |bit| vec![2 - bit]));
    let halves = [(3, &[zero][..]), (2, &[zero])];
    assert_gives_the_tape(by_bit(&halves, |bit| [vec![0; bit + 1], vec![1; bit + 1]].concat()));
    let halves = [(0, &[zero][..]), (1, &[zero])];
    assert_gives_the_tape(by_bit(&halves, |bit| [0, 1][..=bit].repeat(2)));

    for width in [2, 8] {
        let pulses =
            |symbol: usize| (0..width).rev().flat_map(move |at| [ROM[symbol >> at & 1]; 2]);
        let pulses: Vec<Vec<u16>> =
            (0..1 << width).map(|symbol| pulses(symbol).collect()).collect();
        let alphabet: Vec<_> = pulses.iter().map(|pulses| (0, &pulses[..])).collect();
        assert_gives_the_tape(spelled(|bits| {
            let symbol = |bits: &[bool]| usize::from(packed(bits)[0] >> (8 - width));
            generalised(true, &alphabet, &bits.chunks(width).map(symbol).collect::<Vec<_>>(), 1000)
        }));
    }
}

#[test]
fn a_zx81_has_alphabets_too() {
    let (zero, one) = ([&[530; 7][..], &[4689]].concat(), [&[530; 17][..], &[4689]].concat());
    let bits: Vec<_> = bits(&[&[0xA6], &short_p_file()[..]].concat()).map(usize::from).collect();
    let swapped: Vec<_> = bits.iter().map(|bit| 1 - bit).collect();
    let waves: Vec<_> =
        bits.iter().flat_map(|bit| [vec![0; 3 + 5 * bit], vec![2]].concat()).collect();
    for block in [
        // With no pause, this starts as the layout of early versions of EightyOne does.
        generalised(false, &[(3, &zero), (3, &one)], &bits, 0),
        generalised(false, &[(3, &one), (3, &zero)], &swapped, 1000),
        generalised(false, &[(3, &[530; 2]), (0, &[]), (3, &[530, 4689])], &waves, 1000),
    ] {
        assert_eq!(list::p_file(&image([START, &block].concat(), None)).unwrap(), short_p_file());
    }
}

#[test]
fn a_direct_recording_may_be_cut_anywhere() {
    let [whole, ..] = sampled_tzx(&colour_pulses(&files::tape()));
    let levels: Vec<_> = bits(&whole[START.len() + 9..]).collect();
    let part = |levels: &[bool]| {
        let (bytes, used) = (packed(levels), (levels.len() + 7) % 8 + 1);
        [&b"\x15\x4F\0\0\0"[..], &[used as u8], &bytes.len().to_le_bytes()[..3], &bytes].concat()
    };
    assert_gives_the_tape([START.to_vec(), levels.chunks(1003).flat_map(part).collect()].concat());
}

#[test]
fn symbols_cannot_play_for_ever() {
    let mut block = generalised(false, &[(0, &[0; 255])], &[0], 0);
    block[13..17].fill(255);
    assert_says(&reading([START, &block].concat(), None), "plays for more than the limit");
}
