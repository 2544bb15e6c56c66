//! A test for each sentence of the rules, and for each ruling.

use junkbot_snake::{Body, Dice, Direction, Pos, Size, Turn};

use super::*;
use crate::{Settings, Spawn};

use Turn::{Left, Right, Straight};

/// No apples but those in the picture.
pub const BARE: Settings = Settings { blues: 0, reds: 0, ..Settings::DEFAULT };

/// A game from a picture whose rows are separated by spaces. `B` and `R` are apples. Each
/// snake is a trail of `^ > v <` that leads to its head, `0` to `3`.
pub fn game(picture: &str, settings: Settings) -> Game {
    let rows: Vec<_> = picture.split(' ').map(str::as_bytes).collect();
    let size = Size { width: rows[0].len() as u8, height: rows.len() as u8 };
    let symbol = |pos: Pos| rows[usize::from(pos.y)][usize::from(pos.x)];
    let behind = |&(pos, _): &(Pos, Direction)| {
        let mut arrows = Direction::ALL.into_iter().zip(b"^>v<");
        arrows.find_map(|(way, &arrow)| {
            let from = size.wrap(pos, way.opposite());
            (symbol(from) == arrow).then_some((from, way))
        })
    };
    let heads = (b'0'..=b'3').filter_map(|head| size.squares().find(|&pos| symbol(pos) == head));
    let bodies = heads.map(|head| {
        let trail: Vec<_> =
            std::iter::successors(behind(&(head, Direction::North)), behind).collect();
        let &(tail, heading) = trail.last().unwrap();
        let mut body = Body::new(tail, heading);
        trail.iter().rev().for_each(|&(pos, way)| body.extend(size.wrap(pos, way), way));
        body
    });
    let mut game = Game::new(settings, 2, 1).unwrap();
    game.position = Position::new(size, bodies);
    for pos in size.squares() {
        match symbol(pos) {
            b'B' => game.position.put_apple(Apple::Blue, pos),
            b'R' => game.position.put_apple(Apple::Red, pos),
            _ => {}
        }
    }
    game
}

fn squares(game: &Game, seat: usize) -> Vec<[u8; 2]> {
    game.position().snakes()[seat].body().squares().map(Into::into).collect()
}

fn causes(game: &Game) -> Vec<Option<Cause>> {
    game.position().snakes().iter().map(|snake| Some(snake.death()?.cause)).collect()
}

fn scores(game: &Game) -> Vec<i64> {
    let seats = 0..game.position().snakes().len();
    seats.map(|seat| game.record(seat).score(game.settings())).collect()
}

fn after(turns: usize, picture: &str, settings: Settings) -> Game {
    let mut game = game(picture, settings);
    (0..turns).for_each(|_| game.play(&[]));
    game
}

/// The length, and the column of the tail, after each turn of going straight along `row`.
fn along<const TURNS: usize>(row: &str) -> ([usize; TURNS], [u8; TURNS]) {
    let mut game = game(&format!("{row:.<20} {:.<20}", ">1"), BARE);
    let bodies = [(); TURNS].map(|()| {
        game.play(&[]);
        squares(&game, 0)
    });
    (bodies.each_ref().map(Vec::len), bodies.each_ref().map(|body| body.last().unwrap()[0]))
}

#[test]
fn a_game_has_two_to_four_snakes() {
    let allowed = [0, 1, 2, 3, 4, 5].map(|snakes| Game::new(BARE, snakes, 1).is_ok());
    assert_eq!(allowed, [false, false, true, true, true, false]);
}

#[test]
fn each_snake_starts_at_one_of_four_fixed_positions() {
    let starts = [
        [[3, 3], [2, 3], [1, 3]],
        [[11, 11], [12, 11], [13, 11]],
        [[11, 3], [11, 2], [11, 1]],
        [[3, 11], [3, 12], [3, 13]],
    ];
    for snakes in 2..=4 {
        let game = Game::new(Settings::DEFAULT, snakes, snakes as u64).unwrap();
        (0..snakes).for_each(|seat| assert_eq!(squares(&game, seat), starts[seat]));
    }
}

#[test]
fn each_snake_moves_forwards_one_square_a_turn() {
    let game = after(2, ">>0... ....1<", BARE);
    assert_eq!(squares(&game, 0), [[4, 0], [3, 0], [2, 0]]);
    assert_eq!(squares(&game, 1), [[2, 1], [3, 1]]);
}

#[test]
fn a_move_is_left_straight_or_right() {
    for (turn, head) in [(Left, [1, 0]), (Straight, [2, 1]), (Right, [1, 2])] {
        let mut game = game(".... >0.. .... >1..", BARE);
        game.play(&[turn]);
        assert_eq!(squares(&game, 0), [head, [1, 1]]);
    }
}

#[test]
fn a_snake_stops_moving_upon_death() {
    let game = after(3, "..v.. ..0.. >>1..", BARE);
    assert_eq!(game.position().snakes()[0].death().unwrap().turn, 1);
    assert_eq!(squares(&game, 0), [[2, 1], [2, 0]]);
}

