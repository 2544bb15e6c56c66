//! The map as a PNG. Every meaning has a shape or a number, so none depends on colour.

use std::sync::OnceLock;

use junkbot_engine::Square;

use super::canvas::Canvas;
use super::view::{LAST_SUPPORT, LITTER, View, YOU};

const TILE: usize = 28;

const PAPER: u8 = 0;
const INK: u8 = 1;
const SKY: u8 = 2;
const SKY_DOT: u8 = 3;
const GOLD: u8 = 4;
const RED: u8 = 5;
const BLUE: u8 = 6;
/// The colour of Height one. Each further Height is a shade darker, up to nine.
const JUNK: u8 = 7;
const PALETTE: [[u8; 3]; 16] = [
    [255, 253, 248],
    [36, 27, 20],
    [219, 236, 244],
    [140, 170, 186],
    [255, 208, 40],
    [196, 30, 30],
    [28, 92, 170],
    [240, 220, 180],
    [230, 198, 146],
    [218, 174, 114],
    [204, 150, 88],
    [160, 102, 52],
    [140, 86, 44],
    [122, 73, 39],
    [105, 62, 35],
    [90, 53, 31],
];

fn ground(square: Square) -> u8 {
    if square.is_empty() { SKY } else { JUNK + square.height().min(9) - 1 }
}

fn draw_tile(square: Square, mark: u8) -> Canvas {
    const MIDDLE: (usize, usize) = (TILE / 2, TILE / 2);
    let mut tile = Canvas::new(TILE, TILE, ground(square));
    let height = square.height().to_string();
    let disc = |radius: i32| move |x: i32, y: i32| x * x + y * y < 4 * radius * radius;
    if square.is_empty() {
        tile.paint(SKY_DOT, disc(2));
    } else if square.is_tunnel() {
        tile.paint(INK, |x, y| disc(12)(x, y) || (y > 0 && x.abs() < 24));
        tile.write(height.as_bytes(), (TILE / 2, TILE / 2 + 2), 2, PAPER);
    } else {
        tile.write(height.as_bytes(), MIDDLE, 2, if square.height() < 5 { INK } else { PAPER });
    }
    match mark {
        b' ' => {}
        LAST_SUPPORT | LITTER => {
            tile.paint(if mark == LITTER { BLUE } else { RED }, |x, y| x > 10 && y < -8);
            tile.write(&[mark], (TILE - 5, 5), 1, PAPER);
        }
        _ => {
            tile.paint(INK, disc(13));
            tile.paint(if mark == YOU { GOLD } else { PAPER }, disc(11));
            tile.write(&[mark], MIDDLE, 2, INK);
        }
    }
    tile.paint(PAPER, |x, y| x.max(y) > TILE as i32 - 2);
    tile
}

/// Each kind of tile is drawn once for all the reports.
fn tile(square: Square, mark: u8) -> &'static Canvas {
    static TILES: [OnceLock<Box<[OnceLock<Canvas>]>>; 200] = [const { OnceLock::new() }; 200];
    let of_square = TILES[usize::from(square.height()) * 2 + usize::from(square.is_tunnel())]
        .get_or_init(|| (0..128).map(|_| OnceLock::new()).collect());
    of_square[usize::from(mark & 127)].get_or_init(|| draw_tile(square, mark))
}

impl View {
    pub fn picture(&self) -> Vec<u8> {
        let (across, down) = (self.window.width(), self.cells.len() / self.window.width());
        if !self.has_tiles() {
            return self.overview(across, down);
        }
        let mut canvas = Canvas::new((across + 1) * TILE, down * TILE + 24, PAPER);
        let mut label = |number: u32, at| {
            canvas.write(number.to_string().as_bytes(), at, if number < 100 { 2 } else { 1 }, BLUE);
        };
        for (column, x) in self.window.xs.clone().enumerate() {
            label(x, ((column + 1) * TILE + TILE / 2, down * TILE + 12));
        }
        for (row, (y, _)) in self.rows().enumerate() {
            label(y, (TILE / 2, row * TILE + TILE / 2));
        }
        for (index, &(square, mark)) in self.cells.iter().enumerate() {
            canvas.stamp(tile(square, mark), (index % across + 1) * TILE, index / across * TILE);
        }
        canvas.png(&PALETTE)
    }

    fn overview(&self, across: usize, down: usize) -> Vec<u8> {
        let scale = (1200 / across.max(down)).max(1);
        let mut canvas = Canvas::new(across * scale, down * scale, PAPER);
        for (index, &(square, mark)) in self.cells.iter().enumerate() {
            let is_bot = ![b' ', LAST_SUPPORT, LITTER].contains(&mark);
            let colour = if is_bot {
                RED
            } else if square.is_tunnel() {
                INK
            } else {
                ground(square)
            };
            for dot in 0..scale * scale {
                canvas.set(
                    index % across * scale + dot % scale,
                    index / across * scale + dot / scale,
                    colour,
                );
            }
        }
        canvas.png(&PALETTE)
    }
}
