//! Draws the screen's cells and border, sending only those that have changed.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, Color, Colors, SetAttribute, SetColors};
use crossterm::terminal::{Clear, ClearType};

use crate::hardware::{Screen, screen::Cell};

/// For a report, its BASIC line and the shell's prompt.
const ROWS_AFTER_THE_END: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) columns: u16,
    pub(super) rows: u16,
}

impl Size {
    pub(super) const SMALLEST: Size = Size { columns: 32, rows: Screen::ROWS as u16 };
    const WIDEST_BORDER: Size = Size { columns: 4, rows: 2 };

    pub(super) fn complaint(self, needed: Size) -> Option<String> {
        (self.columns < needed.columns || self.rows < needed.rows).then(|| {
            format!(
                "The terminal is too small: it is {} by {}, and the game needs {} by {}.",
                self.columns, self.rows, needed.columns, needed.rows
            )
        })
    }
}

/// A character and its colours as `0x00RRGGBB`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Tile {
    character: char,
    ink: u32,
    paper: u32,
}

impl From<Cell> for Tile {
    fn from(Cell { character, ink, paper, bright }: Cell) -> Tile {
        Tile { character, ink: Screen::rgb(ink, bright), paper: Screen::rgb(paper, bright) }
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    has_colour: bool,
    rows: Vec<Vec<Tile>>,
    border: Tile,
    /// What the terminal has, border included; `None` when that is not known.
    shown: Option<Vec<Vec<Tile>>>,
    is_up_to_date: bool,
    hint: &'static str,
}

impl Canvas {
    pub(super) fn new(has_colour: bool) -> Canvas {
        Canvas { has_colour, ..Canvas::default() }
    }

    pub(super) fn take(&mut self, screen: &Screen) {
        if self.needed().columns != screen.columns() as u16 {
            self.shown = None;
        }
        let row =
            |row| (0..screen.columns()).map(|column| screen.cell(row, column).into()).collect();
        self.rows = (0..Screen::ROWS).map(row).collect();
        self.border = Tile { character: ' ', ink: 0, paper: screen.border_rgb() };
        self.is_up_to_date = false;
    }

    /// Has everything drawn again.
    pub(super) fn forget(&mut self) {
        (self.shown, self.is_up_to_date) = (None, false);
    }

    fn needed(&self) -> Size {
        Size { columns: self.rows.first().map_or(0, Vec::len) as u16, rows: self.rows.len() as u16 }
    }

    /// The rows with as much border as fits in `room`.
    fn framed(&self, room: Size) -> Vec<Vec<Tile>> {
        let margin = |room: u16, used, most| usize::from((room.saturating_sub(used) / 2).min(most));
        let needed = self.needed();
        let side =
            vec![self.border; margin(room.columns, needed.columns, Size::WIDEST_BORDER.columns)];
        let edge = vec![self.border; usize::from(needed.columns) + 2 * side.len()];
        let edge = vec![edge; margin(room.rows, needed.rows, Size::WIDEST_BORDER.rows)];
        let middle = self.rows.iter().map(|row| [&side[..], row, &side].concat()).collect();
        [edge.clone(), middle, edge].concat()
    }