#[test]
fn the_board_wraps_in_both_directions() {
    let game = after(1, "...2.. ...^>0 ...... 1<v... ..3...", BARE);
    assert_eq!([0, 1, 2, 3].map(|seat| squares(&game, seat)[0]), [[0, 1], [5, 3], [3, 4], [2, 0]]);
}

#[test]
fn the_dimensions_are_a_setting() {
    let sized = |width, height| Game::new(Settings { width, height, ..BARE }, 4, 1);
    assert_eq!(sized(5, 100).unwrap().position().size(), Size { width: 5, height: 100 });
    assert_eq!(sized(4, 9).unwrap_err().to_string(), "the width must be from 5 to 100, not 4");
    assert!(sized(9, 256 + 9).is_err());
}

#[test]
fn apples_spawn_in_random_locations() {
    let blues = |seed| Game::new(Settings::DEFAULT, 2, seed).unwrap().position().clone();
    let places: std::collections::HashSet<_> =
        (0..1000).flat_map(|seed| blues(seed).apples(Apple::Blue).to_vec()).collect();
    assert_eq!(places.len(), 15 * 15 - 6, "every square but the snakes'");
    assert_eq!(blues(7), blues(7));
}

#[test]
fn apples_may_spawn_only_to_replace_one_consumed() {
    let game = after(1, ">0B.. >1R.. .B...", Settings { blues: 2, reds: 1, ..BARE });
    let (blues, reds) = (game.position().apples(Apple::Blue), game.position().apples(Apple::Red));
    assert_eq!((blues.len(), reds.len()), (2, 1));
    assert!(blues[0] == Pos::new(1, 2) && blues[1] != Pos::new(2, 0) && reds[0] != Pos::new(2, 1));
}

#[test]
fn apples_may_spawn_at_a_random_rate() {
    let large = Settings { width: 100, height: 100, spawn: Spawn::Random, ..BARE };
    let mut game = Game::new(Settings { blue_rate: 50, red_rate: 10, ..large }, 2, 1).unwrap();
    (0..400).for_each(|_| game.play(&[]));
    let [blues, reds] = [Apple::Blue, Apple::Red].map(|kind| game.position().apples(kind).len());
    assert!((170..230).contains(&blues) && (25..55).contains(&reds), "{blues}, {reds}");
}

#[test]
fn a_blue_increases_length_by_three() {
    assert_eq!(along(">0B").0, [2, 3, 4, 5, 5, 5]);
}

#[test]
fn a_red_reduces_length_by_two() {
    assert_eq!(along(">>>>>0R").0, [6, 5, 4, 4, 4]);
}

#[test]
fn a_red_reduces_length_to_a_minimum_of_two() {
    assert_eq!(along(">>0RRR").0, [3, 2, 2, 2, 2]);
    assert_eq!(along(">0RRB").0, [2, 2, 2, 3, 4, 5, 5], "and leaves no debt");
}

#[test]
fn length_increases_by_the_tail_not_moving() {
    assert_eq!(along(">0BB").1, [1, 1, 1, 1, 1, 1, 1, 2]);
}

#[test]
fn length_decreases_by_the_tail_moving_an_extra_space() {
    assert_eq!(along(">>>>>0R").1, [1, 3, 5, 6]);
}

#[test]
fn a_blue_then_a_red_holds_the_tail_for_one_turn() {
    assert_eq!(along(">>0BR"), ([3, 4, 4, 4], [1, 1, 2, 3]));
}

#[test]
fn a_snake_dies_on_its_own_body() {
    let mut game = game(">>v.. .0<.. ..... >1...", BARE);
    game.play(&[Right]);
    assert_eq!(causes(&game), [Some(Cause::Itself), None]);
    assert_eq!(scores(&game), [-10, 0], "and is no kill");
}

#[test]
fn a_snake_dies_on_a_living_snake() {
    assert_eq!(causes(&after(1, ".v.. .0.. >>1.", BARE)), [Some(Cause::Snake(1)), None]);
}

#[test]
fn a_snake_dies_on_a_dead_snake_which_scores_the_kill() {
    let game = after(3, ">2...v. .....0. ....>>1", BARE);
    assert_eq!(causes(&game)[2], None);
    let game = after(4, ">2...v. .....0. ....>>1", BARE);
    assert_eq!(causes(&game), [Some(Cause::Snake(1)), None, Some(Cause::Snake(0))]);
    assert_eq!(scores(&game), [0, 10, -10]);
}

#[test]
fn heads_that_meet_all_die_and_each_scores_one_kill() {
    for picture in [">>>0B1<.", ">01<.", "..v... ..2... >0.1<. ......"] {
        let (before, game) = (game(picture, BARE), after(1, picture, BARE));
        assert_eq!(game.ending(), Some(Ending::AllDead));
        assert_eq!(game.position().squares(), before.position().squares(), "nobody moved or ate");
        for seat in 0..game.position().snakes().len() {
            assert_eq!(game.record(seat), Record { wins: 0, kills: 1, deaths: 1 });
        }
    }
}

