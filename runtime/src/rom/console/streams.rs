//! Streams, and the channels that they lead to: keyboard, screen and printer.
//!
//! A channel is five bytes: the addresses of its output and input routines, and its letter. There
//! is no ROM to call, so the addresses serve as names.

use super::Console;
use super::flags;
use crate::data::{Number, chr};
use crate::spec::sysvars::spectrum128::{PIN, POUT};
use crate::spec::sysvars::{CHANS, CURCHL, STRMS};
use crate::spec::{Channels, Report, Result};

pub(super) const KEYBOARD_STREAM: i8 = -3;
pub(super) const SCREEN_STREAM: i8 = -2;

/// What STRMS holds for each channel: one more than its offset from CHANS.
const KEYBOARD: u16 = 1;
const SCREEN: u16 = 6;
const WORKSPACE: u16 = 11;
const PRINTER: u16 = 16;
const CLOSED: u16 = 0;
const END_OF_CHANNELS: u8 = 0x80;
/// Streams -3 to 3.
const FIRST_STREAMS: [u16; 7] = [KEYBOARD, SCREEN, WORKSPACE, KEYBOARD, KEYBOARD, SCREEN, PRINTER];

/// The processor's flags, by which an input routine answers.
const CARRY: u8 = 1;
const ZERO: u8 = 1 << 6;

#[derive(Clone, Copy)]
pub(super) enum Reader {
    Keyboard,
    /// The address of the program's own input routine.
    Routine(u16),
}

fn stream_address(stream: i8) -> u16 {
    STRMS.wrapping_add_signed(2 * (i16::from(stream) + 3))
}

fn stream_number(stream: Number) -> Result<i8> {
    match stream.to_byte()? {
        stream @ 0..16 => Ok(stream as i8),
        _ => Err(Report::InvalidStream.into()),
    }
}

