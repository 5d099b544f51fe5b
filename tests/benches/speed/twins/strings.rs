//! Twins for strings and DATA, on bytes as BASIC's strings are.

use super::{Rnd, decimal, next_seed};
use std::hint::black_box;

pub fn cipher(rounds: i32) -> i32 {
    let mut message =
        b"PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS AND SEND IT BY THE NIGHT TRAIN".to_vec();
    let (mut copy, mut total) = (Vec::new(), 0);
    for _ in 0..rounds {
        copy.clear();
        for &letter in &message {
            copy.push(match letter {
                b' ' => letter,
                _ if letter + 7 > b'Z' => letter + 7 - 26,
                _ => letter + 7,
            });
        }
        message.clone_from(&copy);
        total += i32::from(message[0] < b'N');
    }
    total
}

pub fn search(searches: i32) -> i32 {
    let mut seed = 1;
    let text: Vec<_> = (0..4000).map(|_| b"ACGT"[next_seed(&mut seed) as usize / 16385]).collect();
    let mut found = 0;
    for search in 0..searches as usize {
        let word = &text[search % 3900..][..3 + search % 6];
        found += text.windows(word.len()).filter(|&window| window == word).count() as i32;
    }
    found
}

pub fn words(rounds: i32) -> i32 {
    let mut words = vec![[0; 8]; 200];
    let (mut seed, mut swaps) = (1, 0);
    for _ in 0..rounds {
        words.as_flattened_mut().fill_with(|| b'A' + (next_seed(&mut seed) / 2521) as u8);
        for end in (1..words.len()).rev() {
            for j in 0..end {
                if words[j] > words[j + 1] {
                    words.swap(j, j + 1);
                    swaps += 1;
                }
            }
        }
    }
    swaps
}

pub fn maze(mazes: i32) -> i32 {
    const HEADINGS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let (mut rnd, mut steps) = (Rnd(1), 0);
    for _ in 0..mazes {
        let mut maze = [[b'#'; 31]; 21];
        for y in (1..20).step_by(2) {
            for x in (1..30).step_by(2) {
                maze[y][x] = b' ';
                if (rnd.fraction() < 0.5 || x == 1) && y > 1 {
                    maze[y - 1][x] = b' ';
                } else if x > 1 {
                    maze[y][x - 1] = b' ';
                }
            }
        }
        let (mut y, mut x, mut heading) = (1usize, 1usize, 0);
        while (y, x) != (19, 29) {
            heading = (heading + 3) % 4;
            (y, x) = loop {
                let (down, right) = HEADINGS[heading];
                let (y, x) = (y.wrapping_add_signed(down), x.wrapping_add_signed(right));
                if maze[y][x] != b'#' {
                    break (y, x);
                }
                heading = (heading + 1) % 4;
            };
            steps += 1;
        }
    }
    steps
}

pub fn digits(thousands: i32) -> i32 {
    let digit_sum =
        |x| -> i32 { decimal(x, &mut [0; _]).iter().map(|digit| i32::from(digit - b'0')).sum() };
    (1..1000 * thousands + 1).filter(|&x| x % digit_sum(x) == 0).count() as i32
}

pub fn thrift(rounds: i32) -> i32 {
    const GOODS: [(&str, i32, i32); 12] = [
        ("rope", 45, 2),
        ("axe", 120, 1),
        ("lamp", 80, 3),
        ("oil", 35, 9),
        ("map", 60, 1),
        ("bread", 40, 12),
        ("ale", 38, 6),
        ("sword", 250, 1),
        ("shield", 180, 1),
        ("bow", 140, 2),
        ("arrow", 34, 20),
        ("key", 75, 4),
    ];
    let mut total = 0;
    for _ in 0..rounds {
        for k in 1..101 {
            let mut bill = 0;
            // The list is read each time, and not added up by the compiler.
            for &(name, mut price, count) in black_box(&GOODS) {
                if name.len() > 3 {
                    price += 5;
                }
                if count + k > 60 {
                    price -= 33;
                }
                bill += price * count;
            }
            total += i32::from(bill > 3000);
        }
    }
    total
}
