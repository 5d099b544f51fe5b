//! Twins for work on the display.

use super::screen::{PIXEL_BYTES, Screen};
use super::{Rnd, decimal};
use std::hint::black_box;

pub fn slide(slides: i32) -> i32 {
    let mut screen = Screen::new();
    for (address, byte) in (16384..).zip(&mut screen.bytes) {
        *byte = (address % if address < 22528 { 251 } else { 64 }) as u8;
    }
    for _ in 0..slides {
        let (pixels, colours) = screen.bytes.split_at_mut(PIXEL_BYTES);
        for row in pixels.chunks_exact_mut(32) {
            let mut carry = row[0] >> 7;
            for byte in row.iter_mut().rev() {
                (*byte, carry) = (*byte << 1 | carry, *byte >> 7);
            }
        }
        for colour in colours {
            *colour = if *colour == 63 { 0 } else { *colour + 1 };
        }
    }
    screen.bytes.iter().map(|&byte| i32::from(byte)).sum()
}

pub fn pattern(patterns: i32) -> i32 {
    let mut screen = Screen::new();
    for round in 1..patterns + 1 {
        screen.clear();
        let shift = round % 8;
        for x in (shift..256).step_by(8) {
            screen.plot(x, 0, false);
            screen.draw(255 - 2 * x, 175, false);
        }
        for y in (shift..176).step_by(8) {
            screen.plot(0, y, false);
            screen.draw(255, 175 - 2 * y, true);
            (0..256).step_by(4).for_each(|x| screen.plot(x, y, false));
        }
        (1..9).for_each(|ring| screen.circle(128.0, 88.0, (10 * ring + shift).into()));
    }
    (0..176).map(|y| (0..256).filter(|&x| screen.is_lit(x, y)).count() as i32).sum()
}

pub fn bounce(walls: i32) -> i32 {
    let (mut screen, mut score) = (Screen::new(), 0);
    for wall in 1..walls + 1 {
        (2..8).for_each(|row| screen.print(row, 0, row as u8 - 1, &[b'#'; 32]));
        let (mut x, mut y, mut dx, mut dy) = (wall % 30 + 1, 20, 1, -1);
        for _ in 0..500 {
            screen.print(y as usize, x as usize, 0, b" ");
            if !(0..32).contains(&(x + dx)) {
                dx = -dx;
            }
            if !(1..21).contains(&(y + dy)) {
                dy = -dy;
            }
            (x, y) = (x + dx, y + dy);
            let (row, column) = (y as usize, x as usize);
            if screen.character(row, column) == Some(b'#') {
                (dy, score) = (-dy, score + 1);
                screen.print(0, 0, 0, b"SCORE ");
                screen.print(0, 6, 0, decimal(score, &mut [0; _]));
            }
            screen.print(row, column, 2, b"O");
            screen.print(21, if column > 29 { column - 2 } else { column }, 0, b"===");
        }
        screen.clear();
    }
    score
}

pub fn tables(rounds: i32) -> i32 {
    let (mut screen, mut row, mut text) = (Screen::new(), 0, Vec::new());
    for round in 1..rounds + 1 {
        for (a, b) in (1..13).flat_map(|a| (1..13).map(move |b| (a, b))) {
            text.clear();
            text.extend(decimal(a, &mut [0; _]));
            text.extend(b" times ");
            text.extend(decimal(b, &mut [0; _]));
            text.resize(14, b' ');
            text.extend(b"is ");
            text.extend(decimal(a * b + round, &mut [0; _]));
            if row == 22 {
                screen.scroll();
                row -= 1;
            }
            screen.print(row, 0, 0, &text);
            row += 1;
        }
    }
    let codes = (0..21 * 32).filter_map(|cell| screen.character(cell / 32, cell % 32));
    codes.map(i32::from).sum()
}

/// A ZX81's display is a code for each cell.
pub fn slalom(runs: i32) -> i32 {
    let (mut rnd, mut trees, mut x) = (Rnd(1), 0, 15);
    for _ in 0..runs {
        let mut rows = [[b' '; 32]; 22];
        for _ in 0..200 {
            rows.copy_within(1.., 0);
            rows[21].fill(b' ');
            rows[21][rnd.below(30) as usize..][..2].copy_from_slice(b"**");
            rows[21][31] = b'I';
            x += rnd.below(3) - 1;
            if !(0..31).contains(&x) {
                x = 15;
            }
            trees += i32::from(rows[8][x as usize] == b'*');
            rows[8][x as usize] = b'V';
            rows[0][..6].copy_from_slice(b"TREES ");
            let buffer = &mut [0; _];
            let digits = decimal(trees, buffer);
            rows[0][6..][..digits.len()].copy_from_slice(digits);
            black_box(&rows);
        }
    }
    trees
}
