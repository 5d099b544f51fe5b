//! A recording, as the values that a game reads in turn.
//!
//! Both builds read the same values in the same order, whatever their pace. So the first `n` of them
//! bring both to the same point, where each wants one more and stops. Only `break` and `quit` are
//! tied to machine time, and they are left out.

use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Recording {
    /// The version, the machine and any start line.
    header: String,
    readings: Vec<Reading>,
    /// It went on after a BREAK, which no port can place.
    pub is_cut_at_break: bool,
    /// The machine time at which the run was ended from outside, in cycles.
    pub quit_at: Option<u64>,
}

#[derive(Clone)]
struct Reading {
    source: String,
    value: u64,
    count: u64,
}

impl Recording {
    pub fn parse(text: &str) -> Result<Recording> {
        ensure!(text.starts_with("bas2rs recording"), "it is not a recording made by --record");
        let (header, readings) = Default::default();
        let mut recording = Recording { header, readings, is_cut_at_break: false, quit_at: None };
        for (row, number) in text.lines().zip(1..) {
            let content = row.split('#').next().unwrap_or_default().trim();
            if number == 1 || number == 2 && content.is_empty() || content.starts_with("start") {
                recording.header += &format!("{row}\n");
            } else if !content.is_empty() {
                let reading =
                    reading(content).with_context(|| format!("line {number} is damaged"))?;
                match reading.source.as_str() {
                    "quit" => recording.quit_at = Some(reading.value),
                    "break" => return Ok(Recording { is_cut_at_break: true, ..recording }),
                    _ => recording.readings.push(reading),
                }
            }
        }
        Ok(recording)
    }

    pub fn length(&self) -> u64 {
        self.readings.iter().fold(0, |sum, reading| sum.saturating_add(reading.count))
    }

    /// The greatest length, up to `most`, at which both builds stop at once.
    ///
    /// A PEEK cannot stop a game, which then runs on to its next poll, and those are not the same.
    pub fn fair_length(&self, most: u64) -> Option<u64> {
        let is_peek = |reading: &Reading| ["frames", "peek", "tape"].contains(&&*reading.source);
        let was_ended_from_outside = self.is_cut_at_break || self.quit_at.is_some();
        let may_end_in_peek = was_ended_from_outside && self.readings.iter().any(is_peek);
        if most >= self.length() && !may_end_in_peek {
            return Some(self.length());
        }
        let (mut start, mut fair) = (0, None);
        for reading in &self.readings {
            if start > most {
                break;
            }
            start = start.saturating_add(reading.count);
            if !is_peek(reading) {
                fair = Some(most.min(start - 1));
            }
        }
        fair
    }

    /// The text of a recording of its first `length` values.
    pub fn first(&self, mut length: u64) -> String {
        let mut text = self.header.clone();
        for Reading { source, value, count } in &self.readings {
            let taken = length.min(*count);
            length -= taken;
            match taken {
                0 => break,
                1 => text += &format!("{source} {value}\n"),
                _ => text += &format!("{source} {value} *{taken}\n"),
            }
        }
        text
    }

    /// Each key that was read, and whether the game had stopped to wait for it.
    pub fn keys(&self) -> impl Iterator<Item = (u8, bool)> {
        let keys = self.readings.iter().filter(|it| it.source == "key" || it.source == "inkey");
        keys.flat_map(|it| (0..it.count).map(|_| (it.value as u8, it.source == "key")))
    }
}

fn reading(row: &str) -> Option<Reading> {
    let (source, value, count) = match row.split_whitespace().collect::<Vec<_>>()[..] {
        [source, value] => (source, value, 1),
        [source, value, count] => (source, value, count.strip_prefix('*')?.parse().ok()?),
        _ => return None,
    };
    if count == 0 {
        return None;
    }
    Some(Reading { source: source.to_owned(), value: value.parse().ok()?, count })
}

#[test]
fn what_rests_on_machine_time_is_left_out() {
    let header = "bas2rs recording 1\n# \"a\" on the TS2068\nstart 5\n";
    let text = format!("{header}inkey 0 *3\nkey 13 # note\nbreak 900\nkey 232\n");
    let recording = Recording::parse(&text).unwrap();
    assert!(recording.is_cut_at_break && recording.length() == 4);
    assert_eq!(recording.first(2), format!("{header}inkey 0 *2\n"));
    assert_eq!(recording.first(9), format!("{header}inkey 0 *3\nkey 13\n"));
    let error = Recording::parse(&format!("{header}key\n")).err().unwrap();
    assert_eq!(error.to_string(), "line 4 is damaged");
}

#[test]
fn no_stop_falls_in_a_peek() {
    let text = "bas2rs recording 1\nframes 1\ninkey 0 *2\nframes 2 *2\nquit 99\n";
    let recording = Recording::parse(text).unwrap();
    let stops = [0, 1, 2, 3, 5].map(|most| recording.fair_length(most));
    assert_eq!(stops, [None, Some(1), Some(2), Some(2), Some(2)]);
}
