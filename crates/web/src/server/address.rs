//! A server's address, with the secret that lets a browser in.

use atomic_write_file::AtomicWriteFile;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// What to open in a browser. Whoever knows it can read and change the user's work.
pub struct Address {
    port: u16,
    pub(super) secret: String,
    /// The number of a file to open.
    given: Option<i64>,
    /// The server's own private folder.
    place: PathBuf,
}

impl Address {
    /// Each run has a new secret. An open tab keeps calling a port after its server has ended, so
    /// whoever takes the port next learns the old one.
    pub(super) fn draw(place: PathBuf, port: u16, given: Option<i64>) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)?;
        let secret = format!("{:032x}", u128::from_ne_bytes(bytes));
        write(&place.join("secret"), &secret)?;
        Ok(Self { port, secret, given, place })
    }

    pub(super) fn read(place: PathBuf, port: u16, given: Option<i64>) -> io::Result<Self> {
        Ok(Self { port, secret: fs::read_to_string(place.join("secret"))?, given, place })
    }

    /// Writes a page that leads here, in a private folder, and gives its path. Start a browser with
    /// that path and not with the address, since every account can read a command line.
    ///
    /// # Errors
    ///
    /// If the data folder cannot be written.
    pub fn write_page(&self) -> io::Result<PathBuf> {
        let path = self.place.join(format!("open-{}.html", self.given.unwrap_or(0)));
        let page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Quadrille</title>\n\
             <meta http-equiv=\"refresh\" content=\"0; url={self}\">\n\
             <a href=\"{self}\">Open Quadrille</a>\n"
        );
        write(&path, &page).map(|()| path)
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://127.0.0.1:{}/?token={}", self.port, self.secret)?;
        self.given.map_or(Ok(()), |number| write!(f, "#file/{number}"))
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Address").field("port", &self.port).finish_non_exhaustive()
    }
}
