//! The screen's pixels, enlarged for a window or framed for a PNG file.

use std::io;

use crate::hardware::Screen;

/// The display with its border, in the machine's pixels.
pub(super) const FRAMED: (usize, usize) = (320, 240);
pub(super) const UNFRAMED: (usize, usize) = (256, 192);

#[derive(Clone, Default)]
pub(super) struct Picture {
    pixels: Vec<u32>,
    spare: Vec<u32>,
    pub(super) border: u32,
    /// What it was drawn from. A game that waits for a key changes none of it.
    memory: Vec<u8>,
    display: Vec<u8>,
    settings: (u8, u8, bool, bool),
}

impl Picture {
    pub(super) fn of(screen: &Screen) -> Picture {
        let mut picture = Picture::default();
        picture.update(screen);
        picture
    }

    /// Takes the screen as it is now, and says whether that has changed.
    pub(super) fn update(&mut self, screen: &Screen) -> bool {
        let Screen { memory, display, border, video_mode, flashed, blank, model: _ } = *screen;
        let settings = (border, video_mode, flashed, blank);
        if self.settings == settings && self.memory == memory && self.display == display {
            return false;
        }
        self.settings = settings;
        memory[..].clone_into(&mut self.memory);
        display.clone_into(&mut self.display);

        screen.render(&mut self.spare);
        std::mem::swap(&mut self.pixels, &mut self.spare);
        let border = std::mem::replace(&mut self.border, screen.border_rgb());
        border != self.border || self.pixels != self.spare
    }

    fn width(&self) -> usize {
        self.pixels.len() / UNFRAMED.1
    }

    /// The pixels of a character's cell.
    pub(super) fn cell(&self, row: usize, column: usize) -> [&[u32]; 8] {
        std::array::from_fn(|y| &self.pixels[(row * 8 + y) * self.width() + column * 8..][..8])
    }

    /// Replaces `framed` with `width` by `height` pixels of the border, and in their middle the picture
    /// at `scale` times the size of [`UNFRAMED`].
    pub(super) fn frame(
        &self,
        scale: usize,
        (width, height): (usize, usize),
        framed: &mut Vec<u32>,
    ) {
        let inner = UNFRAMED.0 * scale;
        let (left, top) = ((width - inner) / 2, (height - UNFRAMED.1 * scale) / 2);
        let columns: Vec<usize> = (0..inner).map(|x| x * self.width() / inner).collect();
        framed.clear();
        framed.resize(top * width, self.border);
        for row in self.pixels.chunks_exact(self.width()) {
            let start = framed.len();
            framed.resize(start + left, self.border);
            framed.extend(columns.iter().map(|&x| row[x]));
            framed.resize(start + width, self.border);
            (1..scale).for_each(|_| framed.extend_from_within(start..start + width));
        }
        framed.resize(width * height, self.border);
    }
}

/// The screen and its border: 320 by 240, or twice that in the TS2068's wide mode.
pub(super) fn png(picture: &Picture) -> io::Result<Vec<u8>> {
    let scale = picture.width() / UNFRAMED.0;
    let (width, height, mut framed) = (FRAMED.0 * scale, FRAMED.1 * scale, Vec::new());
    picture.frame(scale, (width, height), &mut framed);
    let rgb: Vec<u8> =
        framed.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::screen::ATTRIBUTES;
    use crate::machine::Machine;
    use crate::spec::model::Model;

    #[test]
    fn only_what_can_be_seen_is_a_change() {
        let (mut zx, mut picture) = (Machine::for_tests(Model::Spectrum), Picture::default());
        assert_eq!([(); 2].map(|()| picture.update(&zx.view())), [true, false]);
        zx.board.memory[40_000] = 1;
        assert!(!picture.update(&zx.view()));
        zx.board.memory[ATTRIBUTES] = 0x97;
        assert!(picture.update(&zx.view()));
        assert!(picture.update(&Screen { flashed: true, ..zx.view() }));
        assert!(picture.update(&Screen { flashed: true, border: 2, ..zx.view() }));
    }
}
