//! What recorded screens cannot show: the printer, a live player's keys, and wild POKEs.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use super::items::{COMMA, NEWLINE, at, ink, stream, tab};
use crate::hardware::host::{Activity, Controls, Frame, Host, Key};
use crate::machine::Machine;
use crate::spec::sysvars::{CURCHL, DF_SZ, zx81};
use crate::spec::{Halt, Model, Report};
use crate::zx81;

const MODELS: [Model; 3] = [Model::Ts2068, Model::Spectrum, Model::Zx81];

/// Keeps the printer's paper, and answers every wait with N.
struct Desk(Rc<RefCell<Vec<String>>>);

impl Host for Desk {
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        if frame.activity == Activity::WaitingForKey {
            controls.tap(Key::Char('n'));
        }
        Ok(())
    }

    fn print(&mut self, row: &str) -> io::Result<()> {
        self.0.borrow_mut().push(row.to_owned());
        Ok(())
    }
}

pub(super) fn machine(model: Model) -> Machine {
    let mut zx = Machine::for_tests(model);
    zx.switch_on();
    zx
}

fn at_a_desk(model: Model) -> (Machine, Rc<RefCell<Vec<String>>>) {
    let (mut zx, paper) = (machine(model), Rc::default());
    zx.board.attach(Box::new(Desk(Rc::clone(&paper))));
    (zx, paper)
}

#[test]
fn the_printer_wraps_and_a_report_flushes_it() {
    for model in MODELS {
        let (mut zx, paper) = at_a_desk(model);
        zx.lprint((1, COMMA, 2, tab(30), 3456, NEWLINE)).unwrap();
        zx.lprint((tab(3), 7, tab(1), 8)).unwrap();
        zx.console().show_report(Report::Ok);
        assert_eq!(*paper.borrow(), ["1               2             34", "56", "   7", " 8"]);
        assert_eq!(zx.view().row_text(0), "");
    }
}

#[test]
fn copy_prints_the_upper_screen() {
    for (model, codes) in [(Model::Spectrum, &b"A`\x8F"[..]), (Model::Zx81, zx81!("A£█"))] {
        let (mut zx, paper) = at_a_desk(model);
        zx.print((at(21, 1), codes)).unwrap();
        zx.copy().unwrap();
        assert_eq!(paper.borrow().len(), 22);
        assert_eq!(paper.borrow()[21], " A£█");
    }
}

#[test]
fn answering_no_to_scroll_is_report_d() {
    let (mut zx, _) = at_a_desk(Model::Ts2068);
    (1..=22).for_each(|row| zx.println(row).unwrap());
    assert_eq!(zx.println(23), Err(Report::BreakContRepeats.into()));
    assert_eq!([0, 21, 23].map(|row| zx.view().row_text(row)), ["1", "22", ""]);
}

#[test]
fn a_channel_that_leads_into_the_missing_rom_stops_with_a_message() {
    let mut zx = machine(Model::Spectrum);
    zx.print(()).unwrap();
    let channel = zx.board.memory.word(CURCHL);
    zx.board.memory.set_word(channel, 4660);
    assert_eq!(zx.print(1), Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("4660"));
}

#[test]
fn a_damaged_zx81_display_file_stops_with_a_message() {
    let mut zx = machine(Model::Zx81);
    let first_newline = zx.board.memory.word(zx81::D_FILE);
    zx.board.memory[first_newline] = 0;
    assert_eq!(zx.print(at(0, 0)), Err(Halt::Quit));
    assert!(zx.board.failure().unwrap().contains("display file"));
}

#[test]
fn an_answer_longer_than_the_screen_is_kept_whole() {
    let long_keyword = "\\{254}";
    for model in MODELS {
        let mut zx = machine(model).with_keys(&(long_keyword.repeat(120) + "\n"));
        zx.input(()).unwrap();
        assert_eq!(zx.ask_line().unwrap().len(), 120);
        zx.end_input().unwrap();
        assert_eq!(zx.board.memory[if model == Model::Zx81 { zx81::DF_SZ } else { DF_SZ }], 2);
    }
}

#[test]
fn no_system_variable_can_be_poked_into_a_panic() {
    let mut seed = 1u32;
    let mut random = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 24) as u8
    };
    for round in 0..600 {
        let model = MODELS[round % 3];
        let mut zx = machine(model).with_keys("ab\\{12}\n");
        let (first, count) = if model == Model::Zx81 { (16384, 64) } else { (23552, 210) };
        for _ in 0..12 {
            let value = [0, 1, 255, random()][usize::from(random() % 4)];
            zx.board.memory[first + u16::from(random() % count)] = value;
            let [a, b] = [random() % 40, random() % 40].map(i32::from);
            let outcome = match random() % 9 {
                0 => zx.cls(),
                1 => zx.println((at(a, b), &[random(), random(), random()], COMMA)),
                2 => zx.print((stream(a % 4), ink(b % 10), tab(a), NEWLINE, NEWLINE)),
                3 => zx.lprint((tab(a), b, COMMA)),
                4 => zx.plot(a, b),
                5 => zx.input(()).and_then(|()| zx.ask_line()).and_then(|_| zx.end_input()),
                6 if model == Model::Zx81 => zx.scroll(),
                6 => zx.draw(a - 20, b - 20),
                _ => zx.print([random(); 40]),
            };
            assert!(matches!(outcome, Ok(()) | Err(Halt::Report(_) | Halt::Quit)));
        }
        zx.console().show_report(Report::Ok);
        assert_eq!(zx.view().dump().len(), if model == Model::Zx81 { 768 } else { 6912 });
    }
}

#[test]
fn tab_makes_a_keyword_of_the_letters_before_the_cursor() {
    for model in MODELS {
        let mut zx = machine(model).with_keys("2*sqr\\{14}abs\\{14}-9\\{14}\n");
        assert_eq!(zx.input_number(&mut (), ()).map(|answer| answer.to_f64()), Ok(6.0));
    }
}
