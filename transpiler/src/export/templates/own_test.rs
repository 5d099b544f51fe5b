#[test]
fn FUNCTION_prints() {
    let (zx, _) = &mut Machine::headless::<Variables>(&PROGRAM, "KEYS");
    FUNCTION(zx).unwrap();
    assert!(zx.view().text().replace('\n', "").contains("WORD"));
}
