//! What the page and its back end say to each other.
//!
//! A request is one line of JSON, and a file's bytes may follow that line. Each reply is one line
//! too. No request depends on an earlier one, so any can be sent again after a lost connection.

mod replies;
mod requests;
#[cfg(test)]
mod typescript;
mod work;

pub(crate) use replies::*;
pub(crate) use requests::*;
pub(crate) use work::*;

/// Declares types that the page knows too.
macro_rules! messages {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}
use messages;
