//! Memory as the ROM leaves it when a program starts.

use super::Store;
use crate::keyword::{Keyword, number_mark};
use crate::machine::Machine;
use crate::machine::outside::Player;
use crate::machine::sysvars::{self as colour, ts2068, zx81};
use crate::model::Model;
use crate::number::Number;
use crate::screen::ZX81_NEWLINE;
use crate::variables::END_OF_VARIABLES;

/// Lies under the return addresses on the stack.
pub(super) const END_OF_STACK: u8 = 0x3E;

/// Programs take an interrupt vector of 65535 from here, and put there a relative jump whose
/// operand is the first byte of the ROM.
const UNUSED_ROM: std::ops::Range<usize> = 0x386E..0x3D00;
const DISABLE_INTERRUPTS: u8 = 0xF3;

const COLOUR_RAMTOP: u16 = 65367;
const ZX81_RAMTOP: u16 = 32768;
pub(super) const TS2068_STACK: u16 = 25088;
const ZX81_ROWS: usize = 24;

const COLOUR_BYTES: &[(u16, u8)] = &[
    (colour::KSTATE, 255),
    (colour::KSTATE + 4, 255),
    (colour::LAST_K, 13),
    (colour::REPDEL, 35),
    (colour::REPPER, 5),
    (colour::RASP, 64),
    (colour::ERR_NR, 255),
    (colour::FLAGS, 204),
    (colour::TV_FLAG, 1),
    (colour::NSPPC, 255),
    (colour::BORDCR, 56),
    (colour::FLAGS2, 16),
    (colour::DF_SZ, 2),
    (colour::P_POSN, 33),
    (colour::SCR_CT, 1),
    (colour::ATTR_P, 56),
    (colour::ATTR_T, 56),
];

const COLOUR_WORDS: &[(u16, u16)] = &[
    (colour::CHARS, 15360),
    (colour::MEM, colour::MEMBOT),
    (colour::UDG, COLOUR_RAMTOP + 1),
    (colour::PR_CC, colour::PRBUFF),
    (colour::ECHO_E, u16::from_le_bytes([33, 23])),
    (colour::DF_CC, 16384),
    (colour::DF_CCL, 20704),
    (colour::S_POSN, u16::from_le_bytes([33, 24])),
    (colour::S_POSNL, u16::from_le_bytes([33, 23])),
    (colour::RAMTOP, COLOUR_RAMTOP),
    (colour::P_RAMT, 65535),
];

const ZX81_BYTES: &[(u16, u8)] = &[
    (zx81::ERR_NR, 255),
    (zx81::FLAGS, 192),
    (zx81::DF_SZ, 2),
    (zx81::DEBOUNCE, 255),
    (zx81::PR_CC, 188),
    (zx81::PRBUFF + 32, ZX81_NEWLINE),
];

const ZX81_WORDS: &[(u16, u16)] = &[
    (zx81::RAMTOP, ZX81_RAMTOP),
    (zx81::MEM, zx81::MEMBOT),
    (zx81::LAST_K, 65535),
    (zx81::S_POSN, u16::from_le_bytes([33, 24])),
];

impl Machine {
    /// Switches the machine on, and puts its program in.
    pub(crate) fn set_up_memory(&mut self) {
        self.memory.bytes_mut().fill(0);
        self.store = Store::default();
        self.deck = Default::default();
        self.code = Default::default();
        self.returns.clear();
        if self.model == Model::Zx81 {
            self.set_up_zx81();
        } else {
            self.set_up_colour_machine();
        }
        let program = self.program;
        self.install(program.text, if program.keeps_variables { program.variables } else { &[] });
    }

    /// The address of a system variable that every machine has.
    #[inline]
    pub(crate) fn sysvar(&self, on_colour_machine: u16, on_zx81: u16) -> u16 {
        if self.model == Model::Zx81 { on_zx81 } else { on_colour_machine }
    }

    fn set_up_colour_machine(&mut self) {
        self.preset(COLOUR_BYTES, COLOUR_WORDS);
        let channels = if self.model == Model::Ts2068 {
            self.preset(&[], &[(ts2068::SYSCON, 24298), (ts2068::MSTBOT, TS2068_STACK)]);
            26688
        } else {
            self.memory.bytes_mut()[UNUSED_ROM].fill(0xFF);
            self.memory[0] = DISABLE_INTERRUPTS;
            23734
        };
        self.preset(&[], &[(colour::CHANS, channels), (colour::CURCHL, channels)]);
        self.set_up_channels();
        self.memory.set_word(colour::PROG, self.model.program_start());
        self.move_ramtop(COLOUR_RAMTOP);
    }

    fn set_up_zx81(&mut self) {
        self.preset(ZX81_BYTES, ZX81_WORDS);
        self.store.stack_top = ZX81_RAMTOP;
        self.memory[ZX81_RAMTOP - 1] = END_OF_STACK;
    }

