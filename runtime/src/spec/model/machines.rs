//! The description of each machine.

use super::description::*;
use super::sysvars;
use crate::spec::pace::{Job, prices};
use crate::spec::report::Report;

macro_rules! symbols {
    ($($address:literal $name:ident,)*) => { &[$(($address, stringify!($name)),)*] };
}

const NO_ACCIDENTS: Accidents = Accidents {
    clear_restores: false,
    clear_loses_end_of_stack: false,
    leaks_operands: false,
    has_faulty_cursor: false,
    has_ambiguous_codes: false,
    loads_new_array_as_string: false,
};

pub(super) const SPECTRUM: Spec = Spec {
    name: "ZX Spectrum",
    hertz: 3_500_000,
    frame_length: Some(69_888),
    program_start: 23755,
    ramtop: 65367,
    address_mask: 0xFFFF,
    idle_keyboard_bits: 0xA0,
    chip_hertz: 1_773_450,
    is_128k: false,
    font: 15616..16384,
    sysvars: &sysvars::COMMON,
    stack: Stack::BelowRamtop,
    syntax: Syntax {
        enter: 13,
        number_mark: 14,
        has_colons: true,
        has_control_codes: true,
        has_user_graphics: true,
        has_unary_plus: true,
        doubles_quotes: true,
        has_loose_numbers: false,
    },
    arithmetic: Arithmetic {
        has_small_integers: true,
        rounds_quotients: false,
        rounds_magnitudes: false,
        scales_by_steps: false,
    },
    accidents: Accidents { leaks_operands: true, has_faulty_cursor: true, ..NO_ACCIDENTS },
    reports: Reports {
        on_break: Report::BreakIntoProgram,
        on_stop_in_input: Report::StopInInput,
        on_unknown_channel: Report::InvalidFileName,
        on_no_drive: Some(Report::InvalidStream),
        invalid_colour: "Invalid colour",
    },
    rom: Rom {
        file_name: "48.rom",
        sizes: &[16384],
        visible: 0..16384,
        print_routine: 0x15F2,
        main_loop: 0x1303,
        usr_return: 0x2D2B,
        pushed_by_usr: 18,
        interrupt_page: 0x3F,
        key_input: Some(0x10AF),
        interpreter: &[0x12A2..0x1391, 0x1B17..0x1BEE, 0x1BF4..0x1C01],
        tape_routines: 0x04C2..0x0605,
        channels: Channels {
            print: 0x09F4,
            first_operand: 0x0A6D,
            last_operand: 0x0A87,
            nothing: 0x096F,
            read_key: 0x10A8,
            insert: 0x0F81,
            refuse: 0x15C4,
        },
        symbols: symbols! {
            0x0000 reset, 0x0008 report, 0x0010 print_code, 0x0018 get_char, 0x0020 next_char,
            0x0038 interrupt, 0x0052 return, 0x0055 report_in_l, 0x0064 nmi, 0x0066 nmi,
            0x006F jump, 0x007C return, 0x028E scan_keys, 0x02BF keyboard, 0x031E test_key,
            0x0333 decode_key, 0x03B5 beeper, 0x03F8 beep, 0x09F4 print_out,
            0x0A38 move_to_first_column, 0x0A7D await_operand, 0x0A80 redirect, 0x0A9B at,
            0x0ADC store_position, 0x0B03 fetch_position, 0x0B38 build_block, 0x0B7F draw_glyph,
            0x0BDB colour_cell, 0x0C0A message, 0x0C10 keyword, 0x0C55 reach, 0x0C86 out_of_screen,
            0x0CD0 scroll_upper, 0x0CD2 scroll_upper, 0x0D4D reset_colours, 0x0D6B cls,
            0x0D6E clear_lower_screen, 0x0DAF clear_all, 0x0DD9 move, 0x0DFE scroll_all,
            0x0DFF scroll_lines, 0x0E00 scroll_lines, 0x0E44 clear_lines, 0x0E9B row_address,
            0x0EAC copy, 0x0ECD flush_printer, 0x11B7 reset, 0x125C reset, 0x15EF print_digit,
            0x15F2 print_code, 0x1601 select_stream, 0x162C jump, 0x196E line_address,
            0x1A1B print_line_number, 0x1E94 unstack_byte, 0x1E99 unstack_word,
            0x1E9F out_of_range, 0x1F1A free_memory, 0x1F3D pause, 0x1F54 test_break,
            0x203C print_string, 0x2211 set_colour, 0x2297 border, 0x229B border,
            0x22AA pixel_address, 0x22B0 pixel_from_top, 0x22CE point, 0x22DF plot_and_reset,
            0x22E5 plot, 0x24BA draw, 0x2D28 stack_a, 0x2D2B stack_bc, 0x2DE3 print_stacked,
            0x30A9 multiply, 0x33B4 stack_bytes,
        },
    },
    prices: prices(&include!("prices/spectrum.in")),
};

