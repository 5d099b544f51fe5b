//! Snapshots that are put together here, from the formats' descriptions.

use super::*;
use bas2rs_runtime::model::sysvars::*;
use bas2rs_runtime::prelude::statement;
use bas2rs_runtime::tape::snapshot::Snapshot;
use std::io::Write;

const PAGE: usize = 16384;
const SP: u16 = 65357;
const IN_PAUSE: u16 = 0x1F3D;

fn put(memory: &mut [u8], address: u16, words: &[u16]) {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    memory[address.into()..][..bytes.len()].copy_from_slice(&bytes);
}

/// A Spectrum in line 20:2, which 10:1 has called.
pub fn memory() -> Vec<u8> {
    let text = image("10 GO SUB 20\n20 CLS : PAUSE 0", Some(Model::Spectrum)).text();
    let (mut memory, end) = (vec![0; 4 * PAGE], 23755 + text.len() as u16);
    memory[23755..][..text.len() + 7].copy_from_slice(&[&text[..], b"a\0\0\x07\0\0\x80"].concat());
    for (address, word) in [(CHANS, 23734), (PROG, 23755), (VARS, end), (E_LINE, end + 7)] {
        put(&mut memory, address, &[word]);
    }
    for (address, word) in [(ERR_SP, SP + 4), (RAMTOP, 65367), (PPC, 20), (40000, 0xEDED)] {
        put(&mut memory, address, &[word]);
    }
    for (address, byte) in [(FLAGS, 0xCC), (NSPPC, 255), (SUBPPC, 2)] {
        memory[usize::from(address)] = byte;
    }
    put(&mut memory, SP, &[0x1234, 0x1B76, 0x1303, 10, 2, 0x3E]);
    memory
}

fn sna(memory: &[u8], pc: u16) -> Vec<u8> {
    let (mut head, mut memory) = ([0; 27], memory.to_vec());
    put(&mut head, 23, &[SP - 2, 0x0201]);
    put(&mut memory, SP - 2, &[pc]);
    [&head, &memory[PAGE..]].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
    runs.flat_map(|run| {
        if run.len() > 4 || run[0] == 0xED {
            vec![0xED, 0xED, run.len() as u8, run[0]]
        } else {
            run.into()
        }
    })
    .collect()
}

/// The same machine in every format and version.
pub fn forms(memory: &[u8]) -> Vec<Vec<u8>> {
    let [_, low, middle, high] = [0, 1, 2, 3].map(|page| &memory[page * PAGE..][..PAGE]);
    let z80 = |pc, flags| {
        let mut head = vec![0; 30];
        put(&mut head, 6, &[pc, SP, 0, flags]);
        head
    };
    let paged = |length: u16, hardware, numbers: [u8; 3]| {
        let mut more = vec![0; 2 + usize::from(length)];
        put(&mut more, 0, &[length, IN_PAUSE, hardware]);
        let page = |(number, page): (u8, &[u8])| match number {
            8 => [&[255, 255, number], page].concat(),
            _ => {
                [&(packed(page).len() as u16).to_le_bytes()[..], &[number], &packed(page)].concat()
            }
        };
        [z80(0, 4), more, numbers.into_iter().zip([low, middle, high]).flat_map(page).collect()]
            .concat()
    };
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let mut registers = [0; 37];
    put(&mut registers, 20, &[SP, IN_PAUSE]);
    let mut szx =
        [&b"ZXST\x01\x04\x01\0"[..], &chunk(b"Z80R", &registers), &chunk(b"SPCR", &[2; 8])]
            .concat();
    for (number, page) in [(5, low), (2, middle), (0, high)] {
        let mut zlib = flate2::write::ZlibEncoder::new(vec![1, 0, number], Default::default());
        zlib.write_all(page).unwrap();
        szx.extend(chunk(b"RAMP", &zlib.finish().unwrap()));
    }
    let mut head = [0; 27];
    put(&mut head, 23, &[SP, 0x0201]);
    let with_page_7 =
        [&head, low, middle, &[9; PAGE], b"\x3D\x1F\x07\0", high, &[9; 4 * PAGE]].concat();
    vec![
        [z80(IN_PAUSE, 0x24), packed(&memory[PAGE..]), b"\0\xED\xED\0".into()].concat(),
        szx,
        paged(23, 0, [8, 4, 5]),
        paged(23, 3, [8, 5, 3]),
        paged(54, 3, [8, 4, 5]),
        paged(55, 7, [8, 5, 3]),
        [&z80(IN_PAUSE, 4), &memory[PAGE..]].concat(),
        sna(memory, IN_PAUSE),
        with_page_7,
    ]
}

