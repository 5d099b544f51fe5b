//! Random expressions, as text. None goes wrong on purpose unless the recipe takes the risk.

use super::dice::{Dice, Machine, Recipe};

/// Assigned at the start of every program.
pub const NUMBERS: [&str; 5] = ["a", "b", "c", "d", "total"];
pub const COUNTERS: [&str; 3] = ["i", "j", "k"];
pub const STRINGS: [&str; 2] = ["a$", "b$"];
/// The bound of every dimension of `v()`, `m()` and `t$()`.
pub const BOUND: i32 = 4;

const EDGES: [&str; 22] = [
    "255",
    "256",
    "-256",
    "32767",
    "32768",
    "-32768",
    "46341",
    "65534",
    "65535",
    "65536",
    "65537",
    "-65534",
    "-65535",
    "-65536",
    "-65537",
    "2147483647",
    "2147483648",
    "-2147483647",
    "-2147483648",
    "4294967295",
    "4294967296",
    "-4294967295",
];
const FRACTIONS: [&str; 8] = [".5", ".25", ".1", "1.5", "-2.5", "PI", "1E-3", "2.0"];
const COMPARISONS: [&str; 6] = ["=", "<>", "<", "<=", ">", ">="];

#[derive(Clone, Copy)]
pub struct Expressions<'a> {
    pub dice: &'a Dice,
    pub recipe: &'a Recipe,
    /// The counters of the loops around this place.
    pub counters: &'a [&'static str],
    /// A DEF FN must not call one, for it would never return.
    pub may_call: bool,
}

