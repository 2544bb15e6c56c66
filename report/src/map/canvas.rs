//! A picture of sixteen colours, two pixels to a byte.

use std::cell::RefCell;

use png::chunk::IDAT;
use zlib_rs::{Deflate, DeflateFlush};

use super::font;

thread_local! {
    /// A new one for each picture would fragment the heap by 9 kB a report.
    static COMPRESSOR: RefCell<Deflate> = RefCell::new(Deflate::new(2, true, 15));
}

#[derive(Clone)]
pub struct Canvas {
    /// Always even.
    width: usize,
    bytes: Vec<u8>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: u8) -> Canvas {
        let width = width.next_multiple_of(2);
        Canvas { width, bytes: vec![colour * 0x11; width / 2 * height] }
    }

    pub fn set(&mut self, x: usize, y: usize, colour: u8) {
        if let Some(byte) = self.bytes.get_mut((y * self.width + x) / 2).filter(|_| x < self.width)
        {
            *byte = if x.is_multiple_of(2) {
                *byte & 0x0f | colour << 4
            } else {
                *byte & 0xf0 | colour
            };
        }
    }

    /// Colours the pixels that a test picks, by their offsets from the middle in half pixels.
    pub fn paint(&mut self, colour: u8, picks: impl Fn(i32, i32) -> bool) {
        let (width, height) = (self.width, self.bytes.len() * 2 / self.width);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if picks(2 * x as i32 + 1 - width as i32, 2 * y as i32 + 1 - height as i32) {
                self.set(x, y, colour);
            }
        }
    }

    /// Writes text centred on a point, with each pixel of the font `scale` wide.
    pub fn write(&mut self, text: &[u8], (x, y): (usize, usize), scale: usize, colour: u8) {
        let advance = (font::WIDTH + 1) * scale;
        let left = x.saturating_sub((text.len() * advance - scale) / 2);
        let top = y.saturating_sub(font::HEIGHT * scale / 2);
        for (index, &character) in text.iter().enumerate() {
            for (column, row) in font::pixels(character) {
                for dot in 0..scale * scale {
                    let x = left + index * advance + column * scale + dot % scale;
                    self.set(x, top + row * scale + dot / scale, colour);
                }
            }
        }
    }

    /// Copies a smaller picture in, at an even x.
    pub fn stamp(&mut self, tile: &Canvas, x: usize, y: usize) {
        for (row, bytes) in tile.bytes.chunks(tile.width / 2).enumerate() {
            self.bytes[((y + row) * self.width + x) / 2..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    pub fn png(&self, palette: &[[u8; 3]]) -> Vec<u8> {
        let mut png = Vec::new();
        let height = self.bytes.len() * 2 / self.width;
        let mut encoder = png::Encoder::new(&mut png, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(palette.as_flattened());
        let data = self.compress();
        let written = encoder.write_header().and_then(|mut writer| writer.write_chunk(IDAT, &data));
        written.expect("writing to memory cannot fail");
        png
    }

    /// In one call: the png crate compresses row by row, which took half of an advance.
    fn compress(&self) -> Vec<u8> {
        const NO_FILTER: u8 = 0;
        let mut rows = Vec::with_capacity(self.bytes.len() * 9 / 8);
        for row in self.bytes.chunks(self.width / 2) {
            rows.push(NO_FILTER);
            rows.extend_from_slice(row);
        }
        let mut data = vec![0; zlib_rs::compress_bound(rows.len())];
        let length = COMPRESSOR.with_borrow_mut(|compressor| {
            compressor.reset();
            let finished = compressor.compress(&rows, &mut data, DeflateFlush::Finish);
            finished.expect("there is room for the worst case");
            compressor.total_out() as usize
        });
        data.truncate(length);
        data
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_picture_after_another_decodes_to_its_pixels() {
        for (width, text) in [(40, b"42"), (400, b"AZ")] {
            let mut canvas = Canvas::new(width, 30, 1);
            canvas.write(text, (20, 15), 2, 2);
            let png = std::io::Cursor::new(canvas.png(&[[0; 3], [9; 3], [255; 3]]));
            let mut decoded = vec![0; canvas.bytes.len()];
            png::Decoder::new(png).read_info().unwrap().next_frame(&mut decoded).unwrap();
            assert!(decoded.contains(&0x22));
            assert_eq!(decoded, canvas.bytes);
        }
    }
}
