//! `bas2rs lsp`, as an editor uses it.

use crate::harness::editor::Editor;
use crate::harness::{BAS2RS, Finish, Folder, project_path};
use serde_json::{Value, json};

fn range(row: u32, from: u32, to: u32) -> Value {
    json!({ "start": { "line": row, "character": from }, "end": { "line": row, "character": to } })
}

#[test]
fn a_fix_is_placed_in_utf16_whatever_ends_the_rows() {
    let mut editor = Editor::start(BAS2RS);
    editor.write("# machine: zx81\r\n10 PRINT \"🮐£\";RDN\r\n20 GO TO 99\r\n");
    let found = editor.diagnostics();
    assert_eq!(
        (&found[0]["code"], &found[1]["code"]),
        (&json!("unassigned-variable"), &json!("missing-line"))
    );
    assert_eq!(found[1]["range"], range(2, 3, 11));
    let context = json!({ "diagnostics": [], "only": ["quickfix"] });
    let actions = editor.ask("codeAction", json!({ "range": range(1, 0, 99), "context": context }));
    let edits = &actions["result"][0]["edit"]["documentChanges"][0]["edits"];
    assert_eq!(edits, &json!([{ "range": range(1, 15, 18), "newText": "RND" }]));
    editor.finish();
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::start(BAS2RS);
    editor.write("10 LET a=1");
    assert_eq!(editor.ask("hover", json!({}))["error"]["code"], -32602);
    assert_eq!(editor.ask("moniker", json!({}))["error"]["code"], -32601);
    let far = json!({ "position": { "line": 4_000_000_000_u32, "character": 4_000_000_000_u32 } });
    assert!(editor.ask("hover", far)["result"].is_object());
    editor.finish();
}

#[test]
fn every_prefix_is_coloured_as_it_is_typed() {
    let listing = "10 LET total=1: PRINT \"é😀\";total\n20 IF total THEN\n   GO TO 10\n";
    let (mut editor, mut last) = (Editor::start(BAS2RS), Value::Null);
    for (end, _) in listing.char_indices() {
        editor.write(&listing[..end]);
        last = editor.ask("semanticTokens/full", json!({}))["result"]["data"].take();
        assert!(last.is_array());
    }
    assert_eq!(last.as_array().unwrap()[..15], [0, 0, 2, 8, 0, 0, 3, 3, 0, 0, 0, 4, 5, 2, 0]);
    editor.finish();
}

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_shows_diagnostics_and_jumps_renames_hovers_and_renumbers() {
    let manual = std::fs::read_to_string(project_path("docs/editors.md")).unwrap();
    let setup = manual.split("```lua").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let folder = Folder::new();
    folder
        .write("init.lua", setup.replace("\"bas2rs\", \"lsp\"", &format!("[[{BAS2RS}]], \"lsp\"")));
    folder
        .write("game.bas", "1 LET n=INT (RND*6): PRINT \"£\";n\n2 GO SUB 7: GO TO 99\n7 RETURN\n");
    let mut neovim = folder.command(std::env::var_os("NEOVIM").unwrap_or("nvim".into()));
    neovim.env("XDG_STATE_HOME", folder.root()).env("XDG_CACHE_HOME", folder.root());
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l"]);
    neovim.arg(project_path("tests/suite/neovim.lua")).finish().success();
    assert_eq!(
        folder.text("game.bas"),
        "10 LET die=INT (RND*6): PRINT \"£\";die\n20 GO SUB 30: GO TO 99\n30 RETURN\n"
    );
}