pub(super) const SPECTRUM_128: Spec = Spec {
    name: "ZX Spectrum 128K",
    hertz: 3_546_900,
    frame_length: Some(70_908),
    is_128k: true,
    sysvars: &sysvars::spectrum128::ALL,
    accidents: Accidents {
        clear_loses_end_of_stack: true,
        loads_new_array_as_string: true,
        ..SPECTRUM.accidents
    },
    reports: Reports { on_no_drive: None, ..SPECTRUM.reports },
    rom: Rom { file_name: "128.rom", sizes: &[32768], visible: 16384..32768, ..SPECTRUM.rom },
    prices: prices(&include!("prices/spectrum128.in")),
    ..SPECTRUM
};

pub(super) const TS2068: Spec = Spec {
    name: "TS2068",
    hertz: 3_528_000,
    frame_length: Some(58_688),
    program_start: 26710,
    idle_keyboard_bits: 0x40,
    chip_hertz: 1_764_000,
    stack: Stack::Fixed { top: 25088, go_subs: 77 },
    arithmetic: Arithmetic { rounds_quotients: true, ..SPECTRUM.arithmetic },
    accidents: Accidents { clear_restores: true, has_ambiguous_codes: true, ..NO_ACCIDENTS },
    reports: Reports {
        on_unknown_channel: Report::InvalidDevice,
        on_no_drive: Some(Report::InvalidDevice),
        invalid_colour: "Invalid color",
        ..SPECTRUM.reports
    },
    rom: Rom {
        file_name: "ts2068.rom",
        sizes: &[16384, 24576],
        visible: 0..16384,
        print_routine: 0x11ED,
        main_loop: 0x0E8D,
        usr_return: 0x30E9,
        pushed_by_usr: 22,
        interrupt_page: 0x3F,
        key_input: Some(0x0C15),
        interpreter: &[0x0E28..0x0F65, 0x1A27..0x1B44, 0x1B4A..0x1B64],
        // They are in the extension ROM.
        tape_routines: 0..0,
        channels: Channels {
            print: 0x0500,
            first_operand: 0x0584,
            last_operand: 0x059E,
            nothing: 0x0565,
            read_key: 0x0C0E,
            insert: 0x0AE7,
            refuse: 0x11BF,
        },
        symbols: symbols! {
            0x0000 reset, 0x0008 report, 0x0010 print_code, 0x0018 get_char, 0x0020 next_char,
            0x0038 interrupt, 0x0052 return, 0x0055 report_in_l, 0x0064 nmi, 0x0066 nmi,
            0x006F jump, 0x007C return, 0x02B0 scan_keys, 0x02E1 keyboard, 0x035C test_key,
            0x0371 decode_key, 0x03F3 beeper, 0x0436 beep, 0x0500 print_out,
            0x054F move_to_first_column, 0x0594 await_operand, 0x0597 redirect, 0x05B2 at,
            0x05F3 store_position, 0x061A fetch_position, 0x066D build_block, 0x06B4 draw_glyph,
            0x0710 colour_cell, 0x073F message, 0x0745 keyword, 0x0790 reach, 0x07C1 out_of_screen,
            0x0888 reset_colours, 0x08A6 cls, 0x08A9 clear_lower_screen, 0x08EA clear_all,
            0x0914 move, 0x0939 scroll_all, 0x093A scroll_lines, 0x093B scroll_lines,
            0x097F clear_lines, 0x09D6 row_address, 0x0A02 copy, 0x0A23 flush_printer,
            0x0D1D reset, 0x11EA print_digit, 0x11ED print_code, 0x1230 select_stream, 0x1264 jump,
            0x16D6 line_address, 0x1788 print_line_number, 0x1F1E unstack_byte,
            0x1F23 unstack_word, 0x1F29 out_of_range, 0x1FF2 pause, 0x2009 test_break,
            0x21DB print_string, 0x23BB set_colour, 0x2441 border, 0x2445 border,
            0x2603 pixel_address, 0x2609 pixel_from_top, 0x2627 point, 0x2638 plot_and_reset,
            0x263E plot, 0x2813 draw, 0x30E6 stack_a, 0x30E9 stack_bc, 0x31A1 print_stacked,
            0x3468 multiply, 0x3773 stack_bytes,
        },
    },
    prices: prices(&include!("prices/ts2068.in")),
    ..SPECTRUM
};

