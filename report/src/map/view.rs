//! A piece of the Grid, ready to be shown as text or as a picture.

use std::fmt::Write;
use std::ops::RangeInclusive;

use junkbot_engine::{Grid, Square};
use junkbot_rules::Pos;

pub const YOU: u8 = b'@';
pub const CROWD: u8 = b'+';
pub const LAST_SUPPORT: u8 = b'!';
pub const LITTER: u8 = b'?';
pub const CHANGED: u8 = b'<';
/// Past this many squares a side there is no room for numbers, and a square is a dot of colour.
const MOST_TILES: usize = 64;

/// A rectangle of squares.
#[derive(Clone, PartialEq)]
pub struct Window {
    pub xs: RangeInclusive<u32>,
    pub ys: RangeInclusive<u32>,
}

impl Window {
    /// At most so many squares each way, around a square, and wholly on the Grid.
    pub fn around(grid: &Grid, centre: Option<Pos>, side: u32) -> Window {
        let centre =
            centre.unwrap_or(Pos::new(grid.width().div_ceil(2), grid.height().div_ceil(2)));
        let span = |centre: u32, size: u32| {
            let side = side.min(size);
            let first = centre.saturating_sub(side / 2).clamp(1, size - side + 1);
            first..=first + side - 1
        };
        Window { xs: span(centre.x, grid.width()), ys: span(centre.y, grid.height()) }
    }

    pub(super) fn width(&self) -> usize {
        self.xs.clone().count()
    }
}

#[derive(Clone)]
pub struct View {
    pub(super) window: Window,
    is_whole: bool,
    /// In reading order: each square, and the ASCII mark on it or a space.
    pub(super) cells: Vec<(Square, u8)>,
}

impl View {
    pub fn of(grid: &Grid, window: Window) -> View {
        let squares =
            window.ys.clone().rev().flat_map(|y| window.xs.clone().map(move |x| Pos::new(x, y)));
        let cells: Vec<_> =
            squares.map(|pos| (grid.get(pos).unwrap_or(Square::EMPTY), b' ')).collect();
        View { is_whole: cells.len() == (grid.width() * grid.height()) as usize, window, cells }
    }

    /// Puts a mark on a square that has none. Returns whether the square is in view.
    pub fn mark(&mut self, pos: Pos, mark: u8) -> bool {
        let Window { xs, ys } = &self.window;
        let in_view = xs.contains(&pos.x) && ys.contains(&pos.y);
        if in_view {
            let index =
                (ys.end() - pos.y) as usize * self.window.width() + (pos.x - xs.start()) as usize;
            if self.cells[index].1 == b' ' {
                self.cells[index].1 = mark;
            }
        }
        in_view
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (u32, &[(Square, u8)])> {
        self.window.ys.clone().rev().zip(self.cells.chunks(self.window.width()))
    }

    /// Whether the picture has numbers and letters, or is only an overview.
    pub(super) fn has_tiles(&self) -> bool {
        self.window.width().max(self.cells.len() / self.window.width()) <= MOST_TILES
    }

    pub fn caption(&self) -> String {
        let Window { xs, ys } = &self.window;
        let (from, to) = (Pos::new(*xs.start(), *ys.start()), Pos::new(*xs.end(), *ys.end()));
        if self.is_whole { "The Grid".into() } else { format!("The Grid from {from} to {to}") }
    }

    /// What the signs mean.
    pub fn key(&self, as_picture: bool) -> String {
        let mut key = format!("{}, north up. ", self.caption());
        if as_picture && !self.has_tiles() {
            return key + "Darker junk is higher, tunnels are black and bots are red.";
        }
        key += match as_picture {
            true => "A number is the Height of the junk, an arch is a tunnel, a dot is open sky",
            false => "4 is junk of Height 4, 4* is a tunnel, a dot is open sky",
        };
        let has = |wanted: &dyn Fn(u8) -> bool| self.cells.iter().any(|&(_, mark)| wanted(mark));
        let meanings = [
            (YOU, ", @ is you"),
            (b'A', ", a letter is a bot"),
            (CROWD, ", + is more bots"),
            (LAST_SUPPORT, ", ! is one of the last supports of a Mound"),
            (LITTER, ", ? is a Part"),
            (CHANGED, ", < points at a changed square"),
        ];
        for (sign, meaning) in meanings {
            if has(&|mark| mark == sign || (sign == b'A' && mark.is_ascii_uppercase())) {
                key += meaning;
            }
        }
        key + "."
    }

    /// The squares with their axes, four columns to a square.
    pub fn text(&self) -> String {
        let margin = self.window.ys.end().to_string().len();
        let mut out = String::new();
        for (y, row) in self.rows() {
            let _ = write!(out, "{y:>margin$} :");
            for &(square, mark) in row {
                let digit = |digit: u8| b'0' + digit;
                let cell = match square.height() {
                    0 if mark == YOU || mark == CROWD || mark.is_ascii_uppercase() => {
                        [b' ', mark, b' ', b' ']
                    }
                    height => {
                        let tens = if height < 10 { b' ' } else { digit(height / 10) };
                        let units = if height == 0 { b'.' } else { digit(height % 10) };
                        if square.is_tunnel() {
                            [tens, units, b'*', mark]
                        } else {
                            [tens, units, mark, b' ']
                        }
                    }
                };
                out.extend(cell.map(char::from));
            }
            out.truncate(out.trim_end().len());
            out.push('\n');
        }
        let mut axis = String::new();
        for (column, x) in
            self.window.xs.clone().enumerate().filter(|(_, x)| *x < 1000 || x % 2 == 0)
        {
            let width = (margin + 4 + 4 * column).saturating_sub(axis.len());
            let _ = write!(axis, "{x:>width$}");
        }
        let rule = "-".repeat(4 * self.window.width() - 1);
        format!("{out}{:margin$} +{rule}\n{axis}\n", "")
    }
}
