//! What the server can do, and its answer to each request about a file.

use super::colours;
use super::file::File;
use crate::editor::words::Role;
use crate::editor::{completion, edits, hover, navigation};
use lsp_server::ErrorCode;
use lsp_types::request::{self, Request};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Command, CompletionItem, CompletionItemKind,
    CompletionTextEdit, MarkupContent, MarkupKind, ReferenceParams, RenameParams, SymbolKind,
    TextDocumentPositionParams, TextDocumentSyncKind, TextEdit,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub const RENUMBER: &str = "bas2rs.renumber";

pub type Failure = (ErrorCode, String);
pub type Reply = Result<Value, Failure>;

pub fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["@"] },
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX, CodeActionKind::SOURCE] },
        "executeCommandProvider": { "commands": [RENUMBER] },
        "semanticTokensProvider": {
            "legend": { "tokenTypes": colours::LEGEND, "tokenModifiers": [] },
            "full": true,
        },
    })
}

pub fn parsed<T: DeserializeOwned>(params: Value) -> Result<T, Failure> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

pub fn refusal(reason: String) -> Failure {
    (ErrorCode::RequestFailed, reason)
}

pub fn answer(file: &File, method: &str, params: Value) -> Reply {
    let document = &file.document;
    let at = parsed(params.clone()).map(|it: TextDocumentPositionParams| file.offset(it.position));
    Ok(match method {
        request::GotoDefinition::METHOD => {
            json!(file.locations(navigation::definitions(document, at?)))
        }
        request::References::METHOD => references(file, at?, parsed(params)?),
        request::DocumentHighlightRequest::METHOD => {
            let index = document.index();
            let uses = index.name_at(at?).into_iter().flat_map(|name| index.uses(name));
            uses.map(|word| json!({ "range": file.range(&word.extent) })).collect()
        }
        request::PrepareRenameRequest::METHOD => {
            let (index, at) = (document.index(), at?);
            json!(index.name_at(at).and(index.word_at(at)).map(|word| file.range(&word.extent)))
        }
        request::Rename::METHOD => {
            let RenameParams { new_name, .. } = parsed(params)?;
            json!(file.edit(edits::rename(document, at?, &new_name).map_err(refusal)?))
        }
        request::DocumentSymbolRequest::METHOD => symbols(file),
        request::HoverRequest::METHOD => match hover::hover(document, at?) {
            Some(value) => {
                json!({ "contents": MarkupContent { kind: MarkupKind::Markdown, value } })
            }
            None => Value::Null,
        },
        request::Completion::METHOD => json!(completions(file, at?)),
        request::CodeActionRequest::METHOD => json!(actions(file, parsed(params)?)),
        request::SemanticTokensFullRequest::METHOD => {
            json!(lsp_types::SemanticTokens { result_id: None, data: colours::tokens(file) })
        }
        _ => return Err((ErrorCode::MethodNotFound, format!("{method} is not supported"))),
    })
}

fn references(file: &File, at: usize, params: ReferenceParams) -> Value {
    let (index, mut found) = (file.document.index(), navigation::references(&file.document, at));
    // An assignment is a use too, so only the other kinds of name have a declaration.
    if let Some(name) = index.name_at(at).filter(|name| name.role != Role::Variable)
        && !params.context.include_declaration
    {
        let declarations = navigation::definitions_of(index, name);
        found.retain(|extent| !declarations.contains(extent));
    }
    json!(file.locations(found))
}

fn symbols(file: &File) -> Value {
    let symbol = |symbol: navigation::Symbol| {
        json!({
            "name": symbol.name,
            "detail": symbol.line.to_string(),
            "kind": if symbol.is_called { SymbolKind::FUNCTION } else { SymbolKind::NAMESPACE },
            "range": file.range(&symbol.extent),
            "selectionRange": file.range(&(symbol.extent.start..symbol.extent.start)),
        })
    };
    navigation::symbols(&file.document).into_iter().map(symbol).collect()
}

fn completions(file: &File, at: usize) -> Vec<CompletionItem> {
    let (typed, found) = completion::completions(&file.document, at);
    let item = |completion::Completion { text, role, detail }| CompletionItem {
        kind: Some(match role {
            None => CompletionItemKind::KEYWORD,
            Some(Role::Variable | Role::Parameter(_)) => CompletionItemKind::VARIABLE,
            Some(Role::Function) => CompletionItemKind::FUNCTION,
            Some(Role::Label) => CompletionItemKind::REFERENCE,
        }),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(file.range(&typed), text.clone()))),
        ..CompletionItem::new_simple(text, detail)
    };
    found.into_iter().map(item).collect()
}

fn actions(file: &File, params: CodeActionParams) -> Vec<CodeAction> {
    let (document, mut actions) = (&file.document, Vec::new());
    let (start, end) = (file.offset(params.range.start), file.offset(params.range.end));
    for found in &document.facts().diagnostics {
        if found.span.is_none_or(|span| end < span.start as usize || start > span.end as usize) {
            continue;
        }
        let mut offer = |title: String, edits: edits::Edits, is_preferred: bool| {
            actions.push(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![file.diagnostic(found)]),
                edit: Some(file.edit(edits)),
                is_preferred: Some(is_preferred),
                ..CodeAction::default()
            });
        };
        if let Some(fix) = edits::fix(document, found) {
            let mut texts: Vec<&str> = fix.iter().map(|(_, text)| text.as_str()).collect();
            texts.dedup();
            offer(format!("Change to {}", texts.join(" and ")), fix, true);
        }
        if let Some(comment) = edits::silence(document, found) {
            offer(format!("Allow {} in this line", found.code()), comment, false);
        }
    }
    let title = "Renumber the lines".to_owned();
    let command = Some(Command::new(title.clone(), RENUMBER.into(), Some(vec![json!(file.uri)])));
    actions.push(CodeAction {
        title,
        kind: Some(CodeActionKind::SOURCE),
        command,
        ..CodeAction::default()
    });
    if let Some(only) = params.context.only {
        actions.retain(|action| action.kind.as_ref().is_some_and(|kind| only.contains(kind)));
    }
    actions
}
