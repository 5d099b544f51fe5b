//! Where a run stops because it could not go on as the ROM would, and where it must not.

use crate::hardware::host::Key;
use crate::machine::Machine;
use crate::machine::fixture::{Variables, started};
use crate::spec::sysvars::{DEST, DF_SZ, ERR_SP, STKEND, WORKSP};
use crate::spec::{Halt, Model, Report, Result};

const ORIGIN: u16 = 30000;
const COUNTER: u16 = 31000;

fn usr(zx: &mut Machine, v: &mut Variables, code: &[u8]) -> Result<i32> {
    zx.board.memory.write(ORIGIN, code);
    zx.at(10, 1).usr(v, i32::from(ORIGIN))
}

/// Why the run stops, if this code is run from the first of these lines.
fn failure(model: Model, lines: &[(u16, &str)], code: &[u8]) -> String {
    let (mut zx, mut v) = started(model, lines);
    assert_eq!(usr(&mut zx, &mut v, code).is_err(), zx.board.failure().is_some());
    zx.board.failure().unwrap_or_default()
}

/// A Spectrum that runs this routine at each interrupt.
fn interrupted(routine: &[u8]) -> (Machine, Variables) {
    let (mut zx, mut v) = started(Model::Spectrum, &[(10, "REM")]);
    zx.board.memory.set_word(0x80FF, 0x9000);
    zx.board.memory.write(0x9000, routine);
    // LD A,80h; LD I,A; IM 2; RET
    usr(&mut zx, &mut v, &[0x3E, 0x80, 0xED, 0x47, 0xED, 0x5E, 0xC9]).unwrap();
    (zx, v)
}

#[test]
fn a_zx81_display_of_its_own_stops_the_run() {
    // LD IX,5000h; RET, and LD A,30h; LD I,A; RET
    assert!(failure(Model::Zx81, &[], &[0xDD, 0x21, 0, 0x50, 0xC9]).contains("routine"));
    assert!(failure(Model::Zx81, &[], &[0x3E, 0x30, 0xED, 0x47, 0xC9]).contains("font"));
    // CALL SET-FAST; LD IX,5000h; JP SLOW/FAST
    let in_fast = [0xCD, 0xE7, 0x02, 0xDD, 0x21, 0, 0x50, 0xC3, 0x07, 0x02];
    assert_eq!(failure(Model::Zx81, &[], &in_fast), "");
}

#[test]
fn an_interrupt_routine_that_looks_at_the_variables_stops_the_run() {
    // LD HL,(VARS); LD A,(HL); EI; RET
    let (mut zx, _) = interrupted(&[0x2A, 0x4B, 0x5C, 0x7E, 0xFB, 0xC9]);
    assert_eq!(zx.tick(70_000), Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("uses the variables"));
}

#[test]
fn attr_sees_what_an_interrupt_routine_has_done_with_the_line_number() {
    // LD A,(PPC); LD (22528),A; EI; RET
    let (mut zx, _) = interrupted(&[0x3A, 0x45, 0x5C, 0x32, 0, 0x58, 0xFB, 0xC9]);
    assert_eq!(zx.at(77, 1).spend(70_000).attr(0, 0), Ok(77));
}

#[test]
fn an_interrupt_routine_runs_in_each_frame_of_a_wait() {
    use crate::hardware::host::{Controls, Frame, Host};
    use std::cell::RefCell;
    use std::rc::Rc;
    /// Notes the counter in each frame, and presses a key in the twentieth.
    struct Watcher(Rc<RefCell<Vec<u8>>>);
    impl Host for Watcher {
        fn frame(&mut self, frame: &mut Frame<'_>, keys: &mut Controls) -> std::io::Result<()> {
            self.0.borrow_mut().push(frame.screen.memory[usize::from(COUNTER)]);
            if self.0.borrow().len() == 20 {
                keys.tap(Key::Enter);
            }
            Ok(())
        }
    }
    for frames in [0, 100] {
        // LD HL,COUNTER; INC (HL); EI; RET
        let (mut zx, _) = interrupted(&[0x21, 0x18, 0x79, 0x34, 0xFB, 0xC9]);
        let seen = Rc::new(RefCell::new(Vec::new()));
        zx.board.attach(Box::new(Watcher(Rc::clone(&seen))));
        zx.pause(frames).unwrap();
        assert_eq!(seen.borrow()[18] - seen.borrow()[8], 10);
    }
}

#[test]
fn dest_stops_the_run_only_where_its_value_is_unknown_and_used() {
    let lines = [(5, "READ i"), (10, "RANDOMIZE USR i")];
    // LD BC,(DEST); RET
    let read = [0xED, 0x4B, 0x4D, 0x5C, 0xC9];
    assert!(failure(Model::Spectrum, &lines, &read).contains("reads DEST"));
    // LD HL,DEST; LD DE,9000h; LDI; RET
    let copy = [0x21, 0x4D, 0x5C, 0x11, 0, 0x90, 0xED, 0xA0, 0xC9];
    assert_eq!(failure(Model::Spectrum, &lines, &copy), "");
    // LD (DEST),BC first.
    let borrow = [&[0xED, 0x43, 0x4D, 0x5C], &read[..]].concat();
    let (mut zx, mut v) = started(Model::Spectrum, &lines);
    assert_eq!(usr(&mut zx, &mut v, &borrow), Ok(ORIGIN.into()));
    assert!(failure(Model::Spectrum, &[(10, "LET i=USR i")], &borrow).contains("changes DEST"));

    let (mut zx, mut v) = started(Model::Spectrum, &lines);
    assert_eq!(zx.at(10, 1).peek_any(&mut v, i32::from(DEST)), Err(Halt::Quit));
}

