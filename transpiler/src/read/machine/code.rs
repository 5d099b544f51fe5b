//! The signs of a machine in machine code: the ROM routines that it calls, and the ports that it uses.

use super::signs::{Kind, Signs};
use crate::image::Image;
use crate::read::text::{self, Names, Sketch, constant, keywords_in};
use crate::{Machine, Syntax};
use bas2rs_runtime::Model;
use bas2rs_runtime::keyword::Keyword;
use bas2rs_runtime::prelude::rom_call_is_supplied;
use bas2rs_runtime::tape::tap::{self, Header};
use std::collections::BTreeSet;
use std::ops::Range;

/// A Spectrum's program starts here, where a TS2068 keeps its system.
pub const SPECTRUM_PROGRAM: Range<u16> =
    Model::Spectrum.program_start()..Model::Ts2068.program_start();
const CALL: u8 = 0xCD;
const JUMP: u8 = 0xC3;
const LOAD_A: u8 = 0x3E;
const LOAD_BC: u8 = 0x01;
const OUT: u8 = 0xD3;
/// The second byte of `OUT (C),A` follows this.
const EXTENDED: u8 = 0xED;
const ROM_END: u16 = 0x4000;
pub const SCREEN: u16 = 16384;
const SCREEN_LENGTH: u16 = 6912;
/// Other data looks like a call to one ROM at most about once in this many bytes.
const BYTES_FOR_A_FALSE_CALL: usize = 8192;
/// How many blocks after a program are searched, each at most 64K.
const BLOCKS_HEARD: usize = 12;

/// The colour machine that alone has a routine at this address.
pub fn rom_with_routine(address: u16) -> Option<Machine> {
    if address >= ROM_END {
        return None;
    }
    match [Model::Spectrum, Model::Ts2068].map(|model| rom_call_is_supplied(model, address)) {
        [true, false] => Some(Machine::Spectrum),
        [false, true] => Some(Machine::Ts2068),
        _ => None,
    }
}

/// The colour machine that alone has this port.
pub fn machine_with_port(port: u16, is_written: bool) -> Option<Machine> {
    match port {
        // Its banks and its sound chip, which has the joysticks at 502 and 758.
        244..=246 | 502 | 758 => Some(Machine::Ts2068),
        // Its display modes. A Spectrum's program reads this port to follow the picture.
        255 if is_written => Some(Machine::Ts2068),
        // The paging and the sound chip of the 128K, and the palette of ULAplus.
        32765 | 49149 | 65533 | 48955 | 65339 => Some(Machine::Spectrum),
        _ => None,
    }
}

/// Code in DATA as numbers, or in strings as hexadecimal.
pub fn in_data(lines: &[(u16, &Sketch)], signs: &mut Signs) {
    if !lines.iter().any(|(_, sketch)| may_have_code(sketch)) {
        return;
    }
    let (mut numbers, mut hexadecimal) = (Vec::new(), Vec::new());
    for (_, sketch) in lines {
        for word in sketch.statements().filter_map(text::command) {
            if word.keyword == Keyword::Data {
                // A greater number is a row's checksum.
                let items = word.rest.split(',').filter_map(constant);
                numbers.extend(items.filter_map(|item| u8::try_from(item).ok()));
            }
        }
        hexadecimal.extend(sketch.strings().filter_map(from_hexadecimal).flatten());
    }
    search(&numbers, "its DATA", signs);
    search(&hexadecimal, "its strings", signs);
}

/// Whether a line has a POKE or a USR that is not for a graphic.
fn may_have_code(sketch: &Sketch) -> bool {
    sketch.statements().any(|statement| {
        let words = keywords_in(statement);
        let last = words.filter(|word| matches!(word.keyword, Keyword::Poke | Keyword::Usr)).last();
        last.is_some_and(|word| !word.rest.trim_start().starts_with('"'))
    })
}

