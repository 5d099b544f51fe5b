//! Guesses which keys a game tests, and which of them steer.
//!
//! Games test keys in too many ways to list, so this presses each key in turn and follows the
//! program for a few statements. In `LET x=x+(INKEY$="p")-(INKEY$="o"): PRINT AT 9,x;"*"` the runs
//! with P and O differ from that with any other key, so those two are tested. P adds to `x`, which
//! `axes` knows for a column, so P is right.

mod axes;
mod run;
#[cfg(test)]
mod tests;
mod value;

use crate::ast::{Expr, Function, Stmt};
use crate::outline::{Outline, constant_word};
use axes::{Axes, Direction};
use bas2rs_runtime::{Family, JoystickKeys};
use run::{Run, Runner};
use std::collections::BTreeSet;
use value::OTHER_KEY;

/// A place that tells more keys apart is taking a letter or a digit.
const MOST_KEYS: usize = 16;
/// A longer program is seldom a game, and each place costs a run for each key.
const MOST_PLACES: usize = 100;
/// A subroutine reads the keys for its caller if it does so within this many statements.
const SHORT_SUBROUTINE: usize = 6;
const CURSOR_DIGITS: [char; 4] = ['7', '6', '5', '8'];
const USUAL_KEYS: [char; 5] = ['7', '6', '5', '8', '0'];
const CUSTOMARY: [[char; 4]; 3] =
    [CURSOR_DIGITS, ['\x0b', '\x0a', '\x08', '\x09'], ['q', 'a', 'o', 'p']];
/// The usual keys to fire with, the likeliest first.
const FIRE_KEYS: [char; 6] = [' ', '0', 'm', 'f', '\r', '9'];
/// These more often quit, pause or answer.
const NOT_FOR_FIRE: &str = "qynhprsxei";

/// What the runtime's `Program` is told.
#[derive(Debug, Default, PartialEq)]
pub struct Keys {
    /// As they must be typed. ENTER is `\r`, and codes 8 to 11 are the cursor keys.
    pub tested: String,
    /// As `--joystick` takes them. `None` if the cursor keys will do.
    pub joystick: Option<String>,
    /// Somewhere it takes any key as a letter or a number.
    pub takes_letters: bool,
}

/// What each key does at one place that reads the keyboard.
struct Place {
    /// The keys that make a difference, each with its run.
    runs: Vec<(char, Run)>,
    other: Run,
    takes_letters: bool,
}

pub fn keys(outline: &Outline) -> Keys {
    let (runner, axes) = (Runner::new(outline), Axes::new(outline));
    let (mut places, mut passed) = (Vec::new(), BTreeSet::<usize>::new());
    for step in 0..outline.steps.len() {
        if places.len() < MOST_PLACES && !passed.contains(&step) && leads_to_keys(outline, step) {
            let place = Place::new(outline, &runner, step);
            passed.extend(&place.other.path);
            places.push(place);
        }
    }
    let mut tested: Vec<char> = Vec::new();
    let mut sticks = Vec::new();
    for place in &places {
        sticks.push((place.stick(&axes), place));
    }
    // The place that steers best comes first, and so do its keys.
    sticks.sort_by_key(|(stick, _)| stick.iter().filter(|key| key.is_none()).count());
    for (key, _) in sticks.iter().flat_map(|(_, place)| &place.runs) {
        if !tested.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            tested.push(*key);
        }
    }
    let takes_letters = places.iter().any(|place| place.takes_letters);
    let (mut joystick, mut play) = ([None; 5], None);
    if let Some(&(stick, place)) =
        sticks.first().filter(|(stick, _)| stick.iter().any(Option::is_some))
    {
        joystick[..4].copy_from_slice(&stick);
        play = Some(place);
    }
    // A game of one key has something moving while it waits.
    play = play.or(places.iter().find(|place| !place.other.moves.is_empty()));
    joystick[4] = play.and_then(|place| place.fire(&axes));
    let steers = joystick[..4].iter().any(Option::is_some);
    // A control with no key of its own keeps its usual one, for "Press any key", if that is harmless.
    for (at, usual) in USUAL_KEYS.into_iter().enumerate() {
        let is_harmful = places.iter().any(|place| place.is_left_by(usual))
            || play.is_some_and(|place| place.play_is_ended_by(usual))
            || joystick.contains(&Some(usual))
            || takes_letters && steers;
        if joystick[at].is_none() && !is_harmful {
            joystick[at] = Some(usual);
        }
    }
    let is_usual = joystick == USUAL_KEYS.map(Some);
    Keys {
        tested: tested.into_iter().collect(),
        joystick: if is_usual { None } else { Some(JoystickKeys::of(joystick).to_string()) },
        takes_letters,
    }
}

fn reads_keys(outline: &Outline, step: usize) -> bool {
    let model = outline.image.model;
    outline.steps[step].expressions().into_iter().any(|expr| match expr {
        Expr::Call(Function::Inkey | Function::In, _) => true,
        Expr::Call(Function::Peek, address) => constant_word(model, &address[0])
            .is_some_and(|address| value::peek(model, address, OTHER_KEY).is_some()),
        _ => false,
    })
}

fn leads_to_keys(outline: &Outline, step: usize) -> bool {
    let Stmt::GoSub(line) = outline.steps[step].kind else { return reads_keys(outline, step) };
    let Some(line) = constant_word(outline.image.model, line) else { return false };
    let body = (outline.landing(line)..outline.steps.len()).take(SHORT_SUBROUTINE);
    body.take_while(|&step| outline.steps[step].kind != &Stmt::Return)
        .any(|step| reads_keys(outline, step))
}

