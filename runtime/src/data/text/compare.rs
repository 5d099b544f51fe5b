//! `==` and `<` between a variable or a temporary and any other string.

use super::bytes::order;
use super::{Temp, Text};
use std::cmp::Ordering;

/// The machine's codes, or Rust's text in the notation.
pub trait Codes {
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R;
}

macro_rules! codes_of {
    ($($([$($generic:tt)*])? for $string:ty => |$text:ident| $codes:expr;)*) => {$(
        impl$(<$($generic)*>)? Codes for $string {
            #[inline]
            fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
                let $text = self;
                look($codes)
            }
        }
    )*};
}

codes_of! {
    for [u8] => |codes| codes;
    [const LENGTH: usize] for [u8; LENGTH] => |codes| codes;
    for Text => |codes| codes;
    for Temp => |codes| codes;
    for str => |text| &Temp::from(text);
    for String => |text| &Temp::from(text.as_str());
}

impl<T: Codes + ?Sized> Codes for &T {
    #[inline]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        T::with_codes(self, look)
    }
}

macro_rules! comparisons {
    ($($string:ty),*) => {$(
        impl AsRef<[u8]> for $string {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self
            }
        }

        impl<T: Codes> PartialEq<T> for $string {
            #[inline]
            fn eq(&self, other: &T) -> bool {
                other.with_codes(|other| **self == *other)
            }
        }

        impl<T: Codes> PartialOrd<T> for $string {
            #[inline]
            fn partial_cmp(&self, other: &T) -> Option<Ordering> {
                Some(other.with_codes(|other| order(self, other)))
            }
        }
    )*};
}

comparisons!(Text, Temp);
