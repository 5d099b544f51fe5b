//! Twins for integer loops, arrays and GO SUB.

use super::next_seed;

pub fn triples(n: i32) -> i32 {
    let mut found = 0;
    for a in 1..n + 1 {
        for b in a..n + 1 {
            let sum = a * a + b * b;
            let mut c = b + 1;
            while c * c < sum {
                c += 1;
            }
            if c * c == sum && c <= n {
                found += 1;
            }
        }
    }
    found
}

pub fn sieve(rounds: i32) -> i32 {
    const END: usize = 6001;
    let mut flags = vec![0; END];
    let mut primes = 0;
    for _ in 0..rounds {
        flags[2..].fill(1);
        primes = 0;
        for i in 2..END {
            if flags[i] != 0 {
                primes += 1;
                let mut multiple = i + i;
                while multiple < END {
                    flags[multiple] = 0;
                    multiple += i;
                }
            }
        }
    }
    primes
}

pub fn sort(rounds: i32) -> i32 {
    let mut numbers = vec![0; 1000];
    let (mut seed, mut total) = (1, 0);
    for _ in 0..rounds {
        numbers.fill_with(|| next_seed(&mut seed));
        for i in 1..numbers.len() {
            let (item, mut j) = (numbers[i], i);
            while j > 0 && numbers[j - 1] > item {
                numbers[j] = numbers[j - 1];
                j -= 1;
            }
            numbers[j] = item;
        }
        total += numbers[99];
    }
    total
}

pub fn queens(n: i32) -> i32 {
    let n = n as usize;
    let mut queens = vec![0; n + 1];
    let [mut columns, mut rising, mut falling] = [(); 3].map(|()| vec![false; 2 * n + 1]);
    let (mut ways, mut row) = (0, 1);
    loop {
        queens[row] += 1;
        let column = queens[row];
        if column > n {
            row -= 1;
            if row == 0 {
                return ways;
            }
            let column = queens[row];
            columns[column] = false;
            rising[row + column] = false;
            falling[row + n - column] = false;
        } else if columns[column] || rising[row + column] || falling[row + n - column] {
            continue;
        } else if row == n {
            ways += 1;
        } else {
            columns[column] = true;
            rising[row + column] = true;
            falling[row + n - column] = true;
            row += 1;
            queens[row] = 0;
        }
    }
}

pub fn life(generations: i32) -> i32 {
    let (mut now, mut next) = ([[0; 42]; 42], [[0; 42]; 42]);
    for (y, x) in [(19, 20), (19, 21), (20, 19), (20, 20), (21, 20)] {
        now[y][x] = 1;
    }
    let mut lives = 0;
    for _ in 0..generations {
        for y in 1..41 {
            let [above, level, below] = [&now[y - 1], &now[y], &now[y + 1]];
            for x in 1..41 {
                let three = |row: &[i32; 42]| row[x - 1] + row[x] + row[x + 1];
                let near = three(above) + level[x - 1] + level[x + 1] + three(below);
                next[y][x] = i32::from(near == 3 || near == 2 && level[x] == 1);
            }
        }
        for (row, next_row) in now[1..41].iter_mut().zip(&next[1..41]) {
            row[1..41].copy_from_slice(&next_row[1..41]);
            lives += row[1..41].iter().sum::<i32>();
        }
    }
    lives
}

pub fn collatz(rounds: i32) -> i32 {
    let mut steps = 0;
    for round in 1..rounds + 1 {
        for mut x in round..20_001 {
            while x != 1 {
                steps += 1;
                x = if x % 2 == 0 { x / 2 } else { 3 * x + 1 };
            }
        }
    }
    steps / rounds
}

pub fn coprimes(limit: i32) -> i32 {
    let mut pairs = 0;
    for i in 1..limit + 1 {
        for j in 1..i + 1 {
            pairs += i32::from(common_divisor(i, j) == 1);
        }
    }
    pairs
}

fn common_divisor(mut a: i32, mut b: i32) -> i32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub fn fermat(bases: i32) -> i32 {
    let mut passes = 0;
    for base in 2..bases + 2 {
        for modulus in (1001..40_000).step_by(2) {
            passes += i32::from(modular_power(base, modulus - 1, modulus) == 1);
        }
    }
    passes
}

fn modular_power(mut base: i32, mut exponent: i32, modulus: i32) -> i32 {
    let mut power = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    power
}

pub fn hanoi(discs: i32) -> i32 {
    let mut arrivals = [0; 3];
    move_tower(discs, 0, 2, &mut arrivals);
    arrivals[1]
}

fn move_tower(discs: i32, source: usize, target: usize, arrivals: &mut [i32; 3]) {
    if discs > 0 {
        let spare = 3 - source - target;
        move_tower(discs - 1, source, spare, arrivals);
        arrivals[target] += 1;
        move_tower(discs - 1, spare, target, arrivals);
    }
}

pub fn noughts(openings: i32) -> i32 {
    let (mut board, mut nodes) = ([0; 9], 0);
    for opening in 1..openings as usize + 1 {
        board[opening % 9] = 1;
        score_position(&mut board, -1, 1, &mut nodes);
        board[opening % 9] = 0;
    }
    nodes
}

fn score_position(board: &mut [i32; 9], side: i32, depth: i32, nodes: &mut i32) -> i32 {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    *nodes += 1;
    if LINES.iter().any(|&[a, b, c]| board[a] + board[b] + board[c] == -3 * side) {
        return -1;
    }
    if depth == 9 {
        return 0;
    }
    let mut best = -1;
    for square in 0..9 {
        if board[square] == 0 {
            board[square] = side;
            best = best.max(-score_position(board, -side, depth + 1, nodes));
            board[square] = 0;
            if best == 1 {
                break;
            }
        }
    }
    best
}
