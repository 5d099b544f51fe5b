//! The kinds of sign that suggest a machine without proving it, and what each is worth.

use crate::Machine;
use std::fmt::Display;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The other machine would stop with a report.
    Clear,
    /// An escape for a character that only a ZX81 has, or a keyword as only it spells it.
    Zx81Notation,
    /// The start of a ZX81's program, or one of its pointers.
    Zx81Address,
    RomCall,
    /// A name after "for", as in "for the TS2068".
    Dedication,
    Port,
    /// A name in a remark or a title.
    Remark,
    /// Most programs in the same tape or zip are for the machine.
    Collection,
    Basin,
    HiddenNumber,
    DiskCommand,
    /// An address in the program area.
    Address,
    /// One statement to a line, in capitals, with GOTO as one word.
    Zx81Style,
    Frames,
    /// `|` or `~`, which a TS2068 prints as STICK and FREE.
    Character,
    /// A name in a string, or in the text above a listing.
    Mention,
    /// Hidden numbers that a tool could also have made.
    ExactNumber,
    /// Any mention of the TS2068, on top of its other weight.
    Timex,
}

impl Kind {
    /// What would go wrong on the other machine counts most, and then what the author says. Habits
    /// count least, since they stay when a program is converted.
    fn weight(self) -> u32 {
        match self {
            Kind::Clear => 20,
            Kind::Zx81Notation | Kind::Zx81Address => 12,
            Kind::RomCall | Kind::Dedication => 10,
            Kind::Port => 8,
            Kind::Remark | Kind::Collection => 7,
            Kind::Basin | Kind::HiddenNumber | Kind::DiskCommand | Kind::Address => 6,
            Kind::Zx81Style | Kind::Frames => 5,
            Kind::Character => 4,
            Kind::Mention => 3,
            Kind::ExactNumber => 2,
            Kind::Timex => 1,
        }
    }
}

struct Sign {
    machine: Machine,
    kind: Kind,
    reason: String,
}

/// A kind counts once for a machine, however often it is seen.
#[derive(Default)]
pub struct Signs {
    seen: Vec<Sign>,
    /// A string has small letters, which a ZX81 cannot print.
    pub has_small_letters: bool,
    /// It has capitals too, so it is not just a listing typed in small letters.
    pub has_mixed_case: bool,
    /// It uses the screen, a system variable or a graphic that both colour machines have.
    pub has_colour_address: bool,
}

impl Signs {
    pub fn add(&mut self, machine: Machine, kind: Kind, reason: impl Display) {
        if !self.seen.iter().any(|sign| sign.machine == machine && sign.kind == kind) {
            self.seen.push(Sign { machine, kind, reason: reason.to_string() });
        }
    }

    pub fn add_in(&mut self, line: u16, machine: Machine, kind: Kind, what: impl Display) {
        self.add(machine, kind, format_args!("line {line} has {what}"));
    }

    pub fn weight(&self, machine: Machine) -> u32 {
        self.of(machine).map(|sign| sign.kind.weight()).sum()
    }

    /// The weight against a ZX81 of what suits both colour machines.
    pub fn for_colour(&self) -> u32 {
        let strong = u32::from(self.has_mixed_case) + u32::from(self.has_colour_address);
        let is_all_small = self.has_small_letters && !self.has_mixed_case;
        strong * Kind::Zx81Address.weight() + u32::from(is_all_small) * Kind::Zx81Style.weight()
    }

    /// The weightiest sign, in words.
    pub fn reason(&self, machine: Machine) -> Option<&str> {
        let weightiest = self.of(machine).min_by_key(|sign| std::cmp::Reverse(sign.kind.weight()));
        Some(&weightiest?.reason)
    }

    fn of(&self, machine: Machine) -> impl Iterator<Item = &Sign> {
        self.seen.iter().filter(move |sign| sign.machine == machine)
    }
}