    /// What to send to bring a terminal of this size up to date.
    pub(super) fn changes(&mut self, size: Size, hint: &'static str) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        let hint_changed = std::mem::replace(&mut self.hint, hint) != hint;
        if std::mem::replace(&mut self.is_up_to_date, true) && !hint_changed {
            return Ok(out);
        }
        let shown = self.shown.replace(Vec::new());
        if shown.is_none() {
            queue!(out, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        if let Some(complaint) = size.complaint(self.needed()) {
            for (line, row) in complaint.split_inclusive([':', ',']).zip(0..) {
                queue!(out, MoveTo(0, row))?;
                out.write_all(line.trim_start().as_bytes())?;
            }
            return Ok(out);
        }

        let rows = self.framed(size);
        let old = |y: usize, x: usize| shown.as_ref()?.get(y)?.get(x);
        let mut pen = None;
        for (y, row) in rows.iter().enumerate() {
            let mut cursor = None;
            for (x, tile) in row.iter().enumerate().filter(|&(x, tile)| old(y, x) != Some(tile)) {
                if cursor.replace(x + 1) != Some(x) {
                    queue!(out, MoveTo(x as u16, y as u16))?;
                }
                self.paint(*tile, &mut pen, &mut out)?;
            }
        }
        if (shown.is_none() || hint_changed) && rows.len() < usize::from(size.rows) {
            queue!(out, MoveTo(0, rows.len() as u16), SetAttribute(Attribute::Reset))?;
            write!(out, "{hint:30}")?;
        }
        self.shown = Some(rows);
        Ok(out)
    }

    /// The last screen as ordinary lines, to stay above the shell's prompt.
    pub(super) fn keepsake(&self, size: Size) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        let room = Size { rows: size.rows.saturating_sub(ROWS_AFTER_THE_END), ..size };
        let mut rows = if self.rows.is_empty() { Vec::new() } else { self.framed(room) };
        // Gaps close up before the top is left to scroll away.
        let is_blank = |row: &Vec<Tile>| row.iter().all(|tile| tile.character == ' ');
        while rows.len() > room.rows.into()
            && let Some(gap) =
                rows.windows(2).rposition(|two| two[0] == two[1] && is_blank(&two[0]))
        {
            rows.remove(gap);
        }
        for row in rows {
            let mut pen = None;
            row.into_iter().try_for_each(|tile| self.paint(tile, &mut pen, &mut out))?;
            queue!(out, SetAttribute(Attribute::Reset))?;
            out.push(b'\n');
        }
        Ok(out)
    }

    fn paint(&self, tile: Tile, pen: &mut Option<(u32, u32)>, out: &mut Vec<u8>) -> io::Result<()> {
        // Many fonts leave a seam round the full block, through which the paper would show.
        let paper = if self.has_colour && tile.character == '█' { tile.ink } else { tile.paper };
        if pen.replace((tile.ink, paper)) != Some((tile.ink, paper)) {
            if self.has_colour {
                queue!(out, SetColors(Colors::new(palette(tile.ink), palette(paper))))?;
            } else {
                let is_inverse = lightness(tile.paper) < lightness(tile.ink);
                let look = if is_inverse { Attribute::Reverse } else { Attribute::NoReverse };
                queue!(out, SetAttribute(look))?;
            }
        }
        let is_hidden = !self.has_colour && tile.ink == tile.paper;
        write!(out, "{}", if is_hidden { ' ' } else { tile.character })
    }
}

/// The 256-colour palette's cube has the machine's colours exactly, and no theme changes it.
fn palette(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|level| level.saturating_sub(55) / 40);
    Color::AnsiValue(16 + 36 * red + 6 * green + blue)
}

fn lightness(rgb: u32) -> (u8, u8, u8) {
    let [_, red, green, blue] = rgb.to_be_bytes();
    (green, red, blue)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Machine;
    use crate::spec::model::Model;

    #[test]
    fn only_the_cell_that_changed_is_sent_again() {
        let (mut zx, mut canvas) = (Machine::for_tests(Model::Spectrum), Canvas::new(false));
        let mut sent = |zx: &Machine| {
            canvas.take(&zx.view());
            String::from_utf8(canvas.changes(Size { columns: 80, rows: 24 }, "").unwrap()).unwrap()
        };
        assert!(sent(&zx).len() > 40 * 24);
        assert_eq!(sent(&zx), "");
        zx.board.memory[22528 + 33] = 7;
        assert_eq!(sent(&zx), "\x1b[2;6H\x1b[7m ");
    }

    #[test]
    fn the_machines_colours_are_in_the_palette() {
        let colours = [(0, false), (2, false), (7, true)];
        let found = colours.map(|(colour, bright)| palette(Screen::rgb(colour, bright)));
        assert_eq!(found, [16, 160, 231].map(Color::AnsiValue));
    }
}
