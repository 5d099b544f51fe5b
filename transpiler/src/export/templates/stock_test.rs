/// It stands in for one of the game's subroutines.
fn example_subroutine(zx: &mut Machine, _: &mut Variables) -> Result<()> {
    let key = zx.inkey()?;
    zx.println((at(10, 5), "YOU PRESSED ", key))
}

#[test]
fn a_subroutine_shows_the_key() {
    let (zx, v) = &mut Machine::headless::<Variables>(&PROGRAM, "5");
    example_subroutine(zx, v).unwrap();
    assert!(zx.view().text().contains("YOU PRESSED 5"));
}