    fn preset(&mut self, bytes: &[(u16, u8)], words: &[(u16, u16)]) {
        for &(address, value) in bytes {
            self.memory[address] = value;
        }
        for &(address, value) in words {
            self.memory.set_word(address, value);
        }
    }

    pub(super) fn move_ramtop(&mut self, ramtop: u16) {
        self.memory.set_word(colour::RAMTOP, ramtop);
        self.store.stack_top = ramtop;
        if self.model == Model::Spectrum {
            self.memory[ramtop] = END_OF_STACK;
        }
    }

    /// Replaces the program, and the variables that the next `load_variables` gives it.
    pub(crate) fn install(&mut self, text: &[u8], variables: &[u8]) {
        self.install_with_state(text, variables, self.program.zx81_state);
    }

    /// `state` stands for the program's `zx81_state`.
    pub(crate) fn install_with_state(&mut self, text: &[u8], variables: &[u8], state: &[u8]) {
        let start = self.model.program_start();
        let (saved_sysvars, display) = self.zx81_state(state);
        let fits = usize::from(start) + text.len() + display.len() < self.store.stack_top.into();
        self.store.outside_text = (!fits).then(|| text.to_vec());
        let resident = if fits { text } else { &[] };
        self.store.text_length = resident.len() as u16;
        self.store.deletions.clear();
        self.store.replaced_functions.clear();
        self.store.changeable.clear();
        self.store.functions = Default::default();
        self.store.loaded_variables = variables.to_vec();
        self.store.command = self.starting_command();
        (self.store.array_bytes, self.store.number_bytes) = (variables.len(), 0);

        let text_end = self.text_end();
        let variables_start = text_end.wrapping_add(display.len() as u16);
        self.memory.write(start, &[resident, &display, &[END_OF_VARIABLES]].concat());
        if self.model == Model::Zx81 {
            self.place_zx81_display(saved_sysvars, state.len() > saved_sysvars.len(), text_end);
        } else if !self.program.keeps_variables {
            let last_typed = self.lines().last().map_or(0, |(number, ..)| number);
            self.memory.set_word(colour::E_PPC, last_typed);
        }
        self.memory.set_word(self.sysvar(colour::VARS, zx81::VARS), variables_start);
        self.restore_to(0);
        self.review_room();
        self.refresh_pointers();
    }

    /// The system variables and the display file that follow a ZX81's program into memory.
    fn zx81_state<'a>(&self, state: &'a [u8]) -> (&'a [u8], Vec<u8>) {
        if self.model != Model::Zx81 {
            return (&[], Vec::new());
        }
        let sysvars_length = usize::from(self.model.program_start() - zx81::VERSN);
        let (sysvars, display) = state.split_at_checked(sysvars_length).unwrap_or_default();
        if !display.is_empty() {
            return (sysvars, display.to_vec());
        }
        let row = [&[0; 32][..], &[ZX81_NEWLINE]].concat();
        (sysvars, [&[ZX81_NEWLINE], &row.repeat(ZX81_ROWS)[..]].concat())
    }

    fn place_zx81_display(&mut self, saved_sysvars: &[u8], was_running: bool, display_file: u16) {
        self.memory.write(zx81::VERSN, saved_sysvars);
        let cursor = if was_running {
            self.memory.word(zx81::DF_CC).wrapping_sub(self.memory.word(zx81::D_FILE))
        } else {
            self.preset(&[(zx81::DF_SZ, 2), (zx81::S_POSN, 33), (zx81::S_POSN + 1, 24)], &[]);
            1
        };
        self.memory.set_word(zx81::D_FILE, display_file);
        self.memory.set_word(zx81::DF_CC, display_file.wrapping_add(cursor));
        // A script's frames are always those of 60 Hz.
        let is_scripted = matches!(self.session.player, Player::Script(_));
        self.memory[zx81::MARGIN] =
            if is_scripted || self.program.zx81_frame_rate == 60 { 31 } else { 55 };
    }

    /// `RUN`, or `CLS: GO TO line` for a program that keeps its variables. A ZX81 keeps none.
    fn starting_command(&self) -> Vec<u8> {
        let code = |keyword: Keyword| keyword.code(self.model).unwrap_or_default();
        let line = self.program.start.line;
        let command = match self.model {
            Model::Zx81 => return Vec::new(),
            _ if self.program.keeps_variables => [
                &[code(Keyword::Cls), b':', code(Keyword::GoTo)],
                line.to_string().as_bytes(),
                &[number_mark(self.model)],
                &Number::integer(line.into()).to_bytes(),
            ]
            .concat(),
            _ => vec![code(Keyword::Run)],
        };
        [&command[..], &[b'\r', END_OF_VARIABLES]].concat()
    }
}
