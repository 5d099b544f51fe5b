//! `--rom`, `--font` and `BAS2RS_ROMS`, with images of our own making.

use crate::harness::{Finish, Folder, Game};

const LISTING: &str = "10 POKE 40000,PEEK 100: POKE 40001,PEEK 15624\n\
    20 IF PEEK 40000*256+PEEK 40001<>VAL \"USR 12288\" THEN PRINT 1/0\n";

/// A ROM that is `filler` throughout, but for a routine at 12288 that returns `result`.
fn rom(filler: u8, result: [u8; 2]) -> Vec<u8> {
    let mut image = vec![filler; 16384];
    image[12288..12292].copy_from_slice(&[0x01, result[1], result[0], 0xC9]);
    image
}

#[test]
fn a_game_takes_a_rom_by_its_flag_or_from_a_folder_and_names_the_flag_without_one() {
    let game = Game::from_listing(LISTING, &["--machine", "spectrum"]);
    let without = game.play("");
    assert_eq!(without.status, Some(1));
    assert_eq!(without.stderr.matches("--rom").count(), 2, "{}", without.stderr);

    game.folder.write("48.rom", rom(9, [9, 9]));
    game.play_with("", &["--rom", "48.rom"]).success();
    game.command().arg("--headless").env("BAS2RS_ROMS", ".").finish().success();

    game.folder.write("short.rom", [0; 100]);
    let refused = game.play_with("", &["--rom", "short.rom"]);
    assert_eq!(refused.status, Some(2));
    assert!(refused.stderr.contains("has 16384 bytes, not 100"), "{}", refused.stderr);
    assert_eq!(game.play_with("", &["--rom", "48.rom", "--dump", "48.rom"]).status, Some(2));
}

#[test]
fn a_built_game_carries_its_rom_and_its_font() {
    let folder = Folder::new();
    let (image, font) = (folder.write("a.rom", rom(9, [9, 5])), folder.write("a.ch8", [5; 768]));
    let [image, font] = [&image, &font].map(|path| path.to_str().unwrap());
    let game =
        Game::from_listing(LISTING, &["--machine", "spectrum", "--rom", image, "--font", font]);
    drop(folder);
    assert_eq!(game.play("").success().stderr, "");
}
