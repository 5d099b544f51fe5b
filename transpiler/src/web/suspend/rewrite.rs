//! Writes a function so that it can be left at any of its sites, and entered there again.
//!
//! ```text
//! if suspended { pop the locals, among them `resume`, the site to go to }
//! block {
//!     the body, in which each block that holds sites first branches towards `resume`
//!     return
//! }
//! push the locals
//! ```

use super::sites::{Site, Sites, Stop};
use anyhow::{Result, bail};
use std::collections::HashSet;
use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, MemArgTarget, ValType as Type};
use wasmparser::{FuncType, Operator, ValType};

/// The bytes that a local takes on the stack.
const SLOT: i32 = 8;

#[derive(Clone, Copy)]
pub struct Globals {
    pub stack_pointer: u32,
    pub suspended: u32,
}

pub fn function(sites: &Sites, signature: &FuncType, globals: Globals) -> Result<Function> {
    let mut locals = types(&sites.locals)?;
    let resume = locals.len() as u32;
    locals.push(Type::I32);
    let mut writer = Writer {
        code: Vec::new(),
        globals,
        locals,
        resume,
        labels: vec![0],
        depth: SUSPENDING,
        landings: HashSet::new(),
    };
    writer.body(sites)?;
    let body = std::mem::take(&mut writer.code);

    writer.pop_locals();
    writer.add().block(BlockType::Result(Type::I32));
    writer.code.extend(body);
    writer.add().end().local_set(resume);
    writer.push_locals();
    for result in types(signature.results())? {
        match result {
            Type::I32 => writer.add().i32_const(0),
            Type::I64 => writer.add().i64_const(0),
            Type::F32 => writer.add().f32_const(0.0.into()),
            _ => writer.add().f64_const(0.0.into()),
        };
    }
    writer.add().end();

    let declared = writer.locals.drain(signature.params().len()..);
    let mut function = Function::new_with_locals_types(declared);
    function.raw(writer.code);
    Ok(function)
}

fn types(originals: &[ValType]) -> Result<Vec<Type>> {
    let convert = |original: &ValType| match original {
        ValType::I32 => Ok(Type::I32),
        ValType::I64 => Ok(Type::I64),
        ValType::F32 => Ok(Type::F32),
        ValType::F64 => Ok(Type::F64),
        _ => bail!("a value of type {original} cannot be put aside"),
    };
    originals.iter().map(convert).collect()
}

/// The depth of the block that a site leaves, with its number, to suspend the function.
const SUSPENDING: u32 = 1;

struct Writer {
    code: Vec<u8>,
    globals: Globals,
    /// The function's own, then `resume`, then those that hold operands.
    locals: Vec<Type>,
    /// The local that holds the site to go to, and otherwise 0.
    resume: u32,
    /// The new depth of each of the original's open blocks.
    labels: Vec<u32>,
    depth: u32,
    /// The positions before which an added block ends.
    landings: HashSet<usize>,
}

