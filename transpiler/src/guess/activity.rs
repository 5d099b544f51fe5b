//! Names a run of statements by what it does.

use super::actions::Action::{
    Ask, Assign, Call, Draw, Key, MachineCode, Other, Pause, Poke, Print, Read, Sound, Style, Tape,
};
use super::actions::{Actions, is_inkey, prompt};
use super::phrases::{is_heading, is_yes_or_no, opening, says, subject, words};
use super::text::readable;
use crate::analyse::listing::{Listing, StmtId};
use crate::analyse::symbols::{Class, Symbol};
use crate::ast::{Command, Expr, Function, Item, Operator, Shape, Stmt, TapeAction, TapeContent};
use crate::outline::{constant, constant_word};
use bas2rs_runtime::{Family, charset};
use std::collections::HashMap;

/// In a run of more actions than this, no single one is its purpose.
const SHORT: usize = 14;

/// `variables` has each symbol's name, or is empty if they go by their BASIC names.
pub fn activity(listing: &Listing, statements: &[StmtId], variables: &[String]) -> Option<String> {
    let run = Run { actions: Actions::new(listing, statements), variables };
    let actions = &run.actions;
    if actions.list.is_empty() {
        return run.control();
    }
    let known = [tape, memory, waiting, sound, styling, well_known_screen, keys];
    if let Some(name) = known.iter().find_map(|rule| rule(actions)) {
        return Some(name.to_owned());
    }
    (run.assigning())
        .or_else(|| run.asking())
        .or_else(|| drawing(actions).map(str::to_owned))
        .or_else(|| run.showing())
        .or_else(|| headed_screen(actions))
        .or_else(|| setting_up(actions).map(str::to_owned))
}

fn tape(actions: &Actions) -> Option<&'static str> {
    let before_a_stop = actions.statements().take_while(|stmt| **stmt != Stmt::Stop);
    let mut names = before_a_stop.filter_map(|stmt| match stmt {
        Stmt::Tape { action: TapeAction::Save, content, .. } => Some(match content {
            TapeContent::Program { .. } => "save_program",
            TapeContent::Screen => "save_screen",
            TapeContent::Code { .. } | TapeContent::Data { .. } => "save_data",
        }),
        Stmt::Tape { action: TapeAction::Load, content, .. } => Some(match content {
            TapeContent::Program { .. } => "load_program",
            TapeContent::Screen => "load_screen",
            TapeContent::Code { .. } | TapeContent::Data { .. } => "load_data",
        }),
        _ => None,
    });
    let first = names.next()?;
    let is_one_way = names.all(|name| name.starts_with("save") == first.starts_with("save"));
    if is_one_way && actions.list.len() <= SHORT && actions.count(&[Call]) <= 1 {
        Some(first)
    } else {
        None
    }
}

fn defines_graphics(actions: &Actions) -> bool {
    actions.has(Poke)
        && actions.mentions(|expr| matches!(expr, Expr::Call(Function::Usr, at) if at[0].is_text()))
}

fn memory(actions: &Actions) -> Option<&'static str> {
    if defines_graphics(actions)
        && actions.are_mostly(&[Poke, Read])
        && actions.count(&[Ask, Key]) == 0
        && actions.count(&[Print]) <= 3
    {
        return Some("define_graphics");
    }
    if !actions.are_only(&[Poke, Read, Assign, MachineCode]) {
        return None;
    }
    if actions.has(MachineCode) {
        let is_poked_first = actions.has(Poke) && actions.has(Read);
        let tests = actions.statements().filter(|stmt| matches!(stmt, Stmt::If(_))).count();
        return match actions.count(&[Assign]) + tests {
            0..=2 if is_poked_first => Some("poke_machine_code"),
            0..=2 => Some("call_machine_code"),
            _ => None,
        };
    }
    if actions.has(Poke) && actions.has(Read) && actions.are_mostly(&[Poke, Read]) {
        return Some("poke_data");
    }
    let mut purposes = actions.statements().filter_map(|stmt| {
        let Stmt::Command(Command::Poke, operands) = stmt else { return None };
        Some(
            match (
                actions.listing.model.family(),
                constant_word(actions.listing.model, &operands[0]),
            ) {
                (Family::Colour, Some(23606 | 23607)) => "set_font",
                (Family::Colour, Some(23658)) => "set_caps_lock",
                (Family::Colour, Some(23672..=23674)) => "set_clock",
                (Family::Colour, Some(23692)) => "allow_scrolling",
                (Family::Colour, Some(65368..)) if actions.count(&[Poke]) >= 8 => "define_graphics",
                _ => "poke_memory",
            },
        )
    });
    let first = purposes.next()?;
    if !actions.are_mostly(&[Poke]) {
        return None;
    }
    Some(if purposes.all(|purpose| purpose == first) { first } else { "poke_memory" })
}

