//! What the rewritten code does is tested in a browser, under `tests/web`.

use super::*;
use wasm_encoder::{
    BlockType, ElementSection, Elements, EntityType, ExportSection, Function, FunctionSection,
    GlobalSection, ImportSection, InstructionSink, MemorySection, MemoryType, RefType,
    TableSection, TableType, TypeSection, ValType,
};

const WAIT: u32 = 0;

/// Functions 1 and up take and give nothing, and function 1 is in the table.
fn module(bodies: &[fn(&mut InstructionSink)]) -> Vec<u8> {
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    for body in bodies {
        let mut function = Function::new([(1, ValType::F64)]);
        body(&mut function.instructions());
        function.instructions().end();
        functions.function(0);
        code.function(&function);
    }
    let mut types = TypeSection::new();
    types.ty().function([], []);
    types.ty().function([], [ValType::I32]);
    let (element_type, maximum, shared) = (RefType::FUNCREF, None, false);
    let table = TableType { element_type, table64: false, minimum: 1, maximum, shared };
    let memory = MemoryType { minimum: 1, maximum, memory64: false, shared, page_size_log2: None };
    let pointer = GlobalType { val_type: ValType::I32, mutable: true, shared };
    let in_table = Elements::Functions([1].as_slice().into());
    let mut module = Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import("page", "wait", EntityType::Function(0)))
        .section(&functions)
        .section(TableSection::new().table(table))
        .section(MemorySection::new().memory(memory))
        .section(GlobalSection::new().global(pointer, &ConstExpr::i32_const(1024)))
        .section(ExportSection::new().export("main", ExportKind::Func, 1))
        .section(ElementSection::new().active(None, &ConstExpr::i32_const(0), in_table))
        .section(&code);
    module.finish()
}

fn bodies(module: &[u8]) -> Vec<&[u8]> {
    let body = |payload| match payload {
        Ok(Payload::CodeSectionEntry(body)) => Some(wasmparser::FunctionBody::as_bytes(&body)),
        _ => None,
    };
    Parser::new(0).parse_all(module).filter_map(body).collect()
}

#[test]
fn only_functions_that_can_come_back_from_a_wait_change() {
    let original = module(&[
        |code| _ = code.loop_(BlockType::Empty).local_get(0).call(WAIT).local_set(0).br(0).end(),
        |code| _ = code.call(1),
        |code| _ = code.i32_const(0).call_indirect(0, 0),
        |code| _ = code.i32_const(0).call_indirect(0, 1).drop(),
        |code| _ = code.call(4),
        |code| _ = code.call(1).unreachable(),
    ]);
    let rewritten = make_suspendable(&original).unwrap();
    let pairs = bodies(&original).into_iter().zip(bodies(&rewritten));
    let changed: Vec<_> = pairs.map(|(before, after)| before != after).collect();
    assert_eq!(changed, [true, true, true, false, false, false]);
}

#[test]
fn a_wait_that_could_not_be_resumed_is_refused() {
    let refusal = |body| make_suspendable(&module(&[body])).unwrap_err().to_string();
    let expected = "function 1 waits in an unsupported block";
    assert_eq!(refusal(|c| _ = c.i32_const(1).if_(BlockType::Empty).call(WAIT).end()), expected);
    assert_eq!(
        refusal(|code| _ = code.i32_const(1).block(BlockType::Empty).call(WAIT).end().drop()),
        expected
    );
}

#[test]
fn a_module_that_is_cut_short_is_refused() {
    let whole = module(&[|code| _ = code.call(WAIT)]);
    assert!([0, 8, whole.len() - 1].iter().all(|&end| make_suspendable(&whole[..end]).is_err()));
}