impl Console<'_> {
    pub(super) fn set_up_channels(&mut self) {
        let Channels { print, read_key, insert, refuse, .. } = self.board.model.spec().rom.channels;
        let (send, receive) =
            if self.board.model.spec().is_128k { (POUT, PIN) } else { (print, refuse) };
        let channels = [
            (KEYBOARD, print, read_key, b'K'),
            (SCREEN, print, refuse, b'S'),
            (WORKSPACE, insert, refuse, b'R'),
            (PRINTER, send, receive, b'P'),
        ];
        for (entry, output, input, letter) in channels {
            let address = self.channel_address(entry);
            self.board.memory.set_word(address, output);
            self.board.memory.set_word(address + 2, input);
            self.board.memory[address + 4] = letter;
        }
        let end = self.channel_address(PRINTER + 5);
        self.board.memory[end] = END_OF_CHANNELS;
        (-3..16).for_each(|stream| self.restore_stream(stream));
    }

    fn channel_address(&self, entry: u16) -> u16 {
        self.board.memory.word(CHANS).wrapping_add(entry).wrapping_sub(1)
    }

    pub(super) fn restore_stream(&mut self, stream: i8) {
        let entry = FIRST_STREAMS.get((stream + 3) as usize).copied().unwrap_or(CLOSED);
        self.board.memory.set_word(stream_address(stream), entry);
    }

    fn channel_of(&self, stream: i8) -> Result<u16> {
        match self.board.memory.word(stream_address(stream)) {
            CLOSED => Err(Report::InvalidStream.into()),
            entry => Ok(self.channel_address(entry)),
        }
    }

    /// CHAN-OPEN: sends what is printed next to a stream.
    #[inline]
    pub(crate) fn select_stream(&mut self, stream: i8) -> Result<()> {
        self.select_channel(self.channel_of(stream)?);
        Ok(())
    }

    #[inline]
    fn select_channel(&mut self, channel: u16) {
        self.board.memory.set_word(CURCHL, channel);
        let letter = self.board.memory[channel.wrapping_add(4)];
        self.board.memory.set_flag(flags::KEYBOARD_CHANNEL, letter == b'K');
        match letter {
            b'K' | b'S' => {
                self.board.memory.set_flag(flags::TO_LOWER_SCREEN, letter == b'K');
                self.board.memory.set_flag(flags::TO_PRINTER, false);
                self.reset_temporary_colours();
            }
            b'P' => self.board.memory.set_flag(flags::TO_PRINTER, true),
            _ => {}
        }
    }

    pub(super) fn select_numbered_stream(&mut self, stream: Number) -> Result<()> {
        self.select_stream(stream_number(stream)?)
    }

    pub(super) fn output_routine(&self) -> u16 {
        self.board.memory.word(self.board.memory.word(CURCHL))
    }

    pub(super) fn set_output_routine(&mut self, routine: u16) {
        let channel = self.board.memory.word(CURCHL);
        self.board.memory.set_word(channel, routine);
    }

    /// Clearing the lower screen gives its channel the ROM's input routine again.
    pub(super) fn restore_keyboard_routine(&mut self) {
        let (channel, routine) =
            (self.board.memory.word(CURCHL), self.board.model.spec().rom.channels.read_key);
        self.board.memory.set_word(channel.wrapping_add(2), routine);
    }

    /// What a channel reads from, or report J.
    pub(super) fn reader(&self, channel: u16) -> Result<Reader> {
        let routines = &self.board.model.spec().rom.channels;
        match self.board.memory.word(channel.wrapping_add(2)) {
            routine if routine == routines.read_key => Ok(Reader::Keyboard),
            routine if routine == routines.refuse => Err(Report::InvalidDevice.into()),
            // Nothing is attached that could send.
            PIN if self.board.model.spec().is_128k => Err(Report::InvalidDevice.into()),
            routine => Ok(Reader::Routine(routine)),
        }
    }

    /// WAIT-KEY. A routine gives a code with the carry flag, and asks for time with the zero flag.
    pub(super) fn wait_for_code(&mut self, routine: u16) -> Result<u8> {
        loop {
            let [flags, code] = self.board.call_channel(routine, 0)?.to_le_bytes();
            if flags & CARRY != 0 {
                return Ok(code);
            } else if flags & ZERO == 0 {
                return Err(Report::EndOfFile.into());
            }
        }
    }

    /// INKEY$ #.
    pub(crate) fn inkey_from(&mut self, stream: Number) -> Result<&'static [u8]> {
        let channel = self.channel_of(stream_number(stream)?)?;
        let Reader::Routine(routine) = self.reader(channel)? else {
            return self.board.key_from_channel();
        };
        let in_use = self.board.memory.word(CURCHL);
        self.select_channel(channel);
        let [flags, code] = self.board.call_channel(routine, 0)?.to_le_bytes();
        self.select_channel(in_use);
        if flags & CARRY != 0 { chr(i32::from(code)) } else { Ok(&[]) }
    }

    /// OPEN #.
    pub(crate) fn open(&mut self, stream: Number, channel: &[u8]) -> Result<()> {
        let stream = stream_number(stream)?;
        let entry = match channel {
            b"K" | b"k" => KEYBOARD,
            b"S" | b"s" => SCREEN,
            b"P" | b"p" => PRINTER,
            _ => return Err(self.board.model.spec().reports.on_unknown_channel.into()),
        };
        self.board.memory.set_word(stream_address(stream), entry);
        Ok(())
    }

    /// CLOSE #. Streams 0 to 3 go back to their first channels.
    pub(crate) fn close(&mut self, stream: Number) -> Result<()> {
        self.restore_stream(stream_number(stream)?);
        Ok(())
    }

    /// RESET, which has no devices to reset.
    pub(crate) fn reset(&mut self) -> Result<()> {
        self.board.poll()
    }

    /// RESET #, which only checks that the stream is open.
    pub(crate) fn reset_stream(&mut self, stream: Number) -> Result<()> {
        self.channel_of(stream_number(stream)?).map(drop)
    }

    /// CAT, ERASE, FORMAT and MOVE, with no drive attached.
    pub(crate) fn disk(&mut self) -> Result<()> {
        self.board.model.spec().reports.on_no_drive.map_or(Ok(()), |report| Err(report.into()))
    }
}
