//! Each program of `programs/benchmarks` again, as it would be written in Rust.

mod chance;
mod display;
mod floats;
mod integers;
mod screen;
mod strings;

pub struct Benchmark {
    pub name: &'static str,
    pub kind: &'static str,
    /// The answer to the program's INPUT, large enough to keep the twin busy for over 0.1 s.
    pub size: i32,
    /// Gives the number that the program prints.
    pub twin: fn(i32) -> i32,
}

pub const BENCHMARKS: &[Benchmark] = &[
    Benchmark { name: "triples", kind: "integer", size: 2600, twin: integers::triples },
    Benchmark { name: "sieve", kind: "integer", size: 25_000, twin: integers::sieve },
    Benchmark { name: "sort", kind: "integer", size: 2000, twin: integers::sort },
    Benchmark { name: "queens", kind: "integer", size: 13, twin: integers::queens },
    Benchmark { name: "life", kind: "integer", size: 150_000, twin: integers::life },
    Benchmark { name: "collatz", kind: "integer", size: 150, twin: integers::collatz },
    Benchmark { name: "coprimes", kind: "go-sub", size: 5000, twin: integers::coprimes },
    Benchmark { name: "fermat", kind: "go-sub", size: 350, twin: integers::fermat },
    Benchmark { name: "hanoi", kind: "go-sub", size: 27, twin: integers::hanoi },
    Benchmark { name: "noughts", kind: "go-sub", size: 3000, twin: integers::noughts },
    Benchmark { name: "cipher", kind: "string", size: 3_500_000, twin: strings::cipher },
    Benchmark { name: "search", kind: "string", size: 20_000, twin: strings::search },
    Benchmark { name: "words", kind: "string", size: 5000, twin: strings::words },
    Benchmark { name: "maze", kind: "string", size: 130_000, twin: strings::maze },
    Benchmark { name: "craps", kind: "rnd", size: 9000, twin: chance::craps },
    Benchmark { name: "darts", kind: "rnd", size: 40_000, twin: chance::darts },
    Benchmark { name: "slide", kind: "peek-poke", size: 200_000, twin: display::slide },
    Benchmark { name: "pattern", kind: "drawing", size: 4000, twin: display::pattern },
    Benchmark { name: "bounce", kind: "print", size: 16_000, twin: display::bounce },
    Benchmark { name: "tables", kind: "print", size: 4000, twin: display::tables },
    Benchmark { name: "slalom", kind: "zx81-print", size: 30_000, twin: display::slalom },
    Benchmark { name: "thrift", kind: "read", size: 160_000, twin: strings::thrift },
    Benchmark { name: "digits", kind: "str-val", size: 13_000, twin: strings::digits },
    Benchmark { name: "mandelbrot", kind: "scalar-float", size: 1800, twin: floats::mandelbrot },
    Benchmark { name: "spring", kind: "scalar-float", size: 8000, twin: floats::spring },
    Benchmark { name: "matrix", kind: "array-float", size: 50_000, twin: floats::matrix },
    Benchmark { name: "heat", kind: "array-float", size: 600_000, twin: floats::heat },
    Benchmark { name: "functions", kind: "series", size: 12_000, twin: floats::functions },
    Benchmark { name: "loans", kind: "series", size: 5000, twin: floats::loans },
];

/// The generator with which several of the programs make their data.
fn next_seed(seed: &mut i32) -> i32 {
    *seed = (*seed * 75 + 74) % 65537;
    *seed
}

/// The generator behind RND, with its seed.
struct Rnd(u32);

impl Rnd {
    fn next(&mut self) -> u32 {
        self.0 = (self.0 + 1) * 75 % 65537 - 1;
        self.0
    }

    fn below(&mut self, count: u32) -> i32 {
        (self.next() * count / 65536) as i32
    }

    fn fraction(&mut self) -> f64 {
        f64::from(self.next()) / 65536.0
    }
}

/// The digits of a number that is not negative. `format!` would be slower.
fn decimal(mut number: i32, buffer: &mut [u8; 10]) -> &[u8] {
    let mut start = buffer.len();
    loop {
        start -= 1;
        (buffer[start], number) = (b'0' + (number % 10) as u8, number / 10);
        if number == 0 {
            return &buffer[start..];
        }
    }
}
