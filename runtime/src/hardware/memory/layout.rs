//! Memory as the ROM leaves it when a program starts.

use super::room::END_OF_STACK;
use super::{Memory, ProgramFacts};
use crate::data::{Number, tape::p, variables::END_OF_VARIABLES};
use crate::hardware::screen::ZX81_NEWLINE;
use crate::hardware::screen::font::{self, Font};
use crate::spec::sysvars::{self as colour, spectrum128, ts2068, zx81};
use crate::spec::{Family, Keyword, Model, RAM_START, Stack, number_mark};

/// Programs take an interrupt vector of 65535 from here, and put there a relative jump whose
/// operand is the first byte of the ROM.
const UNUSED_ROM: std::ops::Range<usize> = 0x386E..0x3D00;
const DISABLE_INTERRUPTS: u8 = 0xF3;

/// The part of the font, from A to U, that the user-defined graphics start as.
const GRAPHIC_LETTERS: std::ops::Range<usize> =
    (b'A' - b' ') as usize * 8..(b'V' - b' ') as usize * 8;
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
    (colour::PR_CC, colour::PRBUFF),
    (colour::ECHO_E, u16::from_le_bytes([33, 23])),
    (colour::DF_CC, 16384),
    (colour::DF_CCL, 20704),
    (colour::S_POSN, u16::from_le_bytes([33, 24])),
    (colour::S_POSNL, u16::from_le_bytes([33, 23])),
    (colour::P_RAMT, 65535),
];

const BYTES_128K: &[(u16, u8)] = &[
    (colour::FLAGS, 221),
    (colour::REPPER, 2),
    (colour::P_POSN, 0),
    (spectrum128::BANK_M, 16),
    (spectrum128::RAMRST, 207),
    (spectrum128::WIDTH, 80),
    // With the word before it, this makes 76,780 bytes.
    (spectrum128::SFSPACE + 2, 1),
];

const WORDS_128K: &[(u16, u16)] = &[
    (colour::PR_CC, 0),
    (spectrum128::BAUD, 11),
    (spectrum128::SFNEXT, spectrum128::CATALOGUE),
    (spectrum128::SFSPACE, 11244),
    (spectrum128::RNFIRST, 10),
    (spectrum128::RNSTEP, 10),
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
    (zx81::MEM, zx81::MEMBOT),
    (zx81::LAST_K, 65535),
    (zx81::S_POSN, u16::from_le_bytes([33, 24])),
];

impl Memory {
    /// Switches the machine on. A font that is given goes before the ROM's, and that before our own.
    pub(crate) fn power_on(&mut self, rom: Option<&[u8]>, font: Option<&Font>) {
        *self = Memory { has_rom: rom.is_some(), ..Memory::new(self.model) };
        let ramtop = self.model.spec().ramtop;
        match self.model.family() {
            Family::Colour => {
                self.set_up_colour_machine();
                self.move_ramtop(ramtop);
                self.fit_rom(rom, font.is_some(), font.unwrap_or(&font::BUILT_IN));
                let letters = self.bytes()[font::FONT_ADDRESS.into()..][GRAPHIC_LETTERS].to_vec();
                self.set_word(colour::UDG, ramtop + 1);
                self.write(ramtop + 1, &letters);
            }
            Family::Zx81 => {
                self.preset(ZX81_BYTES, ZX81_WORDS);
                self.set_word(zx81::RAMTOP, ramtop);
                self.stack_top = ramtop;
                self[ramtop - 1] = END_OF_STACK;
                let shapes = font.unwrap_or(&font::BUILT_IN);
                let glyphs: Vec<_> =
                    (0..64).flat_map(|code| font::zx81_glyph(shapes, code)).collect();
                self.fit_rom(rom, font.is_some(), &glyphs);
            }
        }
    }

    /// A ZX81's ROM is half the size of its space, and shows there twice.
    fn fit_rom(&mut self, rom: Option<&[u8]>, is_font_given: bool, glyphs: &[u8]) {
        let space = &mut self.bytes_mut()[..RAM_START.into()];
        space
            .iter_mut()
            .zip(rom.unwrap_or_default().iter().cycle())
            .for_each(|(to, &byte)| *to = byte);
        if is_font_given || rom.is_none() {
            self.write(self.model.spec().font.start, glyphs);
        }
    }

    fn set_up_colour_machine(&mut self) {
        self.preset(COLOUR_BYTES, COLOUR_WORDS);
        match self.model.spec().stack {
            Stack::Fixed { top, .. } => {
                self.preset(&[], &[(ts2068::SYSCON, 24298), (ts2068::MSTBOT, top)])
            }
            Stack::BelowRamtop => {}
        }
        let channels = match self.model {
            Model::Ts2068 => 26688,
            Model::Spectrum | Model::Zx81 => {
                self.bytes_mut()[UNUSED_ROM].fill(0xFF);
                self[0] = DISABLE_INTERRUPTS;
                23734
            }
            Model::Spectrum128 => {
                self.preset(BYTES_128K, WORDS_128K);
                self[0] = DISABLE_INTERRUPTS;
                23734
            }
        };
        self.preset(&[], &[(colour::CHANS, channels), (colour::CURCHL, channels)]);
        self.set_word(colour::PROG, self.model.program_start());
    }