#[test]
fn a_change_to_ppc_stops_the_run_if_the_line_needs_it() {
    // LD (PPC),BC; RET
    let code = [0xED, 0x43, 0x45, 0x5C, 0xC9];
    assert!(failure(Model::Spectrum, &[(10, "PRINT USR i:STOP")], &code).contains("PPC"));
    assert_eq!(failure(Model::Spectrum, &[(10, "PRINT USR i"), (20, "STOP")], &code), "");
}

#[test]
fn worksp_may_not_be_moved_and_stkend_may() {
    // LD (WORKSP),BC; RET
    assert!(failure(Model::Spectrum, &[], &[0xED, 0x43, 0x61, 0x5C, 0xC9]).contains("WORKSP"));
    let (mut zx, mut v) = started(Model::Spectrum, &[]);
    assert_eq!(zx.poke_any(&mut v, i32::from(STKEND), 1), Ok(()));
    assert_eq!(zx.poke_any(&mut v, i32::from(WORKSP), 1), Err(Halt::Quit));
}

#[test]
fn a_moved_err_sp_stops_the_run_at_a_report() {
    let (mut zx, mut v) = started(Model::Spectrum, &[]);
    zx.poke(i32::from(ERR_SP), 0).unwrap();
    assert_eq!(zx.peek(i32::from(ERR_SP)), Ok(0));
    assert_eq!(zx.board.require_error_return(Report::Ok), Ok(()));
    zx.clear(&mut v).unwrap();
    assert_eq!(zx.board.require_error_return(Report::Stop), Ok(()));
    zx.poke(i32::from(ERR_SP), 0).unwrap();
    assert_eq!(zx.board.require_error_return(Report::Stop), Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("moved ERR_SP to 65280"));
}

#[test]
fn a_handler_left_for_basic_stops_the_run_at_a_report() {
    let (mut zx, mut v) = started(Model::Spectrum, &[]);
    // LD HL,(ERR_SP); LD (HL),C; INC HL; LD (HL),B; RET
    usr(&mut zx, &mut v, &[0x2A, 0x3D, 0x5C, 0x71, 0x23, 0x70, 0xC9]).unwrap();
    usr(&mut zx, &mut v, &[0xC9]).unwrap();
    assert_eq!(zx.board.require_error_return(Report::NumberTooBig), Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("handler of its own at 30000"));
}

#[test]
fn switching_out_basics_memory_or_calling_the_dispatcher_stops_the_run() {
    let (mut zx, _) = started(Model::Ts2068, &[]);
    assert_eq!((zx.out(244, 0xF0), zx.out(244, 8)), (Ok(()), Err(Halt::Quit)));
    // LD A,1; OUT (F4h),A; RET, and JP CALL_BANK
    assert!(failure(Model::Ts2068, &[], &[0x3E, 1, 0xD3, 0xF4, 0xC9]).contains("switches out"));
    assert!(failure(Model::Ts2068, &[], &[0xC3, 0xD0, 0x65]).contains("(65D0h)"));
}

#[test]
fn cls_with_no_lower_screen_stops_the_run() {
    let (mut zx, _) = started(Model::Spectrum, &[]);
    zx.board.memory[DF_SZ] = 0;
    assert_eq!(zx.cls(), Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("DF_SZ"));
}

#[test]
fn inkey_of_the_keyboard_channel_has_a_key_only_just_after_an_interrupt() {
    let mut zx = started(Model::Spectrum, &[]).0.with_keys("k");
    let to_next_frame =
        zx.board.clock.frame_length - zx.board.clock.cycles() % zx.board.clock.frame_length;
    assert_eq!(zx.spend(to_next_frame as u32 - 100).inkey_from(0), Ok(&b""[..]));
    assert_eq!(zx.spend(200).inkey_from(0), Ok(&b"k"[..]));
}

#[test]
fn a_changed_string_that_may_be_a_variables_or_the_programs_stops_the_run() {
    let lines = [(10, "PRINT FN f(\"dog\")"), (20, "DEF FN f(s$#0)=USR i")];
    // LD IX,(DEFADD); LD L,(IX+4); LD H,(IX+5); INC (HL); RET
    let code = [0xDD, 0x2A, 0x0B, 0x5C, 0xDD, 0x6E, 4, 0xDD, 0x66, 5, 0x34, 0xC9];
    let call = |zx: &mut Machine, v: &mut Variables, text: &[u8]| {
        zx.pass("f", 0, text);
        zx.board.memory.show_parameters("f").unwrap();
        usr(zx, v, &code).is_ok()
    };
    let (mut zx, mut v) = started(Model::Spectrum, &lines);
    assert!(call(&mut zx, &mut v, b"dog") && !call(&mut zx, &mut v, b"dog"));
    let (mut zx, mut v) = started(Model::Spectrum, &lines);
    zx.assign(&mut v.text, b"a cat").unwrap();
    assert!(!call(&mut zx, &mut v, b"cat"));
    assert!(zx.board.failure().unwrap().contains("a part of a$"));
}
