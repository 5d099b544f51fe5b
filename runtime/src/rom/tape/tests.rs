use super::{Content, file_name};
use crate::data::tape::tap::{self, Header, Kind};
use crate::data::{Number, Saved, SavedVariable, Stored, Visible};
use crate::hardware::board::outside::Player;
use crate::hardware::host::script::Script;
use crate::hardware::host::{Controls, Frame, Host};
use crate::machine::Machine;
use crate::machine::Program;
use crate::spec::{Halt, Model, Report, line};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

/// `10 CLS` and `20 REM ab`.
const TEXT: &[u8] = b"\0\x0A\x02\0\xFB\r\0\x14\x04\0\xEAab\r";
/// `5 STOP`.
const OTHER_TEXT: &[u8] = b"\0\x05\x02\0\xE2\r";
const LOADING_ERROR: Halt = Halt::Report(Report::TapeLoadingError);

#[derive(Clone, Default)]
struct Folder {
    files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    is_full: bool,
}

impl Host for Folder {
    fn frame(&mut self, _: &mut Frame<'_>, _: &mut Controls) -> io::Result<()> {
        Ok(())
    }

    fn tape_names(&mut self) -> io::Result<Vec<String>> {
        Ok(self.files.borrow().keys().cloned().collect())
    }

    fn read_tape(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.files.borrow().get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write_tape(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.files.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }
}

/// Leaves every variable to the machine.
struct NoFields;

impl Visible for NoFields {
    fn each(&mut self, _: &mut dyn FnMut(&str, &mut dyn Stored)) {}
}

fn machine(program: Program, folder: &Folder) -> Machine {
    let mut zx = Machine::new(Box::leak(Box::new(program)));
    zx.board.attach(Box::new(folder.clone()));
    zx.board.session.player = Player::Script(Script::default());
    zx.switch_on();
    zx
}

fn with_tape(files: &[Vec<u8>]) -> Program {
    let tape = tap::split(files.concat().leak()).0.leak();
    Program { text: TEXT, tape, ..Program::EMPTY }
}

fn file(kind: Kind, name: &str, start: u16, data: &[u8]) -> Vec<u8> {
    let (name, length) = (tap::padded_name(name.as_bytes()), data.len() as u16);
    Header { kind, name, length, start, text_length: length }.file(data)
}

fn set(zx: &mut Machine, name: &str, value: Saved) {
    zx.board
        .memory
        .store_variable(&mut NoFields, &SavedVariable { name: name.into(), value })
        .unwrap();
}

fn scores(first: i32) -> Saved {
    Saved::Numbers { bounds: vec![2], values: vec![first.into(), Number::PI] }
}

#[test]
fn load_prints_the_names_that_go_by() {
    let tape = [file(Kind::Bytes, "x", 40000, b"1"), file(Kind::Bytes, "c", 40000, b"2")];
    let mut zx = machine(with_tape(&tape), &Folder::default());
    zx.load(&mut NoFields, b"c", Content::code(.., ..)).unwrap();
    assert_eq!(zx.board.memory[40000], b'2');
    let screen = zx.view().text();
    assert_eq!(
        screen.lines().map(str::trim_end).take(3).collect::<Vec<_>>(),
        ["", "Bytes: x", "Bytes: c"]
    );

    assert_eq!(zx.load(&mut NoFields, b"y", Content::code(.., ..)), Err(LOADING_ERROR));
    assert!(zx.board.session.notes().any(|note| note.contains("y.tap")));
}

#[test]
fn code_goes_where_it_is_told_unless_it_is_too_long() {
    let tape = [file(Kind::Bytes, "c", 40000, b"abc")];
    let mut zx = machine(with_tape(&tape), &Folder::default());
    assert_eq!(zx.load(&mut NoFields, b"", Content::code(50000, 2)), Err(LOADING_ERROR));
    zx.load(&mut NoFields, b"", Content::code(50000, 9)).unwrap();
    assert_eq!((zx.board.memory[40000], zx.board.memory[50002]), (0, b'c'));
}

#[test]
fn a_saved_array_goes_before_the_built_in_one() {
    let folder = Folder::default();
    let program = with_tape(&[file(Kind::Numbers, "hi", 0x8100, b"\x01\x01\0\0\0\0\0\0")]);
    let mut zx = machine(program, &folder);
    set(&mut zx, "a()", scores(7));
    zx.save(&mut NoFields, b"hi", Content::array("a()")).unwrap();
    zx.verify(&mut NoFields, b"", Content::array("a()")).unwrap();
    let saved = zx.board.memory.variables_image(&mut NoFields);
    set(&mut zx, "a()", scores(8));
    assert_eq!(zx.verify(&mut NoFields, b"hi", Content::array("a()")), Err(LOADING_ERROR));

    let mut next_run = machine(program, &folder);
    next_run.load(&mut NoFields, b"", Content::array("a()")).unwrap();
    assert_eq!(next_run.board.memory.variables_image(&mut NoFields), saved);
}

#[test]
fn a_save_replaces_only_its_own_of_two_built_in_blocks_with_one_name() {
    let folder = Folder::default();
    folder.files.borrow_mut().insert("g.tap".into(), file(Kind::Bytes, "g", 50000, b"S"));
    let tape = [file(Kind::Bytes, "g", 40000, b"1"), file(Kind::Bytes, "g", 50000, b"2")];
    let mut zx = machine(with_tape(&tape), &folder);
    for _ in tape {
        zx.load(&mut NoFields, b"g", Content::code(.., ..)).unwrap();
    }
    assert_eq!((zx.board.memory[40000], zx.board.memory[50000]), (b'1', b'S'));
}

#[test]
fn a_load_with_no_name_takes_the_save_and_not_an_older_copy() {
    let folder = Folder::default();
    for (name, data) in [("a copy.tap", b"1"), ("hi.tap", b"2")] {
        folder.files.borrow_mut().insert(name.into(), file(Kind::Bytes, "hi", 40000, data));
    }
    let mut zx = machine(with_tape(&[]), &folder);
    zx.load(&mut NoFields, b"", Content::code(.., ..)).unwrap();
    assert_eq!(zx.board.memory[40000], b'2');
}

#[test]
fn a_plain_string_comes_back_as_an_array_that_keeps_its_bytes() {
    let mut zx = machine(with_tape(&[]), &Folder::default());
    set(&mut zx, "w$", Saved::Text(b"oak".into()));
    zx.save(&mut NoFields, b"w", Content::array("w$")).unwrap();
    zx.load(&mut NoFields, b"w", Content::array("w$")).unwrap();
    set(&mut zx, "n", Saved::Number(5.into()));
    zx.save(&mut NoFields, b"game", Content::program()).unwrap();
    assert_eq!(zx.load(&mut NoFields, b"game", Content::program()), Err(Halt::Loaded));
    zx.board.memory.load_variables(&mut NoFields).unwrap();
    assert_eq!(zx.board.memory.variables_image(&mut NoFields), b"\xD7\x03\0oakn\0\0\x05\0\0");
}

#[test]
fn files_of_one_name_share_a_tape_and_replace_their_like() {
    let folder = Folder::default();
    let mut zx = machine(with_tape(&[]), &folder);
    for _ in 0..2 {
        zx.save(&mut NoFields, b"game", Content::program_from(20)).unwrap();
        zx.save(&mut NoFields, b"game", Content::code(40000, 3)).unwrap();
    }
    let files = folder.files.borrow();
    let headers = tap::split(&files["game.tap"]).0.into_iter().filter_map(Header::read);
    let found: Vec<_> = headers.map(|header| (header.kind, header.start)).collect();
    assert_eq!(found, [(Kind::Program, 20), (Kind::Bytes, 40000)]);
}

#[test]
fn a_saved_game_comes_back_with_its_variables_and_poked_remark() {
    let folder = Folder::default();
    let mut zx = machine(with_tape(&[]), &folder);
    set(&mut zx, "score", Saved::Number(5.into()));
    let remark = Model::Ts2068.program_start() + 11;
    zx.poke(i32::from(remark), 33).unwrap();
    zx.save(&mut NoFields, b"game", Content::program_from(15)).unwrap();

    let mut next_run = machine(with_tape(&[]), &folder);
    assert_eq!(next_run.load(&mut NoFields, b"game", Content::program()), Err(Halt::Loaded));
    next_run.board.memory.load_variables(&mut NoFields).unwrap();
    assert_eq!((next_run.tape.start, next_run.board.memory[remark]), (line(20), 33));
    assert_eq!(
        next_run.board.memory.variables_image(&mut NoFields),
        zx.board.memory.variables_image(&mut NoFields)
    );
}

#[test]
fn a_program_loads_only_if_it_was_compiled() {
    static LATER: Program = Program { text: OTHER_TEXT, ..Program::EMPTY };
    static LATER_PROGRAMS: [&Program; 1] = [&LATER];
    let loader = with_tape(&[
        file(Kind::Program, "two", 0, OTHER_TEXT),
        file(Kind::Bytes, "c", 40000, b"2"),
    ]);
    let mut zx = machine(Program { sequels: &LATER_PROGRAMS, ..loader }, &Folder::default());
    assert_eq!(zx.load(&mut NoFields, b"", Content::program()), Err(Halt::Loaded));
    assert_eq!((zx.board.memory.program_text(), zx.tape.start), (OTHER_TEXT, line(5)));
    assert_eq!(zx.load(&mut NoFields, b"", Content::code(.., ..)), Ok(()));

    for (action, advice) in [
        (Machine::load as fn(&mut _, &mut dyn Visible, &[u8], _) -> _, "not compiled"),
        (Machine::merge, "both files"),
    ] {
        let mut zx = machine(loader, &Folder::default());
        assert_eq!(action(&mut zx, &mut NoFields, b"", Content::program()), Err(Halt::Quit));
        assert!(zx.board.failure().unwrap().contains(advice));
    }
}

#[test]
fn failures_give_reports_and_change_nothing() {
    let folder = Folder { is_full: true, ..Folder::default() };
    let mut damaged = file(Kind::Bytes, "c", 40000, b"abc");
    *damaged.last_mut().unwrap() ^= 1;
    folder.files.borrow_mut().insert("c.tap".into(), damaged);
    let mut zx = machine(with_tape(&[]), &folder);
    assert_eq!(zx.load(&mut NoFields, b"c", Content::code(.., ..)), Err(LOADING_ERROR));
    assert_eq!(zx.board.memory[40000], 0);
    for (name, content, report) in [
        (&b"c"[..], Content::screen(), Report::InvalidDevice),
        (b"", Content::code(-1, 1), Report::InvalidFileName),
        (b"elevenchars", Content::program(), Report::InvalidFileName),
        (b"c", Content::code(-1, 1), Report::IntegerOutOfRange),
        (b"c", Content::array("z$"), Report::VariableNotFound),
    ] {
        assert_eq!(zx.save(&mut NoFields, name, content), Err(report.into()));
    }
}

#[test]
fn a_zx81_goes_on_after_its_save_with_the_same_screen() {
    let text = b"\0\x0A\x02\0\xF8\x76\0\x14\x02\0\xE3\x76";
    let (program, folder) =
        (Program { model: Model::Zx81, text, ..Program::EMPTY }, Folder::default());
    let mut zx = machine(program, &folder);
    zx.console().print_codes(crate::zx81!("HELLO")).unwrap();
    set(&mut zx, "a()", scores(7));
    zx.at(10, 1).save(&mut NoFields, crate::zx81!("GAM[E]"), Content::program()).unwrap();
    assert!(folder.files.borrow().contains_key("GAME.p"));

    let mut next_run = machine(program, &folder);
    assert_eq!(next_run.load(&mut NoFields, b"", Content::program()), Err(Halt::Loaded));
    next_run.board.memory.load_variables(&mut NoFields).unwrap();
    assert_eq!((next_run.tape.start, next_run.view().dump()), (line(20), zx.view().dump()));
    assert_eq!(
        next_run.board.memory.variables_image(&mut NoFields),
        zx.board.memory.variables_image(&mut NoFields)
    );
}

#[test]
fn a_name_becomes_one_plain_file_name() {
    for (name, file) in [
        ("hi score", "hi score.tap"),
        ("../a", "%2E%2E%2Fa.tap"),
        ("c:\\x\n", "c%3A%5Cx%0A.tap"),
        ("com1", "com1%.tap"),
        ("", "%.tap"),
    ] {
        assert_eq!(file_name(Model::Spectrum, name.as_bytes()), file);
    }
}
