//! Which functions can reach the import that waits.

use anyhow::{Context, Result, bail};
use std::collections::{HashMap, HashSet};
use wasmparser::{ElementItems, FuncType, FunctionBody, Operator, Parser, Payload, TypeRef};

const WAIT: (&str, &str) = ("page", "wait");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(u32),
    /// Any function in the table that has this type. The linker lists each type once.
    OfType(u32),
}

impl Callee {
    /// What an instruction calls, unless it is a panic or the like, which never comes back.
    pub fn of(instruction: &Operator, next: Option<&Operator>) -> Option<Callee> {
        match *instruction {
            _ if matches!(next, Some(Operator::Unreachable)) => None,
            Operator::Call { function_index } => Some(Callee::Function(function_index)),
            Operator::CallIndirect { type_index, .. } => Some(Callee::OfType(type_index)),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Calls {
    types: Vec<FuncType>,
    function_types: Vec<u32>,
    in_table: HashSet<u32>,
    callers: HashMap<Callee, Vec<u32>>,
    waiting: HashSet<Callee>,
}

impl Calls {
    pub fn of(module: &[u8]) -> Result<Calls> {
        let (mut calls, mut wait, mut next_function) = (Calls::default(), None, 0);
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::TypeSection(types) => {
                    calls.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        let TypeRef::Func(signature) = import.ty else {
                            bail!("the import {} is not a function", import.name);
                        };
                        if (import.module, import.name) == WAIT {
                            wait = Some(next_function);
                        }
                        calls.function_types.push(signature);
                        next_function += 1;
                    }
                }
                Payload::FunctionSection(types) => {
                    calls.function_types.extend(types.into_iter().collect::<Result<Vec<_>, _>>()?);
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(functions) = element?.items else {
                            bail!("the table is not a plain list of functions");
                        };
                        calls
                            .in_table
                            .extend(functions.into_iter().collect::<Result<Vec<_>, _>>()?);
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    calls.add_caller(next_function, &body)?;
                    next_function += 1;
                }
                _ => {}
            }
        }
        calls.spread_from(wait.context("the module never waits")?)?;
        Ok(calls)
    }

    fn add_caller(&mut self, function: u32, body: &FunctionBody) -> Result<()> {
        let code = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (index, instruction) in code.iter().enumerate() {
            if let Operator::ReturnCall { .. }
            | Operator::ReturnCallIndirect { .. }
            | Operator::ReturnCallRef { .. }
            | Operator::CallRef { .. }
            | Operator::TryTable { .. } = instruction
            {
                bail!("{instruction:?} is not supported");
            }
            if let Some(callee) = Callee::of(instruction, code.get(index + 1)) {
                self.callers.entry(callee).or_default().push(function);
            }
        }
        Ok(())
    }

    fn spread_from(&mut self, wait: u32) -> Result<()> {
        let mut pending = vec![Callee::Function(wait)];
        while let Some(callee) = pending.pop() {
            if !self.waiting.insert(callee) {
                continue;
            }
            pending
                .extend(self.callers.remove(&callee).into_iter().flatten().map(Callee::Function));
            if let Callee::Function(function) = callee
                && self.in_table.contains(&function)
            {
                let signature = self.function_types.get(function as usize);
                pending.push(Callee::OfType(*signature.context("a function has no type")?));
            }
        }
        Ok(())
    }

    pub fn may_wait(&self, callee: Callee) -> bool {
        self.waiting.contains(&callee)
    }

    pub fn waits(&self, function: u32) -> bool {
        self.may_wait(Callee::Function(function))
    }

    pub fn signature(&self, function: u32) -> &FuncType {
        &self.types[self.function_types[function as usize] as usize]
    }
}
