//! The editor's end of the language server, with one file open. The benchmarks use it too.

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

const URI: &str = "file:///game.bas";

pub struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    version: i32,
}

impl Editor {
    pub fn start(bas2rs: &str) -> Editor {
        let mut command = Command::new(bas2rs);
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { server, output, version: 0 };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor.notify("initialized", json!({}));
        let file = json!({ "uri": URI, "languageId": "basic", "version": 0, "text": "" });
        editor.notify("textDocument/didOpen", json!({ "textDocument": file }));
        editor
    }

    pub fn write(&mut self, text: &str) {
        self.version += 1;
        let file = json!({ "uri": URI, "version": self.version });
        let change = json!({ "textDocument": file, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", change);
    }

    /// Waits for those of the last text.
    pub fn diagnostics(&mut self) -> Value {
        let version = self.version;
        self.wait_for(|message| message["params"]["version"] == version)["params"]["diagnostics"]
            .take()
    }

    /// Gives the whole response.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": URI });
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn finish(mut self) {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        self.wait_for(|message| message["id"] == 1)
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message =
                json!(Message::read(&mut self.output).unwrap().expect("the server has gone"));
            if test(&message) {
                return message;
            }
        }
    }
}
