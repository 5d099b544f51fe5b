//! Twins for floating point. Each result is cut to a few digits, on which `f64` and the machine's
//! 32-bit mantissa agree.

pub fn mandelbrot(size: i32) -> i32 {
    let n = f64::from(size);
    let mut inside = 0;
    for j in 1..size + 1 {
        let imaginary = 1.25 * f64::from(j) / n;
        for i in 1..size + 1 {
            inside += i32::from(stays(2.5 * f64::from(i) / n - 2.0, imaginary));
        }
    }
    (625.0 * f64::from(inside) / n / n) as i32
}

fn stays(real: f64, imaginary: f64) -> bool {
    let (mut x, mut y) = (0.0, 0.0);
    for _ in 0..100 {
        let (xx, yy) = (x * x, y * y);
        if xx + yy > 4.0 {
            return false;
        }
        (x, y) = (xx - yy + real, 2.0 * x * y + imaginary);
    }
    true
}

pub fn spring(springs: i32) -> i32 {
    const DT: f64 = 0.001;
    let n = f64::from(springs);
    let mut total = 0.0;
    for spring in 1..springs + 1 {
        let (mut x, mut v, mut travel) = (1.0 + f64::from(spring) / n, 0.0_f64, 0.0);
        for _ in 0..5000 {
            v -= (4.0 * x + 0.3 * x * x * x + 0.2 * v) * DT;
            x += v * DT;
            travel += v.abs() * DT;
        }
        total += travel;
    }
    (1000.0 * total / n) as i32
}

pub fn matrix(rounds: i32) -> i32 {
    const SIZE: usize = 30;
    let filled = |cell: fn(f64, f64) -> f64| -> [[f64; SIZE]; SIZE] {
        std::array::from_fn(|i| std::array::from_fn(|j| cell((i + 1) as f64, (j + 1) as f64)))
    };
    let (mut a, b) = (filled(|i, j| 1.0 / (i + j)), filled(|i, j| (i + 2.0 * j) / 70.0));
    let (mut c, mut trace) = ([[0.0; SIZE]; SIZE], 0.0);
    for round in 1..rounds + 1 {
        a[0][0] = f64::from(round) / f64::from(rounds);
        for (row, product) in a.iter().zip(&mut c) {
            for (j, cell) in product.iter_mut().enumerate() {
                *cell = (0..SIZE).map(|k| row[k] * b[k][j]).sum();
            }
        }
        trace += (0..SIZE).map(|i| c[i][i]).sum::<f64>();
    }
    (1000.0 * trace / f64::from(rounds)) as i32
}

pub fn heat(steps: i32) -> i32 {
    let (mut now, mut next) = (vec![20.5; 1000], vec![0.0; 1000]);
    now[0] = 100.0;
    for _ in 0..steps {
        for i in 1..999 {
            next[i] = now[i] + 0.2 * (now[i - 1] - 2.0 * now[i] + now[i + 1]);
        }
        now[1..999].copy_from_slice(&next[1..999]);
    }
    (10.0 * now[99]) as i32
}

pub fn functions(thousands: i32) -> i32 {
    let n = f64::from(thousands);
    let curve = |x: f64| x.sin() * (-x / 5.0).exp() + x.ln() / x.sqrt();
    let sum = |round| -> f64 {
        (1..1001).map(|i| curve((f64::from(i) + f64::from(round) / n) / 100.0)).sum()
    };
    ((1..thousands + 1).map(sum).sum::<f64>() / n) as i32
}

pub fn loans(thousands: i32) -> i32 {
    let n = f64::from(thousands);
    let payment = |x: f64| {
        let rate = (1.0 + (x + 100.0) / 5000.0).powf(1.0 / 12.0) - 1.0;
        5000.0 * rate / (1.0 - (1.0 + rate).powf(-36.0))
    };
    let sum =
        |round| -> f64 { (1..1001).map(|i| payment(f64::from(i) + f64::from(round) / n)).sum() };
    ((1..thousands + 1).map(sum).sum::<f64>() / 1000.0 / n) as i32
}
