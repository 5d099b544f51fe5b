//! Random statements that do not jump. None assigns to `z` or to a loop's counter.

use super::dice::Machine;
use super::expressions::{Expressions, NUMBERS, STRINGS};

impl Expressions<'_> {
    pub fn statement(self) -> String {
        let (dice, recipe) = (self.dice, self.recipe);
        let name = dice.pick(&NUMBERS);
        match dice.roll(1..=20) {
            1..=4 => format!("PRINT {};\" \";", self.number(dice.roll(0..=1))),
            5 if recipe.strings => format!("PRINT {};\"/\";", self.text(1)),
            6..=8 if recipe.strings => self.string_assignment(),
            9..=11 if recipe.arrays => format!("LET {}={}", self.element(), self.number(1)),
            12 if recipe.observers => self.observation(),
            13 if recipe.data => match dice.roll(1..=4) {
                1 => dice.pick(&["RESTORE", "RESTORE 9510"]).to_owned(),
                _ if self.risky() => format!("READ {}", dice.pick(&STRINGS)),
                _ => format!("READ {}", self.destination()),
            },
            14 if recipe.risk > 0 => self.hazard(),
            15..=16 => format!("LET {name}={name}{}{}", dice.pick(&["+", "-"]), dice.roll(1..=3)),
            17 => format!("LET {name}={}", self.constant()),
            18..=19 if recipe.machine == Machine::Spectrum128 => self.statement_of_the_128k(),
            _ => format!("LET {name}={}", self.number(dice.roll(1..=2))),
        }
    }

    fn statement_of_the_128k(self) -> String {
        let dice = self.dice;
        let file = format!("!\"{}\"", dice.pick(&["one", "two"]));
        match dice.roll(1..=8) {
            1 => format!("PLAY \"T240N1{}\"", dice.pick(&["c", "c&D", "(#e)", "V9g$b"])),
            2 => format!("PLAY \"T240O\"+STR$ ({})+\"N1a\",\"1e\"", self.below(8)),
            3 => format!("OUT 65533,2: OUT 49149,{}: PRINT IN 65533;", self.below(200)),
            4 if self.recipe.arrays => {
                format!("SAVE {file} DATA v(): LET v(1)=7: LOAD {file} DATA v(): ERASE {file}")
            }
            5 if self.risky() => format!("PLAY {}", self.text(1)),
            6 if self.risky() => format!("ERASE {file}"),
            _ => format!("SAVE {file} CODE 16384,64: LOAD {file} CODE 20000: ERASE {file}"),
        }
    }

    fn destination(self) -> String {
        if self.recipe.arrays && self.recipe.machine != Machine::Zx81 && self.dice.chance(25) {
            self.element()
        } else {
            self.dice.pick(&NUMBERS).to_owned()
        }
    }

    /// No string grows by more than a literal at a time, so memory lasts.
    fn string_assignment(self) -> String {
        let name = self.dice.pick(&STRINGS);
        match self.dice.roll(1..=8) {
            1 => format!("LET {name}={name}+{}", self.literal()),
            2 => format!("LET {name}={}+{name}", self.literal()),
            3 => format!("LET {name}={name}{}", self.slice(name)),
            4 => format!("LET {name}{}={}", self.slice(name), self.text(1)),
            5 if self.recipe.arrays => format!("LET t$({})={}", self.subscript(), self.text(1)),
            6 => format!("LET {name}={}", self.text(0)),
            _ => format!("LET {name}=({}+\"......\")( TO {})", self.text(2), self.dice.roll(1..=6)),
        }
    }

    fn observation(self) -> String {
        match self.dice.roll(1..=4) {
            1 => format!("LET e$=\"{}*2-{}\"", self.variable(), self.variable()),
            2 => "INPUT e$".to_owned(),
            _ => format!("INPUT {}", self.destination()),
        }
    }

    /// Something that decides whether a later statement fails.
    fn hazard(self) -> String {
        match self.dice.roll(1..=5) {
            1 => format!("DIM v({})", self.dice.roll(2..=6)),
            2 => format!("LET u$={}", self.literal()),
            3 if self.risky() => format!("DIM {}(3)", self.dice.pick(&STRINGS)),
            _ => format!("LET u={}", self.number(1)),
        }
    }

    /// A line for INPUT, which serves as a number and as a string.
    pub fn answer(self) -> String {
        match self.dice.roll(1..=6) {
            1 => self.dice.roll(0..=9).to_string(),
            2 => self.dice.pick(&["65535", "-65535-1", ".5", "z"]).to_owned(),
            3 if self.recipe.arrays => "v(2)".to_owned(),
            4 if self.dice.chance(40) => self.dice.pick(&["i", "i", "i+j"]).to_owned(),
            _ => format!("{}+{}", self.variable(), self.variable()),
        }
    }
}
