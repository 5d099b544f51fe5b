//! LD-BYTES. What is expected is what the ROM's code does with the same bits.

use crate::data::tape::tap::{self, Header, Kind};
use crate::machine::fixture::started_as;
use crate::machine::{Machine, Program};
use crate::spec::{Halt, Model, Report, Result};

const ORIGIN: u16 = 30000;
const BUFFER: u16 = 40000;
const LOAD: u8 = 0x37;
const VERIFY: u8 = 0xA7;
const CALL_START: &[u8] = &[0xCD, 0x56, 0x05];
const DATA: &[u8] = &[0xFF, 1, 2, 4, 0xF8];

struct Loader {
    zx: Machine,
}

impl Loader {
    fn new(program: Program, blocks: &[&'static [u8]]) -> Loader {
        let program = Program { tape: blocks.to_vec().leak(), ..program };
        Loader { zx: started_as(program, &[]).0 }
    }

    fn spectrum(blocks: &[&'static [u8]]) -> Loader {
        Loader::new(Program { model: Model::Spectrum, ..Program::EMPTY }, blocks)
    }

    /// Gives the carry flag, and how many bytes were still wanted.
    fn call(&mut self, call: &[u8], action: u8, flag: u8, length: u8) -> Result<(bool, u8)> {
        // LD IX,BUFFER; LD DE,length; LD A,flag; SCF or AND A; the call; SBC A,A; LD B,A; LD C,E; RET
        let before = [0xDD, 0x21, 0x40, 0x9C, 0x11, length, 0, 0x3E, flag, action];
        self.zx.board.memory.write(ORIGIN, &[&before, call, &[0x9F, 0x47, 0x4B, 0xC9]].concat());
        let [left, carry, ..] = self.zx.at(10, 1).usr(&mut (), i32::from(ORIGIN))?.to_le_bytes();
        Ok((carry != 0, left))
    }

    fn buffer(&self, length: usize) -> &[u8] {
        &self.zx.board.memory.bytes()[BUFFER.into()..][..length]
    }
}

#[test]
fn a_block_is_loaded_and_then_verified() {
    let mut loader = Loader::spectrum(&[DATA, DATA, &[0xFF, 1, 3, 4, 0xF9]]);
    assert_eq!(loader.call(CALL_START, LOAD, 0xFF, 3), Ok((true, 0)));
    assert_eq!(loader.call(CALL_START, VERIFY, 0xFF, 3), Ok((true, 0)));
    assert_eq!(loader.call(CALL_START, VERIFY, 0xFF, 3), Ok((false, 2)));
    assert_eq!(loader.buffer(4), [1, 2, 4, 0]);
    assert!(!loader.zx.board.interrupts.is_disabled);
}

#[test]
fn a_block_with_another_flag_goes_by() {
    let mut loader = Loader::spectrum(&[DATA, &[7, 9, 14]]);
    assert_eq!((loader.call(CALL_START, LOAD, 7, 1), loader.buffer(1)), (Ok((false, 1)), &[0][..]));
    assert_eq!((loader.call(CALL_START, LOAD, 7, 1), loader.buffer(1)), (Ok((true, 0)), &[9][..]));
}

#[test]
fn a_short_block_is_loaded_with_its_parity_and_fails() {
    let mut loader = Loader::spectrum(&[DATA]);
    assert_eq!(loader.call(CALL_START, LOAD, 0xFF, 10), Ok((false, 6)));
    assert_eq!(loader.buffer(5), [1, 2, 4, 0xF8, 0]);
}

#[test]
fn the_byte_after_those_wanted_is_taken_for_the_parity() {
    let mut loader = Loader::spectrum(&[DATA, &[0xFF, 1, 0xFE, 5, 5]]);
    assert_eq!(loader.call(CALL_START, LOAD, 0xFF, 2), Ok((false, 0)));
    assert_eq!(loader.buffer(3), [1, 2, 0]);
    assert_eq!(loader.call(CALL_START, LOAD, 0xFF, 1), Ok((true, 0)));
}

#[test]
fn a_header_is_a_block_like_any_other() {
    let name = tap::padded_name(b"level");
    let header = Header { kind: Kind::Bytes, name, length: 1, start: 0, text_length: 0 };
    let mut loader = Loader::spectrum(&tap::split(header.file(&[9]).leak()).0);
    assert_eq!(loader.call(CALL_START, LOAD, 0, 17), Ok((true, 0)));
    assert_eq!(loader.buffer(12), b"\x03level     \x01");
}

#[test]
fn the_end_of_the_tape_stops_the_run() {
    let mut loader = Loader::spectrum(&[]);
    assert_eq!(loader.call(CALL_START, LOAD, 0xFF, 3), Err(Halt::Quit));
    assert!(loader.zx.board.failure().unwrap().contains("tape has no more"));
}

#[test]
fn the_inner_entries_take_the_other_af_and_leave_interrupts_off() {
    let rom: &[u8] = vec![0; 16384].leak();
    for (entry, rom) in [(0x62, None), (0x63, None), (0x6C, None), (0x62, Some(rom))] {
        let program = Program { model: Model::Spectrum, rom, ..Program::EMPTY };
        let mut loader = Loader::new(program, &[DATA]);
        // INC D; EX AF,AF'; DEC D; DI; CALL entry
        let call = [0x14, 0x08, 0x15, 0xF3, 0xCD, entry, 0x05];
        assert_eq!(loader.call(&call, LOAD, 0xFF, 3), Ok((true, 0)));
        assert_eq!(loader.buffer(3), [1, 2, 4]);
        assert!(loader.zx.board.interrupts.is_disabled);
    }
}

#[test]
fn ld_block_gives_report_r() {
    let mut loader = Loader::spectrum(&[DATA, DATA]);
    assert_eq!(loader.call(&[0xCD, 0x00, 0x08], LOAD, 0, 3), Ok((true, 0)));
    assert_eq!(loader.call(&[0xCD, 0x02, 0x08], LOAD, 0, 3), Err(Report::TapeLoadingError.into()));
}

#[test]
fn a_ts2068_has_the_routine_only_in_its_extension_rom() {
    let mut loader = Loader::new(Program { model: Model::Ts2068, ..Program::EMPTY }, &[DATA]);
    assert_eq!(loader.call(&[0xCD, 0xFC, 0x00], LOAD, 0xFF, 3), Err(Halt::Quit));
    assert!(loader.zx.board.failure().unwrap().contains("(00FCh)"));
}
