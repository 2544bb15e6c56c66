//! The map as a PNG with a dot of colour for each square, which suits a Grid of any size.

use super::view::{Cell, View};

/// About how many pixels wide it is.
const SIDE: usize = 1200;
/// Junk by Height, from open sky to six and more; then a tunnel, and a bot.
const PALETTE: [[u8; 3]; 9] = [
    [219, 236, 244],
    [240, 220, 180],
    [230, 198, 146],
    [218, 174, 114],
    [204, 150, 88],
    [160, 102, 52],
    [122, 73, 39],
    [36, 27, 20],
    [196, 30, 30],
];

fn colour(cell: &Cell) -> u8 {
    match cell.square.height() {
        _ if cell.has_bot() => 8,
        _ if cell.square.is_tunnel() => 7,
        height => height.min(6),
    }
}

impl View {
    pub fn overview(&self) -> Vec<u8> {
        let (across, down) = (self.window.width(), self.height());
        let scale = (SIDE / across.max(down)).clamp(1, 24);
        let mut pixels = Vec::new();
        for (_, row) in self.rows() {
            let line: Vec<u8> =
                row.iter().flat_map(|cell| std::iter::repeat_n(colour(cell), scale)).collect();
            pixels.extend(line.repeat(scale));
        }
        let mut png = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut png, (across * scale) as u32, (down * scale) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.expect("writing to memory cannot fail");
        png
    }
}
