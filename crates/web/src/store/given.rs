//! Files from the command line, on their way to the page.
//!
//! They pass through the store, so a second program can hand one to the server that is running.

use super::{Result, Store};
use rusqlite::{OptionalExtension, params};

/// So many files are kept, for the tabs that may still list them.
const KEPT: u32 = 8;

impl Store {
    /// Gives the file's number, which stays the same if the file is given again.
    pub(crate) fn give(&self, name: &str, bytes: &[u8]) -> Result<i64> {
        self.change(|file| {
            let sql = "SELECT number FROM given WHERE name = ? AND bytes = ?";
            if let Some(number) = file.query_row(sql, (name, bytes), |row| row.get(0)).optional()? {
                return Ok(number);
            }
            file.execute("INSERT INTO given (name, bytes) VALUES (?, ?)", (name, bytes))?;
            let number = file.last_insert_rowid();
            file.execute("DELETE FROM given WHERE number <= ? - ?", params![number, KEPT])?;
            Ok(number)
        })
    }

    /// The name and the bytes of a file. Without a number, of the latest.
    pub(crate) fn given(&self, number: Option<i64>) -> Result<Option<(String, Vec<u8>)>> {
        let sql = "SELECT name, bytes FROM given
                   WHERE number = coalesce(?, (SELECT max(number) FROM given))";
        self.connection().query_row(sql, [number], |row| row.try_into()).optional()
    }
}
