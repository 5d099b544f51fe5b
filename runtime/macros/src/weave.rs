//! Puts a function's bookkeeping back: at its comments, in its loops, and around its calls.

use crate::code;
use crate::ledger::{Bookkeeping, Entry, Ledger, Place, place};
use proc_macro::{Delimiter, Group, TokenStream, TokenTree};
use std::mem::take;

pub fn item(ledger: &Ledger, tokens: Vec<TokenTree>) -> TokenStream {
    let parameters = tokens.iter().filter_map(|token| inside(token, Delimiter::Parenthesis));
    let zx = parameters.flatten().find(|token| is_word(token, &["zx"]));
    let weaver = Weaver { ledger, zx };
    let woven = tokens.into_iter().map(|token| match (&token, &weaver.zx) {
        // A function has its machine whether or not any of its statements needs it today.
        (TokenTree::Group(body), Some(zx)) if body.delimiter() == Delimiter::Brace => {
            let used = code("_ = &").into_iter().chain([zx.clone()]).chain(code(";"));
            regrouped(body, used.chain(weaver.list(body, Bookkeeping::default(), None)))
        }
        _ => weaver.token(token),
    });
    woven.collect()
}

fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(ident) if words.contains(&ident.to_string().as_str()))
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if *punct == sign)
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn inside(token: &TokenTree, delimiter: Delimiter) -> Option<TokenStream> {
    let TokenTree::Group(group) = token else { return None };
    (group.delimiter() == delimiter).then(|| group.stream())
}

fn regrouped(group: &Group, tokens: impl IntoIterator<Item = TokenTree>) -> TokenTree {
    let mut new = Group::new(group.delimiter(), tokens.into_iter().collect());
    new.set_span(group.span());
    new.into()
}

/// The text of the doc comment that these tokens begin with.
fn comment(tokens: &[TokenTree]) -> Option<String> {
    let [hash, attribute, ..] = tokens else { return None };
    let parts: Vec<TokenTree> =
        inside(attribute, Delimiter::Bracket).filter(|_| is_sign(hash, '#'))?.into_iter().collect();
    let [name, _, text] = &parts[..] else { return None };
    Some(text.to_string().split_once('"').filter(|_| is_word(name, &["doc"]))?.1.to_owned())
}

/// Whether a block is sure to make a charge.
fn is_paid(block: &[TokenTree]) -> bool {
    let mut opening = block.iter().take_while(|token| !is_block(token));
    opening.any(|token| is_word(token, &["spend", "tick"]))
}

struct Weaver<'a> {
    ledger: &'a Ledger,
    /// The function's own name for the machine, which the macro that brought it here would hide.
    zx: Option<TokenTree>,
}

