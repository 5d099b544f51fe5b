//! Which later programs of a tape a loader can reach, and so must be compiled with it.

use crate::ast::{Expr, Stmt, TapeAction, TapeContent, Tree};
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::{parse, read};

/// The program, then in the tape's order those that it can load, directly or not.
pub fn with_sequels(image: Image, tree: Tree) -> Vec<(Image, Tree)> {
    let mut sought = Sought::default();
    sought.add(&tree);
    let later = if sought.is_nothing() { Vec::new() } else { read::sequels(&image) };
    let mut units = vec![(image, tree)];
    for sequel in later {
        if sought.takes(&sequel) {
            let (tree, problems) = parse::parse(&sequel, true);
            // One that cannot be compiled is left out, and loading it says so.
            if !problems.iter().any(Diagnostic::is_error) {
                sought.add(&tree);
                units.push((sequel, tree));
            }
        }
    }
    units
}

/// What the LOADs of the programs so far may ask for.
#[derive(Default)]
struct Sought {
    /// `LOAD ""`.
    next: bool,
    /// A name that is worked out at run time.
    any: bool,
    names: Vec<Vec<u8>>,
}

impl Sought {
    fn add(&mut self, tree: &Tree) {
        for statement in tree.lines.iter().flat_map(|line| &line.statements) {
            let Stmt::Tape { action: TapeAction::Load, name, content: TapeContent::Program { .. } } =
                &statement.kind
            else {
                continue;
            };
            match name {
                Expr::Text { bytes, .. } if bytes.is_empty() => self.next = true,
                Expr::Text { bytes, .. } => self.names.push(bytes.to_vec()),
                _ => self.any = true,
            }
        }
    }

    fn is_nothing(&self) -> bool {
        !self.next && !self.any && self.names.is_empty()
    }

    fn takes(&mut self, program: &Image) -> bool {
        let is_named = self.names.iter().any(|name| is_name_of(name, program));
        std::mem::take(&mut self.next) || self.any || is_named
    }
}

/// It errs towards yes: an image's name is text, so only letters and digits are compared.
fn is_name_of(name: &[u8], program: &Image) -> bool {
    const LONGEST_NAME: usize = 10;
    let name = crate::list::plain_text(program.model, &name[..name.len().min(LONGEST_NAME)]);
    let letters = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    !name.is_ascii() || name.contains('\\') || letters(&program.name).starts_with(&letters(&name))
}
