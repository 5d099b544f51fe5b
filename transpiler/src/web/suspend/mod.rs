//! Lets blocking code wait in a browser, by rewriting the linked WebAssembly.
//!
//! The module gains an exported flag, `suspended`, which the script flips whenever the import
//! `page.wait` is called. A function that finds it set after a call pushes its locals on Rust's
//! stack and returns, so `main` returns. When the script calls `main` again, each function finds
//! the flag set on entry, pops its locals and goes straight to the call that it left. That leads
//! to `page.wait` again, which clears the flag, and the program carries on.
//!
//! Only functions that can reach `page.wait` change.

mod calls;
mod rewrite;
mod sites;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};
use calls::Calls;
use rewrite::Globals;
use sites::{Sites, part};
use wasm_encoder::{CodeSection, ConstExpr, Encode, ExportKind, GlobalType, Module, RawSection};
use wasmparser::{Parser, Payload, SectionLimited, ValidPayload, Validator};

const FLAG_NAME: &str = "suspended";

pub fn make_suspendable(original: &[u8]) -> Result<Vec<u8>> {
    let calls = Calls::of(original)?;
    let mut validator = Validator::new();
    let (mut module, mut code) = (Module::new(), CodeSection::new());
    let (mut globals, mut function_count) = (None, 0);
    for payload in Parser::new(0).parse_all(original) {
        let payload = payload?;
        if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
            if calls.waits(function.index) {
                let signature = calls.signature(function.index);
                let sites =
                    Sites::find(&body, function.into_validator(Default::default()), &calls)?;
                let globals = globals.context("there is no stack pointer")?;
                code.function(&rewrite::function(&sites, signature, globals)?);
            } else {
                code.raw(body.as_bytes());
            }
            if code.len() == function_count {
                module.section(&code);
            }
        }
        let Some((id, range)) = payload.as_section() else { continue };
        let data = match payload {
            Payload::CodeSectionStart { count, .. } => {
                function_count = count;
                continue;
            }
            Payload::GlobalSection(section) => {
                let stack_pointer = stack_pointer(&section)?;
                globals = Some(Globals { stack_pointer, suspended: section.count() });
                let mut data = with_room_for_one_more(original, &section);
                let val_type = wasm_encoder::ValType::I32;
                GlobalType { val_type, mutable: true, shared: false }.encode(&mut data);
                ConstExpr::i32_const(0).encode(&mut data);
                data
            }
            Payload::ExportSection(section) => {
                let mut data = with_room_for_one_more(original, &section);
                FLAG_NAME.encode(&mut data);
                ExportKind::Global.encode(&mut data);
                globals.context("there is no stack pointer")?.suspended.encode(&mut data);
                data
            }
            _ => part(original, range).to_vec(),
        };
        module.section(&RawSection { id, data: &data });
    }
    let module = module.finish();
    Validator::new().validate_all(&module)?;
    Ok(module)
}

/// The linker makes it the only global that changes.
fn stack_pointer(globals: &wasmparser::GlobalSectionReader) -> Result<u32> {
    let mut mutable = Vec::new();
    for (global, index) in globals.clone().into_iter().zip(0..) {
        if global?.ty.mutable {
            mutable.push(index);
        }
    }
    ensure!(mutable.len() == 1, "{} globals could be the stack pointer", mutable.len());
    Ok(mutable[0])
}

/// A section's content, with a count that includes an entry yet to be added.
fn with_room_for_one_more<T>(module: &[u8], section: &SectionLimited<T>) -> Vec<u8> {
    let mut data = Vec::new();
    (section.count() + 1).encode(&mut data);
    data.extend(part(module, section.original_position()..section.range().end));
    data
}