fn is_empty_text(expr: &Expr) -> bool {
    matches!(expr, Expr::Text { bytes, .. } if bytes.is_empty())
}

fn waiting(actions: &Actions) -> Option<&'static str> {
    if actions.are_only(&[Pause]) {
        return Some("pause");
    }
    let only_prompts = actions.messages.iter().all(|message| {
        says(&message.text, &["press", "hit", "any key", "pulsa", "pulse", "to continue"])
    });
    let is_bare = actions.are_only(&[Key, Print, Style, Sound, Pause, Poke])
        && actions.count(&[Print]) <= 2 * actions.messages.len()
        && actions.list.len() <= 8;
    if !actions.has(Key) || !only_prompts || !is_bare {
        return None;
    }
    let enter = charset::enter(actions.listing.model);
    let is_enter = |expr: &Expr| constant_word(actions.listing.model, expr) == Some(enter.into());
    let compares = |wanted: Operator| {
        actions.mentions(|expr| {
            matches!(expr, Expr::Binary(operator, _, right) if *operator == wanted && is_empty_text(right))
        })
    };
    let tells_keys_apart = actions.mentions(|expr| {
        let Expr::Binary(operator, left, right) = expr else { return false };
        let is_button = matches!(**left, Expr::Call(Function::Stick, _));
        operator.opposite().is_some() && !is_empty_text(right) && !is_button
    });
    let pauses = actions.any(|stmt| matches!(stmt, Stmt::Command(Command::Pause, _)));
    if actions.longest_loop().is_none() && actions.mentions(is_inkey) {
        None
    } else if tells_keys_apart {
        let tests = actions.statements().filter_map(|stmt| match stmt {
            Stmt::If(test) => Some(test),
            _ => None,
        });
        let mut tests = tests.filter(|test| !test.any(&is_empty_text));
        let is_for_enter = tests.next()?.any(&is_enter) && tests.next().is_none();
        if is_for_enter { Some("wait_for_enter") } else { None }
    } else if compares(Operator::NotEqual) && !compares(Operator::Equal) && !pauses {
        let only_repeats = actions.longest_loop() == Some(1);
        Some(if only_repeats { "wait_for_key_release" } else { "wait_for_key" })
    } else {
        Some("wait_for_key")
    }
}

fn sound(actions: &Actions) -> Option<&'static str> {
    let is_only_sound = actions.are_only(&[Sound, Read, Pause, Assign, Style])
        && actions.count(&[Assign, Style]) < actions.count(&[Sound, Read]);
    match actions.count(&[Sound]) {
        0 => None,
        _ if !is_only_sound => None,
        notes if notes > 4 || actions.has(Read) => Some("play_tune"),
        1 if !actions.has_for_loop() => Some("beep"),
        _ => Some("play_sound"),
    }
}

