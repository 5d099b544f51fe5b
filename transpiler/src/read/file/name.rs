//! What a file's name says.

use crate::Machine;
use crate::read::text;

/// A file's name without its folders and extension.
pub fn stem(name: &str) -> &str {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The name of what a `.gz` holds. Any other name stays as it is.
pub fn unpacked_name(name: &str) -> &str {
    if extension(name) == "gz" { &name[..name.len() - ".gz".len()] } else { name }
}

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// Archives name a file as in `Game (1984)(Author)(TS2068).tzx`.
pub fn tagged_machine(name: &str) -> Option<Machine> {
    let tags = name.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
    let machines = tags.filter_map(|(tag, _)| match tag.to_ascii_uppercase().as_str() {
        "16K" | "48K" | "16K-48K" | "48K-128K" => Some(Machine::Spectrum),
        "128K" => Some(Machine::Spectrum128),
        // A bare number is more likely to be a year or a count.
        tag if tag.starts_with(['T', 'Z', 'S']) => text::machine_named(tag),
        _ => None,
    });
    // A size stands beside the name of any machine.
    machines.min_by_key(|&machine| machine == Machine::Spectrum)
}
