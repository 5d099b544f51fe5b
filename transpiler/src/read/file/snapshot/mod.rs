//! The BASIC program in a snapshot of a colour machine, and how far it had got.

mod formats;

use super::stored::saved_program;
use crate::image::Image;
use crate::read::{found::FoundProgram, refusal::problem};
use crate::{Diagnostic, Machine};
use bas2rs_runtime::Model;
use bas2rs_runtime::model::sysvars::*;
use bas2rs_runtime::prelude::{Place, statement};
use bas2rs_runtime::tape::snapshot::Snapshot;
use formats::State;
pub use formats::read;
use std::ops::{Range, RangeInclusive};

const RAM: u16 = 16384;
const END_OF_VARIABLES: u8 = 0x80;
/// A greater number in PPC, or on the GO SUB stack, is a typed command's or the stack's end.
const HIGHEST_LINE: u16 = 0x3DFF;
/// CHANS is never below this on a TS2068, and never so high on a Spectrum.
const TS2068_CHANNELS: u16 = 26688;
/// Where a 128K's own BASIC keeps the code that switches its ROMs, in place of a printer buffer.
const PAGING_CODE: Range<u16> = PRBUFF..KSTATE;
/// In FLAGS: a line is being run, not checked; and a 128K is in its own BASIC.
const IS_RUNNING: u8 = 0x80;
const IS_128_BASIC: u8 = 0x10;
/// The ROM does not nest so deep. A stack further from its error return is a program's own.
const DEEPEST_STACK: u16 = 1024;
/// This many zeros between two parts of free memory are cheaper to leave out.
const SHORTEST_GAP: usize = 16;
/// For a file that does not hold the sound chip: register 7 has every channel off.
const SILENT_CHIP: [u8; 17] = [0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0, 0, 0, 0, 0, 0, 0, 0];

/// The system variables that are a program's to set. The rest follow from its text, or are scratch.
const SETTINGS: [RangeInclusive<u16>; 9] = [
    REPDEL..=REPPER,
    CHARS..=RASP + 1,
    BORDCR..=E_PPC + 1,
    FLAGS2..=FLAGS2,
    OLDPPC..=OSPPC,
    SEED..=UDG + 1,
    PR_CC + 1..=PR_CC + 1,
    ATTR_P..=P_FLAG,
    RAMTOP - 2..=RAMTOP + 1,
];
/// What a program that goes on needs too: its screen, and its places there and in DATA.
const PROGRESS: [RangeInclusive<u16>; 5] =
    [RAM..=PRBUFF - 1, DATADD..=DATADD + 1, DF_SZ..=DF_SZ, COORDS..=COORDS + 1, ECHO_E..=SCR_CT];

/// The addresses in a ROM that its stack shows.
struct Landmarks {
    /// The error return while a line runs.
    after_run: u16,
    /// Where a USR routine returns to.
    after_usr: u16,
}

const ON_SPECTRUM: Landmarks = Landmarks { after_run: 0x1303, after_usr: 0x2D2B };

