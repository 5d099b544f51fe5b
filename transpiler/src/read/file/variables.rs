//! The saved variables of programs that are merged.

use bas2rs_runtime::Model;

/// The earlier program's variables, with the later one's in place of any of the same name.
pub fn merge(model: Model, earlier: &[u8], later: &[u8]) -> Vec<u8> {
    if later.is_empty() {
        return earlier.to_vec();
    }
    let later: Vec<_> = split(model, later).collect();
    let replaced: std::collections::HashSet<_> = later.iter().map(|(name, _)| name).collect();
    let kept = split(model, earlier).filter(|(name, _)| !replaced.contains(name));
    kept.map(|(_, bytes)| bytes)
        .chain(later.iter().map(|(_, bytes)| *bytes))
        .flatten()
        .copied()
        .collect()
}

/// Each whole variable, after a name that is equal for variables which cannot both exist.
fn split(model: Model, mut area: &[u8]) -> impl Iterator<Item = (Vec<u8>, &[u8])> {
    const NUMBER: usize = 5;
    let loop_length = if model == Model::Zx81 { 18 } else { 19 };
    std::iter::from_fn(move || {
        let (&first, rest) = area.split_first()?;
        let letter = first & 0x1F;
        let counted = || Some(3 + usize::from(u16::from_le_bytes(*rest.first_chunk()?)));
        let (name, length) = match first >> 5 {
            0b011 => (vec![letter], 1 + NUMBER),
            0b111 => (vec![letter], loop_length),
            0b010 | 0b110 => (vec![letter, b'$'], counted()?),
            0b100 => (vec![letter, b'('], counted()?),
            0b101 => {
                let name = &area[..rest.iter().position(|code| code & 0x80 != 0)? + 2];
                (name.to_vec(), name.len() + NUMBER)
            }
            _ => return None,
        };
        let variable;
        (variable, area) = area.split_at_checked(length)?;
        Some((name, variable))
    })
}
