//! Writes a random program from a seed.
//!
//! Every program ends. Whatever could close a cycle first adds to `z`, which nothing else
//! assigns, and happens only while `z` is small. What remains then is forward jumps, RETURNs from
//! forward calls, and NEXTs whose counters near their limits.

use super::dice::{Dice, Machine, Recipe};
use super::expressions::{BOUND, COUNTERS, Expressions, NUMBERS, STRINGS};
use std::collections::BTreeMap;

const MAIN: i32 = 100;
/// Subroutine `n` starts at `n` times this.
const SUBROUTINE: i32 = 2000;
const HANDLER: i32 = 8000;
const FINISH: i32 = 9000;
const DEFINITIONS: i32 = 9500;
/// Leaves room for the ZX81, which needs a line for each statement.
const SPACING: i32 = 10;
/// Past this value of `z`, nothing jumps back.
const FUEL: i32 = 25;
/// Past this, errors and endless loops go to the finish.
const FUSE: i32 = 60;

pub struct RandomProgram {
    pub seed: u64,
    pub machine: Machine,
    pub listing: String,
    pub keys: String,
}

impl RandomProgram {
    pub fn new(seed: u64) -> RandomProgram {
        let dice = Dice::new(seed);
        let recipe = Recipe::new(&dice, matches!(seed % 6, 2 | 3), seed % 5 == 3, seed % 11 == 9);
        let mut writer = Writer {
            dice: &dice,
            recipe: &recipe,
            lines: BTreeMap::new(),
            here: SPACING,
            counters: Vec::new(),
            deletions: Vec::new(),
        };
        writer.program();
        let keys = (0..30).map(|_| writer.random().answer() + "\n").collect();
        RandomProgram { seed, machine: recipe.machine, listing: writer.listing(), keys }
    }
}

type Line = Vec<String>;

struct Writer<'a> {
    dice: &'a Dice,
    recipe: &'a Recipe,
    lines: BTreeMap<i32, Line>,
    /// The number of the next line.
    here: i32,
    counters: Vec<&'static str>,
    /// The lines that are kept for DELETE.
    deletions: Vec<i32>,
}

