//! The `.sna`, `.z80` and `.szx` files, as far as a BASIC program can see what they hold.

use bas2rs_runtime::tape::tzx::little_endian;
use flate2::read::ZlibDecoder;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;

const PAGE: usize = 16384;
/// The pages from 4000h up. A 128K keeps BASIC in page 0, whichever is switched in at the moment.
const BASIC_PAGES: [u8; 3] = [5, 2, 0];
const OTHER_PAGES: [u8; 5] = [1, 3, 4, 6, 7];

/// By their numbers.
type Pages = BTreeMap<u8, Vec<u8>>;

#[derive(Default)]
pub struct State {
    /// All 64K, with zeros for the ROM.
    pub memory: Vec<u8>,
    /// A 128K's other pages.
    pub banks: Pages,
    pub pc: u16,
    pub sp: u16,
    pub interrupt_mode: u8,
    /// The I register.
    pub interrupt_page: u8,
    pub border: u8,
    /// A Timex machine's port 255.
    pub video_mode: u8,
    /// The sound chip's chosen register, and then all sixteen.
    pub chip: Option<[u8; 17]>,
}

/// `None` if the file is none of them, or is damaged.
pub fn read(file: &[u8]) -> Option<State> {
    file.strip_prefix(b"ZXST").map_or_else(|| sna(file).or_else(|| z80(file)), szx)
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(little_endian(bytes.get(at..at + 2)?) as u16)
}

/// A 16K machine has only the first of the pages.
fn memory(mut pages: Pages) -> Option<(Vec<u8>, Pages)> {
    let count = if pages.len() == 1 { 1 } else { BASIC_PAGES.len() };
    let mut memory = vec![0; PAGE];
    for number in &BASIC_PAGES[..count] {
        memory.extend(pages.remove(number).filter(|page| page.len() == PAGE)?);
    }
    memory.resize(4 * PAGE, 0);
    pages.retain(|_, page| page.len() == PAGE);
    Some((memory, pages))
}

fn sna(file: &[u8]) -> Option<State> {
    let (head, rest) = file.split_at_checked(27)?;
    let (ram, more) = rest.split_at_checked(3 * PAGE)?;
    let mut state = State {
        memory: [&[0; PAGE], ram].concat(),
        sp: word(head, 23)?,
        interrupt_mode: head[25],
        border: head[26] & 7,
        interrupt_page: head[0],
        ..State::default()
    };
    if more.is_empty() {
        // The 48K form has its program counter on the stack.
        (state.pc, state.sp) = (word(&state.memory, state.sp.into())?, state.sp.wrapping_add(2));
    } else {
        let others = more.get(4..).filter(|pages| [5 * PAGE, 6 * PAGE].contains(&pages.len()))?;
        state.pc = word(more, 0)?;
        let paged = more[2] & 7;
        let numbers = [0].into_iter().chain(OTHER_PAGES).filter(|&number| number != paged);
        let mut pages: Pages = numbers.zip(others.chunks(PAGE).map(Vec::from)).collect();
        pages.extend([5, 2, paged].into_iter().zip(ram.chunks(PAGE).map(Vec::from)));
        (state.memory, state.banks) = memory(pages)?;
    }
    Some(state)
}

fn z80(file: &[u8]) -> Option<State> {
    const IS_PACKED: u8 = 0x20;
    const TC2048: u8 = 14;
    const TC2068: u8 = 15;
    const TS2068: u8 = 128;
    let (head, rest) = file.split_at_checked(30)?;
    let flags = if head[12] == 255 { 1 } else { head[12] };
    let (pc, (memory, banks)) = match word(head, 6)? {
        0 => (word(rest, 2)?, z80_pages(rest)?),
        pc if flags & IS_PACKED == 0 => (pc, ([&[0; PAGE], rest].concat(), Pages::new())),
        pc => {
            let packed = rest.strip_suffix(b"\0\xED\xED\0").unwrap_or(rest);
            (pc, ([vec![0; PAGE], unpack(packed)].concat(), Pages::new()))
        }
    };
    let (sp, interrupt_mode, border) = (word(head, 8)?, head[29] & 3, flags >> 1 & 7);
    let interrupt_page = head[10];
    let mut state =
        State { memory, banks, pc, sp, interrupt_mode, interrupt_page, border, ..State::default() };
    // The second header of versions 2 and 3 names the hardware.
    if word(head, 6)? == 0 && matches!(rest[4], TC2048 | TC2068 | TS2068) {
        state.video_mode = rest[6];
        state.chip = rest[8..].first_chunk().copied();
    } else if !state.banks.is_empty() {
        state.chip = rest[8..].first_chunk().copied();
    }
    (state.memory.len() == 4 * PAGE).then_some(state)
}

