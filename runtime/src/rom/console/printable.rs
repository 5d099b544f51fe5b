//! What PRINT takes: one item, or a tuple of them.

use super::items::Item;
use crate::data::{Number, Temp, Text, Whole};
use crate::spec::Result;

/// A number, a string, or an item such as `at(10, 5)`.
#[diagnostic::on_unimplemented(
    note = "print a `char`, or anything with `Display`, as its `to_string()`"
)]
pub trait Printable {
    #[doc(hidden)]
    fn item(&self) -> Item<'_>;
}

/// One [`Printable`], or a tuple of up to 24.
pub trait Items {
    #[doc(hidden)]
    fn list(&self) -> impl AsRef<[Item<'_>]>;
}

macro_rules! printable {
    ($($($type:ty),* => |$value:ident| $item:expr;)*) => {$(
        printable!(@each $($type),* => $value, $item);
    )*};
    (@each $($type:ty),* => $value:ident, $item:expr) => {$(
        impl Printable for $type {
            #[inline]
            fn item(&self) -> Item<'_> {
                let $value = self;
                $item
            }
        }
    )*};
}

printable! {
    Item<'_> => |item| *item;
    Number => |number| Item::Number(*number);
    bool, u8, u16, u32, u64, i32, i64, usize, f64, Whole => |number| Item::Number((*number).into());
    [u8], Text, Temp => |codes| Item::Text(codes);
    str, String => |text| Item::Written(text);
}

impl<const LENGTH: usize> Printable for [u8; LENGTH] {
    #[inline]
    fn item(&self) -> Item<'_> {
        Item::Text(self)
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline]
    fn item(&self) -> Item<'_> {
        T::item(self)
    }
}

/// A report waits until the items before it have been shown.
impl<T: Printable> Printable for Result<T> {
    #[inline]
    fn item(&self) -> Item<'_> {
        match self {
            Ok(value) => value.item(),
            Err(halt) => Item::Number(Err::<i32, _>(*halt).into()),
        }
    }
}

impl<T: Printable> Items for T {
    #[inline]
    fn list(&self) -> impl AsRef<[Item<'_>]> {
        [self.item()]
    }
}

impl Items for () {
    #[inline]
    fn list(&self) -> impl AsRef<[Item<'_>]> {
        []
    }
}

macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Printable, $($rest: Printable),*> Items for ($first, $($rest),*) {
            #[inline]
            #[allow(non_snake_case, reason = "each item is named after its type")]
            fn list(&self) -> impl AsRef<[Item<'_>]> {
                let ($first, $($rest),*) = self;
                [$first.item(), $($rest.item()),*]
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L M N O P Q R S T U V W X);
