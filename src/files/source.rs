//! A `Source` is the decoded text of one input.

use std::sync::Arc;

use super::location::MAX_FILE_BYTES;
use super::workbook::{self, Workbook};
use super::{Files, Location};
use crate::error::{Place, Problem};

#[derive(Clone, Debug)]
pub struct Source {
    pub location: Location,
    pub place: Place,
    pub text: String,
    /// A workbook's text is its JSON. One of its sheets may have been named.
    pub workbook: Option<Arc<Workbook>>,
    pub sheet: Option<String>,
}

/// Sources compare by the text alone, so that a league's table is the same rule value wherever it lies and however its
/// path is spelled.
impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.sheet == other.sheet
    }
}

impl Source {
    /// Reads a file, or a sheet that is written `league.xlsx#Moves`. `named_at` is blamed if it cannot be had.
    pub fn read(location: Location, named_at: &Place) -> Result<Self, Problem> {
        if let Some((file, sheet)) = location.split_sheet() {
            return Self::read(file, named_at)?.at_sheet(&sheet, named_at);
        }
        if let Location::Archived(file) = &location {
            let (text, is_workbook) = (file.text(named_at)?, workbook::is_named_as_one(location.path()));
            let workbook = is_workbook.then(|| serde_json::from_str(&text).ok()).flatten().map(Arc::new);
            return Ok(Self { text, place: Place::named(location.label()), location, workbook, sheet: None });
        }
        let bytes = location.read_bytes(named_at)?;
        Self::decode(location, &bytes)
    }

    pub fn at_sheet(&self, name: &str, named_at: &Place) -> Result<Self, Problem> {
        let label = self.location.label();
        let workbook = self.workbook.as_ref().ok_or_else(|| named_at.problem(format!("`{label}` has no sheets")))?;
        let sheet = workbook.sheet(name, named_at)?.name.clone();
        Ok(Self { place: Place::named(format!("{label}#{sheet}")), sheet: Some(sheet), ..self.clone() })
    }

    pub fn decode(location: Location, bytes: &[u8]) -> Result<Self, Problem> {
        let place = Place::named(location.label());
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(place.problem(format!("the file is over the limit of {} MB", MAX_FILE_BYTES >> 20)));
        }
        if workbook::is_named_as_one(location.path()) {
            let workbook = Workbook::read(location.path(), bytes, &place)?;
            let text = serde_json::to_string(&workbook).expect("a workbook has only numbers and strings");
            return Ok(Self { location, place, text, workbook: Some(Arc::new(workbook)), sheet: None });
        }
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(place
                .problem("this is not a text file")
                .help("save it as CSV or plain text in UTF-8, or as .xlsx or .ods"));
        }
        Ok(Self { location, place, text, workbook: None, sheet: None })
    }

    /// Wraps text that is not in a file, and so has no neighbours but the built-ins.
    pub fn inline(name: &str, text: &str) -> Self {
        Self {
            location: Files::default().location(name.replace('/', "-")),
            place: Place::named(name),
            text: text.to_owned(),
            workbook: None,
            sheet: None,
        }
    }
}

/// A byte-order mark decides the encoding. Without one, what is not UTF-8 is what Excel writes on Windows.
fn decode(bytes: &[u8]) -> String {
    let unmarked = if std::str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