pub fn program(file: &str, name: &str, mut state: State) -> Result<FoundProgram, Diagnostic> {
    let [channels, text, variables, edit_line] =
        [CHANS, PROG, VARS, E_LINE].map(|it| state.word(it));
    let is_basic = [P_RAMT, channels, text, variables, edit_line].is_sorted_by(|a, b| a < b)
        && state.byte(edit_line - 1) == END_OF_VARIABLES;
    let (machine, landmarks) = match channels {
        TS2068_CHANNELS.. => (Machine::Ts2068, Landmarks { after_run: 0x0E8D, after_usr: 0x3882 }),
        _ if state.is_128_basic() && !state.banks.is_empty() => (Machine::Spectrum128, ON_SPECTRUM),
        _ => (Machine::Spectrum, ON_SPECTRUM),
    };
    let no_basic = problem(file, "is a snapshot with no BASIC program in it")
        .with_hint("it may hold a game in machine code, which needs an emulator");
    if !is_basic {
        return Err(no_basic);
    }
    let is_busy = state.is_in_machine_code(&landmarks);
    let progress = if is_busy { None } else { state.progress(&landmarks) };
    let (running, returns) = progress.unzip();
    if is_busy && state.calls().is_none() {
        // The code has a stack of its own, and what lies above that is not BASIC's stack.
        state.sp = state.word(ERR_SP);
    }
    // An interface may have moved the program up, and we keep it in its usual place.
    let moved = text.wrapping_sub(machine.model().program_start());
    let data_address = state.word(DATADD).wrapping_sub(moved).to_le_bytes();
    state.memory[DATADD.into()..][..2].copy_from_slice(&data_address);
    // The interrupt routine of machine code that is abandoned goes with it.
    let has_interrupts = state.interrupt_mode == 2 && !is_busy;
    let [chip_address, chip_registers @ ..] = state.chip.unwrap_or(SILENT_CHIP);
    let snapshot = Snapshot {
        border: state.border,
        video_mode: state.video_mode,
        chip_registers,
        chip_address,
        interrupt_page: if has_interrupts { Some(state.interrupt_page) } else { None },
        running,
        returns: returns.unwrap_or_default(),
        memory: state.kept_memory(machine.model()),
        progress: running.map_or(Vec::new(), |_| state.kept_progress(machine.model())),
        banks: if machine == Machine::Spectrum128 { state.kept_banks() } else { Vec::new() },
    };
    let image = Image {
        auto_start: running.map(|place| place.line),
        snapshot: Some(snapshot),
        ..Image::new(name.into(), machine.model())
    };
    let mut entry = saved_program(
        image,
        state.part(text..=variables - 1),
        state.part(variables..=edit_line - 2),
    );
    entry.labels.push((machine, "the snapshot is of one"));
    if is_busy {
        let cause = "is a snapshot that was taken inside machine code, from where it cannot go on";
        let hint = "`--start LINE` runs its BASIC from a line, with its variables and memory";
        entry.needs_start = Some(problem(file, cause).with_hint(hint));
    }
    if state.byte(text) < 0x40 { Ok(entry) } else { Err(no_basic) }
}

impl State {
    fn byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    fn part(&self, addresses: RangeInclusive<u16>) -> &[u8] {
        let (first, last) = addresses.into_inner();
        self.memory.get(first.into()..=last.into()).unwrap_or_default()
    }

    fn is_128_basic(&self) -> bool {
        self.byte(FLAGS) & IS_128_BASIC != 0 && self.word(CHANS) < TS2068_CHANNELS
    }

    /// What is on the stack above the error return, unless the stack is somewhere else.
    fn calls(&self) -> Option<impl Iterator<Item = u16>> {
        let top = self.word(ERR_SP);
        // While a report is made, the error return has itself been taken off.
        let is_near = top.wrapping_add(2).wrapping_sub(self.sp) < DEEPEST_STACK;
        is_near.then(|| (self.sp..top).step_by(2).map(|address| self.word(address)))
    }

    fn is_in_machine_code(&self, landmarks: &Landmarks) -> bool {
        let is_in_rom = self.pc < RAM || self.is_128_basic() && PAGING_CODE.contains(&self.pc);
        // A TS2068's ROM switches its banks by code that it keeps below the program.
        let is_in_system =
            (24576..TS2068_CHANNELS).contains(&self.pc) && self.word(CHANS) >= TS2068_CHANNELS;
        let is_in_usr = self.calls().map(|mut calls| calls.any(|it| it == landmarks.after_usr));
        // A 128K's editor has a stack of its own.
        !is_in_rom && !is_in_system || is_in_usr.unwrap_or(!self.is_128_basic())
    }

