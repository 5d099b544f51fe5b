//! `+ - * /` between every pair of `Number`, `Whole`, `i32` and `f64`.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

use super::{Number, Whole};

macro_rules! operator {
    ($operator:ident, $method:ident, $body:ident, $output:ty: $(($left:ty, $right:ty))*) => {$(
        impl $operator<$right> for $left {
            type Output = $output;

            #[inline]
            fn $method(self, other: $right) -> $output {
                <$output>::from(self).$body(other.into())
            }
        }
    )*};
}

macro_rules! operators {
    ($output:ty: $($pair:tt)*) => {
        operator!(Add, add, plus, $output: $($pair)*);
        operator!(Sub, sub, minus, $output: $($pair)*);
        operator!(Mul, mul, times, $output: $($pair)*);
        operator!(Div, div, divided_by, Number: $($pair)*);
    };
}

operators!(Whole: (Whole, Whole) (Whole, i32) (i32, Whole));
operators!(Number: (Number, Number) (Number, Whole) (Number, i32) (Number, f64));
operators!(Number: (Whole, Number) (i32, Number) (f64, Number) (Whole, f64) (f64, Whole));

macro_rules! assignments {
    ($number:ty: $(($assignment:ident, $method:ident, $operator:ident, $body:ident))*) => {$(
        impl<T> $assignment<T> for $number where $number: $operator<T, Output = $number> {
            #[inline]
            fn $method(&mut self, other: T) {
                *self = self.$body(other);
            }
        }
    )*};
}

assignments!(Whole: (AddAssign, add_assign, Add, add) (SubAssign, sub_assign, Sub, sub));
assignments!(Whole: (MulAssign, mul_assign, Mul, mul));
assignments!(Number: (AddAssign, add_assign, Add, add) (SubAssign, sub_assign, Sub, sub));
assignments!(Number: (MulAssign, mul_assign, Mul, mul) (DivAssign, div_assign, Div, div));
