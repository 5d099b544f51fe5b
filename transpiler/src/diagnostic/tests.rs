//! How diagnostics look.

use super::*;

fn pointing_at(spot: &str, name: &str, text: &str) -> Diagnostic {
    let start = text.rfind(spot).unwrap() as u32;
    let span = Span { file: 0, start, end: start + spot.len() as u32 };
    let mut list = [Diagnostic::error("bad").at(span).in_line(20).with_hint("mend it")];
    locate(&mut list, [(name, text)]);
    list[0].clone()
}

#[test]
fn shows_position_line_underline_and_hint() {
    let expected = "\
error: line 20: bad
 --> game.bas:2:8
  |
2 | 20 FOR ab=1 TO 2
  |        ^^
  |
  = hint: mend it";
    let text = "10 CLS\n20 FOR ab=1 TO 2\n";
    assert_eq!(pointing_at("ab", "game.bas", text).to_string(), expected);
}

#[test]
fn long_row_is_cut_to_the_spot_and_keeps_its_true_column() {
    let text = format!("{}here{}", "é".repeat(5000), "z".repeat(5000));
    let diagnostic = pointing_at("here", "page.txt", &text);
    assert_eq!((diagnostic.position(), diagnostic.end()), (Some((1, 5001)), Some((1, 5005))));
    let shown = diagnostic.to_string();
    assert!(shown.contains("page.txt:1:5001") && shown.contains("éherez"), "{shown}");
    assert!(shown.lines().all(|row| row.chars().count() < 110), "{shown}");
}

#[test]
fn control_and_direction_characters_are_spelled_out() {
    let shown = pointing_at("x", "a\u{1b}[2J\n.bas", "20 \u{202e}\u{7}x").to_string();
    assert!(shown.contains(r"a\u{1b}[2J\u{a}.bas"), "{shown}");
    assert!(shown.contains(r"20 \u{202e}\u{7}x"), "{shown}");
}

#[test]
fn any_span_can_be_shown() {
    let text = "é\r\n▘";
    for (start, end) in (0..10).flat_map(|start| (0..10).map(move |end| (start, end))) {
        let mut list = [Diagnostic::warning("odd").at(Span { file: 0, start, end })];
        locate(&mut list, [("a.bas", text)]);
        assert!(list[0].to_string().starts_with("warning: odd\n --> a.bas:"));
    }
}