pub(super) const ZX81: Spec = Spec {
    name: "ZX81",
    hertz: 3_250_000,
    frame_length: None,
    program_start: 16509,
    ramtop: 32768,
    address_mask: 0x7FFF,
    idle_keyboard_bits: 0xE0,
    chip_hertz: 1_625_000,
    is_128k: false,
    font: 7680..8192,
    sysvars: &sysvars::zx81::COMMON,
    stack: Stack::BelowRamtop,
    syntax: Syntax {
        enter: 118,
        number_mark: 126,
        has_colons: false,
        has_control_codes: false,
        has_user_graphics: false,
        has_unary_plus: false,
        doubles_quotes: false,
        has_loose_numbers: true,
    },
    arithmetic: Arithmetic {
        has_small_integers: false,
        rounds_quotients: false,
        rounds_magnitudes: true,
        scales_by_steps: true,
    },
    accidents: NO_ACCIDENTS,
    reports: Reports {
        on_break: Report::BreakContRepeats,
        on_stop_in_input: Report::BreakContRepeats,
        ..SPECTRUM.reports
    },
    rom: Rom {
        file_name: "zx81.rom",
        sizes: &[8192],
        visible: 0..8192,
        print_routine: 0x07F1,
        main_loop: 0x0676,
        usr_return: 0x1520,
        pushed_by_usr: 16,
        interrupt_page: 0x1E,
        key_input: None,
        interpreter: &[0x0413..0x06E0, 0x0CBA..0x0D16],
        tape_routines: 0x02F6..0x03A2,
        // It has no channels, and never asks.
        channels: SPECTRUM.rom.channels,
        symbols: symbols! {
            0x0000 reset, 0x0008 report, 0x0010 print_code, 0x0018 get_char, 0x0020 next_char,
            0x0058 report_in_l, 0x0207 resume_display, 0x02BB scan_zx81_keys,
            0x02E7 suspend_display, 0x03C3 reset, 0x07BD decode_zx81_key, 0x07EB print_digit,
            0x07F1 print_code, 0x0808 print_code, 0x0869 copy, 0x08F5 zx81_at, 0x09D8 line_address,
            0x0A2A zx81_cls, 0x0A98 print_line_number, 0x0B6B print_string, 0x0BB2 zx81_plot,
            0x0C0E scroll, 0x0EA7 unstack_word, 0x0F23 fast, 0x0F2B slow, 0x0F35 pause,
            0x0F46 test_break, 0x151D stack_a, 0x1520 stack_bc, 0x15DB print_stacked,
        },
    },
    prices: prices(&include!("prices/zx81.in")),
};
