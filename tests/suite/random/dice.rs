//! The seeded choices behind one random program.

use fastrand::Rng;
use std::cell::RefCell;
use std::ops::RangeInclusive;

/// Rolls through a shared reference, so that rolls can nest inside one `format!`.
pub struct Dice(RefCell<Rng>);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(RefCell::new(Rng::with_seed(seed)))
    }

    pub fn roll(&self, range: RangeInclusive<i32>) -> i32 {
        self.0.borrow_mut().i32(range)
    }

    pub fn chance(&self, percent: i32) -> bool {
        self.roll(1..=100) <= percent
    }

    pub fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.roll(1..=choices.len() as i32) as usize - 1]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Machine {
    Ts2068,
    Spectrum,
    Spectrum128,
    Zx81,
}

impl Machine {
    pub fn name(self) -> &'static str {
        match self {
            Machine::Ts2068 => "ts2068",
            Machine::Spectrum => "spectrum",
            Machine::Spectrum128 => "spectrum128",
            Machine::Zx81 => "zx81",
        }
    }
}

/// What one program is made of. Each leaves much out: a program with a little of everything gives
/// the optimiser nothing to prove, and so nothing to get wrong.
pub struct Recipe {
    pub machine: Machine,
    /// The percentage of lines that jump with no regard for structure.
    pub tangle: i32,
    /// The percentage of chances to go wrong that are taken.
    pub risk: i32,
    /// The percentage of constants that are near the edge of some range.
    pub edges: i32,
    pub fractions: bool,
    pub strings: bool,
    pub arrays: bool,
    pub computed_jumps: bool,
    /// INPUT and VAL, which see variables by name.
    pub observers: bool,
    pub functions: bool,
    pub data: bool,
    pub on_err: bool,
    /// DELETE, POKEs that jump, and GO SUBs that fail.
    pub steering: bool,
    /// Loops of PEEK and POKE.
    pub pokes: bool,
    pub subroutines: i32,
}

impl Recipe {
    pub fn new(dice: &Dice, steering: bool, pokes: bool, is_128k: bool) -> Recipe {
        let machine =
            dice.pick(&[Machine::Ts2068, Machine::Ts2068, Machine::Spectrum, Machine::Zx81]);
        let machine = if is_128k { Machine::Spectrum128 } else { machine };
        let on_err = machine == Machine::Ts2068 && dice.chance(if steering { 65 } else { 35 });
        Recipe {
            machine,
            tangle: dice.pick(&[0, 0, 5, 10, 25]),
            risk: if on_err { 10 } else { dice.pick(&[0, 0, 1, 4]) },
            edges: dice.pick(&[0, 10, 40]),
            fractions: dice.chance(35),
            strings: dice.chance(50),
            arrays: dice.chance(60),
            computed_jumps: dice.chance(30),
            observers: dice.chance(30),
            functions: machine != Machine::Zx81 && dice.chance(35),
            data: machine != Machine::Zx81 && dice.chance(30),
            on_err,
            steering: steering && machine != Machine::Zx81,
            pokes: pokes && machine != Machine::Zx81,
            subroutines: dice.roll(0..=3),
        }
    }
}
