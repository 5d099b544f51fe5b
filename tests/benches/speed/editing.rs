//! How soon the language server answers, on a listing of 1,000 lines that has just been changed.

#[path = "../../suite/harness/editor.rs"]
mod editor;

use editor::Editor;
use serde_json::json;
use std::time::Instant;

const ATTEMPTS: usize = 9;
const SUBROUTINES: usize = 199;

/// Five lines of main program, and five in each subroutine.
fn listing() -> String {
    let mut text =
        "1 DIM a(20): LET score=0: LET x=5: LET n$=\"\"\n2 INPUT k\n3 IF k THEN GO TO 10\n\
        4 PRINT score\n5 GO TO 2\n"
            .to_owned();
    for index in 1..=SUBROUTINES {
        let (line, next) = (10 * index, if index < SUBROUTINES { 10 * index + 10 } else { 4 });
        text += &format!(
            "{line} GO SUB {line1}: GO TO {next}\n{line1} FOR i=1 TO 20: LET a(i)=a(i)+x*{index}: NEXT i\n\
             {} IF INKEY$=\"p\" AND x<31 THEN LET x=x+1\n{} PRINT AT 3,x;n$;\"*\": LET score=score+a(2)\n{} RETURN\n",
            line + 2,
            line + 3,
            line + 4,
            line1 = line + 1,
        );
    }
    text
}

pub fn report() {
    let (mut editor, text) = (Editor::start(env!("CARGO_BIN_EXE_bas2rs-under-test")), listing());
    let at = |line: u32, character: u32| json!({ "line": line, "character": character });
    let context = json!({ "includeDeclaration": true });
    let requests = [
        ("diagnostics", json!({})),
        ("completion", json!({ "position": at(508, 20) })),
        ("semanticTokens/full", json!({})),
        ("hover", json!({ "position": at(0, 18) })),
        ("definition", json!({ "position": at(5, 11) })),
        ("references", json!({ "position": at(0, 18), "context": context })),
        ("documentSymbol", json!({})),
        ("rename", json!({ "position": at(0, 18), "newName": "points" })),
    ];
    println!(
        "\n| Request | Straight after a change, ms | Once it has settled, ms |\n|---|--:|--:|"
    );
    for (method, params) in requests {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ATTEMPTS {
            for (is_changed, times) in [true, false].into_iter().zip(&mut times) {
                // As between two keystrokes.
                std::thread::sleep(std::time::Duration::from_millis(150));
                let start = Instant::now();
                if is_changed {
                    editor.write(&text);
                }
                match method {
                    "diagnostics" if is_changed => assert_eq!(editor.diagnostics(), json!([])),
                    "diagnostics" => {}
                    _ => {
                        assert!(!editor.ask(method, params.clone())["result"].is_null(), "{method}")
                    }
                }
                times.push(start.elapsed());
            }
        }
        let [changed, settled] = times.map(|mut times| {
            times.sort();
            times[ATTEMPTS / 2].as_secs_f64() * 1e3
        });
        println!("| {method} | {changed:.0} | {settled:.0} |");
    }
    editor.finish();
}
