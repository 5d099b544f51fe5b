//! Gives a function's locals their `let`s, each as late and as deep as it can go, with `mut` only where needed.
//!
//! rustc warns of a value that is never read and of a needless `mut`, so this follows the paths of
//! the Rust as written, as rustc will.

use super::lines::{Line, Repeat, any, mention};
use super::syntax::{self, Mentions};
use crate::plan::kinds::Kind;
use crate::plan::structure::Label;
use std::collections::{BTreeMap, HashMap};

pub fn declare_locals(lines: &mut Vec<Line>) {
    // Dropping one unread value can leave another unread.
    while drop_unread_temporaries(lines) | drop_unread_locals(lines) {}
    for (name, kind) in locals(lines) {
        let mut paths = Paths::new(&name);
        if paths.live_before(lines, false) {
            // Only a path that BASIC cannot take reads it unassigned.
            let zero = if kind == Kind::Int {
                syntax::integer(0)
            } else {
                syntax::call("Default::default", [])
            };
            lines.insert(
                0,
                Line::Let { name, is_mutable: true, kind: Some(kind), value: Some(zero) },
            );
        } else {
            paths.declare(lines, false, kind);
        }
    }
    name_unused_counters(lines);
}

fn drop_unread_locals(lines: &mut Vec<Line>) -> bool {
    locals(lines).keys().filter(|name| Paths::new(name).drop_unread(lines, false)).count() > 0
}

/// An IF with nothing to choose between leaves its operands behind.
fn drop_unread_temporaries(lines: &mut Vec<Line>) -> bool {
    let mut has_dropped = false;
    for index in (0..lines.len()).rev() {
        for body in lines[index].bodies_mut() {
            has_dropped |= drop_unread_temporaries(body);
        }
        if let Line::Let { name, value: Some(value), .. } = &lines[index]
            && !mention(&lines[index + 1..], |mentions| mentions.has(name))
        {
            let effect =
                Mentions::of(value).has_effect().then(|| Line::Do(syntax::discard(value.clone())));
            lines.splice(index..=index, effect);
            has_dropped = true;
        }
    }
    has_dropped
}

fn locals(lines: &[Line]) -> BTreeMap<String, Kind> {
    let mut all = BTreeMap::new();
    for line in lines {
        if let Line::Assign(name, kind, _) = line {
            all.insert(name.clone(), *kind);
        }
        line.bodies().into_iter().for_each(|body| all.extend(locals(body)));
    }
    all
}

fn name_unused_counters(lines: &mut [Line]) {
    for line in lines {
        if let Line::Loop(_, Repeat::For(counter, _), body) = line
            && !mention(body, |mentions| mentions.has(counter))
        {
            "_".clone_into(counter);
        }
        line.bodies_mut().into_iter().for_each(|body| name_unused_counters(body));
    }
}

/// The liveness of one local.
struct Paths<'a> {
    name: &'a str,
    at_break: HashMap<Label, bool>,
    at_continue: HashMap<Label, bool>,
}

