//! Least squares of the relative errors, with no unknown below zero.

/// Coordinate descent is slow to settle where two jobs nearly always come together.
const SWEEPS: usize = 20_000;

pub struct Equation {
    pub counts: Vec<f64>,
    pub total: f64,
}

impl Equation {
    pub fn predict(&self, prices: &[f64]) -> f64 {
        self.counts.iter().zip(prices).map(|(count, price)| count * price).sum()
    }
}

pub fn non_negative_fit(equations: &[Equation]) -> Vec<f64> {
    // Each equation is divided by its total, so that all of them should come to 1.
    let column = |unknown: usize| -> Vec<(usize, f64)> {
        let scaled = equations.iter().map(|equation| equation.counts[unknown] / equation.total);
        scaled.enumerate().filter(|(_, weight)| *weight != 0.0).collect()
    };
    let columns: Vec<_> = (0..equations[0].counts.len()).map(column).collect();
    let (mut prices, mut shortfalls) = (vec![0.0; columns.len()], vec![1.0; equations.len()]);
    for _ in 0..SWEEPS {
        for (price, column) in prices.iter_mut().zip(&columns).filter(|(_, c)| !c.is_empty()) {
            let pull: f64 = column.iter().map(|&(row, weight)| weight * shortfalls[row]).sum();
            let norm: f64 = column.iter().map(|(_, weight)| weight * weight).sum();
            let change = f64::max(pull / norm, -*price);
            *price += change;
            column.iter().for_each(|&(row, weight)| shortfalls[row] -= weight * change);
        }
    }
    prices
}

#[test]
fn finds_exact_prices_and_keeps_them_from_going_negative() {
    let fitted = |rows: &[([f64; 2], f64)]| {
        let equation =
            |&(counts, total): &([f64; 2], f64)| Equation { counts: counts.into(), total };
        let prices = non_negative_fit(&rows.iter().map(equation).collect::<Vec<_>>());
        [prices[0].round(), prices[1].round()]
    };
    assert_eq!(fitted(&[([1.0, 1.0], 700.0), ([1.0, 3.0], 1100.0)]), [500.0, 200.0]);
    assert_eq!(fitted(&[([1.0, 0.0], 100.0), ([1.0, 1.0], 90.0)]), [94.0, 0.0]);
}
