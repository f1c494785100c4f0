//! A `Source` is the decoded text of one input.

use super::location::MAX_FILE_BYTES;
use super::{Files, Location};
use crate::error::{Place, Problem};

#[derive(Clone, Debug)]
pub struct Source {
    pub location: Location,
    pub place: Place,
    pub text: String,
}

/// Sources compare by the text alone, so that a league's table is the same rule value wherever it lies and however its
/// path is spelled.
impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Source {
    /// Reads a file. `named_at` is blamed if it cannot be had.
    pub fn read(location: Location, named_at: &Place) -> Result<Self, Problem> {
        if let Location::Archived(file) = &location {
            return Ok(Self { text: file.text(named_at)?, place: Place::named(location.label()), location });
        }
        let bytes = location.read_bytes(named_at)?;
        Self::decode(location, &bytes)
    }

    pub fn decode(location: Location, bytes: &[u8]) -> Result<Self, Problem> {
        let place = Place::named(location.label());
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(place.problem(format!("the file is over the limit of {} MB", MAX_FILE_BYTES >> 20)));
        }
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(place.problem("this is not a text file").help("save it as CSV or plain text, in UTF-8"));
        }
        Ok(Self { location, place, text })
    }

    /// Wraps text that is not in a file, and so has no neighbours but the built-ins.
    pub fn inline(name: &str, text: &str) -> Self {
        Self {
            location: Files::default().location(name.replace('/', "-")),
            place: Place::named(name),
            text: text.to_owned(),
        }
    }
}

/// A byte-order mark decides the encoding. Without one, what is not UTF-8 is what Excel writes on Windows.
fn decode(bytes: &[u8]) -> String {
    let unmarked = if std::str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
