use crate::machine::Machine;
use crate::machine::Program;
use crate::machine::fixture::{started, started_as};
use crate::spec::{Halt, Model, Report, Result};

const ORIGIN: u16 = 30000;

fn run(model: Model, code: &[u8]) -> (Machine, Result<i32>) {
    let (mut zx, mut v) = started(model, &[]);
    zx.board.memory.write(ORIGIN, code);
    zx.board.clock.limit = model.hertz();
    zx.board.rearm();
    let result = zx.at(10, 1).usr(&mut v, i32::from(ORIGIN));
    (zx, result)
}

#[test]
fn code_starts_with_the_stack_of_the_rom_and_returns_bc() {
    // LD HL,0; ADD HL,SP; LD B,H; LD C,L; RET
    for (model, stack) in [(Model::Ts2068, 25060), (Model::Spectrum, 65344), (Model::Zx81, 32746)] {
        assert_eq!(run(model, &[0x21, 0, 0, 0x39, 0x44, 0x4D, 0xC9]).1, Ok(stack));
    }
}

#[test]
fn code_is_charged_its_own_cycles() {
    // LD B,count; DJNZ $; RET
    let cycles =
        |count| run(Model::Spectrum, &[0x06, count, 0x10, 0xFE, 0xC9]).0.board.clock.cycles();
    assert_eq!(cycles(101) - cycles(1), 1300);
}

#[test]
fn endless_code_can_be_stopped() {
    // JR $, and then HALT; JR $-1
    for code in [&[0x18, 0xFE][..], &[0x76, 0x18, 0xFD]] {
        let (zx, result) = run(Model::Spectrum, code);
        assert_eq!((result, zx.board.failure()), (Err(Halt::Quit), None));
    }
}

#[test]
fn a_call_that_is_not_supplied_names_its_address_and_line() {
    let (zx, result) = run(Model::Ts2068, &[0xCD, 0x34, 0x12]);
    assert_eq!(result, Err(Halt::Quit));
    assert!(
        zx.board
            .failure()
            .unwrap()
            .starts_with("line 10: machine code calls the ROM at address 4660")
    );
}

#[test]
fn code_that_returns_past_basic_is_stopped() {
    // POP HL; RET
    assert!(run(Model::Spectrum, &[0xE1, 0xC9]).0.board.failure().unwrap().contains("1303h"));
}

#[test]
fn rst_8_gives_a_report() {
    assert_eq!(run(Model::Zx81, &[0xCF, 10]).1, Err(Report::IntegerOutOfRange.into()));
}

#[test]
fn code_prints_a_number_through_the_calculator_stack() {
    // LD A,2; CALL CHAN-OPEN; CALL STACK-BC; JP PRINT-FP
    let (zx, _) =
        run(Model::Spectrum, &[0x3E, 2, 0xCD, 0x01, 0x16, 0xCD, 0x2B, 0x2D, 0xC3, 0xE3, 0x2D]);
    assert_eq!(zx.view().text().trim(), "30000");
}

#[test]
fn code_changes_a_variable_that_it_finds_through_vars() {
    let (mut zx, mut v) = started_as(Program { open_variables: true, ..Program::EMPTY }, &[]);
    zx.assign(&mut v.text, b"cat").unwrap();
    // LD IX,(VARS); DEC (IX+3); RET
    zx.board.memory.write(ORIGIN, &[0xDD, 0x2A, 0x4B, 0x5C, 0xDD, 0x35, 3, 0xC9]);
    zx.usr(&mut v, i32::from(ORIGIN)).unwrap();
    assert_eq!(&*v.text, b"bat");
}

