//! The macros of `bas2rs-runtime`, which re-exports and documents them.
//!
//! `#[basic]` cannot see the ledger, so it hands its item to a macro that `ledger!` defined, which
//! hands both to `weave!`. They use no other crate, so that a first build stays quick.

mod ledger;
mod weave;

use proc_macro::{Delimiter, Group, Literal, TokenStream, TokenTree};

fn code(text: &str) -> TokenStream {
    text.parse().unwrap_or_else(|_| panic!("`{text}` is not Rust"))
}

fn followed(text: &str, delimiter: Delimiter, inside: TokenStream) -> TokenStream {
    code(text).into_iter().chain([Group::new(delimiter, inside).into()]).collect()
}

#[proc_macro_attribute]
pub fn basic(_: TokenStream, item: TokenStream) -> TokenStream {
    followed("support::with_ledger!", Delimiter::Brace, item)
}

#[proc_macro]
pub fn ledger(tables: TokenStream) -> TokenStream {
    code(&format!(
        "#[allow(unused_macros)]
        macro_rules! with_ledger {{ ($($item:tt)*) => {{ bas2rs_runtime::weave! {{ {tables} $($item)* }} }} }}
        #[allow(unused_imports)]
        pub(crate) use with_ledger;"
    ))
}

#[proc_macro]
pub fn weave(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let ledger = ledger::Ledger::new(tokens.next(), tokens.next());
    weave::item(&ledger, tokens.collect())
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

/// This crate's files, for the runtime to carry with its own.
#[proc_macro]
pub fn own_files(_: TokenStream) -> TokenStream {
    let manifest = format!(
        "[package]\nname = \"bas2rs-macros\"\nversion = {:?}\nedition = \"2024\"\nlicense = {:?}\n\n[lib]\nproc-macro = true\n",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    );
    let files = [
        ("Cargo.toml", manifest.as_str()),
        ("src/ledger.rs", include_str!("ledger.rs")),
        ("src/lib.rs", include_str!("lib.rs")),
        ("src/weave.rs", include_str!("weave.rs")),
    ];
    let entries = files.map(|(name, text)| {
        format!("(\"macros/{name}\", {}),", Literal::byte_string(text.as_bytes()))
    });
    code(&format!("&[{}]", entries.concat()))
}
