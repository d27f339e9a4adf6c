//! Writing files, and text that other programs will read.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Replaces a file whole, or not at all.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_parts(path, &[contents.as_ref()])
}

/// The same for contents that are too large to be joined first.
pub fn write_parts(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    // Renaming over a link, a device or a read-only file would defeat its purpose.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|about| !about.is_file() || about.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    let mut file = AtomicWriteFile::open(target)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.commit()
}

/// One line of CSV. A cell that a spreadsheet would take for a formula gets an apostrophe in front.
pub fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let guarded = cells.into_iter().map(|cell| {
        let cell = cell.as_ref();
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        format!("{}{cell}", if is_formula { "'" } else { "" })
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(guarded);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_numbers_stay_numbers() {
        assert_eq!(csv_row(["=1+1", "-3.5", "a,\"b\"", "@x"]), "'=1+1,-3.5,\"a,\"\"b\"\"\",'@x\n");
    }
}
