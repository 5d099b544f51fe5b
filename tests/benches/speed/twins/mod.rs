//! Each program of `programs/benchmarks` again, as it would be written in Rust.

mod floats;
mod integers;
mod strings;

pub struct Benchmark {
    pub name: &'static str,
    pub kind: &'static str,
    /// The answer to the program's INPUT, large enough to keep the twin busy for over 0.2 s.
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
    Benchmark { name: "cipher", kind: "string", size: 3_500_000, twin: strings::cipher },
    Benchmark { name: "search", kind: "string", size: 20_000, twin: strings::search },
    Benchmark { name: "words", kind: "string", size: 5000, twin: strings::words },
    Benchmark { name: "mandelbrot", kind: "scalar-float", size: 1800, twin: floats::mandelbrot },
    Benchmark { name: "spring", kind: "scalar-float", size: 8000, twin: floats::spring },
    Benchmark { name: "matrix", kind: "array-float", size: 50_000, twin: floats::matrix },
    Benchmark { name: "heat", kind: "array-float", size: 600_000, twin: floats::heat },
    Benchmark { name: "functions", kind: "series", size: 12_000, twin: floats::functions },
];

/// The generator with which several of the programs make their data.
fn next_seed(seed: &mut i32) -> i32 {
    *seed = (*seed * 75 + 74) % 65537;
    *seed
}
