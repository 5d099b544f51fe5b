//! The calls at which one function may be suspended, and the way to each through its blocks.

use super::calls::{Callee, Calls};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::ops::Range;
use wasmparser::{FrameKind, FuncValidator, FunctionBody, Operator, ValType, ValidatorResources};

/// A call that may wait.
pub struct Site {
    /// From 1, in the order of the code.
    pub number: i32,
    /// All that is on the operand stack before it, from the bottom.
    pub operands: Vec<ValType>,
}

/// A site, or a block or loop with sites in it.
pub struct Stop {
    pub position: usize,
    pub first_site: i32,
}

/// A position is an index into `code`.
#[derive(Default)]
pub struct Sites<'a> {
    pub code: Vec<Operator<'a>>,
    pub encodings: Vec<&'a [u8]>,
    /// The parameters come first.
    pub locals: Vec<ValType>,
    pub sites: HashMap<usize, Site>,
    /// The stops directly inside the function and each block, by the position where that starts.
    pub stops: HashMap<usize, Vec<Stop>>,
}

type Checker = FuncValidator<ValidatorResources>;

impl<'a> Sites<'a> {
    pub fn find(body: &FunctionBody<'a>, mut checker: Checker, calls: &Calls) -> Result<Self> {
        let mut found = Sites::default();
        checker.read_locals(&mut body.get_binary_reader())?;
        found.locals = (0..).map_while(|index| checker.get_local_type(index)).collect();

        let (mut reader, start) = (body.get_operators_reader()?, body.range().start);
        while !reader.eof() {
            let from = reader.original_position() - start;
            found.code.push(reader.read()?);
            found.encodings.push(part(body.as_bytes(), from..reader.original_position() - start));
        }

        let mut starts = vec![0];
        for position in 0..found.code.len() {
            let callee = Callee::of(&found.code[position], found.code.get(position + 1));
            let is_dead = checker.get_control_frame(0).is_none_or(|frame| frame.unreachable);
            if callee.is_some_and(|callee| calls.may_wait(callee)) && !is_dead {
                found.add_site(position, &starts, &checker)?;
            }
            checker.op(start, &found.code[position])?;
            starts.resize(checker.control_stack_height() as usize, position + 1);
        }
        Ok(found)
    }

    /// `starts` has the first position of each open block, from the outermost.
    fn add_site(&mut self, position: usize, starts: &[usize], checker: &Checker) -> Result<()> {
        let number = self.sites.len() as i32 + 1;
        let operands = (0..checker.operand_stack_height() as usize).rev();
        let operands = operands.map(|depth| checker.get_operand_type(depth).flatten());
        let operands = operands.collect::<Option<_>>().context("an operand has no type")?;
        self.sites.insert(position, Site { number, operands });

        let mut position = position;
        for (depth, &start) in starts.iter().rev().enumerate() {
            let stops = self.stops.entry(start).or_default();
            if stops.last().is_some_and(|stop| stop.position == position) {
                break;
            }
            // LLVM makes no `if`, and leaves no operand outside a block.
            let is_plain = checker.get_control_frame(depth).is_some_and(|frame| {
                frame.height == 0 && matches!(frame.kind, FrameKind::Block | FrameKind::Loop)
            });
            ensure!(is_plain, "function {} waits in an unsupported block", checker.index());
            stops.push(Stop { position, first_site: number });
            position = start.saturating_sub(1);
        }
        Ok(())
    }
}

pub fn part(bytes: &[u8], range: Range<u64>) -> &[u8] {
    &bytes[range.start as usize..range.end as usize]
}
