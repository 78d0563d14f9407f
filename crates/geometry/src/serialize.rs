//! serde: a square is its name, and a set is a list.

extern crate alloc;

use crate::{Color, ColorSet, Square, SquareSet};
use alloc::{string::String, vec::Vec};
use core::{fmt::Display, str::FromStr};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Deserializes a value from its text.
///
/// # Errors
///
/// If there is no string, or it does not parse.
pub fn from_text<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    String::deserialize(deserializer)?.parse().map_err(Error::custom)
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

macro_rules! as_list {
    ($($Set:ty: $Item:ty),*) => {$(
        impl Serialize for $Set {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.iter().collect::<Vec<_>>().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $Set {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(Vec::<$Item>::deserialize(deserializer)?.into_iter().collect())
            }
        }
    )*};
}

as_list!(SquareSet: Square, ColorSet: Color);