#[test]
fn two_heads_that_enter_a_third_snake_are_both_its_kills() {
    let game = after(1, "..2... >0^1<. ..^... ......", BARE);
    assert_eq!(causes(&game), [Some(Cause::Snake(2)), Some(Cause::Snake(2)), None]);
    assert_eq!(scores(&game), [-10, -10, 20]);

    let where_its_tail_was = after(1, "..2... >0^1<. ...... ......", BARE);
    assert_eq!(scores(&where_its_tail_was), [0, 0, 0], "they meet head on");
}

#[test]
fn a_square_that_a_tail_is_leaving_is_safe() {
    assert_eq!(causes(&after(9, ">0>1.", BARE)), [None, None]);
    assert_eq!(causes(&after(9, ">>>0 >1..", BARE)), [None, None], "one's own tail too");
    let both_squares = after(2, "..v..... ..0..... ........ >>>>1R..", BARE);
    assert_eq!(causes(&both_squares), [None, None], "a shrinking tail leaves two");
}

#[test]
fn a_tail_that_is_held_or_dies_is_not_leaving() {
    assert_eq!(causes(&after(2, ">0>1B..", BARE)), [Some(Cause::Snake(1)), None]);
    let pile_up = after(1, ">0>1.2<", BARE);
    assert_eq!(causes(&pile_up), [Cause::Snake(1), Cause::HeadOn(2), Cause::HeadOn(1)].map(Some));
}

/// Snake 0 dies on turn 1, and snake 1, going straight, on turn 5.
const DOOMED: &str = ">>v.>1.... ^0<....... ^.........";
/// Snake 0 dies on turn 1, and snake 1 can go straight for ever.
const WALKOVER: &str = ".v... .0... >>1..";

#[test]
fn a_win_is_100_a_kill_10_and_a_death_minus_10() {
    assert_eq!(scores(&after(9, WALKOVER, BARE)), [-10, 110]);
    let other = Settings { win_score: 7, kill_score: 1, death_score: -3, ..BARE };
    assert_eq!(scores(&after(9, WALKOVER, other)), [-3, 8]);
}

#[test]
fn the_last_snake_wins_by_surviving_the_grace_period() {
    for grace in [0, 1, 5] {
        let settings = Settings { grace, ..BARE };
        assert_eq!(after(grace as usize, WALKOVER, settings).ending(), None);
        let game = after(99, WALKOVER, settings);
        assert_eq!(game.ending(), Some(Ending::Won(1)));
        assert_eq!(game.position().turns_played(), 1 + grace);
    }
}

#[test]
fn the_game_is_tied_if_the_last_snake_dies_soon_after() {
    let ending = |grace| after(9, DOOMED, Settings { grace, ..BARE }).ending();
    assert_eq!([ending(3), ending(4)], [Some(Ending::Won(1)), Some(Ending::AllDead)]);
}

#[test]
fn at_the_turn_limit_several_snakes_tie_and_a_lone_one_wins() {
    let settings = Settings { turn_limit: 3, ..BARE };
    let game = after(9, ">0... >1...", settings);
    assert_eq!((game.ending(), game.position().turns_played()), (Some(Ending::TurnLimit), 3));
    assert_eq!(scores(&game), [0, 0]);
    assert_eq!(after(3, WALKOVER, settings).ending(), Some(Ending::Won(1)));
}

#[test]
fn random_games_keep_the_board_sound() {
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let [width, height, blues, reds] = [5, 5, 0, 0].map(|least| least + dice.below(9));
        let spawn = [Spawn::Replace, Spawn::Random][seed as usize % 2];
        let settings = Settings { width, height, blues, reds, spawn, turn_limit: 80, ..BARE };
        let mut game = Game::new(settings, 2 + seed as usize % 3, seed).unwrap();
        while game.ending().is_none() {
            let position = game.position();
            assert_sound(position, seed);
            let open = |snake| {
                let turns = Turn::ALL.into_iter();
                dice.pick(turns.filter(|&t| position.blocker(position.ahead(snake, t)).is_none()))
            };
            let turns: Vec<_> =
                position.snakes().iter().map(open).map(|turn| turn.unwrap_or(Left)).collect();
            game.play(&turns);
        }
        assert_sound(game.position(), seed);
    }
}

/// Nothing overlaps, bodies are joined up, and the squares agree with the lists.
fn assert_sound(position: &Position, seed: u64) {
    let mut expected = junkbot_snake::Grid::new(position.size(), Square::Empty);
    let mut put = |pos, square| {
        assert_eq!(std::mem::replace(&mut expected[pos], square), Square::Empty, "seed {seed}");
    };
    for (snake, seat) in position.snakes().iter().zip(0..) {
        let body = snake.body();
        assert!(body.length() >= 2 && body.length() as i32 + snake.growth() >= 2, "seed {seed}");
        let mut joints = body.squares().zip(body.squares().skip(1));
        assert!(joints.all(|(a, b)| position.size().wrapped_distance(a, b) == 1), "seed {seed}");
        body.squares().for_each(|pos| put(pos, Square::Snake(seat)));
    }
    for colour in [Apple::Blue, Apple::Red] {
        position.apples(colour).iter().for_each(|&pos| put(pos, Square::Apple(colour)));
    }
    assert_eq!(&expected, position.squares(), "seed {seed}");
}