    pub(super) fn preset(&mut self, bytes: &[(u16, u8)], words: &[(u16, u16)]) {
        for &(address, value) in bytes {
            self[address] = value;
        }
        for &(address, value) in words {
            self.set_word(address, value);
        }
    }

    pub(crate) fn move_ramtop(&mut self, ramtop: u16) {
        self.set_word(colour::RAMTOP, ramtop);
        self.stack_top = ramtop;
        if let Stack::BelowRamtop = self.model.spec().stack {
            self[ramtop] = END_OF_STACK;
        }
    }

    /// Replaces the program, and the variables that the next `load_variables` gives it.
    pub(crate) fn install(&mut self, program: ProgramFacts, variables: &[u8], zx81_state: &[u8]) {
        self.program = program;
        self.make_room_for_cartridge();
        let (start, text) = (self.model.program_start(), program.text);
        let ((saved_sysvars, display), command) = match self.model.family() {
            Family::Colour => (Default::default(), self.starting_command()),
            Family::Zx81 => (self.split_zx81_state(zx81_state), Vec::new()),
        };
        let fits = self.cartridge_room == 0
            && usize::from(start) + text.len() + display.len() < self.stack_top.into();
        self.outside_text = (!fits).then(|| text.to_vec());
        let resident = if fits { text } else { &[] };
        self.text_length = resident.len() as u16;
        self.deletions.clear();
        self.changeable.clear();
        self.functions = Default::default();
        self.loaded_variables = variables.to_vec();
        self.command = command;
        self.array_bytes = variables.len();
        self.numbers = Default::default();
        self.unforeseen = Default::default();
        self.waiting_operands = 0;

        let text_end = self.text_end();
        let variables_start = text_end.wrapping_add(display.len() as u16 + self.cartridge_room);
        self.write(
            start + self.cartridge_room,
            &[resident, &display, &[END_OF_VARIABLES]].concat(),
        );
        match self.model.family() {
            Family::Zx81 => self.place_zx81_display(
                saved_sysvars,
                zx81_state.len() > saved_sysvars.len(),
                text_end,
            ),
            Family::Colour if program.go_to.is_some() => {}
            Family::Colour => {
                let last_typed = self.lines().last().map_or(0, |(number, ..)| number);
                self.set_word(colour::E_PPC, last_typed);
            }
        }
        self.set_word(self.model.sysvars().vars, variables_start);
        // There are no old definitions for them to disagree with.
        self.read_definitions().ok();
        self.restore_to(0);
        self.review_room();
        self.refresh_pointers();
    }

    /// Below the channels, the ROM puts the RAM that a cartridge reserves, and a buffer for its lines.
    fn make_room_for_cartridge(&mut self) {
        const LINE_BUFFER: u16 = 208;
        if let (0, &[_, _, low, high, ..]) = (self.cartridge_room, self.program.cartridge) {
            let reserved = u16::from_le_bytes([low, high]);
            self.set_word(ts2068::ARSBUF, self.word(colour::CHANS) + reserved);
            self.cartridge_room = reserved + LINE_BUFFER;
            for pointer in [colour::CHANS, colour::CURCHL, colour::PROG] {
                self.set_word(pointer, self.word(pointer) + self.cartridge_room);
            }
        }
    }

    /// The system variables and the display file that follow a ZX81's program into memory.
    fn split_zx81_state<'a>(&self, state: &'a [u8]) -> (&'a [u8], Vec<u8>) {
        let sysvars_length = usize::from(self.model.program_start() - zx81::VERSN);
        let (sysvars, display) = state.split_at_checked(sysvars_length).unwrap_or_default();
        if !display.is_empty() {
            return (sysvars, display.to_vec());
        }
        let row = [&[0; 32][..], &[ZX81_NEWLINE]].concat();
        (sysvars, [&[ZX81_NEWLINE], &row.repeat(ZX81_ROWS)[..]].concat())
    }

    fn place_zx81_display(&mut self, saved_sysvars: &[u8], was_running: bool, display_file: u16) {
        self.write(zx81::VERSN, saved_sysvars);
        let cursor = if was_running {
            self.word(zx81::DF_CC).wrapping_sub(self.word(zx81::D_FILE))
        } else {
            self.preset(&[(zx81::DF_SZ, 2), (zx81::S_POSN, 33), (zx81::S_POSN + 1, 24)], &[]);
            1
        };
        self.set_word(zx81::D_FILE, display_file);
        self.set_word(zx81::DF_CC, display_file.wrapping_add(cursor));
        self[zx81::MARGIN] = p::margin_at(if self.is_at_60_hz { 60 } else { 50 });
    }

    /// `RUN`, or `CLS: GO TO line` for a program that keeps its variables.
    fn starting_command(&self) -> Vec<u8> {
        let code = |keyword: Keyword| keyword.code(self.model).unwrap_or_default();
        let command = match self.program.go_to {
            Some(line) => [
                &[code(Keyword::Cls), b':', code(Keyword::GoTo)],
                line.to_string().as_bytes(),
                &[number_mark(self.model)],
                &Number::integer(line.into()).to_bytes(),
            ]
            .concat(),
            None => vec![code(Keyword::Run)],
        };
        [&command[..], &[b'\r', END_OF_VARIABLES]].concat()
    }
}
