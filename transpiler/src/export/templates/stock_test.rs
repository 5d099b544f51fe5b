/// It stands in for one of the game's functions.
fn show_key(zx: &mut Machine) -> Result<()> {
    let key = zx.inkey()?;
    zx.println((at(10, 5), "YOU PRESSED ", &key))
}

#[test]
fn the_key_is_shown() {
    let zx = &mut Machine::headless(&PROGRAM, "5");
    show_key(zx).unwrap();
    assert!(zx.view().text().contains("YOU PRESSED 5"));
}