/// The memory of versions 2 and 3, from their second header on.
fn z80_pages(file: &[u8]) -> Option<(Vec<u8>, Pages)> {
    const UNPACKED: u16 = 0xFFFF;
    let length = word(file, 0).filter(|length| matches!(length, 23 | 54 | 55))?;
    let mut rest = file.get(2 + usize::from(length)..)?;
    let is_128k = matches!((file[4], length), (3, 23) | (4..=10 | 12 | 13, _));
    let mut pages = Pages::new();
    while !rest.is_empty() {
        let head = rest.split_off(..3)?;
        let length = Some(word(head, 0)?).filter(|&length| length != UNPACKED);
        let data = rest.split_off(..length.map_or(PAGE, usize::from))?;
        let number = match (head[2], is_128k) {
            (8, _) => 5,
            (4, false) => 2,
            (5, false) => 0,
            (page @ 3..=10, true) => page - 3,
            _ => continue,
        };
        pages.insert(number, if length.is_some() { unpack(data) } else { data.into() });
    }
    // Only a flag tells a 16K machine from a file that is cut short after its first page.
    memory(Some(pages).filter(|pages| pages.len() > 1 || file[7] & 0x80 != 0)?)
}

/// `ED ED count byte` stands for a run. It stops once there is more than all memory would hold.
fn unpack(mut packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() <= 3 * PAGE {
        let (count, byte);
        (count, byte, packed) = match packed {
            [0xED, 0xED, count, byte, rest @ ..] => (*count, *byte, rest),
            [byte, rest @ ..] => (1, *byte, rest),
            [] => break,
        };
        bytes.resize(bytes.len() + usize::from(count), byte);
    }
    bytes
}

/// Takes what follows the signature.
fn szx(mut file: &[u8]) -> Option<State> {
    const SPECTRUM_16K: u8 = 0;
    let machine = file.split_off(..4)?[2];
    let (mut chunks, mut packed) = (HashMap::new(), HashMap::new());
    while !file.is_empty() {
        let (name, length) = file.split_off(..8)?.split_at(4);
        let body = file.split_off(..little_endian(length))?;
        match (name, body) {
            (b"RAMP", [flags, _, number, data @ ..]) => {
                _ = packed.insert(*number, (flags & 1, data))
            }
            _ => _ = chunks.insert(name, body),
        }
    }
    let mut pages = Pages::new();
    let numbers = if machine == SPECTRUM_16K { 5..=5 } else { 0..=7 };
    for (number, (is_packed, data)) in packed.into_iter().filter(|page| numbers.contains(&page.0)) {
        let mut page = Vec::new();
        if is_packed == 0 {
            page.extend(data);
        } else {
            ZlibDecoder::new(data).take(PAGE as u64).read_to_end(&mut page).ok()?;
        }
        pages.insert(number, page);
    }
    let (memory, banks) =
        memory(Some(pages).filter(|pages| pages.len() > 1 || machine == SPECTRUM_16K)?)?;
    let registers = chunks.get(&b"Z80R"[..])?;
    Some(State {
        memory,
        banks,
        sp: word(registers, 20)?,
        pc: word(registers, 22)?,
        interrupt_page: *registers.get(24)?,
        interrupt_mode: *registers.get(28)?,
        video_mode: chunks.get(&b"SCLD"[..]).and_then(|ports| ports.get(1)).map_or(0, |it| *it),
        chip: chunks.get(&b"AY\0\0"[..]).and_then(|chip| chip.get(1..)?.first_chunk().copied()),
        border: chunks.get(&b"SPCR"[..]).and_then(|ports| ports.first()).map_or(7, |it| it & 7),
    })
}
