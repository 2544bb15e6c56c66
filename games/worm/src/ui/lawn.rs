//! The look of the Lawn and what is on it.

use junkbot_snake::ratatui::style::{Color, Style};
use junkbot_snake::{Board, Pos, Tile, body_style, colour};

use crate::view::{PrizeView, View, WormView};
use crate::{Ground, Prize, State};

const WALL: Tile =
    Tile::new(['#', '#'], Style::new().fg(Color::Indexed(137)).bg(Color::Indexed(94)));
const SLOW: Tile =
    Tile::new([',', ','], Style::new().fg(Color::Indexed(73)).bg(Color::Indexed(23)));
/// By value: from grey at 1 to gold at 9.
const PRIZE_COLOURS: [u8; Prize::FULL_VALUE as usize] =
    [242, 244, 101, 137, 136, 172, 178, 220, 226];

pub fn board(view: &View, coloured: bool) -> Board {
    let mut board = Board::new(view.size);
    for (row, y) in view.lawn.iter().zip(0..=u8::MAX) {
        for (symbol, x) in row.chars().zip(0..=u8::MAX) {
            match Ground::from_symbol(symbol) {
                Some(Ground::Wall) => board.paint(Pos::new(x, y), WALL),
                Some(Ground::Slow) => board.paint(Pos::new(x, y), SLOW),
                Some(Ground::Grass) | None => {}
            }
        }
    }
    for prize in &view.prizes {
        board.paint(prize.at, prize_tile(prize));
    }
    view.worms.iter().for_each(|worm| paint_aim(&mut board, view, worm));
    view.worms.iter().for_each(|worm| paint_worm(&mut board, worm, coloured));
    board
}

/// The character on a worm's head and beside its score.
pub fn mark(worm: &WormView) -> char {
    "123456789ABCDEFG".chars().nth(worm.id.0).unwrap_or('+')
}

/// Its mark where a square has one character, and a digit is a Prize.
pub fn letter(worm: &WormView) -> char {
    ('A'..='P').nth(worm.id.0).unwrap_or('+')
}

fn paint_worm(board: &mut Board, worm: &WormView, coloured: bool) {
    let Some((&head, rest)) = worm.body.split_first() else { return };
    let alive = worm.state != State::Crashed;
    let style = body_style(colour(worm.id.0), alive);
    let (face, skin, narrow) =
        if alive { ('@', 'o', letter(worm).to_ascii_lowercase()) } else { ('X', 'x', 'x') };
    let body = Tile::new([skin, if coloured { skin } else { mark(worm) }], style);
    rest.iter().for_each(|&pos| board.paint(pos, body.when_narrow(narrow)));
    board.paint(head, Tile::new([face, mark(worm)], style.bold()).when_narrow(letter(worm)));
}

fn paint_aim(board: &mut Board, view: &View, worm: &WormView) {
    if let (Some(&head), Some(aim)) = (worm.body.first(), worm.aim)
        && let Some(ahead) = view.size.step(head, aim)
    {
        let arrow = ['^', '>', 'v', '<'][aim as usize];
        board.paint(ahead, Tile::new([arrow; 2], Style::new().fg(colour(worm.id.0)).bold()));
    }
}

/// A Prize shows its value, dims with it, and blinks as it drops.
fn prize_tile(prize: &PrizeView) -> Tile {
    let value = prize.value.clamp(1, Prize::FULL_VALUE);
    let shade = Color::Indexed(PRIZE_COLOURS[value as usize - 1]);
    let style = if prize.dropping {
        Style::new().fg(shade)
    } else {
        Style::new().fg(Color::Indexed(16)).bg(shade)
    };
    let digit = char::from(b'0' + value as u8);
    Tile::new(['$', digit], style.bold()).when_narrow(digit)
}
