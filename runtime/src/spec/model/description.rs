//! What is said of each machine.

use super::sysvars::Sysvars;
use crate::spec::pace::Prices;
use crate::spec::report::Report;
use std::ops::Range;

pub struct Spec {
    pub name: &'static str,
    /// Processor cycles in a second, the unit of the machine's clock.
    pub hertz: u64,
    /// The cycles in a television frame, or `None` where that depends on the television.
    pub frame_length: Option<u64>,
    /// The address of the first program line.
    pub program_start: u16,
    /// RAMTOP at power-on.
    pub ramtop: u16,
    /// The address lines that the hardware decodes.
    pub address_mask: u16,
    /// What the three bits above the keys read as, on the keyboard's port.
    pub idle_keyboard_bits: u8,
    /// The cycles in a second of its sound chip, or of the one that was commonly added.
    pub chip_hertz: u32,
    /// It runs 128 BASIC: it pages its memory, has a RAM disk, and prints through a serial port.
    pub is_128k: bool,
    /// The ROM's code lies below its font.
    pub font: Range<u16>,
    pub sysvars: &'static Sysvars,
    pub stack: Stack,
    pub syntax: Syntax,
    pub arithmetic: Arithmetic,
    pub accidents: Accidents,
    pub reports: Reports,
    pub rom: Rom,
    pub prices: Prices,
}

/// Where the processor's stack is, and with it the GO SUB stack.
#[derive(Clone, Copy)]
pub enum Stack {
    /// It shares the free memory with the variables.
    BelowRamtop,
    /// It has an area of its own, with room for this many return addresses.
    Fixed { top: u16, go_subs: usize },
}

pub struct Syntax {
    /// The code that ends a line.
    pub enter: u8,
    /// The code between a number's digits and its five hidden bytes.
    pub number_mark: u8,
    /// Colons separate statements, which reports and FOR variables therefore number.
    pub has_colons: bool,
    /// Codes below 32 set colours and positions, and a line may hold them anywhere.
    pub has_control_codes: bool,
    /// `USR "a"` is the address of a user-defined graphic.
    pub has_user_graphics: bool,
    pub has_unary_plus: bool,
    /// Two quotes in a string stand for one.
    pub doubles_quotes: bool,
    /// A number may have spaces among its first digits, and no digits after its point or its E.
    pub has_loose_numbers: bool,
}

pub struct Arithmetic {
    /// Integers within ±65535 have a form of their own.
    pub has_small_integers: bool,
    /// Division finds the 34th bit, which rounds a quotient whose first bit is 0.
    pub rounds_quotients: bool,
    /// A number is rounded to an integer apart from its sign, so -0.3 is negative.
    pub rounds_magnitudes: bool,
    /// A decimal exponent is applied by 1E7 and 10 at a time, and not by repeated squares.
    pub scales_by_steps: bool,
}

/// The reports that differ between the ROMs.
pub struct Reports {
    pub on_break: Report,
    /// For STOP as the answer to INPUT.
    pub on_stop_in_input: Report,
    /// For OPEN # of a channel that there is not.
    pub on_unknown_channel: Report,
    /// For CAT, ERASE, FORMAT and MOVE with no drive attached, unless they then do nothing.
    pub on_no_drive: Option<Report>,
    /// The words of report K.
    pub invalid_colour: &'static str,
}

/// The slips of one ROM that programs can see.
pub struct Accidents {
    /// CLEAR also does RESTORE.
    pub clear_restores: bool,
    /// CLEAR in a subroutine puts the calling line's number in place of the GO SUB stack's end.
    pub clear_loses_end_of_stack: bool,
    /// SCREEN$, and STR$ of a fraction, leave an extra value on the calculator stack.
    pub leaks_operands: bool,
    /// CHR$ 8 cannot back up into row 0, and CHR$ 9 does not move.
    pub has_faulty_cursor: bool,
    /// Codes 12, 123, 125 and 127 are keywords or characters, by a bit of FLAGS.
    pub has_ambiguous_codes: bool,
    /// LOAD of a string array that does not exist makes a plain string of its bytes.
    pub loads_new_array_as_string: bool,
}

/// What is known of a ROM without having it.
pub struct Rom {
    pub file_name: &'static str,
    /// The sizes of its file. The TS2068's may come with its extension ROM, which is left out.
    pub sizes: &'static [usize],
    /// The part of that file which a program sees.
    pub visible: Range<usize>,
    /// The address that RST 10h jumps to, by which a file is recognised.
    pub print_routine: u16,
    /// The address in the main loop that shows a report.
    pub main_loop: u16,
    /// STACK-BC, which USR returns through.
    pub usr_return: u16,
    /// The bytes that it has on the stack in `RANDOMIZE USR address`.
    pub pushed_by_usr: u16,
    /// What it keeps in the I register. The ZX81's is the page of its font.
    pub interrupt_page: u8,
    /// Where KEY-INPUT looks for a new key, for WAIT-KEY and the editor.
    pub key_input: Option<u16>,
    /// The main loop, and the loop over statements without CHECK-END, which lies inside it.
    pub interpreter: &'static [Range<u16>],
    pub tape_routines: Range<u16>,
    pub channels: Channels,
    /// The address and name of each routine that `rom/z80/entries.rs` supplies.
    pub symbols: &'static [(u16, &'static str)],
}

/// The ROM's channel routines.
pub struct Channels {
    pub print: u16,
    /// Takes the first of a control code's two operands.
    pub first_operand: u16,
    pub last_operand: u16,
    /// A bare return, which loaders POKE in to silence the tape messages.
    pub nothing: u16,
    pub read_key: u16,
    pub insert: u16,
    pub refuse: u16,
}