impl Expressions<'_> {
    pub fn risky(self) -> bool {
        self.dice.chance(self.recipe.risk)
    }

    pub fn edge(self) -> &'static str {
        self.dice.pick(&EDGES)
    }

    pub fn constant(self) -> String {
        if self.dice.chance(self.recipe.edges) {
            self.edge().to_owned()
        } else if self.recipe.fractions && self.dice.chance(25) {
            self.dice.pick(&FRACTIONS).to_owned()
        } else {
            self.dice.roll(-3..=12).to_string()
        }
    }

    pub fn variable(self) -> &'static str {
        if self.risky() {
            self.dice.pick(&["u", "u", "w", "i", "j", "k"])
        } else if !self.counters.is_empty() && self.dice.chance(40) {
            self.dice.pick(self.counters)
        } else {
            self.dice.pick(&NUMBERS)
        }
    }

    pub fn element(self) -> String {
        if self.dice.chance(65) {
            format!("v({})", self.subscript())
        } else {
            format!("m({},{})", self.subscript(), self.subscript())
        }
    }

    pub fn subscript(self) -> String {
        match self.dice.roll(1..=4) {
            _ if self.risky() => self.number(1),
            1 => format!("1+{}", self.below(BOUND)),
            2 => format!("1+({})", self.condition(0)),
            3 if self.recipe.risk > 0 && !self.counters.is_empty() => self.counters[0].to_owned(),
            _ => self.dice.roll(1..=BOUND).to_string(),
        }
    }

    /// From 0 to `limit - 1`, unless a variable is too large to have a remainder.
    pub fn below(self, limit: i32) -> String {
        let name = self.variable();
        match self.dice.roll(1..=3) {
            1 => format!("INT (RND*{limit})"),
            2 if !self.recipe.fractions => format!("({name}-{limit}*INT ({name}/{limit}))"),
            _ => format!("({name} AND {name}>=0 AND {name}<={})", limit - 1),
        }
    }

    pub fn number(self, depth: i32) -> String {
        if depth == 0 {
            return self.atom();
        }
        let (dice, recipe) = (self.dice, self.recipe);
        let operand = || self.operand(depth - 1);
        match dice.roll(1..=20) {
            1..=3 => format!("{}*{}", operand(), self.constant()),
            4 => format!("{}*{}", operand(), operand()),
            5 => format!("{}{}", dice.pick(&["-", "ABS ", "SGN ", "INT ", "NOT "]), operand()),
            6 => format!("INT ({}/{})", operand(), self.divisor()),
            7 => {
                let (name, divisor) = (self.variable(), self.divisor());
                format!("{name}-INT ({name}/{divisor})*{divisor}")
            }
            8 => self.condition(depth - 1),
            9 => format!("{} {} {}", operand(), dice.pick(&["AND", "OR"]), self.condition(0)),
            10 => self.below(dice.roll(2..=9)),
            11 if recipe.fractions => format!("{}/{}", operand(), self.divisor()),
            12 if recipe.fractions => self.function(&operand()),
            13 if recipe.strings => {
                format!("{} ({})", dice.pick(&["LEN", "CODE"]), self.text(depth - 1))
            }
            14 if recipe.functions && self.may_call => match dice.chance(50) {
                true => format!("FN f({})", self.number(depth - 1)),
                false => format!("FN g({},{})", self.number(depth - 1), self.atom()),
            },
            15 if recipe.observers && self.may_call => format!("VAL \"{}+1\"", self.variable()),
            16 if recipe.observers && self.may_call => "VAL e$".to_owned(),
            _ => format!("{}{}{}", operand(), dice.pick(&["+", "-"]), operand()),
        }
    }

    fn atom(self) -> String {
        match self.dice.roll(1..=10) {
            1..=3 => self.constant(),
            4..=5 if self.recipe.arrays => self.element(),
            _ => self.variable().to_owned(),
        }
    }

    fn operand(self, depth: i32) -> String {
        match self.dice.roll(0..=depth) {
            0 => self.atom(),
            depth => format!("({})", self.number(depth)),
        }
    }

    fn divisor(self) -> String {
        match self.dice.roll(1..=8) {
            _ if self.risky() => self.atom(),
            1 => format!("(1+ABS {})", self.variable()),
            2 if self.recipe.edges > 0 => self.edge().to_owned(),
            _ => self.dice.pick(&["2", "2", "3", "7", "10", "256", "-2", "-5"]).to_owned(),
        }
    }

    fn function(self, operand: &str) -> String {
        let power = if self.recipe.machine == Machine::Zx81 { "**" } else { "^" };
        match self.dice.roll(1..=3) {
            _ if self.risky() => {
                format!("{} {operand}", self.dice.pick(&["SQR", "LN", "EXP", "ASN"]))
            }
            1 => format!("{} {operand}", self.dice.pick(&["SIN", "COS", "ATN"])),
            2 => format!("SQR ABS {operand}"),
            _ => format!("ABS {operand}{power}2"),
        }
    }

    pub fn condition(self, depth: i32) -> String {
        let comparison = self.dice.pick(&COMPARISONS);
        match self.dice.roll(1..=10) {
            1..=2 if depth > 0 => {
                let joint = self.dice.pick(&["AND", "OR", "AND NOT"]);
                format!("{} {joint} {}", self.condition(depth - 1), self.condition(depth - 1))
            }
            3 if depth > 0 && self.recipe.strings => {
                format!("{}{comparison}{}", self.text(0), self.text(depth - 1))
            }
            4 => {
                let (name, divisor) = (self.variable(), self.dice.roll(2..=4));
                format!("{name}/{divisor}=INT ({name}/{divisor})")
            }
            5..=7 => format!("{}{comparison}{}", self.variable(), self.constant()),
            _ => format!("{}{comparison}{}", self.variable(), self.operand(depth)),
        }
    }

    pub fn literal(self) -> String {
        format!("\"{}\"", self.dice.pick(&["", "A", "Z", "AB", "12", "HELLO", "A B C"]))
    }

    pub fn string_variable(self) -> &'static str {
        if self.risky() { "u$" } else { self.dice.pick(&STRINGS) }
    }

    /// A subscript list for the string `name`.
    pub fn slice(self, name: &str) -> String {
        match self.dice.roll(1..=3) {
            _ if self.risky() => match self.dice.chance(50) {
                true => format!("({})", self.subscript()),
                false => format!("({} TO {})", self.number(0), self.number(0)),
            },
            1 => format!("({} TO )", self.dice.roll(1..=3)),
            2 => format!("( TO INT (LEN {name}/2))"),
            _ => format!("({} TO LEN {name})", self.subscript()),
        }
    }

    pub fn text(self, depth: i32) -> String {
        let name = self.string_variable();
        match self.dice.roll(1..=if depth == 0 { 6 } else { 12 }) {
            1 => self.literal(),
            2..=3 => format!("{name}{}", self.slice(name)),
            4 if self.recipe.arrays => format!("t$({})", self.subscript()),
            5 if self.recipe.arrays => format!("t$({},{})", self.subscript(), self.subscript()),
            7 => format!("STR$ {}", self.operand(depth - 1)),
            8 => format!("CHR$ (48+{})", self.below(9)),
            9 => format!("({} AND {})", self.text(depth - 1), self.condition(0)),
            10 if self.recipe.functions && self.may_call => {
                format!("FN s$({},{})", self.text(depth - 1), self.atom())
            }
            10..=12 => format!("{}+{}", self.text(depth - 1), self.text(depth - 1)),
            _ => name.to_owned(),
        }
    }
}
