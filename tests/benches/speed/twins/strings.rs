//! Twins for string work, on bytes as BASIC's strings are.

use super::next_seed;

pub fn cipher(rounds: i32) -> i32 {
    let mut message =
        b"PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS AND SEND IT BY THE NIGHT TRAIN".to_vec();
    let (mut copy, mut total) = (Vec::new(), 0);
    for _ in 0..rounds {
        copy.clear();
        for &letter in &message {
            copy.push(match letter {
                b' ' => letter,
                _ if letter + 7 > b'Z' => letter + 7 - 26,
                _ => letter + 7,
            });
        }
        message.clone_from(&copy);
        total += i32::from(message[0] < b'N');
    }
    total
}

pub fn search(searches: i32) -> i32 {
    let mut seed = 1;
    let text: Vec<_> = (0..4000).map(|_| b"ACGT"[next_seed(&mut seed) as usize / 16385]).collect();
    let mut found = 0;
    for search in 0..searches as usize {
        let word = &text[search % 3900..][..3 + search % 6];
        found += text.windows(word.len()).filter(|&window| window == word).count() as i32;
    }
    found
}

pub fn words(rounds: i32) -> i32 {
    let mut words = vec![[0; 8]; 200];
    let (mut seed, mut swaps) = (1, 0);
    for _ in 0..rounds {
        words.as_flattened_mut().fill_with(|| b'A' + (next_seed(&mut seed) / 2521) as u8);
        for end in (1..words.len()).rev() {
            for j in 0..end {
                if words[j] > words[j + 1] {
                    words.swap(j, j + 1);
                    swaps += 1;
                }
            }
        }
    }
    swaps
}