impl Place {
    fn new(outline: &Outline, runner: &Runner, step: usize) -> Place {
        let mut keys: Vec<char> = ('0'..='9').chain('a'..='z').collect();
        keys.extend(['\r', '.']);
        // SPACE is a ZX81's BREAK.
        if outline.image.model.family() == Family::Colour {
            keys.push(' ');
            keys.extend('\x08'..='\x0b');
        }
        let other = runner.run(step, OTHER_KEY);
        let mut runs = Vec::new();
        for key in keys {
            let run = runner.run(step, key);
            if !run.is_like(&other) {
                runs.push((key, run));
            } else if key.is_ascii_lowercase() {
                let capital = key.to_ascii_uppercase();
                runs.extend(
                    Some((capital, runner.run(step, capital)))
                        .filter(|(_, run)| run.path != other.path || run.moves != other.moves),
                );
            }
        }
        // A cursor key holds down its digit too.
        let is_digit_tested = |runs: &[(char, Run)], run: &Run| {
            runs.iter().any(|(key, own)| CURSOR_DIGITS.contains(key) && own.is_like(run))
        };
        while let Some(at) =
            runs.iter().position(|(key, run)| key < &'\r' && is_digit_tested(&runs, run))
        {
            runs.remove(at);
        }
        let takes_letters = other.uses_key || runs.len() > MOST_KEYS;
        if runs.len() > MOST_KEYS {
            runs.clear();
        }
        Place { runs, other, takes_letters }
    }

    fn is_left_by(&self, key: char) -> bool {
        !self.other.leaves && self.runs.iter().any(|(own, run)| *own == key && run.leaves)
    }

    /// In play it counts too if all but a few keys leave. Elsewhere that is "Press any key".
    fn play_is_ended_by(&self, key: char) -> bool {
        let own = self.runs.iter().find(|(own, _)| *own == key).map(|(_, run)| run);
        let some_stay = !self.other.leaves || self.runs.iter().any(|(_, run)| !run.leaves);
        own.unwrap_or(&self.other).leaves && some_stay
    }

    /// The ways that a key moves something, each with the step that does it.
    fn directions(&self, run: &Run, axes: &Axes) -> Vec<(usize, Direction)> {
        let mut found = Vec::new();
        for moved in &run.moves {
            let usual = self.other.moves.iter().find(|usual| usual.step == moved.step);
            let amount = moved.amount - usual.map_or(0.0, |usual| usual.amount);
            if amount != 0.0 && usual.is_none_or(|usual| usual.amount.abs() < 0.5) {
                found.extend(axes.direction(&moved.variable, amount).map(|way| (moved.step, way)));
            }
        }
        found
    }

    /// The keys for up, down, left and right.
    fn stick(&self, axes: &Axes) -> [Option<char>; 4] {
        let mut candidates = Vec::new();
        for (key, run) in self.runs.iter().filter(|(key, _)| !self.is_left_by(*key)) {
            let directions = self.directions(run, axes);
            let Some(&(step, direction)) = directions.first() else { continue };
            let is_diagonal = directions.iter().any(|&(_, other)| other != direction);
            let is_cursor = CURSOR_DIGITS[direction as usize] == *key;
            candidates.push(((is_diagonal, !is_cursor, step), direction, *key));
        }
        candidates.sort();
        let mut stick = [None; 4];
        for (_, direction, key) in candidates {
            stick[direction as usize].get_or_insert(key);
        }
        // A shot moves too, but only one way, and across the way that the player goes.
        for (own, other) in [(0..2, 2..4), (2..4, 0..2)] {
            let is_shot = match stick[own.clone()] {
                [Some(key), None] | [None, Some(key)] => {
                    FIRE_KEYS.contains(&key.to_ascii_lowercase())
                }
                _ => false,
            };
            if is_shot && stick[other].iter().all(Option::is_some) {
                stick[own].fill(None);
            }
        }
        for (at, customary) in self.customary_keys().into_iter().enumerate() {
            if stick[at].is_none() && !stick.contains(&customary) {
                stick[at] = customary;
            }
        }
        stick
    }

    /// Those that are tested here of the keys that nearly always steer, whatever they are seen to do.
    fn customary_keys(&self) -> [Option<char>; 4] {
        let tested = |key: char| {
            let mut keys = self.runs.iter().map(|(own, _)| *own);
            keys.find(|own| own.eq_ignore_ascii_case(&key) && !self.is_left_by(*own))
        };
        // A menu of numbers has 4 beside 5.
        let is_menu = tested('4').is_some() && tested('3').is_some();
        let mut layouts = CUSTOMARY.iter().map(|layout| layout.map(tested));
        let found =
            layouts.find(|&[up, down, left, right]| up.and(down).or(left.and(right)).is_some());
        found.filter(|_| !is_menu).unwrap_or_default()
    }

    fn fire(&self, axes: &Axes) -> Option<char> {
        let stick = self.stick(axes);
        let mut spare: Vec<char> = self.runs.iter().map(|(key, _)| *key).collect();
        spare.retain(|&key| !stick.contains(&Some(key)) && !self.play_is_ended_by(key));
        let spelled = |usual: &char| spare.iter().find(|key| key.eq_ignore_ascii_case(usual));
        match (FIRE_KEYS.iter().find_map(spelled), &spare[..]) {
            (Some(&key), _) => Some(key),
            (None, &[only]) if !NOT_FOR_FIRE.contains(only.to_ascii_lowercase()) => Some(only),
            _ => None,
        }
    }
}
