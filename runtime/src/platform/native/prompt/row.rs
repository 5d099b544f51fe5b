//! Reads a row at the prompt, with editing and history. A game's window is attended to meanwhile.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::cursor::MoveToColumn;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use tui_input::{Input, InputRequest};

use crate::machine::Machine;
use crate::platform::files::print;

const MARK: &str = "> ";
/// How often a window is attended to while the player types.
const GLANCE: Duration = Duration::from_millis(25);

/// The rows that have been entered, the oldest first.
pub(super) type History = Vec<String>;

/// `None` at Ctrl-D, or once the game has been told to quit.
pub(super) fn read(zx: &mut Machine, history: &mut History) -> Option<String> {
    terminal::enable_raw_mode().ok()?;
    let row = edit(zx, history);
    terminal::disable_raw_mode().ok();
    print("\n").ok();
    let row = row.ok().flatten()?;
    if !row.trim().is_empty() && history.last() != Some(&row) {
        history.push(row.clone());
    }
    Some(row)
}

fn edit(zx: &mut Machine, history: &History) -> io::Result<Option<String>> {
    let mut rows: Vec<Input> = history.iter().map(|row| Input::new(row.clone())).collect();
    rows.push(Input::default());
    let mut chosen = history.len();
    loop {
        draw(&rows[chosen])?;
        let Some(key) = next_key(zx)? else { return Ok(None) };
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Enter => return Ok(Some(rows[chosen].value().to_owned())),
            // A terminal that was not yet raw has made Enter into this.
            KeyCode::Char('j') if is_control => return Ok(Some(rows[chosen].value().to_owned())),
            KeyCode::Char('d') if is_control && rows[chosen].value().is_empty() => return Ok(None),
            KeyCode::Up => chosen = chosen.saturating_sub(1),
            KeyCode::Down => chosen = history.len().min(chosen + 1),
            code => _ = request(code, is_control).map(|request| rows[chosen].handle(request)),
        }
    }
}

fn next_key(zx: &mut Machine) -> io::Result<Option<KeyEvent>> {
    // crossterm would read for ever from a terminal that has hung up.
    while !zx.board.is_quitting() && io::stdout().is_terminal() {
        if !event::poll(GLANCE)? {
            zx.board.show_at_prompt();
        } else if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

fn request(code: KeyCode, is_control: bool) -> Option<InputRequest> {
    Some(match (code, is_control) {
        (KeyCode::Char(character), false) => InputRequest::InsertChar(character),
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => InputRequest::DeletePrevChar,
        (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => InputRequest::DeleteNextChar,
        (KeyCode::Left, false) => InputRequest::GoToPrevChar,
        (KeyCode::Right, false) => InputRequest::GoToNextChar,
        (KeyCode::Left, true) => InputRequest::GoToPrevWord,
        (KeyCode::Right, true) => InputRequest::GoToNextWord,
        (KeyCode::Home, _) | (KeyCode::Char('a'), true) => InputRequest::GoToStart,
        (KeyCode::End, _) | (KeyCode::Char('e'), true) => InputRequest::GoToEnd,
        (KeyCode::Char('w'), true) => InputRequest::DeletePrevWord,
        (KeyCode::Char('k'), true) => InputRequest::DeleteTillEnd,
        (KeyCode::Char('u' | 'c'), true) => InputRequest::DeleteLine,
        _ => return None,
    })
}

/// A row that is wider than the terminal scrolls sideways.
fn draw(row: &Input) -> io::Result<()> {
    let width = usize::from(terminal::size()?.0).saturating_sub(MARK.len() + 1).max(1);
    let first = row.cursor().saturating_sub(width);
    let shown: String = row.value().chars().skip(first).take(width).collect();
    let cursor = MoveToColumn((MARK.len() + row.cursor() - first) as u16);
    let rest = Clear(ClearType::UntilNewLine);
    crossterm::execute!(io::stdout(), MoveToColumn(0), Print(MARK), Print(shown), rest, cursor)
}
