//! Which later programs of a tape a loader can reach, and so must be compiled with it.

use crate::ast::{Expr, Stmt, TapeAction, TapeContent, Tree};
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::{parse, read};
use bas2rs_runtime::tape::merged_lines;

/// Programs that can merge one another in any order would otherwise make too many.
const MOST_MERGED: usize = 12;

/// The program, then in the tape's order those that it can load or become by MERGE.
pub fn with_sequels(image: Image, tree: Tree) -> Vec<(Image, Tree)> {
    let mut loaded = Sought::by(&tree, TapeAction::Load);
    let seeks_nothing = loaded.is_nothing() && Sought::by(&tree, TapeAction::Merge).is_nothing();
    let later = if seeks_nothing { Vec::new() } else { read::sequels(&image) };
    let (mut units, mut room_for_merged) = (vec![(image, tree)], MOST_MERGED);
    for sequel in later {
        let merging =
            units.iter().filter(|(_, tree)| Sought::by(tree, TapeAction::Merge).takes(&sequel));
        let mut images: Vec<_> =
            merging.take(room_for_merged).map(|(image, _)| merged(image, &sequel)).collect();
        room_for_merged -= images.len();
        images.retain(|new| units.iter().all(|(known, _)| known.text() != new.text()));
        images.extend(loaded.takes(&sequel).then_some(sequel));
        for image in images {
            let (tree, problems) = parse::parse(&image, true);
            // One that cannot be compiled is left out, and loading it says so.
            if !problems.iter().any(Diagnostic::is_error) {
                loaded.add(&tree, TapeAction::Load);
                units.push((image, tree));
            }
        }
    }
    units
}

fn merged(image: &Image, later: &Image) -> Image {
    Image {
        name: format!("{} with {}", image.name, later.name),
        lines: merged_lines(image.lines.clone(), later.lines.clone(), |line| line.number),
        variables: Vec::new(),
        irregular_text: None,
        ..image.clone()
    }
}

/// What the LOADs or MERGEs of some programs may ask for.
#[derive(Default)]
struct Sought {
    /// The name `""`.
    next: bool,
    /// A name that is worked out at run time.
    any: bool,
    names: Vec<Vec<u8>>,
}

impl Sought {
    fn by(tree: &Tree, wanted: TapeAction) -> Sought {
        let mut sought = Sought::default();
        sought.add(tree, wanted);
        sought
    }

    fn add(&mut self, tree: &Tree, wanted: TapeAction) {
        for statement in tree.lines.iter().flat_map(|line| &line.statements) {
            let Stmt::Tape { action, name, content: TapeContent::Program { .. } } = &statement.kind
            else {
                continue;
            };
            match name {
                _ if *action != wanted => {}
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
