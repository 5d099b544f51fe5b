//! Semantic tokens: the kind of each word, from which an editor takes its colour.

use super::file::File;
use crate::editor::words::{Kind, Role};
use lsp_types::{Position, SemanticToken, SemanticTokenType as Type};

pub const LEGEND: [Type; 9] = [
    Type::KEYWORD,
    Type::FUNCTION,
    Type::VARIABLE,
    Type::PARAMETER,
    Type::NUMBER,
    Type::STRING,
    Type::COMMENT,
    Type::OPERATOR,
    Type::NAMESPACE,
];

fn type_of(kind: &Kind) -> Type {
    match kind {
        Kind::Keyword(keyword) if keyword.is_command() || keyword.has_space_before() => {
            Type::KEYWORD
        }
        Kind::Keyword(keyword) if keyword.is_sign() => Type::OPERATOR,
        Kind::Keyword(_) => Type::FUNCTION,
        Kind::Name(name) => match name.role {
            Role::Variable => Type::VARIABLE,
            Role::Function => Type::FUNCTION,
            Role::Parameter(_) => Type::PARAMETER,
            Role::Label => Type::NAMESPACE,
        },
        // No colour scheme has one for labels, and all have one for these.
        Kind::LineNumber => Type::NAMESPACE,
        Kind::Number => Type::NUMBER,
        Kind::Text => Type::STRING,
        Kind::Remark => Type::COMMENT,
        Kind::Sign(_) => Type::OPERATOR,
    }
}

/// Each token is placed from the one before. A word that is wrapped has one for each row.
pub fn tokens(file: &File) -> Vec<SemanticToken> {
    let (index, mut tokens, mut last) = (file.document.index(), Vec::new(), Position::default());
    for word in &index.words {
        let wanted = type_of(&word.kind);
        let token_type = LEGEND.iter().position(|known| *known == wanted).unwrap_or(0) as u32;
        let mut offset = word.extent.start;
        for part in index.text[word.extent.clone()].split('\n') {
            let start = file.position(offset);
            offset += part.len() + 1;
            if part.is_empty() {
                continue;
            }
            let delta_line = start.line - last.line;
            tokens.push(SemanticToken {
                delta_line,
                delta_start: start.character - if delta_line == 0 { last.character } else { 0 },
                length: part.encode_utf16().count() as u32,
                token_type,
                token_modifiers_bitset: 0,
            });
            last = start;
        }
    }
    tokens
}
