//! An output folder. Files are written aside and moved in only when all are whole.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::manifest;
use crate::error::Error;

pub struct Folder {
    path: PathBuf,
    staging: tempfile::TempDir,
    files: Vec<String>,
}

/// A name as one harmless path component.
pub fn folder_name(name: &str) -> String {
    let safe: String = name
        .chars()
        .map(|letter| if letter.is_alphanumeric() || "-_ .".contains(letter) { letter } else { '-' })
        .collect();
    Some(safe.trim_matches(['.', ' '])).filter(|safe| !safe.is_empty()).unwrap_or("results").to_owned()
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Error> {
        std::fs::create_dir_all(path).map_err(Error::writing(path))?;
        let staging = tempfile::Builder::new().prefix(".asbsim-").tempdir_in(path).map_err(Error::writing(path))?;
        Ok(Self { path: path.to_owned(), staging, files: Vec::new() })
    }

    /// Returns the file, and the path that it will have.
    pub fn create(&mut self, name: &str) -> Result<(BufWriter<File>, PathBuf), Error> {
        let destination = self.path.join(name);
        let file = File::create(self.staging.path().join(name)).map_err(Error::writing(&destination))?;
        self.files.push(name.to_owned());
        Ok((BufWriter::new(file), destination))
    }

    pub fn write(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let (mut file, path) = self.create(name)?;
        file.write_all(text.as_bytes()).and_then(|()| file.flush()).map_err(Error::writing(path))
    }

    /// Adds the manifest and moves everything in. An earlier run's other files go, so that two runs never mix.
    pub fn commit(mut self, mut manifest: serde_json::Value) -> Result<(), Error> {
        manifest["files"] = self.files.clone().into();
        self.write(manifest::FILE, &format!("{manifest:#}\n"))?;
        for stale in manifest::listed_files(&self.path).iter().filter(|name| !self.files.contains(name)) {
            match std::fs::remove_file(self.path.join(stale)) {
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                    return Err(Error::writing(self.path.join(stale))(error));
                }
                _ => {}
            }
        }
        for name in &self.files {
            std::fs::rename(self.staging.path().join(name), self.path.join(name))
                .map_err(Error::writing(self.path.join(name)))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::folder_name;

    #[test]
    fn a_name_cannot_leave_the_output_folder() {
        assert_eq!(folder_name("../../etc/passwd"), "-..-etc-passwd");
        assert_eq!(folder_name(".."), "results");
        assert_eq!(folder_name("C:\\Flabébé"), "C--Flabébé");
    }
}
