//! Names the files that people take for programs, and that are not.

use super::{extension, problem};
use crate::diagnostic::Diagnostic;
use crate::parse::OUR_BASICS;
use bas2rs_runtime::tape::p;

const SAVE_IT: &str = "load it in an emulator, and SAVE the program to a .tap or .p file";
const TYPE_IT: &str = "give bas2rs the program as text, or as a .tap, .tzx or .p file";
const UNPACK_IT: &str = "unpack it first; of archives, bas2rs opens only .zip";

const SNAPSHOT: (&str, &str) = ("a snapshot of a machine's memory, not a saved program", SAVE_IT);
const PICTURE: (&str, &str) = ("a picture, not a program", TYPE_IT);
const SCREEN: (&str, &str) = ("a picture of a screen (SCREEN$), not a program", TYPE_IT);
const SOUND: (&str, &str) = ("a sound recording", SAVE_IT);
const DISK: (&str, &str) = ("a disk image", SAVE_IT);
const DOCUMENT: (&str, &str) = ("a formatted document", "save its listing as plain text");
const ARCHIVE: (&str, &str) = ("a compressed archive", UNPACK_IT);
const FOREIGN: (&str, &str) = ("a program for another computer, in another BASIC", OUR_BASICS);

const SIGNATURES: &[(&[u8], (&str, &str))] = &[
    (b"\x89PNG", PICTURE),
    (b"\xFF\xD8\xFF", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"II*\0", PICTURE),
    (b"MM\0*", PICTURE),
    (b"ZXST", SNAPSHOT),
    (b"RZX!", SNAPSHOT),
    (b"Compressed Square Wave", SOUND),
    (b"PZXT", ("a .pzx tape, which bas2rs does not read", SAVE_IT)),
    (b"fLaC", SOUND),
    (b"OggS", SOUND),
    (b"ID3\x03", SOUND),
    (b"ID3\x04", SOUND),
    (b"MV - CPC", DISK),
    (b"EXTENDED CPC DSK", DISK),
    (b"%PDF-", DOCUMENT),
    (b"{\\rtf", DOCUMENT),
    (b"\xD0\xCF\x11\xE0", DOCUMENT),
    (b"\x1F\x8B", ARCHIVE),
    (b"7z\xBC\xAF", ARCHIVE),
    (b"Rar!\x1A", ARCHIVE),
    (b"\xFD7zXZ", ARCHIVE),
    (b"C64", FOREIGN),
    (b"\x16\x16\x16", FOREIGN),
    (b"version https://git-lfs", ("a Git LFS pointer", "fetch the file that it stands for")),
];

/// The refusal for a file that starts with a known signature.
pub fn recognise(name: &str, bytes: &[u8]) -> Option<Diagnostic> {
    let kind = match bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', ..] => SOUND,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', ..] => PICTURE,
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => PICTURE,
        [b'C', b'6', b'4', next, ..] if !b"-S".contains(next) => return None,
        _ => SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature))?.1,
    };
    Some(refuse(name, kind))
}

/// The refusal for a file that is neither a tape nor text, by its size, its start or its name.
pub fn binary(name: &str, bytes: &[u8]) -> Diagnostic {
    let extension = extension(name);
    let has_z80_header = matches!(bytes.get(6..8), Some([0, 0]))
        && matches!(bytes.get(30..32), Some([23 | 54 | 55, 0]));
    let unnamed = p::split_name(bytes).filter(|_| extension == "p81");
    let zx81_fault = p::Saved::read(unnamed.map_or(bytes, |(_, file)| file)).err();
    let kind = match (bytes, extension.as_str(), zx81_fault) {
        (_, "sna" | "z80" | "szx" | "sp" | "slt" | "z81", _) => SNAPSHOT,
        _ if matches!(bytes.len(), 49179 | 131103 | 147487) || has_z80_header => SNAPSHOT,
        _ if bytes.len() == 6912 || extension == "scr" => SCREEN,
        (_, _, Some(p::Fault::CutShort { whole_length })) => {
            let length = bytes.len();
            return problem(
                name,
                &format!("is cut short: it has {length} of a ZX81 program's {whole_length} bytes"),
            );
        }
        _ if bytes.ends_with(b"\x00\xED\xED\x00") => SNAPSHOT,
        (_, "o" | "80", _) => ("a ZX80 program, in another BASIC", OUR_BASICS),
        (_, "trd" | "scl" | "mgt" | "dsk" | "mdr" | "img", _) => DISK,
        (_, "dck" | "rom", _) => ("a cartridge or ROM image", SAVE_IT),
        (_, "tap" | "tzx" | "p" | "81" | "p81", _) => {
            ("cut short or damaged: it does not start as a Sinclair tape does", TYPE_IT)
        }
        // Commodore, BBC and Microsoft BASIC, tokenised.
        ([1, 4 | 8 | 16 | 28, ..] | [13, 0, ..] | [255, ..], "bas" | "prg" | "bbc", _) => FOREIGN,
        ([1, 8, ..], ..) => FOREIGN,
        _ => ("neither text nor a tape that bas2rs knows", TYPE_IT),
    };
    refuse(name, kind)
}

fn refuse(name: &str, (kind, hint): (&str, &str)) -> Diagnostic {
    problem(name, &format!("is {kind}")).with_hint(hint)
}
