//! `bas2rs lsp`: a language server on standard input and output.
//!
//! A change is only noted. Diagnostics are worked out when no message is waiting, so that fast
//! typing skips versions, and the Rust for hovers is then compiled on another thread.

mod colours;
mod file;
mod requests;

use crate::editor::document::Document;
use crate::files::neighbours;
use crate::options::{Neighbours, Options};
use anyhow::{Result, bail};
use file::File;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{ApplyWorkspaceEditParams, ExecuteCommandParams, PublishDiagnosticsParams, Uri};
use requests::RENUMBER;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// Long enough for a request that follows a change to go before its diagnostics.
const LULL: Duration = Duration::from_millis(2);

type Job = Box<dyn FnOnce() + Send>;

struct Server<'a> {
    connection: &'a Connection,
    options: &'a Options,
    /// By their URIs.
    files: HashMap<String, File>,
    /// Those whose diagnostics are out of date.
    stale: Vec<String>,
    compiler: Sender<Job>,
}

pub fn serve(options: &Options) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    converse(&connection, options)?;
    drop(connection);
    Ok(threads.join()?)
}

fn converse(connection: &Connection, options: &Options) -> Result<()> {
    let (id, _) = connection.initialize_start()?;
    let about = json!({ "name": "bas2rs", "version": env!("CARGO_PKG_VERSION") });
    let answer = json!({ "capabilities": requests::capabilities(), "serverInfo": about });
    connection.initialize_finish(id, answer)?;
    let (compiler, jobs) = mpsc::channel::<Job>();
    std::thread::spawn(move || jobs.into_iter().for_each(|job| job()));
    let (files, stale) = Default::default();
    let mut server = Server { connection, options, files, stale, compiler };
    loop {
        let wait = if server.stale.is_empty() { Duration::MAX } else { LULL };
        let message = match connection.receiver.recv_timeout(wait) {
            Ok(message) => message,
            Err(error) if error.is_timeout() => {
                server.publish()?;
                continue;
            }
            Err(_) => bail!("the editor went away without a shutdown"),
        };
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(()),
            Message::Request(request) => server.answer(request)?,
            Message::Notification(notification) => server.take_note(notification)?,
            Message::Response(_) => {}
        }
    }
}

/// The parameters, if it is a well-formed notification of that kind.
fn parameters<N: notification::Notification>(notification: &Notification) -> Option<N::Params> {
    let is_wanted = notification.method == N::METHOD;
    is_wanted.then(|| serde_json::from_value(notification.params.clone()).ok())?
}

impl Server<'_> {
    fn send(&self, message: impl Into<Message>) -> Result<()> {
        Ok(self.connection.sender.send(message.into())?)
    }

    fn take_note(&mut self, note: Notification) -> Result<()> {
        if let Some(opened) = parameters::<notification::DidOpenTextDocument>(&note) {
            let opened = opened.text_document;
            self.keep(opened.uri, opened.version, opened.text);
        } else if let Some(mut changed) = parameters::<notification::DidChangeTextDocument>(&note)
            && let Some(whole) = changed.content_changes.pop()
        {
            self.keep(changed.text_document.uri, changed.text_document.version, whole.text);
        } else if let Some(closed) = parameters::<notification::DidCloseTextDocument>(&note) {
            self.files.remove(closed.text_document.uri.as_str());
            self.show(PublishDiagnosticsParams::new(closed.text_document.uri, Vec::new(), None))?;
        }
        Ok(())
    }

    fn keep(&mut self, uri: Uri, version: i32, text: String) {
        let name = uri.path().segments().next_back().map(|name| name.decode().into_string_lossy());
        let options = Options { neighbours: neighbours_of(&uri), ..self.options.clone() };
        let document = Document::new(name.unwrap_or_default().into(), text, options);
        let key = uri.as_str().to_owned();
        if !self.stale.contains(&key) {
            self.stale.push(key.clone());
        }
        self.files.insert(key, File::new(uri, version, document));
    }

    fn publish(&mut self) -> Result<()> {
        let Some(file) = self.stale.pop().and_then(|uri| self.files.get(&uri)) else {
            return Ok(());
        };
        let diagnostics = file.document.facts().diagnostics.iter().map(|it| file.diagnostic(it));
        let (uri, version) = (file.uri.clone(), Some(file.version));
        self.show(PublishDiagnosticsParams::new(uri, diagnostics.collect(), version))?;
        // Without that thread a hover only lacks its Rust.
        self.compiler.send(Box::new(file.document.compilation())).ok();
        Ok(())
    }

    fn show(&self, diagnostics: PublishDiagnosticsParams) -> Result<()> {
        self.send(Notification::new(notification::PublishDiagnostics::METHOD.into(), diagnostics))
    }

    fn answer(&self, Request { id, method, params }: Request) -> Result<()> {
        let uri = params.pointer("/textDocument/uri").or(params.pointer("/arguments/0"));
        let result = match uri.and_then(|uri| self.files.get(uri.as_str()?)) {
            Some(file) if method == request::ExecuteCommand::METHOD => self.execute(file, params),
            Some(file) => requests::answer(file, &method, params),
            None if uri.is_some() => Ok(Value::Null),
            None => Err((ErrorCode::MethodNotFound, format!("{method} is not supported"))),
        };
        self.send(match result {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn execute(&self, file: &File, params: Value) -> requests::Reply {
        let ExecuteCommandParams { command, .. } = requests::parsed(params)?;
        if command != RENUMBER {
            return Err((ErrorCode::InvalidParams, format!("there is no command {command}")));
        }
        let edits = crate::editor::edits::renumber(&file.document).map_err(requests::refusal)?;
        let change =
            ApplyWorkspaceEditParams { label: Some("Renumber".into()), edit: file.edit(edits) };
        let id = format!("{RENUMBER} {} {}", file.uri.as_str(), file.version);
        let sent =
            self.send(Request::new(id.into(), request::ApplyWorkspaceEdit::METHOD.into(), change));
        sent.map(|()| Value::Null).map_err(|error| requests::refusal(error.to_string()))
    }
}

fn neighbours_of(uri: &Uri) -> Option<Arc<dyn Neighbours>> {
    let path = uri.as_str().starts_with("file:").then(|| uri.path().as_estr().decode())?;
    let path = path.into_string_lossy();
    // On Windows a slash comes before the drive's letter.
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    neighbours::beside(path.as_ref())
}