impl<'a> Paths<'a> {
    fn new(name: &'a str) -> Paths<'a> {
        Paths { name, at_break: HashMap::new(), at_continue: HashMap::new() }
    }

    fn is_read_by(&self, line: &Line) -> bool {
        line.head().is_some_and(|expr| Mentions::of(expr).has(self.name))
    }

    fn is_assigned_by(&self, line: &Line) -> bool {
        matches!(line, Line::Assign(name, ..) if name == self.name)
    }

    fn appears_in(&self, lines: &[Line]) -> bool {
        any(lines, &|line| self.is_read_by(line) || self.is_assigned_by(line))
    }

    fn live_before(&mut self, lines: &[Line], after: bool) -> bool {
        lines.iter().rev().fold(after, |after, line| self.live_before_line(line, after))
    }

    fn live_before_line(&mut self, line: &Line, after: bool) -> bool {
        // `n += 1` is no use of `n` if nothing reads the sum.
        let is_idle = !after
            && self.is_assigned_by(line)
            && !line.head().is_some_and(|value| Mentions::of(value).has_effect());
        let is_read = self.is_read_by(line) && !is_idle;
        let through = match line {
            Line::Break(label) => self.at_break[label],
            Line::Continue(label) => self.at_continue[label],
            Line::Return(_) => false,
            Line::If(..) | Line::Match(..) | Line::Block(..) => {
                self.enter(line, after);
                line.bodies()
                    .into_iter()
                    .fold(false, |live, body| self.live_before(body, after) | live)
            }
            Line::Loop(..) => self.enter(line, after),
            _ => after && !self.is_assigned_by(line),
        };
        is_read || through
    }

    /// Notes where the jumps inside a line lead, and says whether the local is live at the end of its bodies.
    fn enter(&mut self, line: &Line, after: bool) -> bool {
        if let Line::Loop(label, ..) | Line::Block(label, _) = line {
            self.at_break.insert(*label, after);
        }
        let Line::Loop(label, repeat, body) = line else { return after };
        let at_test = match repeat {
            Repeat::Forever => false,
            Repeat::While(_) => after || self.is_read_by(line),
            Repeat::For(..) => after,
        };
        self.at_continue.insert(*label, at_test);
        let at_top = at_test || self.live_before(body, false);
        self.at_continue.insert(*label, at_top);
        at_top
    }

    fn drop_unread(&mut self, lines: &mut Vec<Line>, mut live: bool) -> bool {
        let mut has_dropped = false;
        for index in (0..lines.len()).rev() {
            if let Line::Assign(name, _, value) = &lines[index]
                && name == self.name
                && !live
            {
                has_dropped = true;
                if !Mentions::of(value).has_effect() {
                    lines.remove(index);
                    continue;
                }
                lines[index] = Line::Do(syntax::discard(value.clone()));
            }
            let at_end = self.enter(&lines[index], live);
            lines[index]
                .bodies_mut()
                .into_iter()
                .for_each(|body| has_dropped |= self.drop_unread(body, at_end));
            live = self.live_before_line(&lines[index], live);
        }
        has_dropped
    }

    /// Declares it in a list at whose start it is dead, once for each stretch in which it is live.
    fn declare(&mut self, lines: &mut Vec<Line>, at_end: bool, kind: Kind) {
        let mut live = vec![at_end; lines.len() + 1];
        (0..lines.len())
            .rev()
            .for_each(|index| live[index] = self.live_before_line(&lines[index], live[index + 1]));
        let mut end = lines.len();
        for start in (0..lines.len()).rev().filter(|&index| !live[index]) {
            let stretch = &mut lines[start..end];
            if self.appears_in(stretch) && !self.declare_within(stretch, live[end], kind) {
                let is_mutable = self.assigns_twice(stretch);
                lines.insert(
                    start,
                    Line::Let {
                        name: self.name.to_owned(),
                        is_mutable,
                        kind: Some(kind),
                        value: None,
                    },
                );
            }
            end = start;
        }
    }

    fn declare_within(&mut self, stretch: &mut [Line], after: bool, kind: Kind) -> bool {
        if let Line::Assign(name, _, value) = &stretch[0]
            && name == self.name
        {
            let is_mutable = any(&stretch[1..], &|line| self.is_assigned_by(line));
            stretch[0] = Line::Let {
                name: name.clone(),
                is_mutable,
                kind: None,
                value: Some(value.clone()),
            };
            return true;
        }
        let [line] = stretch else { return false };
        let at_end = self.enter(line, after);
        let leaves_it_live = |inner: &Line| match inner {
            Line::Break(label) => self.at_break.get(label) == Some(&true),
            Line::Continue(label) => self.at_continue.get(label) == Some(&true),
            _ => false,
        };
        let own_label = if let Line::Loop(label, ..) | Line::Block(label, _) = line {
            Some(*label)
        } else {
            None
        };
        let is_inner = |label: Label| {
            line.bodies().into_iter().any(|body| {
                any(
                    body,
                    &|inner| matches!(inner, Line::Loop(l, ..) | Line::Block(l, _) if *l == label),
                )
            })
        };
        let escapes = |inner: &Line| matches!(inner, Line::Break(l) | Line::Continue(l) if (Some(*l) == own_label || !is_inner(*l)) && leaves_it_live(inner));
        if after || at_end || line.bodies().into_iter().any(|body| any(body, &escapes)) {
            return false;
        }
        line.bodies_mut().into_iter().for_each(|body| self.declare(body, false, kind));
        true
    }

    /// Whether some path may assign it after it is assigned.
    fn assigns_twice(&self, lines: &[Line]) -> bool {
        let mut reach = Reach { name: self.name, ..Reach::default() };
        reach.follow(lines, Some(false));
        reach.twice
    }
}

/// Follows paths forward, noting whether a local may have been assigned.
#[derive(Default)]
struct Reach<'a> {
    name: &'a str,
    /// `None` is no path at all.
    at_break: HashMap<Label, Option<bool>>,
    at_continue: HashMap<Label, Option<bool>>,
    twice: bool,
}

impl Reach<'_> {
    fn follow(&mut self, lines: &[Line], before: Option<bool>) -> Option<bool> {
        lines.iter().fold(before, |before, line| match line {
            Line::Assign(name, ..) if name == self.name => {
                self.twice |= before == Some(true);
                before.map(|_| true)
            }
            Line::Break(label) | Line::Continue(label) => {
                let jumps = if let Line::Break(_) = line {
                    &mut self.at_break
                } else {
                    &mut self.at_continue
                };
                jumps
                    .entry(*label)
                    .and_modify(|known| *known = before.max(*known))
                    .or_insert(before);
                None
            }
            Line::Return(_) => None,
            Line::If(..) | Line::Match(..) => {
                line.bodies().into_iter().map(|body| self.follow(body, before)).max().flatten()
            }
            Line::Block(label, body) => {
                self.follow(body, before).max(self.at_break.get(label).copied().flatten())
            }
            Line::Loop(label, repeat, body) => {
                let at_top = self
                    .follow(body, before)
                    .max(self.at_continue.get(label).copied().flatten())
                    .max(before);
                if at_top != before {
                    self.follow(body, at_top);
                }
                let runs_out = at_top.filter(|_| !matches!(repeat, Repeat::Forever));
                runs_out.max(self.at_break.get(label).copied().flatten())
            }
            _ => before,
        })
    }
}