fn styling(actions: &Actions) -> Option<&'static str> {
    let does = |wanted: Command| {
        actions.any(|stmt| matches!(stmt, Stmt::Command(command, _) if *command == wanted))
    };
    if actions.are_only(&[Other]) && does(Command::Copy) {
        Some("copy_screen")
    } else if !actions.are_only(&[Style]) || actions.has_computed_jump() {
        None
    } else if does(Command::Scroll) {
        Some("scroll_screen")
    } else if does(Command::Cls) {
        Some("clear_screen")
    } else if actions.any(|stmt| matches!(stmt, Stmt::Input(_))) {
        Some("clear_input_rows")
    } else if actions.any(|stmt| matches!(stmt, Stmt::Colour(..))) {
        Some("set_colours")
    } else if actions.list.len() > 2 || actions.has_for_loop() {
        Some("flash_border")
    } else {
        Some("set_border")
    }
}

/// The screens that most games have.
fn well_known_screen(actions: &Actions) -> Option<&'static str> {
    let early = |within: usize, phrases: &[&str]| {
        let mut messages = actions.messages.iter().take(within);
        messages.any(|message| message.position < SHORT && says(&message.text, phrases))
    };
    let is_option = |text: &str| match &words(text)[..] {
        [key, _, ..] => key.len() == 1 && key.starts_with(char::is_numeric),
        _ => false,
    };
    let is_short = actions.list.len() <= SHORT;
    let takes_an_answer = actions.has(Ask) || actions.has(Key);
    let takes_a_choice = actions.has(Ask) || actions.mentions(is_inkey);
    let options = actions.messages.iter().take(12).filter(|message| is_option(&message.text));
    let is_mostly_text = actions.are_mostly(&[Print, Style, Pause, Key, Sound, Ask, Call]);
    let again = ["play again", "another game", "another go", "otra partida", "new game y"];
    if early(1, &again) && takes_an_answer && is_short {
        Some("ask_to_play_again")
    } else if !is_mostly_text || actions.list.len() > 4 * SHORT {
        None
    } else if early(2, &["game over", "fin del juego"]) && !actions.messages[0].is_conditional {
        Some("show_game_over")
    } else if takes_a_choice
        && (options.count() >= 3 || early(1, &["menu"]) && is_heading(&actions.messages[0].text))
    {
        Some("menu")
    } else if early(2, &["instructions", "instrucciones"]) && actions.messages.len() > 3 {
        Some("show_instructions")
    } else if early(1, &["welcome to", "presents"]) && !actions.has(Ask) {
        Some("show_title")
    } else {
        None
    }
}

fn keys(actions: &Actions) -> Option<&'static str> {
    let is_key_test = |expr: &Expr| match expr {
        Expr::Binary(Operator::Equal, left, right) => left.any(&is_inkey) && !is_empty_text(right),
        _ => false,
    };
    let keeps_key = actions.any(|stmt| matches!(stmt, Stmt::Let(_, value) if value.any(&is_inkey)));
    if !keeps_key && !actions.mentions(is_key_test) {
        return None;
    }
    let is_random = actions.mentions(|expr| matches!(expr, Expr::Call(Function::Rnd, _)));
    let is_one_loop = actions.longest_loop().is_some_and(|length| length * 2 > actions.ids.len());
    if is_one_loop && is_random && moves_something(actions) && !actions.has(Ask) {
        Some("game_loop")
    } else if actions.are_only(&[Key, Assign, Pause, Sound]) && actions.list.len() <= 2 * SHORT {
        Some("read_keys")
    } else if actions.list.iter().take(2).any(|&action| action == Key)
        && actions.list.len() <= 3 * SHORT
    {
        Some("handle_keys")
    } else {
        None
    }
}

fn printed_items<'a>(actions: &Actions<'a>) -> impl Iterator<Item = &'a Item> {
    actions.statements().flat_map(|stmt| match stmt {
        Stmt::Print(items) | Stmt::LPrint(items) => &items[..],
        _ => &[],
    })
}

fn moves_something(actions: &Actions) -> bool {
    let varies = |place: &Expr| constant(actions.listing.model, place).is_none();
    printed_items(actions)
        .any(|item| matches!(item, Item::At(row, column) if varies(row) || varies(column)))
}

