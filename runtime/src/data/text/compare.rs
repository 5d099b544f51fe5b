//! `==` and `<` between a variable or a temporary and any other string.

use super::bytes::{equal, order};
use super::{Temp, Text};
use std::cmp::Ordering;

macro_rules! comparisons {
    ($($string:ty),*) => {$(
        impl AsRef<[u8]> for $string {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self
            }
        }

        impl<T: AsRef<[u8]>> PartialEq<T> for $string {
            #[inline]
            fn eq(&self, other: &T) -> bool {
                equal(self, other.as_ref())
            }
        }

        impl<T: AsRef<[u8]>> PartialOrd<T> for $string {
            #[inline]
            fn partial_cmp(&self, other: &T) -> Option<Ordering> {
                Some(order(self, other.as_ref()))
            }
        }
    )*};
}

comparisons!(Text, Temp);
