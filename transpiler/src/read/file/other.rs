//! Names the files that people take for programs, and that are not.

use super::{name::extension, stored};
use crate::diagnostic::{Diagnostic, OUR_BASICS};
use crate::read::{refusal::problem, text};
use bas2rs_runtime::tape::p;
use infer::MatcherType;

const SAVE_IT: &str = "load it in an emulator, and SAVE the program to a .tap or .p file";
const TYPE_IT: &str = "give bas2rs the program as UTF-8 text, or as a .tap, .tzx or .p file";
const UNPACK_IT: &str = "unpack it first; of archives, bas2rs opens only .zip and .gz";

const SNAPSHOT: (&str, &str) = ("a snapshot that is cut short or damaged", SAVE_IT);
const OTHER_SNAPSHOT: (&str, &str) = (
    "a snapshot of a kind that bas2rs does not read",
    "load it in an emulator, and save it as a .z80, .sna or .szx, or a ZX81's program as a .p",
);
const PICTURE: (&str, &str) = ("a picture, not a program", TYPE_IT);
const SCREEN: (&str, &str) = ("a picture of a screen (SCREEN$), not a program", TYPE_IT);
const SOUND: (&str, &str) =
    ("a sound recording, but no WAV, FLAC or MP3", "convert it to a .wav, with SoX or ffmpeg");
const DISK: (&str, &str) =
    ("a disk image", "HCDisk (github.com/0sAND1s/HCDisk) copies its files to a .tap");
const TIMEX_DISK: (&str, &str) = (
    "a disk image",
    "for a TS2068's, github.com/timex-sinclair-projects/TS-2068-Disk-Imaging-Tools writes its files \
     as .tap; for a Spectrum's, HCDisk (github.com/0sAND1s/HCDisk) does",
);
const MICRODRIVE: (&str, &str) = (
    "the image of a Microdrive cartridge",
    "MDR2TAP, on worldofspectrum.net/utilities, writes it as a .tap",
);
const DOCUMENT: (&str, &str) = ("a formatted document", "save its listing as plain text");
const ARCHIVE: (&str, &str) = ("a compressed archive", UNPACK_IT);
const FOREIGN: (&str, &str) = ("a program for another computer, in another BASIC", OUR_BASICS);

/// Files that may pass for text.
const SIGNATURES: [(&str, (&str, &str)); 9] = [
    ("[MACHINE]", OTHER_SNAPSHOT),
    ("[CPU]", OTHER_SNAPSHOT),
    ("MV - CPC", TIMEX_DISK),
    ("EXTENDED CPC DSK", TIMEX_DISK),
    ("%PDF-", DOCUMENT),
    ("{\\rtf", DOCUMENT),
    ("C64-", FOREIGN),
    ("C64S", FOREIGN),
    ("version https://git-lfs", ("a Git LFS pointer", "fetch the file that it stands for")),
];

/// The text of a file that is no tape.
pub fn refuse_unless_text(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let signed = SIGNATURES.iter().find(|(mark, _)| bytes.starts_with(mark.as_bytes()));
    match (signed, text::decode(bytes)) {
        (Some(&(_, kind)), _) => Err(refuse(name, kind)),
        (None, Some(text)) if text.trim().is_empty() => Err(problem(name, "is empty")),
        (None, text) => text.ok_or_else(|| binary(name, bytes)),
    }
}

/// The refusal for a file that is neither a tape nor text, by its size, its start or its name.
fn binary(name: &str, bytes: &[u8]) -> Diagnostic {
    let extension = extension(name);
    let has_z80_header = matches!(bytes.get(6..8), Some([0, 0]))
        && matches!(bytes.get(30..32), Some([23 | 54 | 55, 0]));
    let unnamed = if extension == "p81" { p::split_name(bytes) } else { None };
    let zx81_fault = stored::zx81_cut_short(name, unnamed.map_or(bytes, |(_, file)| file));
    let kind = match (bytes, extension.as_str(), zx81_fault) {
        ([b'Z', b'X', b'S', b'T', ..], ..) | (_, "sna" | "z80" | "szx", _) => SNAPSHOT,
        ([b'R', b'Z', b'X', b'!', ..], ..) | (_, "sp" | "slt" | "z81", _) => OTHER_SNAPSHOT,
        (_, "trd" | "scl" | "mgt" | "opd" | "opu", _) => DISK,
        (_, "img" | "dsk", _) => TIMEX_DISK,
        (_, "mdr", _) => MICRODRIVE,
        _ if bytes.starts_with(b"SINCLAIR") => DISK,
        _ if has_z80_header => SNAPSHOT,
        _ if bytes.len() == 6912 || extension == "scr" => SCREEN,
        (_, _, Some(cut_short)) => return cut_short,
        _ if bytes.ends_with(b"\x00\xED\xED\x00") => SNAPSHOT,
        (_, "o" | "80", _) => ("a ZX80 program, in another BASIC", OUR_BASICS),
        (_, "dck", _) => ("a cartridge that is cut short or damaged", SAVE_IT),
        (_, "rom", _) => ("a ROM image", SAVE_IT),
        (_, "tap" | "tzx" | "csw" | "pzx" | "p" | "81" | "p81", _) => {
            ("cut short or damaged: it does not start as a Sinclair tape does", TYPE_IT)
        }
        ([0xFF, 0xFE, 0, 0, ..], ..) => ("text in UTF-32", TYPE_IT),
        // Commodore, BBC and Microsoft BASIC, tokenised.
        ([1, 4 | 8 | 16 | 28, ..] | [13, 0, ..] | [255, ..], "bas" | "prg" | "bbc", _) => FOREIGN,
        ([1, 8, ..] | [22, 22, 22, ..], ..) => FOREIGN,
        _ => match infer::get(bytes).map(|kind| kind.matcher_type()) {
            Some(MatcherType::Image) => PICTURE,
            Some(MatcherType::Audio) => SOUND,
            Some(MatcherType::Doc) => DOCUMENT,
            Some(MatcherType::Archive) => ARCHIVE,
            _ => ("neither text nor a tape that bas2rs knows", TYPE_IT),
        },
    };
    refuse(name, kind)
}

fn refuse(name: &str, (kind, hint): (&str, &str)) -> Diagnostic {
    problem(name, &format!("is {kind}")).with_hint(hint)
}
