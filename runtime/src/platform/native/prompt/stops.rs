//! When the player wants the game to pause: breakpoints' conditions, watched values and steps.

use std::collections::BTreeMap;

use crate::data::{Value, Visible};
use crate::machine::Machine;
use crate::machine::inspection::Cause;

/// An expression, as it was typed and as the machine's codes.
pub(super) struct Probe {
    pub(super) text: String,
    pub(super) codes: Vec<u8>,
}

impl Probe {
    /// Case and spaces count only inside quotes.
    fn is_like(&self, other: &Probe) -> bool {
        let plain = |text: &str| -> Vec<String> {
            let part = |(at, part): (usize, &str)| match at % 2 {
                0 => part.to_lowercase().replace(' ', ""),
                _ => part.to_owned(),
            };
            text.split('"').enumerate().map(part).collect()
        };
        self.codes == other.codes || plain(&self.text) == plain(&other.text)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stepping {
    Into,
    /// Until the GO SUB stack is no deeper than this.
    Over {
        depth: usize,
    },
}

#[derive(Default)]
pub(super) struct Stops {
    pub(super) stepping: Option<Stepping>,
    /// By the line of their breakpoints.
    pub(super) conditions: BTreeMap<u16, Probe>,
    /// Each with its last value, if it had one.
    watches: Vec<(Probe, Option<Value>)>,
}

pub(super) fn depth(zx: &Machine) -> usize {
    zx.board.memory.returns.len()
}

fn is_same(one: &Option<Value>, other: &Option<Value>) -> bool {
    match (one, other) {
        (Some(Value::Number(one)), Some(Value::Number(other))) => one.to_f64() == other.to_f64(),
        (Some(Value::Text(one)), Some(Value::Text(other))) => one[..] == other[..],
        (one, other) => one.is_none() && other.is_none(),
    }
}

impl Stops {
    pub(super) fn cause(
        &self,
        zx: &mut Machine,
        v: &mut dyn Visible,
        breakpoint: Option<u16>,
    ) -> Option<Cause> {
        match self.stepping {
            Some(Stepping::Into) => return Some(Cause::Step),
            Some(Stepping::Over { depth: most }) if depth(zx) <= most => return Some(Cause::Step),
            _ => {}
        }
        if self.watches.iter().any(|(probe, last)| !is_same(last, &zx.glance(v, &probe.codes))) {
            return Some(Cause::Watch);
        }
        let Some(condition) = self.conditions.get(&breakpoint?) else {
            return Some(Cause::Breakpoint);
        };
        // One that cannot be worked out stops too, so that a slip in it shows.
        match zx.glance(v, &condition.codes) {
            Some(Value::Number(truth)) if truth.to_f64() == 0.0 => None,
            _ => Some(Cause::Breakpoint),
        }
    }

    /// Takes note of each watched value that has changed, and tells of it.
    pub(super) fn changes(&mut self, zx: &mut Machine, v: &mut dyn Visible) -> Vec<String> {
        let mut changes = Vec::new();
        for (probe, last) in &mut self.watches {
            let value = zx.glance(v, &probe.codes);
            if !is_same(last, &value) {
                let [old, new] = [&*last, &value]
                    .map(|value| value.as_ref().map_or("no value".into(), |value| zx.shown(value)));
                changes.push(format!("{} has gone from {old} to {new}", probe.text));
                *last = value;
            }
        }
        changes
    }

    pub(super) fn toggle_watch(&mut self, zx: &mut Machine, v: &mut dyn Visible, probe: Probe) {
        match self.watches.iter().position(|(known, _)| known.is_like(&probe)) {
            Some(index) => _ = self.watches.remove(index),
            None => {
                let value = zx.glance(v, &probe.codes);
                self.watches.push((probe, value));
            }
        }
    }

    pub(super) fn watched(&self) -> impl Iterator<Item = &str> {
        self.watches.iter().map(|(probe, _)| probe.text.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::Probe;

    #[test]
    fn case_tells_probes_apart_only_inside_quotes() {
        let probe = |text: &str| Probe { text: text.into(), codes: text.into() };
        assert!(probe("z$=\"a\"").is_like(&probe("Z$ = \"a\"")));
        assert!(!probe("z$=\"a\"").is_like(&probe("z$=\"A\"")));
    }
}