impl Weaver<'_> {
    fn token(&self, token: TokenTree) -> TokenTree {
        match token {
            TokenTree::Group(group) => {
                regrouped(&group, self.list(&group, Bookkeeping::default(), None))
            }
            TokenTree::Literal(literal) => self.ledger.reading(&literal).unwrap_or(literal).into(),
            token => token,
        }
    }

    fn statements(&self, book: Bookkeeping) -> Vec<TokenTree> {
        let mut chain =
            book.at.map(|(line, number)| format!(".at({line}, {number})")).unwrap_or_default();
        chain += &match book.cycles {
            0 => String::new(),
            cycles => format!(".{}({})", if cycles < 0 { "refund" } else { "spend" }, cycles.abs()),
        };
        chain += if book.polls { ".poll()?" } else { "" };
        let births = book.births.iter().map(|operands| format!(".creates({operands})?"));
        let calls = [chain].into_iter().chain(births).filter(|call| !call.is_empty());
        calls
            .zip(self.zx.iter().cycle())
            .flat_map(|(call, zx)| [zx.clone()].into_iter().chain(code(&(call + ";"))))
            .collect()
    }

    /// `pending` is due before the first code, and every call in the group returns to `back`.
    fn list(&self, group: &Group, mut pending: Bookkeeping, back: Option<Place>) -> Vec<TokenTree> {
        let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
        let tail = tokens
            .iter()
            .rposition(|token| is_sign(token, ';') || is_block(token))
            .map_or(0, |last| last + 1);
        let (mut woven, mut entry, mut leaving) =
            (Vec::new(), Entry::default(), Bookkeeping::default());
        // Where the loop in hand began, and for a `while` what is due at each test.
        let (mut looping, mut index): (Option<(usize, Option<Bookkeeping>)>, _) = (None, 0);
        while let Some(token) = tokens.get(index) {
            if let Some(text) = comment(&tokens[index..]) {
                let after = text.strip_prefix(" After ").and_then(place);
                if let Some((place, _)) = after.or_else(|| place(text.strip_prefix(' ')?)) {
                    pending.absorb(take(&mut entry.before));
                    entry =
                        if after.is_some() { Entry::default() } else { self.ledger.entry(place) };
                    entry.before.at = entry.before.at.or(after.map(|after| after.0));
                    leaving.absorb(take(&mut entry.leaving));
                }
                index += 2;
                continue;
            }
            let unlabelled = if is_sign(token, '\'') {
                &tokens[(index + 3).min(tokens.len())..]
            } else {
                &tokens[index..]
            };
            let is_while = matches!(unlabelled, [first, second, ..] if is_word(first, &["while"]) && !is_word(second, &["let"]));
            if !is_while {
                pending.absorb(take(&mut entry.before));
            }
            if unlabelled.first().is_some_and(|first| is_word(first, &["loop"])) {
                pending.cycles += take(&mut entry.before_loop);
            }
            if index >= tail || is_word(token, &["return", "break", "continue"]) {
                pending.absorb(take(&mut leaving));
            }
            woven.extend(self.statements(take(&mut pending)));
            if is_sign(token, '\'') && is_while {
                woven.extend_from_slice(&tokens[index..index + 3]);
                index += 3;
                continue;
            }
            if is_word(token, &["for", "loop", "while"]) {
                looping = Some((woven.len() + 1, is_while.then(|| take(&mut entry.before))));
            }
            match token {
                TokenTree::Group(body) if is_block(token) => {
                    let polls = looping.is_some() && !take(&mut entry.is_brief);
                    let mut may_idle = polls;
                    let at = entry.place.take().filter(|_| polls);
                    let mut opening = Bookkeeping { at, polls, ..Bookkeeping::default() };
                    let start = looping.as_ref().map(|looping| looping.0 - 1);
                    if let Some((start, Some(due))) = looping.take() {
                        may_idle &= due.cycles <= 0;
                        opening.absorb(due);
                        let test = self.statements(take(&mut opening));
                        let test = test.into_iter().chain(woven.split_off(start));
                        woven.push(Group::new(Delimiter::Brace, test.collect()).into());
                    }
                    opening.cycles = take(&mut entry.inside);
                    let unpolled = Bookkeeping { at: None, polls: false, ..opening.clone() };
                    let mut inside = self.list(body, opening, entry.back.take().or(back));
                    if let Some(zx) = self.zx.clone().filter(|_| may_idle && !is_paid(&inside)) {
                        inside.splice(..0, [zx].into_iter().chain(code(".keep_time_moving();")));
                    }
                    woven.push(regrouped(body, inside));
                    if let Some((cycles, start)) = entry.burst.take().zip(start) {
                        let quick = regrouped(body, self.list(body, unpolled, back));
                        self.add_burst(&mut woven, start, quick, (cycles, entry.high));
                    }
                }
                _ => {
                    woven.push(self.token(token.clone()));
                    if entry.back.or(back).is_some_and(|back| self.frame(&mut woven, back)) {
                        entry.back = None;
                    }
                }
            }
            index += 1;
        }
        pending.absorb(leaving);
        let closing = self.statements(pending);
        let is_open = !closing.is_empty()
            && woven.last().is_some_and(|last| !is_sign(last, ';') && !is_block(last));
        woven
            .into_iter()
            .chain(if is_open { code(";") } else { TokenStream::new() })
            .chain(closing)
            .collect()
    }

    /// The tokens end with a loop, whose keyword is at `start`. Makes it the `else` of one with the body `quick`.
    fn add_burst(
        &self,
        woven: &mut Vec<TokenTree>,
        start: usize,
        quick: TokenTree,
        (cycles, high): (i64, Option<i64>),
    ) {
        let is_labelled = start >= 3 && is_sign(&woven[start - 3], '\'');
        let usual = woven.split_off(if is_labelled { start - 3 } else { start });
        let quick = usual[..usual.len() - 1].iter().cloned().chain([quick]);
        let zx = || self.zx.iter().cloned().collect::<TokenStream>();
        let test = [
            crate::followed("if let Some", Delimiter::Parenthesis, zx()),
            code("= &mut"),
            zx(),
            code(&format!(".burst({cycles}, {high:?})")),
            crate::followed("", Delimiter::Brace, quick.collect()),
            crate::followed("else", Delimiter::Brace, usual.into_iter().collect()),
        ];
        woven.extend(test.into_iter().flatten());
    }

    /// If the tokens end with a call `name(zx, …)`, has it keep its return address on the machine's stack.
    fn frame(&self, woven: &mut Vec<TokenTree>, (line, number): Place) -> bool {
        let arguments = woven.last().and_then(|last| inside(last, Delimiter::Parenthesis));
        let arguments: Vec<TokenTree> = arguments.into_iter().flatten().collect();
        let first = arguments.split(|token| is_sign(token, ',')).next();
        let first = first.filter(|first| first.iter().all(|token| is_word(token, &["zx"])));
        let (Some([zx]), Some(mut start)) = (first, woven.len().checked_sub(2)) else {
            return false;
        };
        while start >= 3 && is_sign(&woven[start - 1], ':') {
            start -= 3;
        }
        let call = woven.drain(start..).collect();
        let parts = [zx.clone().into(), code(&format!(", statement({line}, {number}),")), call];
        woven.extend(crate::followed(
            "go_sub!",
            Delimiter::Parenthesis,
            parts.into_iter().collect(),
        ));
        true
    }
}
