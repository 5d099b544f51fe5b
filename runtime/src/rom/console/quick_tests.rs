//! The quick ways of printing and drawing leave the memory and the time that the plain ways do.

use super::items::{COMMA, Item, NEWLINE, at, stream, tab};
use super::listing::Context;
use super::tests::machine;
use crate::data::number::tests::samples::{Samples, for_each_machine};
use crate::hardware::screen::{ZX81_NEWLINE, pixel_address};
use crate::machine::Machine;
use crate::spec::sysvars::{self as colour, CHARS, COORDS, zx81};
use crate::spec::{Family, Halt, Model, Report, Result};
use std::cell::Cell;

thread_local! {
    pub(super) static IS_PLAIN: Cell<bool> = const { Cell::new(false) };
}

fn byte(samples: &mut Samples) -> u8 {
    samples.below(256) as u8
}

/// A POKE to something that printing depends on.
fn meddling(samples: &mut Samples, zx: &Machine) -> (u16, u8) {
    let addresses = match zx.board.model.family() {
        Family::Colour => {
            use colour::{ATTR_P, DF_CC, DF_SZ, P_FLAG, S_POSN, UDG};
            [CHARS, CHARS, UDG, S_POSN, DF_CC, DF_SZ, ATTR_P, P_FLAG - 1]
        }
        Family::Zx81 => {
            let cell = zx.board.memory.word(zx81::D_FILE) + samples.below(800) as u16;
            [zx81::S_POSN, zx81::DF_CC, zx81::DF_SZ, zx81::FLAGS, cell, cell, cell, cell]
        }
    };
    let values = [byte(samples), samples.below(35) as u8, 0x5B, 0xFF, ZX81_NEWLINE];
    (samples.one_of(&addresses) + samples.below(2) as u16, samples.one_of(&values))
}

fn item<'a>(samples: &mut Samples, codes: &'a [u8]) -> Item<'a> {
    match samples.below(16) {
        0..3 => at(samples.below(23) as i32, samples.below(33) as i32),
        3 => tab(samples.below(40) as i32),
        4 => Item::Colour(16 + samples.below(6) as u8, samples.one_of(&[0, 1, 1, 5, 8, 9]).into()),
        5 => Item::Number(samples.number()),
        6 => samples.one_of(&[COMMA, NEWLINE, NEWLINE, stream(0), stream(2), stream(3)]),
        7 => Item::Written(samples.one_of(&["", "Score [0]", "a▟█{B}", "{INK 2}x{AT 1,30}yyy£"])),
        _ => Item::Text(&codes[samples.below(codes.len() as u64) as usize..]),
    }
}

#[test]
fn runs_print_as_single_codes_do() {
    for_each_machine(40, |samples| {
        let model = Model::current();
        let [mut quick, mut plain] = [(); 2].map(|()| machine(model).with_keys(""));
        for _ in 0..50 {
            let codes: [u8; 40] = std::array::from_fn(|_| match samples.below(16) {
                0 => byte(samples),
                1..4 => 128 + samples.below(37) as u8,
                _ => 32 + samples.below(32) as u8,
            });
            let items = [(); 6].map(|()| item(samples, &codes));
            let poke = (samples.below(16) == 0).then(|| meddling(samples, &quick));
            let scrolls = model.family() == Family::Zx81 && samples.below(2) == 0;
            let lists = samples.below(8) == 0;
            let [ours, expected] =
                [(&mut quick, false), (&mut plain, true)].map(|(zx, is_plain)| {
                    IS_PLAIN.set(is_plain);
                    poke.inspect(|&(address, value)| zx.board.memory[address] = value);
                    let listed = lists
                        .then(|| zx.console().list_codes(&codes, &mut Context::ANSWER.clone()));
                    (
                        listed,
                        scrolls.then(|| zx.scroll()),
                        zx.console().println(&items),
                        zx.board.clock.cycles(),
                    )
                });
            assert_eq!(ours, expected, "{model:?} {items:?}");
            assert!(
                quick.board.memory.bytes() == plain.board.memory.bytes(),
                "{model:?} {items:?}"
            );
            if [ours.0, ours.1, Some(ours.2)].contains(&Some(Err(Halt::Quit))) {
                break;
            }
        }
    });
}

/// DRAW-LINE with all its state in memory.
fn draw_plainly(zx: &mut Machine, x: i32, y: i32) -> Result<()> {
    let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    (1..=long).try_for_each(|step| {
        let is_diagonal = (long / 2 + step * short) % long < short;
        let [right, up] = [(x, x.abs() == long), (y, x.abs() < long)]
            .map(|(way, is_long)| if is_diagonal || is_long { way.signum() as i8 } else { 0 });
        let across =
            zx.board.memory[COORDS].checked_add_signed(right).ok_or(Report::IntegerOutOfRange)?;
        let height = zx.board.memory[COORDS + 1].wrapping_add_signed(up);
        zx.console().plot_pixel(across, height)
    })
}

#[test]
fn a_line_is_its_pixels() {
    for_each_machine(10, |samples| {
        let [mut quick, mut plain] = [(); 2].map(|()| machine(Model::Spectrum));
        for _ in 0..50 {
            let [x, y] = [(); 2].map(|()| (samples.below(511) as i32 - 255) >> samples.below(3));
            for address in [COORDS, COORDS + 1, colour::ATTR_T, colour::MASK_T, colour::P_FLAG] {
                quick.board.memory[address] = byte(samples);
                plain.board.memory[address] = quick.board.memory[address];
            }
            assert_eq!(
                quick.console().draw_line(x.into(), y.into()),
                draw_plainly(&mut plain, x, y)
            );
            assert_eq!(quick.board.clock.cycles(), plain.board.clock.cycles());
            assert!(quick.board.memory.bytes() == plain.board.memory.bytes(), "{x},{y}");
        }
    });
}

#[test]
fn screen_finds_the_first_glyph_of_a_font_anywhere() {
    let mut zx = machine(Model::Ts2068);
    for font in [0x3C00, 0xFE00, 0xFC01] {
        zx.board.memory.set_word(CHARS, font);
        let glyph = font.wrapping_add(8 * u16::from(b'z'));
        zx.board.memory.write(glyph, b"whatever");
        (0..8).for_each(|y| zx.board.memory[pixel_address(y, 3)] = !b"whatever"[usize::from(y)]);
        assert_eq!(zx.screen(0, 3).unwrap(), b"z");
    }
}
