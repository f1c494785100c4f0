//! Charts are drawn as PNG, which every forum takes.

use std::io;
use std::path::{Path, PathBuf};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use crate::error::{Error, Place, Problem};
use crate::files::Output;
use crate::system::Folder;
use crate::system::interrupt::CANCEL;

/// Text stays sharp on a dense screen at this scale.
const SCALE: f32 = 2.0;

/// Returns the number of charts.
pub fn write(charts: impl Iterator<Item = PathBuf>, folder: &mut Folder) -> Result<usize, Error> {
    let (fonts, mut count) = (FontdbResolver::new(fonts), 0);
    for chart in charts {
        let image = draw(&chart, &fonts)?;
        let name = chart.with_extension("png").file_name().unwrap_or_default().to_string_lossy().into_owned();
        folder.create(&name)?.fill(CANCEL, &|out| out.write_all(&image.encode_png().map_err(io::Error::other)?))?;
        count += 1;
    }
    Ok(count)
}

/// A server may have no fonts, so one is built in. The system's own add the scripts that it lacks.
fn fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    [notosans::REGULAR_TTF, notosans::BOLD_TTF].into_iter().for_each(|font| fonts.load_font_data(font.to_vec()));
    fonts.load_system_fonts();
    fonts.set_sans_serif_family("Noto Sans");
    fonts
}

fn draw(chart: &Path, font: &FontdbResolver) -> Result<Pixmap, Problem> {
    let unusable = |cause: String| Place::of_path(chart).problem(format!("cannot draw this chart: {cause}"));
    let text = std::fs::read_to_string(chart).map_err(|error| unusable(error.to_string()))?;
    let tree = Tree::from_str(&text, &Options::default(), &Resolvers { font, ..Resolvers::default() });
    let tree = tree.map_err(|error| unusable(error.to_string()))?;
    let size = tree.size().to_int_size().scale_by(SCALE);
    let image = size.and_then(|size| Pixmap::new(size.width(), size.height()));
    let mut image = image.ok_or_else(|| unusable("it is too large".to_owned()))?;
    resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut image.as_mut());
    Ok(image)
}
