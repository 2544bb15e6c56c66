//! A board as a ratatui widget.

use std::fmt;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Paragraph, Widget, Wrap};

use crate::{Grid, Pos, Size};

/// The colour of the worm or snake numbered `index`.
pub fn colour(index: usize) -> Color {
    const COLOURS: [u8; 8] = [77, 213, 208, 80, 141, 229, 174, 111];
    Color::Indexed(COLOURS[index % COLOURS.len()])
}

/// The look of a body in `colour`: on it while alive, and in it on grey when dead.
pub fn body_style(colour: Color, alive: bool) -> Style {
    if alive {
        Style::new().fg(Color::Indexed(16)).bg(colour)
    } else {
        Style::new().fg(colour).bg(Color::Indexed(238))
    }
}

/// How one square looks. Two characters make it about square; a narrow terminal
/// gets only one, which must tell things apart by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    glyph: [char; 2],
    narrow: char,
    style: Style,
}

impl Tile {
    /// A tile of two single-width characters. A narrow terminal gets the first.
    pub const fn new(glyph: [char; 2], style: Style) -> Self {
        Self { glyph, narrow: glyph[0], style }
    }

    /// The same tile with another character for a narrow terminal.
    pub const fn when_narrow(self, narrow: char) -> Self {
        Self { narrow, ..self }
    }
}

/// A picture of a board in a frame, painted afresh for each frame so that nothing lingers.
#[derive(Clone, Debug)]
pub struct Board {
    tiles: Grid<Tile>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let ground = Tile::new(['.', ' '], Style::new().fg(Color::Indexed(240)));
        Self { tiles: Grid::new(size, ground) }
    }

    /// Paints one square. One that is off the board is left out.
    pub fn paint(&mut self, pos: Pos, tile: Tile) {
        if self.tiles.get(pos).is_some() {
            self.tiles[pos] = tile;
        }
    }

    /// Paints a body, given head first, with `mark` on its head. A dead one is grey crosses.
    pub fn paint_body(
        &mut self,
        squares: impl IntoIterator<Item = Pos>,
        mark: char,
        colour: Color,
        alive: bool,
    ) {
        let (head, rest) = if alive { ('@', 'o') } else { ('X', 'x') };
        let style = body_style(colour, alive);
        let mut squares = squares.into_iter();
        let front = squares.next();
        squares.for_each(|pos| self.paint(pos, Tile::new([rest; 2], style)));
        if let Some(pos) = front {
            self.paint(pos, Tile::new([head, mark], style.bold()).when_narrow(mark));
        }
    }

    /// The columns and rows that a board needs at the least, frame included.
    pub fn least(size: Size) -> (u16, u16) {
        (u16::from(size.width) + 2, u16::from(size.height) + 2)
    }

    /// The columns that the board takes when it is offered `columns`.
    pub fn width_within(&self, columns: u16) -> u16 {
        u16::from(self.tiles.size().width) * self.square_width(columns) + 2
    }

    fn square_width(&self, columns: u16) -> u16 {
        if u16::from(self.tiles.size().width) * 2 + 2 <= columns { 2 } else { 1 }
    }
}

impl Widget for &Board {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let frame = Block::bordered().border_style(Color::Indexed(245));
        let inside = frame.inner(area);
        frame.render(area, buffer);
        let square_width = self.square_width(area.width);
        for pos in self.tiles.size().squares() {
            let tile = self.tiles[pos];
            let glyphs = if square_width == 1 { [tile.narrow; 2] } else { tile.glyph };
            for (column, glyph) in (0..square_width).zip(glyphs) {
                let (x, y) = (u16::from(pos.x) * square_width + column, u16::from(pos.y));
                if x < inside.width
                    && y < inside.height
                    && let Some(cell) = buffer.cell_mut((inside.x + x, inside.y + y))
                {
                    cell.set_char(glyph).set_style(tile.style);
                }
            }
        }
    }
}

/// The board as plain text, a line for each row.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = self.tiles.size();
        (0..size.height).try_for_each(|y| {
            let row: String =
                (0..size.width).flat_map(|x| self.tiles[Pos::new(x, y)].glyph).collect();
            writeln!(out, "{}", row.trim_end())
        })
    }
}

/// What to draw instead of a game that needs `columns` by `rows`, if `area` is less.
pub fn too_small(area: Rect, (columns, rows): (u16, u16)) -> Option<impl Widget> {
    (area.width < columns || area.height < rows).then(|| {
        let (width, height) = (area.width, area.height);
        Paragraph::new(format!(
            "Terminal too small: it is {width}x{height}, and this board needs {columns}x{rows}. \
             Enlarge it, or press q to quit."
        ))
        .wrap(Wrap { trim: true })
    })
}
