#[test]
fn FUNCTION_prints() {
    let zx = &mut Machine::headless(&PROGRAM, "KEYS");
    FUNCTION(zx).unwrap();
    assert!(zx.view().text().replace('\n', "").contains("WORD"));
}
