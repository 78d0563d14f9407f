//! The folder where a user's work is kept, and where running servers can be found.
//!
//! A server has the folder `running/PORT`, and holds the file `lock` there for as long as it runs.
//! The system lets go of a lock however its program ends, so a dead server is never taken for a
//! live one, and nothing has to be sent to a port that a stranger may have taken since.

use super::address::Address;
use super::private;
use crate::store::Store;
use etcetera::BaseStrategy;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Where a [`Server`](super::Server) keeps work, which only its owner can read.
///
/// Until it is dropped or given to a server, others who open the same folder wait. So of two
/// programs that start at once, the second finds the first one [running](Self::running).
#[derive(Debug)]
pub struct DataFolder {
    store: Store,
    running: PathBuf,
    /// The number of the file that the address opens.
    given: Option<i64>,
    _turn: File,
}

impl DataFolder {
    /// The folder `quadrille` in the place that the system has for this user's data.
    ///
    /// # Errors
    ///
    /// If the user has no home folder.
    pub fn usual_path() -> io::Result<PathBuf> {
        let places = etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?;
        Ok(places.data_dir().join("quadrille"))
    }

    /// Opens the folder, and makes it if it is missing.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or its `work.sqlite` is damaged or of a later version.
    pub fn open(path: &Path) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let (running, file) = (path.join("running"), path.join("work.sqlite"));
        private::folder(&running)?;
        let turn = File::create(running.join("lock"))?;
        turn.lock()?;
        let store = private::file(&file)
            .and_then(|()| Store::open(&file))
            .map_err(|error| io::Error::new(error.kind(), format!("work.sqlite: {error}")))?;
        Ok(Self { store, running, given: None, _turn: turn })
    }

    /// Has the address open this file, in a server that is running or in the one that is started.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn give(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.given = Some(self.store.give(name, bytes).map_err(io::Error::other)?);
        Ok(())
    }

    /// The address of a server that keeps its work here, on `port` or else on any port.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read.
    pub fn running(&self, port: Option<u16>) -> io::Result<Option<Address>> {
        let found = self.live_ports()?.into_iter().filter(|&it| port.is_none_or(|port| port == it));
        found.min().map(|port| Address::read(self.place(port), port, self.given)).transpose()
    }

    /// Clears away what the servers that have ended left behind.
    fn live_ports(&self) -> io::Result<Vec<u16>> {
        let mut ports = Vec::new();
        for entry in fs::read_dir(&self.running)? {
            let Ok(port) = entry?.file_name().to_string_lossy().parse() else { continue };
            let attempt = File::create(self.place(port).join("lock"))?.try_lock();
            match attempt {
                Ok(()) => fs::remove_dir_all(self.place(port))?,
                Err(TryLockError::WouldBlock) => ports.push(port),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Ok(ports)
    }

    fn place(&self, port: u16) -> PathBuf {
        self.running.join(port.to_string())
    }

    /// Makes a new server known. It counts as running until the file that this gives is closed.
    pub(super) fn register(self, port: u16) -> io::Result<(Store, Address, File)> {
        if self.live_ports()?.contains(&port) {
            return Err(io::Error::other("a server on another machine has this port and folder"));
        }
        let place = self.place(port);
        private::folder(&place)?;
        let lock = File::create(place.join("lock"))?;
        lock.lock()?;
        Ok((self.store, Address::draw(place, port, self.given)?, lock))
    }
}