impl Writer<'_> {
    fn random(&self) -> Expressions<'_> {
        let Writer { dice, recipe, counters, .. } = self;
        Expressions { dice, recipe, counters, may_call: true }
    }

    fn is_zx81(&self) -> bool {
        self.recipe.machine == Machine::Zx81
    }

    fn listing(&self) -> String {
        let lines = self.lines.iter();
        if self.is_zx81() {
            let singles = lines.flat_map(|(&number, line)| (number..).zip(line));
            let text: String = singles.map(|(number, one)| format!("{number} {one}\n")).collect();
            text.to_uppercase().replace("GO ", "GO")
        } else {
            lines.map(|(number, line)| format!("{number} {}\n", line.join(": "))).collect()
        }
    }

    fn reserve(&mut self) -> i32 {
        self.here += SPACING;
        self.here - SPACING
    }

    fn write(&mut self, line: impl Into<Line>) {
        let number = self.reserve();
        self.lines.insert(number, line.into());
    }

    fn program(&mut self) {
        self.opening();
        self.here = MAIN;
        self.block(self.dice.roll(4..=9), 2);
        if !self.dice.chance(self.recipe.tangle) {
            self.write([format!("GO TO {FINISH}")]);
        }
        for number in 1..=self.recipe.subroutines {
            self.here = number * SUBROUTINE;
            self.subroutine();
        }
        self.write([format!("GO TO {FINISH}")]);
        if self.recipe.on_err {
            self.handler();
        }
        self.finish();
        self.definitions();
        self.write_deletions();
    }

    fn opening(&mut self) {
        self.write(["LET z=0".to_owned()]);
        self.write(NUMBERS.map(|name| format!("LET {name}={}", self.random().constant())));
        if self.recipe.strings {
            self.write(STRINGS.map(|name| format!("LET {name}={}", self.random().literal())));
        }
        if self.recipe.arrays {
            let square = format!("({BOUND},{BOUND})");
            self.write([
                format!("DIM v({BOUND})"),
                format!("DIM m{square}"),
                format!("DIM t${square}"),
            ]);
        }
        if self.recipe.observers {
            self.write(["LET e$=\"a+b\"".to_owned()]);
        }
        if self.recipe.on_err {
            self.write([format!("ON ERR GO TO {HANDLER}")]);
        }
        if self.recipe.steering {
            // A POKE of NSPPC alone goes where the last jump went, which must not refill `z`.
            self.write([format!("GO TO {MAIN}")]);
        }
    }

    fn subroutine(&mut self) {
        if self.dice.chance(30) {
            // `w` is a candidate for a local variable.
            let first = format!("LET w={}", self.random().number(1));
            self.write([first, format!("LET {}=w+w", self.dice.pick(&NUMBERS))]);
        }
        self.block(self.dice.roll(1..=4), 1);
        match self.dice.roll(1..=10) {
            1 => {} // It shares the next one as its tail.
            2 if self.recipe.tangle > 0 => {
                self.write(fuelled(format!("GO TO {}", MAIN + SPACING * self.dice.roll(0..=9))));
                self.write(["RETURN".to_owned()]);
            }
            _ => self.write(["RETURN".to_owned()]),
        }
    }

    fn handler(&mut self) {
        let line = "PEEK 23736+256*PEEK 23737";
        self.here = HANDLER;
        self.write(fuse());
        self.write([format!(
            "PRINT \"!\";PEEK 23739;\",\";{line};\":\";PEEK 23738;\" \";a;\" \";"
        )]);
        self.write([match self.dice.roll(1..=6) {
            _ if self.recipe.steering && self.dice.chance(35) => "LET z=z+3: RETURN".to_owned(),
            1 => "LET u=1: LET w=2: LET z=z+9: ON ERR CONTINUE".to_owned(),
            2 => format!("LET z=z+5: GO TO {}", MAIN + SPACING * self.dice.roll(0..=12)),
            3 => format!("GO TO {FINISH}"),
            _ => format!("GO TO {line}+1"),
        }]);
    }

    /// Shows the state. What is left out is free to become a local variable.
    fn finish(&mut self) {
        self.here = FINISH;
        if self.recipe.on_err {
            self.write(["ON ERR RESET".to_owned()]);
        }
        let mut shown = vec!["z"];
        shown.extend(NUMBERS);
        if self.recipe.strings {
            shown.extend(STRINGS);
        }
        if self.recipe.arrays {
            shown.extend(["v(1)", "v(2)", "m(1,2)", "m(2,1)", "t$(1)", "t$(2)"]);
        }
        shown.extend(COUNTERS.iter().filter(|_| self.dice.chance(12)));
        self.write([format!("PRINT \"=\";{}", shown.join(";\" \";"))]);
    }

    fn definitions(&mut self) {
        self.here = DEFINITIONS;
        if self.recipe.data {
            for _ in 0..2 {
                let item = |_| match self.dice.chance(85) {
                    true => self.random().constant(),
                    false => self.random().number(1),
                };
                let items: Vec<_> = (0..8).map(item).collect();
                self.write([format!("DATA {}", items.join(","))]);
            }
        }
        if self.recipe.functions {
            // The parameters hide variables of the same names.
            let body = Expressions { may_call: false, ..self.random() };
            let mut line = vec![
                format!("DEF FN f(a)={}", body.number(2)),
                format!("DEF FN g(b,i)=i+FN f({})", body.number(1)),
            ];
            if self.recipe.strings {
                line.push(format!("DEF FN s$(a$,c)={}", body.text(1)));
            }
            self.write(line);
            if self.recipe.steering {
                self.write(["DEF FN f(b)=b+100".to_owned(), "DEF FN g(a,c)=a-c".to_owned()]);
            }
        }
    }

    /// Writes `length` constructs, which nest to `depth`.
    fn block(&mut self, length: i32, depth: i32) {
        for _ in 0..length {
            match self.dice.roll(1..=14) {
                _ if self.dice.chance(self.recipe.tangle) => self.tangle(),
                _ if self.recipe.steering && self.dice.chance(15) => self.steer(),
                _ if self.recipe.pokes && self.dice.chance(20) => self.poking_loop(),
                1..=3 if depth > 0 => self.counted_loop(depth - 1),
                4 if depth > 0 => self.branches(depth - 1),
                5 if depth > 0 => self.jumping_loop(depth - 1),
                6..=7 if self.recipe.subroutines > 0 => self.call(),
                8 if self.recipe.computed_jumps => self.computed_jump(),
                9 => self.early_exit(),
                _ => self.perhaps(self.statements()),
            }
        }
    }

    fn inner_block(&mut self, depth: i32) {
        self.block(self.dice.roll(1..=3), depth);
    }

    fn statements(&self) -> Line {
        (0..self.dice.roll(1..=3)).map(|_| self.random().statement()).collect()
    }

    /// Writes `line`, sometimes behind an IF.
    fn perhaps(&mut self, line: Line) {
        if self.dice.chance(30) { self.conditionally(line) } else { self.write(line) }
    }

    fn conditionally(&mut self, mut line: Line) {
        // A ZX81's IF governs one statement, and must not part a jump from its count in `z`.
        let governed = if self.is_zx81() { line.len() - 1 } else { 0 };
        line[governed] = format!("IF {} THEN {}", self.random().condition(1), line[governed]);
        self.write(line);
    }

    fn counted_loop(&mut self, depth: i32) {
        let usual = COUNTERS[if self.here < SUBROUTINE { self.counters.len() } else { 2 }];
        let counter = if self.dice.chance(self.recipe.tangle) { self.any_counter() } else { usual };
        self.write(self.loop_head(counter));
        self.counters.push(counter);
        self.inner_block(depth);
        if self.dice.chance(10) {
            self.conditionally(fuelled(format!("LET {counter}={counter}-1")));
        }
        self.counters.pop();
        self.write([format!("NEXT {counter}")]);
    }

    /// Shows what it stored, which may be in high memory.
    fn poking_loop(&mut self) {
        let (dice, random) = (self.dice, self.random());
        // A 128K keeps code just after the attributes, and crashes if that changes.
        let near_end = if self.recipe.machine == Machine::Spectrum128 { 23270 } else { 23280 };
        let first = dice.pick(&[16384, 20480, 22528, near_end, 50000]);
        let last = first + dice.roll(0..=20);
        let value = match dice.roll(1..=4) {
            1 => format!("p-{}", first + dice.roll(0..=9)),
            2 => "255-PEEK (p+1)".to_owned(),
            3 => format!("PEEK p+{}", dice.roll(1..=90)),
            _ => random.number(0),
        };
        self.write([format!("FOR p={first} TO {last}: POKE p,{value}")]);
        if dice.chance(40) {
            self.write([format!("IF PEEK p>{} THEN LET a=PEEK p", dice.roll(0..=9))]);
        }
        self.write([format!("NEXT p: PRINT PEEK {last};")]);
    }

    fn any_counter(&self) -> &'static str {
        self.dice.pick(&COUNTERS)
    }

    fn loop_head(&self, counter: &str) -> Line {
        let (dice, random) = (self.dice, self.random());
        let (range, is_short) = match dice.roll(1..=10) {
            1 => (format!("{} TO 1 STEP -1", dice.roll(0..=4)), true),
            2 => (format!("{} TO 5 STEP 2", dice.roll(-1..=3)), true),
            3 => (format!("1 TO 1+({})", random.condition(0)), true),
            4 if self.recipe.fractions => ("1 TO 2 STEP .4".to_owned(), true),
            5 => (
                format!("{} TO {} STEP {}", random.number(0), random.number(1), random.number(0)),
                false,
            ),
            6..=7 if self.recipe.edges > 0 => {
                let (edge, step) = (random.edge(), dice.pick(&[1, -1, 2, -2]));
                (format!("{edge}-{step} TO {edge}+{} STEP {step}", step * dice.roll(0..=1)), false)
            }
            _ => (format!("1 TO {}", dice.roll(0..=BOUND)), true),
        };
        let mut line = vec![format!("FOR {counter}={range}")];
        if !is_short {
            line.extend(fuse());
        }
        line
    }

    /// IF, with or without an ELSE, made of jumps.
    fn branches(&mut self, depth: i32) {
        let (test, condition) = (self.reserve(), self.random().condition(1));
        self.inner_block(depth);
        let skip = self.dice.chance(60).then(|| self.reserve());
        self.lines.insert(test, vec![format!("IF {condition} THEN GO TO {}", self.here)]);
        if let Some(skip) = skip {
            self.inner_block(depth);
            self.lines.insert(skip, vec![format!("GO TO {}", self.here)]);
        }
    }

    /// A loop made of jumps, with its test at the top or the bottom.
    fn jumping_loop(&mut self, depth: i32) {
        let top = self.here;
        let name = self.dice.pick(&NUMBERS);
        let advance = format!("LET {name}={name}+{}", self.dice.roll(1..=3));
        let limit = self.random().constant();
        if self.dice.chance(50) {
            self.inner_block(depth);
            let mut line = vec![advance];
            line.extend(fuelled(format!("IF {name}<{limit} THEN GO TO {top}")));
            self.write(line);
        } else {
            self.reserve();
            self.inner_block(depth);
            self.write([advance, format!("GO TO {top}")]);
            let test = format!("IF {name}>{limit} OR z>{FUEL} THEN GO TO {}", self.here);
            self.lines.insert(top, vec!["LET z=z+1".to_owned(), test]);
        }
    }

    fn call(&mut self) {
        self.perhaps(self.jump("GO SUB", SUBROUTINE * self.dice.roll(1..=self.recipe.subroutines)));
    }

    fn jump(&self, keyword: &str, target: i32) -> Line {
        let statement = match self.recipe.computed_jumps && self.dice.chance(25) {
            true => format!("{keyword} VAL \"{target}\""),
            false => format!("{keyword} {target}"),
        };
        if target > self.here { vec![statement] } else { fuelled(statement) }
    }

    fn early_exit(&mut self) {
        self.conditionally(match self.dice.roll(1..=8) {
            1..=4 if self.here >= SUBROUTINE => vec!["RETURN".to_owned()],
            5 if self.random().risky() => vec!["STOP".to_owned()],
            _ if self.counters.is_empty() => self.statements(),
            _ => self.jump("GO TO", self.here + SPACING * self.dice.roll(2..=3)),
        });
    }

    fn computed_jump(&mut self) {
        let (random, next) = (self.random(), self.here + SPACING);
        let subroutines = self.recipe.subroutines;
        self.write(match self.dice.roll(1..=3) {
            1 => vec![format!("GO TO {next}+{SPACING}*({})", random.condition(1))],
            2 if subroutines > 0 => {
                fuelled(format!("GO SUB {SUBROUTINE}*(1+INT {})", random.below(subroutines)))
            }
            _ => fuelled(format!("GO TO {}+{SPACING}*INT {}", self.here, random.below(5))),
        });
    }

    fn tangle(&mut self) {
        let near = (self.here + SPACING * self.dice.roll(-6..=6)).max(MAIN);
        let section = SUBROUTINE * self.dice.roll(0..=self.recipe.subroutines);
        let far = section.max(MAIN) + SPACING * self.dice.roll(0..=3);
        match self.dice.roll(1..=12) {
            1 => self.conditionally(self.jump("GO TO", far)),
            2..=3 => self.perhaps(self.jump("GO SUB", self.dice.pick(&[near, far]))),
            4 => self.write(self.loop_head(self.any_counter())),
            5 => self.perhaps(vec![format!("NEXT {}", self.counters.first().unwrap_or(&"i"))]),
            6 => self.crossed_loops(),
            7 if self.recipe.on_err => {
                let arm = format!("ON ERR GO TO {HANDLER}");
                self.perhaps(vec![self.dice.pick(&["ON ERR RESET", &arm, &arm]).to_owned()]);
            }
            _ => self.conditionally(self.jump("GO TO", near)),
        }
    }

    /// Something that the ROM does by its system variables, and that the text does not show.
    fn steer(&mut self) {
        let dice = self.dice;
        let [low, high] =
            ((self.here + SPACING * dice.roll(-3..=4)).max(MAIN) as u16).to_le_bytes();
        let jump = |address| fuelled(format!("POKE {address},{}", dice.roll(0..=2)));
        match dice.roll(1..=9) {
            1 => self.write(
                [vec![format!("POKE 23618,{low}: POKE 23619,{high}")], jump("23620")].concat(),
            ),
            2 => {
                let aim = format!("LET p=23600: POKE p+18,{low}: POKE p+19,{high}");
                self.write([vec![aim], jump("p+20")].concat());
            }
            3 => self.write(jump("23620")),
            4 => {
                let aim = format!("POKE 23662,{low}: POKE 23663,{high}: POKE 23664,1");
                self.write([vec![aim], fuelled("CONTINUE".to_owned())].concat());
            }
            5..=6 if self.recipe.on_err => self.write(fuelled(match dice.roll(1..=4) {
                1 => format!("POKE 23734,{}: POKE 23735,{}", HANDLER % 256, 128 + HANDLER / 256),
                2 => format!("GO SUB {SUBROUTINE}-70000*({})", self.random().condition(1)),
                3 => "GO SUB 65000".to_owned(),
                _ => format!("READ {}, q$", dice.pick(&NUMBERS)),
            })),
            _ if self.recipe.machine == Machine::Ts2068 => {
                let line = self.reserve();
                self.deletions.push(line);
            }
            _ => self.write(["PRINT PEEK 23618;\" \";".to_owned()]),
        }
    }

    /// Each DELETE takes one line, but never one that a loop needs in order to end.
    fn write_deletions(&mut self) {
        let may_go = |(number, line): (&i32, &Line)| {
            let is_needed = *number < MAIN || (HANDLER..DEFINITIONS).contains(number);
            (!is_needed && !line.concat().contains(" OR z>")).then_some(*number)
        };
        let victims: Vec<_> = self.lines.iter().filter_map(may_go).collect();
        for line in self.deletions.clone().into_iter().filter(|_| !victims.is_empty()) {
            let victim = self.dice.pick(&victims);
            self.lines.insert(line, vec![format!("DELETE {victim},{victim}")]);
        }
    }

    fn crossed_loops(&mut self) {
        let counters = [self.any_counter(), self.any_counter()];
        for counter in counters {
            self.write(self.loop_head(counter));
        }
        for counter in counters {
            self.write([format!("PRINT {counter};"), format!("NEXT {counter}")]);
        }
    }
}

/// `statement`, but only while there is fuel.
fn fuelled(statement: String) -> Line {
    vec!["LET z=z+1".to_owned(), format!("IF z<{FUEL} THEN {statement}")]
}

fn fuse() -> Line {
    vec!["LET z=z+1".to_owned(), format!("IF z>{FUSE} THEN GO TO {FINISH}")]
}
