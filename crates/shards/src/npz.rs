//! NumPy's `.npz`: a zip of `.npy` arrays, here written a row at a time.

use std::io::{self, BufWriter, Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A number as NumPy stores it.
pub(crate) trait Element: Copy {
    const DTYPE: &str;

    fn write_all(row: &[Self], out: &mut impl Write) -> io::Result<()>;
}

macro_rules! elements {
    ($($type:ty: $dtype:expr),*) => {$(
        impl Element for $type {
            const DTYPE: &str = $dtype;

            fn write_all(row: &[Self], out: &mut impl Write) -> io::Result<()> {
                out.write_all(bytemuck::cast_slice(row))
            }
        }
    )*};
}

elements!(bool: "b1", u8: "u1", i8: "i1", i16: "i2", i32: "i4", i64: "i8", f32: "f4");

pub(crate) type Entry<'a> = BufWriter<&'a mut ZipWriter<Cursor<Vec<u8>>>>;

pub(crate) struct Npz(ZipWriter<Cursor<Vec<u8>>>);

impl Npz {
    pub(crate) fn new() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }

    /// Adds an array of `T`, whose elements `fill` writes.
    pub(crate) fn add<T: Element>(
        &mut self,
        name: &str,
        shape: &[usize],
        fill: impl FnOnce(&mut Entry<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let options = SimpleFileOptions::default().compression_level(Some(2)).large_file(true);
        self.0.start_file(format!("{name}.npy"), options)?;
        let mut entry = BufWriter::with_capacity(1 << 16, &mut self.0);
        entry.write_all(&header(T::DTYPE, shape))?;
        fill(&mut entry)?;
        entry.flush()
    }

    pub(crate) fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.0.finish()?.into_inner())
    }
}

fn header(dtype: &str, shape: &[usize]) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    /// With the magic and this number, it makes the 128 bytes that keep the data aligned.
    const LENGTH: u16 = 118;
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let shape: String = shape.iter().map(|length| format!("{length},")).collect();
    let fields =
        format!("{{'descr': '{order}{dtype}', 'fortran_order': False, 'shape': ({shape})}}");
    let padded = format!("{fields:width$}\n", width = usize::from(LENGTH) - 1);
    [MAGIC, &LENGTH.to_le_bytes(), padded.as_bytes()].concat()
}
