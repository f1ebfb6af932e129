//! A board with many squares, as one embedded PNG.

use alloc::vec::Vec;
use core::fmt;

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;

use super::{Geometry, Palette};
use crate::{DistanceMap, Square};

/// The most samples along a side.
const SAMPLES: i32 = 1024;

pub(super) fn draw(
    f: &mut fmt::Formatter<'_>,
    map: &DistanceMap,
    geometry: &Geometry,
    palette: &Palette,
) -> fmt::Result {
    // The coordinates of evenly spaced squares along a side.
    let samples = |side: i32| {
        let count = side.min(SAMPLES);
        (0..count).map(move |index| (i64::from(index) * i64::from(side) / i64::from(count)) as i32)
    };
    let mut pixels = Vec::new();
    for row in samples(map.height()) {
        let y = geometry.flip(row);
        pixels.extend(samples(map.width()).map(|x| palette.index(map.shown(Square::new(x, y)))));
    }
    let png = encode(&pixels, samples(map.width()).len()).map_err(|_| fmt::Error)?;
    let Geometry { width, height, .. } = geometry;
    write!(f, r#"<image width="{width}" height="{height}""#)?;
    f.write_str(r#" preserveAspectRatio="none" style="image-rendering:pixelated""#)?;
    writeln!(
        f,
        r#" href="data:image/png;base64,{}"/>"#,
        Base64Display::new(&png, &STANDARD)
    )
}

/// A PNG file of row-major pixels, each an index into the palette.
fn encode(pixels: &[u8], width: usize) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        (0..=u8::MAX)
            .flat_map(|index| Palette::colour(index).into_array())
            .collect::<Vec<u8>>(),
    );
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}