#[test]
fn every_format_gives_the_program_and_where_it_was() {
    for (index, file) in forms(&memory()).iter().enumerate() {
        let image = image(file, None);
        assert_eq!(shown(&image), "10 GO SUB 20 | 20 CLS : PAUSE 0", "{index}");
        assert_eq!((image.model, &image.variables[..]), (Model::Spectrum, &b"a\0\0\x07\0\0"[..]));
        let snapshot = image.snapshot.unwrap();
        assert_eq!((snapshot.running, snapshot.border), (Some(statement(20, 2)), 2));
        assert_eq!(snapshot.returns, [statement(10, 2)]);
        assert_eq!(Snapshot::from_bytes(&snapshot.to_bytes()).as_ref(), Some(&snapshot));
        assert!(snapshot.memory.contains(&(40000, vec![0xED; 2])));
        let cut_short = read(&[("a.z80", &file[..file.len() - 9])], &Options::default());
        assert_says(&cut_short, "a snapshot that is cut short or damaged");
    }
}

#[test]
fn a_timex_snapshot_gives_its_screen_mode_sound_and_interrupt() {
    let [_, mut szx, mut z80, ..] = <[Vec<u8>; 9]>::try_from(forms(&memory())).unwrap();
    let chip: Vec<u8> = (3..20).collect();
    (z80[10], z80[29], z80[34], z80[36]) = (0xFD, 2, 128, 6);
    z80[38..55].copy_from_slice(&chip);
    (szx[16 + 24], szx[16 + 28]) = (0xFD, 2);
    szx.extend([&b"SCLD\x02\0\0\0\0\x06AY\0\0\x12\0\0\0\0"[..], &chip].concat());
    for file in [z80, szx] {
        let snapshot = image(&file, None).snapshot.unwrap();
        assert_eq!((snapshot.interrupt_page, snapshot.video_mode), (Some(0xFD), 6));
        assert_eq!((snapshot.chip_address, &snapshot.chip_registers[..]), (3, &chip[1..]));
        assert_eq!(Snapshot::from_bytes(&snapshot.to_bytes()), Some(snapshot));
    }
}

#[test]
fn a_statement_inside_a_line_is_one_more_way_in() {
    let mut memory = memory();
    put(&mut memory, SP + 6, &[0x3E00]);
    let file = sna(&memory, IN_PAUSE);
    for plain in [false, true] {
        let options = Options { plain, ..Options::default() };
        let rust =
            crate::translate(&[crate::Input::new("a.sna", &file[..])], &options).unwrap().rust;
        assert!(rust.contains("(20, 2) =>") && !rust.contains("open_jumps"), "{rust}");
    }
}

#[test]
fn the_stack_tells_what_the_machine_was_doing() {
    let changed = |changes: &[(u16, &[u16])], pc| {
        let mut memory = memory();
        changes.iter().for_each(|(address, words)| put(&mut memory, *address, words));
        reading(sna(&memory, pc), None)
    };
    let running = |changes: &[(u16, &[u16])]| {
        changed(changes, IN_PAUSE).image.unwrap().snapshot.unwrap().running
    };
    assert_eq!(running(&[(SP + 4, &[0x12B4])]), None);
    assert_eq!(running(&[(PPC, &[65534])]), None);
    assert_eq!(running(&[(NEWPPC, &[15, 0])]), Some(statement(15, 0)));
    assert_eq!(running(&[(ERR_SP, &[SP]), (SP, &[0x213A, SP + 4])]), Some(statement(20, 2)));

    assert_says(&changed(&[], 40000), "taken inside machine code");
    let busy = changed(&[], 40000).image.unwrap();
    assert_eq!((busy.lines.len(), busy.variables.len(), busy.auto_start), (2, 6, None));
    assert_says(&changed(&[(SP, &[0x2D2B])], 0x38), "taken inside machine code");
    assert_says(&changed(&[(ERR_SP, &[30000])], 0x38), "taken inside machine code");
    assert_says(&changed(&[(VARS, &[0])], 40000), "no BASIC program in it");
    assert_says(&changed(&[(VARS, &[23755]), (23755, &[0x80])], 0x38), "no BASIC program in it");
}
