//! A host of one's own: a robot that plays the `catch` example by reading its screen.

use bas2rs_runtime::{Activity, Controls, Ending, Frame, Host, Key, Screen};
use std::io;
use std::ops::Range;
use std::sync::mpsc::{self, Sender};

/// What `bas2rs emit catch.bas` wrote.
pub mod catch {
    include!("../generated/examples/catch.rs");
}

const GREEN: u8 = 4;
const YELLOW: u8 = 6;
const SKY: Range<usize> = 1..21;
const GROUND: Range<usize> = 21..22;

struct Robot {
    held: Option<Key>,
    last_screen: Sender<String>,
}

impl Host for Robot {
    // It never waits, so the game runs at full speed.
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        let screen = frame.screen();
        if frame.activity() == Activity::Ended {
            return self.last_screen.send(screen.text()).map_err(io::Error::other);
        }
        // The bat is three cells wide, so its middle is one past its left end.
        let wanted = match (leftmost(screen, SKY, YELLOW), leftmost(screen, GROUND, GREEN)) {
            (Some(star), Some(bat)) if star < bat + 1 => Some(Key::Left),
            (Some(star), Some(bat)) if star > bat + 1 => Some(Key::Right),
            _ => None,
        };
        if wanted != self.held {
            self.held.inspect(|&key| controls.release(key));
            self.held = wanted.inspect(|&key| controls.press(key));
        }
        Ok(())
    }
}

/// The first column in which something is drawn in `colour`.
fn leftmost(screen: Screen, rows: Range<usize>, colour: u8) -> Option<usize> {
    (0..screen.columns()).find(|&column| {
        let mut cells = rows.clone().map(|row| screen.cell(row, column));
        cells.any(|cell| cell.character != ' ' && [cell.ink, cell.paper].contains(&colour))
    })
}

fn play() -> io::Result<(String, Ending)> {
    let (last_screen, screens) = mpsc::channel();
    let ending = bas2rs_runtime::run(&catch::PROGRAM, Robot { held: None, last_screen })?;
    Ok((screens.try_iter().last().unwrap_or_default(), ending))
}

fn main() -> io::Result<()> {
    let (screen, ending) = play()?;
    println!("{screen}{ending:?}");
    Ok(())
}

#[test]
fn the_robot_catches_every_star() {
    let (screen, ending) = play().unwrap();
    assert!(screen.contains("You caught 10 of 10."), "{screen}");
    assert!(matches!(ending, Ending::Report { code: '0', .. }));
}
