//! One whole frame, from a view and nothing else.

use junkbot_snake::ratatui::Frame;
use junkbot_snake::ratatui::layout::{Constraint, Layout, Rect};
use junkbot_snake::ratatui::text::Line;
use junkbot_snake::ratatui::widgets::{Block, Clear, Paragraph};
use junkbot_snake::{Board, too_small};

use super::{Place, lawn, words};
use crate::view::View;

/// The heading, one line of scores, and the hints.
const TEXT_ROWS: u16 = 3;
/// The words get this much beside a tiny Lawn, if the terminal has it.
const TEXT_COLUMNS: u16 = 78;
/// A name and a score, in their box.
const NOTICE_COLUMNS: u16 = 28;

fn least(view: &View) -> (u16, u16) {
    let (columns, rows) = Board::least(view.size);
    (columns.max(NOTICE_COLUMNS), rows + TEXT_ROWS)
}

pub fn fits(view: &View, area: Rect) -> bool {
    too_small(area, least(view)).is_none()
}

pub fn frame(frame: &mut Frame, view: &View, place: Place, muted: bool, coloured: bool) {
    let area = frame.area();
    if let Some(apology) = too_small(area, least(view)) {
        let status = words::unseen_game(view, place);
        let status_rows = Constraint::Length(status.is_some().into());
        let [top, rest] = Layout::vertical([status_rows, Constraint::Fill(1)]).areas(area);
        frame.render_widget(status, top);
        return frame.render_widget(apology, rest);
    }
    let board = lawn::board(view, coloured);
    let board_columns = board.width_within(area.width);
    let (narrow_columns, board_rows) = Board::least(view.size);
    let columns = board_columns.max(TEXT_COLUMNS).min(area.width);
    let scores = words::scoreboard(view, columns.into(), board_columns == narrow_columns);
    // Two lines even for one, so that the Lawn does not jump when the scores grow.
    let score_rows = scores.len().max(2).min(usize::from(area.height - board_rows - 2)) as u16;

    let whole = centred(area, columns, board_rows + score_rows + 2);
    let [heading, middle, below, hints] =
        Layout::vertical([1, board_rows, score_rows, 1].map(Constraint::Length)).areas(whole);
    frame.render_widget(words::heading(view, place), heading);
    frame.render_widget(&board, centred(middle, board_columns, board_rows));
    frame.render_widget(Paragraph::new(scores), below);
    frame.render_widget(words::hints(view, place, muted), hints);

    if let Some(mut lines) = words::notice(view, place) {
        // Its border and the hints must still show.
        lines.truncate(area.height.saturating_sub(4).into());
        let (columns, rows) = (lines.iter().map(Line::width).max().unwrap_or(0), lines.len());
        let spot = centred(area, columns as u16 + 6, (rows as u16).saturating_add(2));
        frame.render_widget(Clear, spot);
        frame.render_widget(Paragraph::new(lines).centered().block(Block::bordered()), spot);
    }
}

fn centred(area: Rect, columns: u16, rows: u16) -> Rect {
    let (width, height) = (columns.min(area.width), rows.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