fn drawing(actions: &Actions) -> Option<&'static str> {
    let draws = |wanted: Shape| {
        actions.any(|stmt| matches!(stmt, Stmt::Graphic { shape, .. } if *shape == wanted))
    };
    let is_mostly_drawing = actions.count(&[Draw])
        > actions.count(&[Print, Call, Poke, Key, Other])
        && actions.count(&[Draw]) * 4 >= actions.list.len();
    let asks = actions.has(Ask) || (actions.mentions(is_inkey) && !actions.messages.is_empty());
    if !is_mostly_drawing || asks {
        return None;
    }
    Some(match (draws(Shape::Draw), draws(Shape::Circle)) {
        (false, false) => "plot_points",
        (false, true) => "draw_circles",
        (true, false) if actions.count(&[Draw]) <= 6 => "draw_lines",
        (true, _) => "draw_picture",
    })
}

/// A part of the program that clears the screen and prints a short heading.
fn headed_screen(actions: &Actions) -> Option<String> {
    let message = actions.messages.first()?;
    let mut before = actions.statements().take_while(|stmt| !matches!(stmt, Stmt::Print(_)));
    let clears = before.any(|stmt| matches!(stmt, Stmt::Command(Command::Cls, _)));
    let is_heading = words(&message.text).len() <= 3
        && !message.text.contains([':', '=', '?'])
        && !says(&message.text, &["score", "press", "wait", "you"]);
    if clears
        && is_heading
        && message.can_be_heading
        && message.position < 8
        && actions.list.len() <= 3 * SHORT
        && !actions.has(Tape)
        && !message.is_conditional
    {
        Some(format!("{}_screen", opening(&message.text)?))
    } else {
        None
    }
}

fn setting_up(actions: &Actions) -> Option<&'static str> {
    let reads_data = actions.has(Read);
    let is_fixed = |stmt: &&Stmt| match stmt {
        Stmt::Let(_, value) => {
            matches!(value, Expr::Text { .. }) || constant(actions.listing.model, value).is_some()
        }
        Stmt::Command(Command::Poke, operands) => {
            reads_data || constant(actions.listing.model, &operands[1]).is_some()
        }
        _ => matches!(stmt, Stmt::Dim { .. }),
    };
    let fixed = actions.statements().filter(is_fixed).count() + actions.count(&[Read, Style]);
    let tests = actions.statements().filter(|stmt| matches!(stmt, Stmt::If(_))).count();
    let is_mostly_fixed = fixed * 3 >= actions.list.len() * 2 && tests * 6 <= fixed;
    // A few values and then a jump are the arguments of a routine.
    let passes_arguments = actions.list.len() <= SHORT
        && actions.any(|stmt| matches!(stmt, Stmt::GoSub(_) | Stmt::GoTo(_)))
        && actions.targets.len() < 6;
    let does_more = actions.count(&[Ask, Key, Other]) > 0;
    if is_mostly_fixed && actions.targets.len() > 1 && !does_more && !passes_arguments {
        Some(if actions.are_only(&[Assign]) { "set_variables" } else { "set_up" })
    } else {
        None
    }
}

/// The rules whose names take in those of variables.
struct Run<'a> {
    actions: Actions<'a>,
    variables: &'a [String],
}

