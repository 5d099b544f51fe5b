//! Reads the ROM image or the font that its owner names, for the command and the games that it builds.

use crate::hardware::screen::font::Font;
use crate::platform::files::{cannot, read_within};
use crate::spec::{Family, Model};
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Names a folder in which a game looks for its machine's ROM.
pub const FOLDER_VARIABLE: &str = "BAS2RS_ROMS";

/// Larger than any ROM, so that the size of a wrong one can be told.
const LARGEST: usize = 1 << 16;
/// Where RST 10h lies.
const PRINT_RESTART: usize = 0x10;

/// The machine whose ROM this is, or was before someone improved it.
fn recognise(image: &[u8]) -> Option<Model> {
    [Model::Ts2068, Model::Spectrum, Model::Zx81].into_iter().find(|&model| {
        // The ZX81 tests for a space first.
        let operand = match model.family() {
            Family::Colour => PRINT_RESTART + 1,
            Family::Zx81 => PRINT_RESTART + 2,
        };
        image.get(operand..operand + 2) == Some(&model.spec().rom.print_routine.to_le_bytes())
    })
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    File::open(path)
        .and_then(|file| read_within(file, LARGEST))
        .map_err(|why| cannot("use", path, why))
}

fn size(bytes: &[u8]) -> String {
    if bytes.len() > LARGEST { format!("over {LARGEST}") } else { bytes.len().to_string() }
}

pub fn read_font(path: &Path) -> io::Result<Font> {
    Font::try_from(read(path)?)
        .map_err(|bytes| cannot("use", path, format!("a font has 768 bytes, not {}", size(&bytes))))
}

/// The ROM in a file, or in a folder of them.
pub fn read_rom(path: &Path, model: Model) -> io::Result<Vec<u8>> {
    let name = model.name();
    if path.is_dir() {
        let missing = || cannot("use", path, format!("it holds no ROM of a {name}"));
        return find_rom(path, model)?.ok_or_else(missing);
    }
    let (image, sizes) = (read(path)?, model.spec().rom.sizes);
    if let Some(other) = recognise(&image).filter(|&other| other != model) {
        let other = other.name();
        Err(cannot(
            "use",
            path,
            format!("it is a {other}'s ROM, and the program is for the {name}"),
        ))
    } else if sizes.contains(&image.len()) {
        Ok(image[model.spec().rom.visible.clone()].to_vec())
    } else {
        let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
        let sizes = sizes.join(" or ");
        Err(cannot("use", path, format!("a {name}'s ROM has {sizes} bytes, not {}", size(&image))))
    }
}

/// The file of the usual name, or else the first `.rom` file that is recognised.
pub fn find_rom(folder: &Path, model: Model) -> io::Result<Option<Vec<u8>>> {
    let usual = folder.join(model.spec().rom.file_name);
    if usual.is_file() {
        return read_rom(&usual, model).map(Some);
    }
    let entries = fs::read_dir(folder).map_err(|why| cannot("use", folder, why))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.is_file() && path.extension().is_some_and(|e| e.eq_ignore_ascii_case("rom"))
    });
    paths.sort();
    let mut images = paths.iter().filter_map(|path| read_rom(path, model).ok());
    Ok(images.find(|image| recognise(image).is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(size: usize, print_routine: u16) -> Vec<u8> {
        let mut image = vec![0; size];
        image[PRINT_RESTART + 1..][..2].copy_from_slice(&print_routine.to_le_bytes());
        image
    }

    #[test]
    fn a_rom_of_the_wrong_size_or_machine_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rom");
        for (bytes, model, outcome) in [
            (image(24576, 0x11ED), Model::Ts2068, Ok(16384)),
            (image(8192, 0), Model::Zx81, Ok(8192)),
            (image(16384, 0x15F2), Model::Ts2068, Err("it is a ZX Spectrum's ROM")),
            (image(32768, 0), Model::Spectrum, Err("has 16384 bytes, not 32768")),
            (image(1 << 20, 0), Model::Ts2068, Err("16384 or 24576 bytes, not over 65536")),
        ] {
            fs::write(&path, bytes).unwrap();
            match (read_rom(&path, model), outcome) {
                (Ok(read), Ok(size)) => assert_eq!(read.len(), size),
                (Err(error), Err(why)) => assert!(error.to_string().contains(why), "{error}"),
                (read, _) => panic!("{outcome:?} is {}", read.is_ok()),
            }
        }
    }

    #[test]
    fn a_folder_gives_each_machine_its_own() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.rom"), image(16384, 0)).unwrap();
        fs::write(folder.path().join("timex.ROM"), image(16384, 0x11ED)).unwrap();
        fs::write(folder.path().join("zx81.rom"), image(8192, 7)).unwrap();
        let found = |model| find_rom(folder.path(), model).unwrap();
        assert_eq!(found(Model::Ts2068), Some(image(16384, 0x11ED)));
        assert_eq!(found(Model::Zx81), Some(image(8192, 7)));
        assert_eq!(found(Model::Spectrum), None);
    }
}
