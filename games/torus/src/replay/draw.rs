//! One frame of a replay: the torus laid flat, and the snakes' fortunes beside it.

use junkbot_snake::ratatui::Frame;
use junkbot_snake::ratatui::layout::{Constraint, Layout};
use junkbot_snake::ratatui::style::{Color, Style, Stylize};
use junkbot_snake::ratatui::text::Line;
use junkbot_snake::ratatui::widgets::{Paragraph, Wrap};
use junkbot_snake::text::excerpt;
use junkbot_snake::{Board, Tile, colour, too_small};

use super::Playback;
use crate::{Apple, Game, Played, Position, words};

const INK: Color = Color::Indexed(231);
const BLUE: Tile = Tile::new(['B', '+'], Style::new().fg(INK).bg(Color::Indexed(27)));
const RED: Tile = Tile::new(['R', '-'], Style::new().fg(INK).bg(Color::Indexed(160)));
/// The heading and the keys.
const TEXT_ROWS: u16 = 2;
const PANEL_COLUMNS: u16 = 20;

fn mark(seat: usize) -> char {
    char::from(b'1' + seat as u8)
}

pub fn board(position: &Position) -> Board {
    let mut board = Board::new(position.size());
    for (apple, tile) in [(Apple::Blue, BLUE), (Apple::Red, RED)] {
        position.apples(apple).iter().for_each(|&pos| board.paint(pos, tile));
    }
    for (seat, snake) in position.snakes().iter().enumerate() {
        board.paint_body(snake.body().squares(), mark(seat), colour(seat), snake.is_alive());
    }
    board
}

pub(super) fn frame(frame: &mut Frame, played: &Played, game: &Game, playback: &Playback) {
    let area = frame.area();
    let (columns, rows) = Board::least(game.position().size());
    if let Some(apology) = too_small(area, (columns, rows + TEXT_ROWS)) {
        return frame.render_widget(apology, area);
    }
    let board = board(game.position());
    let columns = board.width_within(area.width.saturating_sub(PANEL_COLUMNS));
    let [top, middle, bottom] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(area);
    let [mut left, right] = Layout::horizontal([Constraint::Length(columns), Constraint::Fill(1)])
        .spacing(1)
        .areas(middle);
    (left.width, left.height) = (columns, rows);

    let action = if playback.playing { "pause" } else { "play" };
    let keys = format!("space {action}  ←→ step  q quit  ↑↓ speed  Home End jump");
    frame.render_widget(heading(playback), top);
    frame.render_widget(&board, left);
    frame.render_widget(Paragraph::new(panel(played, game)).wrap(Wrap { trim: false }), right);
    frame.render_widget(keys.dim(), bottom);
}

fn heading(&Playback { turn, last, speed, playing }: &Playback) -> Line<'static> {
    let state = match playing {
        true => format!("{} a second", words::count(speed as usize, "turn")),
        false if turn == last => "the end".into(),
        false => "paused".into(),
    };
    Line::from(vec!["Snakes on a Torus".bold(), format!("  Turn {turn} of {last}  {state}").into()])
}

fn panel(played: &Played, game: &Game) -> Vec<Line<'static>> {
    let mut lines = vec![Line::default()];
    for (seat, snake) in game.position().snakes().iter().enumerate() {
        let chip = format!("@{}", mark(seat)).fg(Color::Indexed(16)).bg(colour(seat));
        let (length, score) = (snake.body().length(), game.record(seat).score(game.settings()));
        lines.extend([
            Line::from(vec![chip, format!(" {}", words::short(&played.bots[seat])).bold()]),
            format!("   length {length}, score {score}").into(),
            format!("   {}", words::fate(snake.death(), &played.bots)).into(),
        ]);
    }
    lines.push(Line::default());
    if game.ending().is_some() {
        lines.push(words::ending(played).bold().into());
    }
    let so_far = played.faults.iter().filter(|fault| fault.turn <= game.position().turns_played());
    lines.extend(so_far.map(|fault| {
        let report = words::fault(fault, &played.bots);
        let brief = match report.split_once('\n') {
            Some((headline, _)) => format!("{headline} … (quit to read it)"),
            None => report,
        };
        excerpt(&brief, 400).yellow().into()
    }));
    lines
}