impl Run<'_> {
    /// One or two variables, as `row_and_column`.
    fn list(&self, symbols: impl IntoIterator<Item = Symbol>) -> Option<String> {
        let mut names = Vec::new();
        for symbol in symbols {
            let name = match self.variables.get(symbol) {
                Some(name) => name.trim_end_matches('_'),
                None => self.actions.listing.symbols.name(symbol),
            };
            if !names.contains(&name) {
                names.push(name);
            }
            if names.len() > 2 {
                return None;
            }
        }
        if names.is_empty() { None } else { Some(names.join("_and_")) }
    }

    fn read_in(&self, expr: &Expr) -> Vec<Symbol> {
        let mut read = Vec::new();
        expr.walk(&mut |part| read.extend(self.actions.listing.symbols.read_by(part)));
        read
    }

    /// A run of nothing but loops, tests and jumps.
    fn control(&self) -> Option<String> {
        let actions = &self.actions;
        let tested = actions.statements().flat_map(|stmt| match stmt {
            Stmt::If(test) => self.read_in(test),
            _ => Vec::new(),
        });
        if actions.any(|stmt| matches!(stmt, Stmt::If(_))) {
            return Some(format!("check_{}", self.list(tested)?));
        }
        if actions.has_for_loop() {
            return Some("delay".to_owned());
        }
        match actions.statements().find(|stmt| !stmt.is_inert())? {
            Stmt::Stop => Some("stop".to_owned()),
            Stmt::Run(_) => Some("restart".to_owned()),
            Stmt::GoTo(line @ Expr::Binary(..)) => {
                Some(format!("branch_on_{}", self.list(self.read_in(line))?))
            }
            _ => None,
        }
    }

    fn assigning(&self) -> Option<String> {
        let (actions, symbols) = (&self.actions, &self.actions.listing.symbols);
        if !actions.are_only(&[Assign, Read]) {
            return None;
        }
        let Some(targets) = self.list(actions.targets.iter().copied()) else {
            let is_reading =
                actions.has(Read) && actions.count(&[Read]) >= actions.count(&[Assign]);
            return if is_reading { Some("read_data".to_owned()) } else { None };
        };
        let tests = actions.statements().filter(|stmt| matches!(stmt, Stmt::If(_))).count();
        if tests > actions.list.len() {
            return None;
        }
        let is_update = |stmt: &Stmt| match stmt {
            Stmt::Let(target, value) => self.read_in(value).contains(&symbols.of_target(target)),
            _ => false,
        };
        let first = actions.statements().find(|stmt| symbols.assigned_by(stmt).count() == 1);
        let is_array = |&symbol: &Symbol| symbols.class(symbol) == Class::Array;
        let verb = if actions.statements().all(|stmt| stmt.targets().is_empty()) {
            "dimension"
        } else if actions.has_for_loop() && actions.targets.iter().all(is_array) {
            "fill"
        } else if actions.has(Read) && actions.has(Assign) {
            return None;
        } else if actions.has(Read) {
            "read"
        } else if first.is_some_and(is_update) {
            "update"
        } else if actions.mentions(|expr| matches!(expr, Expr::Call(Function::Rnd, _))) {
            "pick"
        } else {
            "set"
        };
        Some(format!("{verb}_{targets}"))
    }

    fn asking(&self) -> Option<String> {
        let (actions, listing) = (&self.actions, self.actions.listing);
        let before = actions.list.iter().position(|&action| action == Ask)?;
        let work_before =
            actions.list[..before].iter().filter(|action| matches!(action, Assign | Call));
        let is_the_point = work_before.count() <= 1 && actions.count(&[Assign, Call]) <= 5;
        let is_after_other_work = before > 2 && before >= actions.certain;
        if !is_the_point
            || is_after_other_work
            || actions.list.len() > SHORT
            || actions.count(&[Tape, Draw, MachineCode, Poke]) > 0
        {
            return None;
        }
        let (mut subjects, mut asked) = (Vec::new(), HashMap::new());
        for &id in actions.ids {
            let Stmt::Input(items) = listing.stmt(id) else { continue };
            for (index, item) in items.iter().enumerate() {
                let Item::Ask { target, .. } = item else { continue };
                let prompt = prompt(listing, id, items, index).unwrap_or_default();
                let symbol = listing.symbols.of_target(target);
                if says(&prompt, &["hit enter", "press enter"]) {
                    return None;
                }
                let about = match subject(&prompt) {
                    Some(subject) => subject,
                    None if is_yes_or_no(&prompt) => "yes_or_no".to_owned(),
                    None => self.list([symbol])?,
                };
                // A second prompt for one variable is a retry, and not another question.
                if asked.insert(symbol, about.clone()).is_some_and(|earlier| earlier != about) {
                    return None;
                }
                subjects.push(about);
            }
        }
        subjects.dedup();
        match &subjects[..] {
            [only] => Some(format!("ask_{only}")),
            [first, second] if first.len() + second.len() < 24 => {
                Some(format!("ask_{first}_and_{second}"))
            }
            _ => Some("ask_questions".to_owned()),
        }
    }

    fn showing(&self) -> Option<String> {
        let actions = &self.actions;
        let is_mostly_printing = actions.are_mostly(&[Print, Style, Pause, Sound, Key, Draw])
            || (actions.list.len() <= 4 && actions.count(&[Print]) * 2 >= actions.list.len());
        let steers = actions.mentions(is_inkey) && actions.count(&[Key, Assign]) > 2;
        let takes_orders =
            steers || actions.has(Ask) || actions.has(Tape) || actions.count(&[Key]) > 3;
        if !actions.has(Print) || takes_orders || actions.has(MachineCode) || !is_mostly_printing {
            return None;
        }
        let verb =
            if actions.any(|stmt| matches!(stmt, Stmt::Print(_))) { "show" } else { "print" };
        let is_prompt = |text: &str| says(text, &["press", "any key", "pulsa"]);
        let Some(first) = actions.messages.first() else { return self.showing_no_words(verb) };
        let picks_one = first.is_conditional || actions.has_computed_jump();
        let has_no_heading = first.position > 6
            || first.is_label
            || is_prompt(&first.text)
            || !is_heading(&first.text);
        let is_one_outcome =
            first.position >= actions.certain || (first.is_conditional && actions.list.len() > 4);
        if picks_one && actions.messages.len() > 1 {
            Some(format!("{verb}_messages"))
        } else if actions.list.len() > 3 * SHORT && actions.count(&[Print]) * 2 < actions.list.len()
        {
            None
        } else if has_no_heading && (actions.count(&[Print]) > 3 || actions.messages.len() > 3) {
            Some(format!("{verb}_page"))
        } else if !first.can_be_heading || first.text.trim_end().ends_with('?') || is_one_outcome {
            None
        } else {
            Some(format!("{verb}_{}", opening(&first.text)?))
        }
    }

    fn showing_no_words(&self, verb: &str) -> Option<String> {
        let (actions, listing) = (&self.actions, self.actions.listing);
        let space = charset::from_ascii(listing.model, b' ')?;
        let (mut shown, mut has_marks, mut has_spaces) = (Vec::new(), false, false);
        let mut is_worked_out = false;
        for item in printed_items(actions) {
            let Item::Value(value) = item else { continue };
            match (value, listing.symbols.read_by(value)) {
                (Expr::Text { bytes, .. }, _) if bytes.iter().all(|&code| code == space) => {
                    has_spaces = true;
                }
                (Expr::Text { bytes, .. }, _) => {
                    has_marks = true;
                    is_worked_out |= readable(listing, bytes).contains(char::is_numeric);
                }
                (_, Some(symbol)) => shown.push(symbol),
                _ => is_worked_out = true,
            }
        }
        let is_placed = printed_items(actions).any(|item| matches!(item, Item::At(..)));
        let is_paced = actions.has(Sound) || actions.has(Pause);
        if actions.has_for_loop()
            && is_paced
            && moves_something(actions)
            && !actions.mentions(is_inkey)
        {
            Some("animate".to_owned())
        } else if is_worked_out || actions.has(Poke) || actions.list.len() > 3 * SHORT {
            None
        } else if !shown.is_empty() {
            Some(format!("{verb}_{}", self.list(shown)?))
        } else if has_marks {
            Some(if is_placed { "draw_characters" } else { "print_characters" }.to_owned())
        } else if !actions.are_only(&[Print, Style]) {
            None
        } else if is_placed {
            let has_colours = printed_items(actions).any(|item| matches!(item, Item::Colour(..)));
            if has_spaces && !has_colours { Some("clear_area".to_owned()) } else { None }
        } else if actions.has(Style) {
            None
        } else if has_spaces || printed_items(actions).any(|item| matches!(item, Item::Tab(_))) {
            Some("print_spaces".to_owned())
        } else {
            Some("print_blank_line".to_owned())
        }
    }
}
