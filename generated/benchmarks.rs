//! The benchmarks as one library, so that they are compiled and linted without a link for each.

pub mod benchmarks {
    pub mod bounce;
    pub mod cipher;
    pub mod collatz;
    pub mod coprimes;
    pub mod craps;
    pub mod darts;
    pub mod digits;
    pub mod fermat;
    pub mod functions;
    pub mod hanoi;
    pub mod heat;
    pub mod life;
    pub mod loans;
    pub mod mandelbrot;
    pub mod matrix;
    pub mod maze;
    pub mod noughts;
    pub mod pattern;
    pub mod queens;
    pub mod search;
    pub mod sieve;
    pub mod slalom;
    pub mod slide;
    pub mod sort;
    pub mod spring;
    pub mod tables;
    pub mod thrift;
    pub mod triples;
    pub mod words;
}