#[test]
fn an_interrupt_vector_in_the_unused_rom_leads_through_the_top_of_memory() {
    // LD A,3Bh; LD I,A; IM 2; RET
    let (mut zx, _) = run(Model::Spectrum, &[0x3E, 0x3B, 0xED, 0x47, 0xED, 0x5E, 0xC9]);
    // A JR whose operand is the ROM's first byte, and where it lands: LD (ORIGIN),A; EI; RET
    zx.board.memory[65535] = 0x18;
    zx.board.memory.write(65524, &[0x32, 0x30, 0x75, 0xFB, 0xC9]);
    zx.spend(70_000).poll().unwrap();
    assert_eq!((zx.board.memory[ORIGIN], zx.board.failure()), (255, None));
}

#[test]
fn usr_7962_gives_the_roms_free_memory() {
    let (mut zx, mut v) = started(Model::Spectrum, &[(10, "RANDOMIZE 65536#0-USR 7962#0")]);
    zx.push_operand(65536.into()).unwrap();
    assert_eq!(zx.usr(&mut v, 7962), Ok(65536 - 41467));
}

#[test]
fn an_interrupt_waits_for_the_instruction_after_ei() {
    // DI; LD A,3Bh; LD I,A; IM 2; and for ever EI; DI. An interrupt would end the run early.
    let (zx, _) =
        run(Model::Spectrum, &[0xF3, 0x3E, 0x3B, 0xED, 0x47, 0xED, 0x5E, 0xFB, 0xF3, 0x18, 0xFC]);
    assert!(zx.board.clock.cycles() >= Model::Spectrum.hertz() && zx.board.failure().is_none());
}

/// A Spectrum with a ROM of our own, which has `code` at `address`.
fn run_in_rom(address: u16, code: &[u8]) -> (Machine, Result<i32>) {
    let mut rom = vec![0xAA; 16384];
    rom[address.into()..][..code.len()].copy_from_slice(code);
    let program = Program { model: Model::Spectrum, rom: Some(rom.leak()), ..Program::EMPTY };
    let (mut zx, mut v) = started_as(program, &[]);
    let result = zx.at(10, 1).usr(&mut v, i32::from(address));
    (zx, result)
}

#[test]
fn the_owners_rom_is_read_run_and_used_as_the_font() {
    // LD A,2; LD (SCR_CT),A; LD A,"x"; RST 10h; LD BC,(PROG); RET
    let code = [0x3E, 2, 0x32, 0x8C, 0x5C, 0x3E, b'x', 0xD7, 0xED, 0x4B, 0x53, 0x5C, 0xC9];
    let (mut zx, result) = run_in_rom(0x3000, &code);
    assert_eq!((result, zx.peek(0x3001), zx.peek(20672)), (Ok(23755), Ok(2), Ok(0)));
    assert_eq!((zx.peek(20704), zx.board.session.notes().count()), (Ok(0xAA), 0));
}

#[test]
fn the_owners_rom_takes_over_the_routines_that_only_compute() {
    // LD BC,7; RET, in place of HL times DE.
    assert_eq!(run_in_rom(0x30A9, &[1, 7, 0, 0xC9]).1, Ok(7));
}

#[test]
fn code_that_enters_the_roms_interpreter_is_stopped() {
    // JP STMT-RET
    let (zx, result) = run_in_rom(0x3000, &[0xC3, 0x76, 0x1B]);
    assert_eq!(result, Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("(1B76h), in its interpreter"));
}

#[test]
fn the_owners_rom_is_given_a_key_where_it_waits_for_one() {
    // LD BC,(LAST_K); LD B,(IY+1); RET
    let mut rom = vec![0; 16384];
    rom[0x10AF..][..8].copy_from_slice(&[0xED, 0x4B, 0x08, 0x5C, 0xFD, 0x46, 1, 0xC9]);
    let program = Program { model: Model::Spectrum, rom: Some(rom.leak()), ..Program::EMPTY };
    let (zx, mut v) = started_as(program, &[]);
    let [key, flags, ..] = zx.with_keys("q").usr(&mut v, 0x10AF).unwrap().to_le_bytes();
    assert_eq!((key, flags & 32), (b'q', 32));
}
