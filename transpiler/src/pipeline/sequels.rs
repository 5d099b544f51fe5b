//! Finds a program's sequels: the later programs of its tape that it can load. They are compiled with it.

use crate::ast::{Expr, Stmt, TapeAction, Tree};
use crate::diagnostic::Diagnostic;
use crate::image::Image;
use crate::{parse, read};
use bas2rs_runtime::tape::merged_lines;

/// Programs that can merge one another in any order would otherwise make too many.
const MOST_MERGED: usize = 12;

/// The program, then in the tape's order those that it can load or become by MERGE.
pub fn with_sequels(image: Image, tree: Tree) -> Vec<(Image, Tree)> {
    let mut loaded = sought(&tree, TapeAction::Load);
    let seeks_nothing = loaded.is_empty() && sought(&tree, TapeAction::Merge).is_empty();
    let later = if seeks_nothing { Vec::new() } else { read::sequels(&image) };
    let (mut units, mut room_for_merged) = (vec![(image, tree)], MOST_MERGED);
    for sequel in later {
        let merging =
            units.iter().filter(|unit| fits(&sought(&unit.1, TapeAction::Merge), &sequel));
        let mut images: Vec<_> =
            merging.take(room_for_merged).map(|(image, _)| merged(image, &sequel)).collect();
        room_for_merged -= images.len();
        images.retain(|new| units.iter().all(|(known, _)| known.text() != new.text()));
        if fits(&loaded, &sequel) {
            images.push(sequel);
        }
        // `LOAD ""` takes only the very next program.
        loaded.retain(|name| *name != Some(Vec::new()));
        for (image, tree) in images.into_iter().filter_map(parsed) {
            loaded.extend(sought(&tree, TapeAction::Load));
            units.push((image, tree));
        }
    }
    let with_saved = merged_with_saved(&units, room_for_merged);
    units.extend(with_saved.into_iter().filter_map(parsed));
    units
}

/// One that cannot be compiled is left out, and loading it says so.
fn parsed(image: Image) -> Option<(Image, Tree)> {
    let (tree, problems) = parse::parse(&image, true);
    (!problems.iter().any(Diagnostic::is_error)).then_some((image, tree))
}

/// What one program becomes by merging another that has saved itself on the RAM disk.
fn merged_with_saved(units: &[(Image, Tree)], room: usize) -> Vec<Image> {
    let mut images = Vec::new();
    for (image, tree) in units {
        let mut statements = tree.lines.iter().flat_map(|line| &line.statements);
        if !statements.any(|it| it.kind.merges_from_ram_disk()) {
            continue;
        }
        let wanted = sought(tree, TapeAction::Merge);
        let is_wanted = |saved: &Option<Vec<u8>>| {
            wanted.iter().any(|name| name.is_none() || saved.is_none() || name == saved)
        };
        let savers =
            units.iter().filter(|it| sought(&it.1, TapeAction::Save).iter().any(is_wanted));
        for (saver, _) in savers.take(room - images.len()) {
            let new = merged(image, saver);
            if units.iter().all(|(known, _)| known.text() != new.text()) {
                images.push(new);
            }
        }
    }
    images
}

fn merged(image: &Image, later: &Image) -> Image {
    Image {
        name: format!("{} with {}", image.name, later.name),
        lines: merged_lines(image.lines.clone(), later.lines.clone(), |line| line.number),
        variables: Vec::new(),
        irregular_text: None,
        is_made_by_merge: true,
        ..image.clone()
    }
}

/// The name that each LOAD, MERGE or SAVE of a program has; `None` if it is worked out at run time.
fn sought(tree: &Tree, action: TapeAction) -> Vec<Option<Vec<u8>>> {
    let kinds = tree.lines.iter().flat_map(|line| &line.statements).map(|it| &it.kind);
    let name = |kind: &Stmt| match kind {
        Stmt::Tape { name: Expr::Text { bytes, .. }, .. } => Some(bytes.clone()),
        _ => None,
    };
    kinds.filter(|kind| kind.moves_program(action)).map(name).collect()
}

fn fits(names: &[Option<Vec<u8>>], program: &Image) -> bool {
    names.iter().any(|name| name.as_ref().is_none_or(|name| is_name_of(name, program)))
}

/// It errs towards yes: an image's name is text, so only letters and digits are compared.
fn is_name_of(name: &[u8], program: &Image) -> bool {
    const LONGEST_NAME: usize = 10;
    let name = crate::list::plain_text(program.model, &name[..name.len().min(LONGEST_NAME)]);
    let letters = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    !name.is_ascii() || name.contains('\\') || letters(&program.name).starts_with(&letters(&name))
}
