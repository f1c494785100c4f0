//! A link holds a whole set-up: its JSON, deflated and in URL-safe Base64. The set-up has the format's number.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use super::refusal;
use super::setup::Setup;
use crate::error::Error;

/// A longer link would not fit a forum post, which is commonly 10,000 characters.
const MOST_CHARACTERS: usize = 8000;
const MOST_UNPACKED_BYTES: u64 = 1 << 20;

/// Returns the part after the `#`, or `None` if the set-up has to go as a file.
pub fn of(setup: &Setup) -> Option<String> {
    let json = serde_json::to_vec(setup).ok().filter(|json| json.len() as u64 <= MOST_UNPACKED_BYTES)?;
    let mut packed = Vec::new();
    ZlibEncoder::new(&json[..], Compression::best()).read_to_end(&mut packed).ok()?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(packed)).filter(|link| link.len() <= MOST_CHARACTERS)
}

pub fn open(link: &str) -> Result<Setup, Error> {
    let damaged = || refusal("the link", "it is damaged or cut short, so ask for it again");
    let (packed, mut json) = (BASE64_URL_SAFE_NO_PAD.decode(link).map_err(|_| damaged())?, String::new());
    ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES + 1).read_to_string(&mut json).map_err(|_| damaged())?;
    if json.len() as u64 > MOST_UNPACKED_BYTES {
        return Err(refusal("the link", "it unpacks to more than the page ever puts in one"));
    }
    Setup::open(&json)
}
