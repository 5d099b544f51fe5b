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
        let pairs = merging.map(|(image, _)| (image, &sequel));
        let mut images = new_by_merge(pairs, &units, &mut room_for_merged);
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
    let with_saved = new_by_merge(pairs_on_ram_disk(&units), &units, &mut room_for_merged);
    units.extend(with_saved.into_iter().filter_map(parsed));
    units
}

/// One that cannot be compiled is left out, and loading it says so.
fn parsed(image: Image) -> Option<(Image, Tree)> {
    let (tree, problems) = parse::parse(&image, true);
    (!problems.iter().any(Diagnostic::is_error)).then_some((image, tree))
}

/// Each program that merges from the RAM disk, with each that it may find has saved itself there.
fn pairs_on_ram_disk(units: &[(Image, Tree)]) -> impl Iterator<Item = (&Image, &Image)> {
    let merging = units.iter().filter(|unit| unit.1.statements().any(Stmt::merges_from_ram_disk));
    merging.flat_map(move |(image, tree)| {
        let wanted = sought(tree, TapeAction::Merge);
        let is_wanted = move |saved: &Option<Vec<u8>>| {
            wanted.iter().any(|name| name.is_none() || saved.is_none() || name == saved)
        };
        let savers =
            units.iter().filter(move |it| sought(&it.1, TapeAction::Save).iter().any(&is_wanted));
        savers.map(move |(saver, _)| (image, saver))
    })
}

/// What the first of each pair becomes by merging the second, as far as it is new and there is room.
fn new_by_merge<'a>(
    pairs: impl Iterator<Item = (&'a Image, &'a Image)>,
    units: &[(Image, Tree)],
    room: &mut usize,
) -> Vec<Image> {
    let images = pairs.map(|(image, later)| merged(image, later));
    let is_new = |new: &Image| units.iter().all(|(known, _)| known.text() != new.text());
    let images: Vec<_> = images.filter(is_new).take(*room).collect();
    *room -= images.len();
    images
}

fn merged(image: &Image, later: &Image) -> Image {
    Image {
        name: format!("{} with {}", image.name, later.name),
        lines: merged_lines(image.lines.clone(), later.lines.clone(), |line| line.number),
        variables: Vec::new(),
        irregular_text: None,
        merged_numbers: later.lines.iter().map(|line| line.number).collect(),
        ..image.clone()
    }
}

/// The name that each LOAD, MERGE or SAVE of a program has; `None` if it is worked out at run time.
fn sought(tree: &Tree, action: TapeAction) -> Vec<Option<Vec<u8>>> {
    let name = |kind: &Stmt| match kind {
        Stmt::Tape { name: Expr::Text { bytes, .. }, .. } => Some(bytes.clone()),
        _ => None,
    };
    tree.statements().filter(|kind| kind.moves_program(action)).map(name).collect()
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