impl Writer {
    fn add(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    fn body(&mut self, sites: &Sites) -> Result<()> {
        for (position, instruction) in sites.code.iter().enumerate() {
            if let Some(stops) = sites.stops.get(&position) {
                // A block at the very start needs no branch to reach it.
                let falls_in = stops[0].position == position;
                self.branch_to_stops(&stops[usize::from(falls_in)..]);
            }
            let encoding = sites.encodings[position];
            if let Some(site) = sites.sites.get(&position) {
                self.site(position, site, encoding)?;
            } else {
                self.land(position);
                self.instruction(instruction, encoding)?;
            }
        }
        Ok(())
    }

    /// Opens a block for each stop, the last outermost, which `land` will end.
    fn branch_to_stops(&mut self, stops: &[Stop]) {
        if stops.is_empty() {
            return;
        }
        let resume = self.resume;
        for stop in stops {
            self.add().block(BlockType::Empty);
            self.landings.insert(stop.position);
            self.depth += 1;
        }
        self.add().local_get(resume).if_(BlockType::Empty);
        for (index, stop) in stops.iter().enumerate().rev() {
            self.add().local_get(resume).i32_const(stop.first_site).i32_ge_u();
            self.add().br_if(index as u32 + 1);
        }
        self.add().end();
    }

    fn land(&mut self, position: usize) {
        if self.landings.remove(&position) {
            self.add().end();
            self.depth -= 1;
        }
    }

    /// The operands pass through locals, so that they are saved and the call can be branched to.
    fn site(&mut self, position: usize, site: &Site, call: &[u8]) -> Result<()> {
        let holders = self.holders(&types(&site.operands)?);
        for &holder in holders.iter().rev() {
            self.add().local_set(holder);
        }
        self.land(position);
        let (resume, suspended, out) =
            (self.resume, self.globals.suspended, self.depth - SUSPENDING);
        self.add().i32_const(0).local_set(resume);
        for &holder in &holders {
            self.add().local_get(holder);
        }
        self.code.extend(call);
        self.add().i32_const(site.number).global_get(suspended).br_if(out).drop();
        Ok(())
    }

    /// A different local for each operand. Sites share them.
    fn holders(&mut self, operands: &[Type]) -> Vec<u32> {
        let mut holders = Vec::new();
        for &operand in operands {
            let free = (self.resume + 1..self.locals.len() as u32)
                .find(|local| self.locals[*local as usize] == operand && !holders.contains(local));
            holders.push(free.unwrap_or_else(|| {
                self.locals.push(operand);
                self.locals.len() as u32 - 1
            }));
        }
        holders
    }

    fn instruction(&mut self, instruction: &Operator, encoding: &[u8]) -> Result<()> {
        match instruction {
            Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => {
                self.code.extend(encoding);
                self.depth += 1;
                self.labels.push(self.depth);
            }
            Operator::End if self.labels.len() == 1 => _ = self.add().return_(),
            Operator::End => {
                self.add().end();
                self.depth -= 1;
                self.labels.pop();
            }
            Operator::Br { relative_depth } => {
                let label = self.label(*relative_depth);
                self.add().br(label);
            }
            Operator::BrIf { relative_depth } => {
                let label = self.label(*relative_depth);
                self.add().br_if(label);
            }
            Operator::BrTable { targets } => {
                let labels = targets.targets().map(|target| Ok(self.label(target?)));
                let labels = labels.collect::<Result<Vec<_>>>()?;
                let default = self.label(targets.default());
                self.add().br_table(labels, default);
            }
            _ => self.code.extend(encoding),
        }
        Ok(())
    }

    /// What a branch's label becomes among the added blocks.
    fn label(&self, original: u32) -> u32 {
        self.depth - self.labels[self.labels.len() - 1 - original as usize]
    }

    fn pop_locals(&mut self) {
        let Globals { stack_pointer, suspended } = self.globals;
        self.add().global_get(suspended).if_(BlockType::Empty);
        for (local, kind, slot) in self.slots() {
            self.add().global_get(stack_pointer);
            match kind {
                Type::I32 => self.add().i32_load(slot),
                Type::I64 => self.add().i64_load(slot),
                Type::F32 => self.add().f32_load(slot),
                _ => self.add().f64_load(slot),
            };
            self.add().local_set(local);
        }
        self.move_stack_pointer(SLOT);
        self.add().end();
    }

    fn push_locals(&mut self) {
        let stack_pointer = self.globals.stack_pointer;
        self.move_stack_pointer(-SLOT);
        for (local, kind, slot) in self.slots() {
            self.add().global_get(stack_pointer).local_get(local);
            match kind {
                Type::I32 => self.add().i32_store(slot),
                Type::I64 => self.add().i64_store(slot),
                Type::F32 => self.add().f32_store(slot),
                _ => self.add().f64_store(slot),
            };
        }
    }

    fn slots(&self) -> Vec<(u32, Type, MemArg)> {
        let slot = |local| MemArg {
            offset: u64::from(local) * SLOT as u64,
            align: 2,
            target: MemArgTarget::Memory(0),
            ordering: None,
        };
        self.locals.iter().zip(0..).map(|(&kind, local)| (local, kind, slot(local))).collect()
    }

    fn move_stack_pointer(&mut self, for_each_local: i32) {
        let (pointer, bytes) =
            (self.globals.stack_pointer, for_each_local * self.locals.len() as i32);
        self.add().global_get(pointer).i32_const(bytes).i32_add().global_set(pointer);
    }
}