    /// The statement that was running and the GO SUB stack, or `None` at the prompt.
    fn progress(&self, landmarks: &Landmarks) -> Option<(Place, Vec<Place>)> {
        // INPUT and the editor each set an error return of their own, above a link to the last.
        let links = std::iter::successors(Some(self.word(ERR_SP)), |&link| {
            Some(self.word(link.wrapping_add(2))).filter(|&outer| outer > link)
        });
        let is_of_run = |address| {
            address == landmarks.after_run || self.is_128_basic() && PAGING_CODE.contains(&address)
        };
        let is_own_handler = |link| self.word(link) >= RAM && !self.is_128_basic();
        let bottom =
            links.take(3).find(|&link| is_of_run(self.word(link)) || is_own_handler(link))?;
        let is_in_input = bottom != self.word(ERR_SP);
        let is_running = is_in_input || self.byte(FLAGS) & IS_RUNNING != 0 && self.sp <= bottom;
        let place = match self.byte(NSPPC) {
            number @ ..0x80 => statement(self.word(NEWPPC), number),
            _ => statement(self.word(PPC), self.byte(SUBPPC).max(1)),
        };
        let entries = (bottom.checked_add(2)?..u16::MAX - 1).step_by(3);
        let entries = entries.map(|at| statement(self.word(at), self.byte(at + 2)));
        let mut returns: Vec<_> = entries.take_while(|back| back.line <= HIGHEST_LINE).collect();
        returns.reverse();
        (is_running && place.line <= HIGHEST_LINE && self.calls().is_some())
            .then_some((place, returns))
    }

    fn parts(&self, ranges: impl Iterator<Item = RangeInclusive<u16>>) -> Vec<(u16, Vec<u8>)> {
        ranges.map(|range| (*range.start(), self.part(range).to_vec())).collect()
    }

    fn kept_progress(&self, model: Model) -> Vec<(u16, Vec<u8>)> {
        // A stream that an interface had opened leads to a channel that we lack.
        let streams =
            (STRMS..CHARS).step_by(2).filter(|&it| matches!(self.word(it), 0 | 1 | 6 | 11 | 16));
        let trap = match model {
            Model::Ts2068 => Some(ts2068::ERRLN..=ts2068::ERRT),
            Model::Spectrum | Model::Spectrum128 | Model::Zx81 => None,
        };
        self.parts(PROGRESS.into_iter().chain(streams.map(|it| it..=it + 1)).chain(trap))
    }

    /// The rest of bank 7 is the editor's.
    fn kept_banks(&self) -> Vec<(u16, Vec<u8>)> {
        const EDITOR: usize = 0x2C00;
        let mut banks = Vec::new();
        for (&number, bytes) in &self.banks {
            let bytes = &bytes[..if number == 7 { EDITOR } else { bytes.len() }];
            let last = bytes.iter().rposition(|&byte| byte != 0);
            banks.extend(last.map(|last| (number.into(), bytes[..=last].to_vec())));
        }
        banks
    }

    fn kept_memory(&self, model: Model) -> Vec<(u16, Vec<u8>)> {
        // The first graphics must be replaced even by zeros.
        let above = self.word(RAMTOP).saturating_add(1);
        let graphics = above.max(model.spec().ramtop + 1);
        let mut parts = self.parts(SETTINGS.into_iter().chain([graphics..=u16::MAX]));
        if model == Model::Ts2068 {
            parts.push((ts2068::VIDMOD, vec![self.byte(ts2068::VIDMOD)]));
        }
        if model == Model::Spectrum128 {
            use spectrum128::{BANK_M, BAUD, SFNEXT, SFSPACE, WIDTH};
            // The snapshot may have been taken while the editor's ROM and bank were in.
            let was_editing = self.byte(BANK_M) & 0x17 == 7;
            parts.push((BANK_M, vec![if was_editing { 16 } else { self.byte(BANK_M) & 0xF | 16 }]));
            parts.extend(self.parts([BAUD..=WIDTH, SFNEXT..=SFSPACE + 2].into_iter()));
        }
        // The stack of a Spectrum lies under RAMTOP, and is of no use without the ROM.
        let stack = Some(self.sp).filter(|&sp| sp > self.word(STKEND)).unwrap_or(above);
        let printer = PRBUFF..if self.is_128_basic() { PRBUFF } else { KSTATE };
        for free in
            [printer, self.word(STKEND).max(self.word(E_LINE))..stack.min(above), above..graphics]
        {
            let used: Vec<u16> = free.filter(|&address| self.byte(address) != 0).collect();
            let runs = used.chunk_by(|&one, &next| usize::from(next - one) <= SHORTEST_GAP);
            parts.extend(self.parts(runs.map(|run| run[0]..=run[run.len() - 1])));
        }
        parts
    }
}
