//! Twins for simulations, which draw on the same generator as RND.

use super::Rnd;

pub fn craps(thousands: i32) -> i32 {
    let mut rnd = Rnd(1);
    let mut throw = || rnd.below(6) + rnd.below(6) + 2;
    let mut is_won = || match throw() {
        7 | 11 => true,
        2 | 3 | 12 => false,
        mark => loop {
            match throw() {
                7 => break false,
                next if next == mark => break true,
                _ => {}
            }
        },
    };
    (0..1000 * thousands).filter(|_| is_won()).count() as i32
}

pub fn darts(thousands: i32) -> i32 {
    let (mut rnd, mut hits) = (Rnd(1), 0);
    for _ in 0..1000 * thousands {
        let (x, y) = (rnd.fraction(), rnd.fraction());
        hits += i32::from(x * x + y * y < 1.0);
    }
    4 * hits / thousands
}