pub fn from_hexadecimal(string: &str) -> Option<Vec<u8>> {
    let digits = string.replace(' ', "");
    let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// Code that a listing's remarks give as escapes.
pub fn in_written_remarks(lines: &[(u16, &Sketch)], names: &Names, signs: &mut Signs) {
    let mut bytes = Vec::new();
    for remark in lines.iter().map(|(_, sketch)| sketch.remark()) {
        let syntax = if remark.contains("\\{") {
            Syntax::Zmakebas
        } else if remark.contains('{') {
            Syntax::Bas2tap
        } else if remark.contains('\\') {
            Syntax::Zxtext2p
        } else {
            continue;
        };
        bytes.extend(text::bytes_of(&format!("REM {remark}"), Model::Spectrum, syntax, names));
    }
    search(&bytes, "a REM", signs);
}

/// Code in a saved program's remarks, and in the blocks between it and the next program.
pub fn in_saved(image: &Image, signs: &mut Signs) {
    let rem = Keyword::Rem.code(Model::Spectrum);
    let remarks = image.lines.iter().filter(|line| line.bytes.first().copied() == rem);
    search(&remarks.flat_map(|line| line.bytes.clone()).collect::<Vec<_>>(), "a REM", signs);

    let (mut bytes, mut header) = (Vec::new(), None);
    for block in image.later_blocks.iter().take(BLOCKS_HEARD) {
        let announced = std::mem::replace(&mut header, Header::read(block));
        match (header, announced) {
            (Some(Header { kind: tap::Kind::Program, .. }), _) => break,
            (Some(_), _) => {}
            (None, Some(Header { kind: tap::Kind::Bytes, start, length, .. })) => {
                if SPECTRUM_PROGRAM.contains(&start) {
                    let reason = format_args!("its CODE loads at {start}, in a TS2068's system");
                    signs.add(Machine::Spectrum, Kind::Address, reason);
                }
                if start != SCREEN || length > SCREEN_LENGTH {
                    bytes.extend(block);
                }
            }
            (None, Some(_)) => {}
            (None, None) => bytes.extend(block),
        }
    }
    search(&bytes, "its CODE", signs);
}

/// Nothing tells code from data here, so one ROM must be called clearly more than chance allows.
fn search(bytes: &[u8], place: &str, signs: &mut Signs) {
    let (mut spectrum, mut ts2068) = (BTreeSet::new(), BTreeSet::new());
    for at in 0..bytes.len() {
        if let [CALL | JUMP, low, high, ..] = bytes[at..] {
            let address = u16::from_le_bytes([low, high]);
            match rom_with_routine(address) {
                Some(Machine::Ts2068) => _ = ts2068.insert(address),
                Some(_) => _ = spectrum.insert(address),
                None => {}
            }
        } else if let Some(port) = port_written(&bytes[at..])
            && let Some(machine) = machine_with_port(port, true)
        {
            let reason = format_args!("the machine code in {place} uses port {port}");
            signs.add(machine, Kind::Port, reason);
        }
    }
    let by_chance = (bytes.len() + BYTES_FOR_A_FALSE_CALL / 2) / BYTES_FOR_A_FALSE_CALL;
    for (machine, own, others) in
        [(Machine::Spectrum, &spectrum, &ts2068), (Machine::Ts2068, &ts2068, &spectrum)]
    {
        if let Some(address) = own.first()
            && own.len() > by_chance.max(2 * others.len())
        {
            let reason = format_args!("the machine code in {place} calls its ROM at {address}");
            signs.add(machine, Kind::RomCall, reason);
        }
    }
}

/// The port that the code starts by writing to. The two bytes of an OUT alone are often chance.
fn port_written(code: &[u8]) -> Option<u16> {
    match *code {
        [LOAD_A, _, OUT, port, ..] => Some(port.into()),
        [LOAD_BC, low, high, ref rest @ ..] if rest.iter().take(4).any(|&it| it == EXTENDED) => {
            Some(u16::from_le_bytes([low, high]))
        }
        _ => None,
    }
}
