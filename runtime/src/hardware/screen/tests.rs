//! The view of hand-made display files.

use super::*;
use crate::hardware::memory::Memory;

fn screen(model: Model, memory: &Memory, video_mode: u8) -> Screen<'_> {
    Screen {
        model,
        memory: memory.bytes(),
        display: &memory.bytes()[usize::from(DISPLAY)..],
        border: 2,
        video_mode,
        flashed: false,
        blank: false,
    }
}

fn rendered(screen: Screen) -> Vec<u32> {
    let mut pixels = Vec::new();
    screen.render(&mut pixels);
    assert_eq!(pixels.len(), screen.size().0 * screen.size().1);
    pixels
}

#[test]
fn flash_exchanges_ink_and_paper() {
    let mut memory = Memory::default();
    memory[DISPLAY] = 0x80;
    memory[ATTRIBUTES] = 0xC0 | 1 << 3 | 2;
    let steady = screen(Model::Spectrum, &memory, 0);
    let flashed = Screen { flashed: true, ..steady };
    assert_eq!(rendered(steady)[..2], [0xFF0000, 0x0000FF]);
    assert_eq!(rendered(flashed)[..2], [0x0000FF, 0xFF0000]);
    assert_eq!(flashed.cell(0, 0), Cell { character: '⠁', ink: 1, paper: 2, bright: true });
}

#[test]
fn the_ts2068_modes_use_the_second_display_file() {
    let mut memory = Memory::default();
    memory[DISPLAY] = 0x80;
    memory[DISPLAY + SECOND_FILE] = 0x44;
    memory[ATTRIBUTES + SECOND_FILE] = 0x42;
    assert_eq!(rendered(screen(Model::Ts2068, &memory, 1))[..2], [0, 0xFF0000]);
    assert_eq!(rendered(screen(Model::Ts2068, &memory, 2))[..2], [0x00FF00, 0]);
    let wide = screen(Model::Ts2068, &memory, 6 | 1 << 3);
    assert_eq!((wide.columns(), wide.border()), (64, 6));
    assert_eq!(rendered(wide)[8..10], [0xFFFF00, 0x0000FF]);
}

#[test]
fn short_zx81_rows_are_padded() {
    let mut memory = Memory::default();
    memory.set_word(D_FILE, 17000);
    memory.write(17000, &[ZX81_NEWLINE; 28]);
    memory.write(17002, &[38, 128 + 39, 128 + 1, 12]);
    let shown = screen(Model::Zx81, &memory, 0);
    assert_eq!(shown.dump().len(), 768);
    assert_eq!(shown.dump()[31..37], [0, 38, 167, 129, 12, 0]);
    assert!(shown.text().starts_with("\nAB▟£\n\n"));
    assert_eq!(shown.cell(1, 1), Cell { character: 'B', ink: 7, paper: 0, bright: true });
    assert!(rendered(Screen { blank: true, ..shown }).iter().all(|&pixel| pixel == 0));
}

#[test]
fn the_zx81s_letters_and_digits_have_a_margin_and_stay_distinct() {
    let glyphs: Vec<_> = (28..64).map(|code| font::zx81_glyph(&font::BUILT_IN, code)).collect();
    assert!(glyphs.iter().all(|glyph| glyph[0] | glyph[7] == 0));
    assert_eq!(std::collections::HashSet::<_>::from_iter(&glyphs).len(), 36);
}
