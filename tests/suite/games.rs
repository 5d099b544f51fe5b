//! Our own programs show the screens that the ROMs showed, and take as long.

use crate::harness::{Case, project_path};

const PACE_TOLERANCE: f64 = 0.15;

#[track_caller]
fn replay(recording: &str, flags: &[&str]) {
    let case = Case::load(&project_path(&format!("tests/recordings/{recording}.json")));
    let pace = case.replay(flags).unwrap_or_else(|fault| panic!("{recording}: {fault}"));
    assert!((pace - 1.0).abs() <= PACE_TOLERANCE, "{recording} takes {pace:.2} of the ROM's time");
}

#[test]
fn snickers_is_won() {
    replay("snickers-win", &[]);
}

/// It starts with nine bad moves, and ends by resigning a second game.
#[test]
fn snickers_is_lost() {
    replay("snickers-loss", &[]);
}

#[test]
fn snickers_heads_for_the_back_row_and_falls_back_on_any_legal_move() {
    replay("snickers-back-row", &[]);
    replay("snickers-last-resort", &[]);
}

/// It uses the tunnel both ways, eats pellets, ghosts and the bonus, clears two levels, loses
/// every life and starts again.
#[test]
fn muncher_clears_two_levels() {
    replay("muncher2-two-levels", &[]);
}

#[test]
fn muncher_is_caught_standing_still() {
    replay("muncher2-standing-still", &[]);
}

#[test]
fn the_games_play_alike_when_built_plain() {
    replay("snickers-loss", &["--plain"]);
    replay("muncher2-two-levels", &["--plain"]);
}

#[test]
fn the_examples_run() {
    for example in ["catch", "lander", "lullaby", "rosette", "tune", "waves"] {
        replay(example, &[]);
    }
}
