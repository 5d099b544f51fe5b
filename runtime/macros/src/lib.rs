//! The macros of `bas2rs-runtime`, which re-exports and documents them.
//!
//! `bas2rs-ledger` explains the ledger. `#[basic]` cannot see it, so `ledger!` defines a macro with a
//! rule for each entry. `#[basic]` hands its item to that macro, which hands both to `weave!`.

use proc_macro::{Delimiter, Group, Literal, TokenStream, TokenTree};

fn code(text: &str) -> TokenStream {
    text.parse().unwrap_or_else(|_| panic!("`{text}` is not Rust"))
}

fn followed(text: &str, delimiter: Delimiter, inside: TokenStream) -> TokenStream {
    code(text).into_iter().chain([Group::new(delimiter, inside).into()]).collect()
}

#[proc_macro_attribute]
pub fn basic(_: TokenStream, item: TokenStream) -> TokenStream {
    let name = bas2rs_ledger::name_of(item.clone().into()).map(|name| name.to_string());
    let named_item = code(&name.unwrap_or_default()).into_iter().chain(item).collect();
    followed("support::with_ledger!", Delimiter::Brace, named_item)
}

#[proc_macro]
pub fn ledger(ledger: TokenStream) -> TokenStream {
    let mut rules = String::new();
    for (name, entry) in bas2rs_ledger::entries(ledger.into()) {
        rules += &format!(
            "({name} $($item:tt)*) => {{ bas2rs_runtime::weave! {{ {entry} $($item)* }} }};"
        );
    }
    code(&format!("macro_rules! with_ledger {{ {rules} }} pub(crate) use with_ledger;"))
}

#[proc_macro]
pub fn weave(entry_and_item: TokenStream) -> TokenStream {
    match bas2rs_ledger::insert(entry_and_item.into()) {
        Some(whole) => whole.into(),
        None => code(
            r#"compile_error!("this item has been edited, so its bookkeeping no longer fits it; \
            `bas2rs emit --crate` gives Rust that is for editing");"#,
        ),
    }
}

#[proc_macro]
pub fn data(items: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = items.into_iter().collect();
    let items = tokens.split(|token| matches!(token, TokenTree::Punct(comma) if *comma == ','));
    let data = items.filter(|item| !item.is_empty()).flat_map(|item| {
        let written: TokenStream = item.iter().cloned().collect();
        let within = |name, inner| followed(name, Delimiter::Parenthesis, inner);
        let datum = match item.last() {
            Some(TokenTree::Literal(literal)) => match literal.to_string() {
                text if text.ends_with(['"', '#']) => {
                    within("Datum::Chars", within("codes!", written))
                }
                text if text.contains(['.', 'e']) && !text.starts_with("0x") => {
                    within("Datum::Real", within("num", written))
                }
                _ => within("Datum::Int", written),
            },
            _ => written,
        };
        [datum, code(",")]
    });
    followed("&", Delimiter::Bracket, data.collect())
}

/// The code of this crate and the ledger's, for the runtime to carry. Its build writes their manifests.
#[proc_macro]
pub fn own_files(_: TokenStream) -> TokenStream {
    let files = [
        ("macros/src/lib.rs", include_str!("lib.rs")),
        ("ledger/src/lib.rs", bas2rs_ledger::SOURCE),
    ];
    let entries =
        files.map(|(name, text)| format!("({name:?}, {}),", Literal::byte_string(text.as_bytes())));
    code(&format!("&[{}]", entries.concat()))
}
