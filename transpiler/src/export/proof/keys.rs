//! Invents a player: one who presses the keys that the program tests, and answers its questions.
//!
//! A stray letter in a numeric INPUT would name a variable, which no player means to do. So the exact
//! build is played up to each question, and asked what kind of answer it wants.

use super::game::Game;
use super::recording::Recording;
use crate::pipeline::Vocabulary;
use anyhow::Result;

/// The machine time that a run on invented keys may take.
pub const SECONDS: u64 = 600;
const MOST_QUESTIONS: usize = 16;
const MOST_KEYS: usize = 600;
const NO_KEY: u8 = 0;
const ENTER: u8 = 13;
/// Programs that test a key's code, or a range of keys, mostly want these.
const USUAL_KEYS: &[u8] = b"15678\r";
const USUAL_NUMBERS: [u16; 7] = [1, 1, 2, 2, 3, 5, 10];
const USUAL_WORDS: [&str; 3] = ["1", "2", "ADA"];
/// Any INPUT shows this as it is typed, and one that evaluates it gives report 6.
const PROBE: &str = "1/0";

pub struct Player<'a> {
    vocabulary: &'a Vocabulary,
    /// The state of a linear congruential generator, so that every export tries the same keys.
    state: u64,
}

impl<'a> Player<'a> {
    pub fn new(vocabulary: &'a Vocabulary, seed: u64) -> Player<'a> {
        Player { vocabulary, state: seed }
    }

    /// Plays the exact build once.
    pub fn play(&mut self, game: &Game) -> Result<Recording> {
        let mut settled = Vec::new();
        for _ in 0..MOST_QUESTIONS {
            let mut keys = settled.clone();
            while keys.len() < MOST_KEYS {
                keys.extend(self.press());
            }
            let recording = game.press(&keys, SECONDS)?.recording;
            let Some(question) = next_question(&keys, settled.len(), &recording) else {
                return Ok(recording);
            };
            settled = keys[..question].to_vec();
            let answer = self.answer(game, &settled)?;
            settled.extend(answer);
        }
        Ok(game.press(&settled, SECONDS)?.recording)
    }

    /// One key, held for a while and let go.
    fn press(&mut self) -> Vec<u8> {
        let (key, held, idle) = (self.key(), self.pick(&[1, 2, 3, 6]), self.pick(&[0, 1, 2, 5]));
        [vec![key; held], vec![NO_KEY; idle]].concat()
    }

    fn key(&mut self) -> u8 {
        let tested = self.vocabulary.words.iter().filter(|word| word.len() == 1);
        let tested: Vec<u8> = tested.flat_map(|word| word.bytes()).collect();
        self.pick(&[&tested, &tested, &tested, USUAL_KEYS].concat())
    }

    /// What to type for the game that waits after these keys.
    fn answer(&mut self, game: &Game, keys: &[u8]) -> Result<Vec<u8>> {
        let mut probe = [keys, PROBE.as_bytes()].concat();
        if !game.press(&probe, SECONDS)?.text.replace('\n', "").contains(PROBE) {
            return Ok(vec![self.key()]);
        }
        probe.push(ENTER);
        let answer = if game.press(&probe, SECONDS)?.has_report('6') {
            let numbers = self.vocabulary.numbers.iter().copied().chain(USUAL_NUMBERS);
            let numbers: Vec<_> = numbers.chain(USUAL_NUMBERS).collect();
            self.pick(&numbers).to_string()
        } else {
            let words = self.vocabulary.words.iter().map(String::as_str).chain(USUAL_WORDS);
            self.pick(&words.collect::<Vec<_>>()).to_owned()
        };
        Ok([answer.as_bytes(), &[ENTER]].concat())
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        choices[(self.state >> 33) as usize % choices.len()]
    }
}

/// How many of `keys` had gone when the game first waited for one that was not yet settled.
fn next_question(keys: &[u8], settled: usize, recording: &Recording) -> Option<usize> {
    let mut position = 0;
    for (key, has_waited) in recording.keys() {
        if !has_waited {
            position += 1;
            continue;
        }
        let next = position + keys.get(position..)?.iter().position(|&key| key != NO_KEY)?;
        // `scroll?` is recorded as ENTER, and takes nothing from the script.
        if key == ENTER && keys[next] != ENTER {
            continue;
        } else if next >= settled {
            return Some(position.max(settled));
        }
        position = next + 1;
    }
    None
}

#[test]
fn a_question_is_found_past_idle_keys_and_scrolls() {
    let log = "bas2rs recording 1\nkey 49\nkey 13\ninkey 112\nkey 13\ninkey 0\nkey 113\n";
    let recording = Recording::parse(log).unwrap();
    assert_eq!(next_question(b"1\rp\0\0q", 2, &recording), Some(4));
    assert_eq!(next_question(b"1\rp\0\0q", 6, &recording), None);
}
