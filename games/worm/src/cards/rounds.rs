//! How a round starts and ends, and where things may appear.

use super::*;
use crate::scores::HighScore;

fn counted(picture: &str, players: usize) -> Game {
    game(picture, players).with_countdown(30 * TICK)
}

fn play_out(game: &mut Game) {
    while game.phase() == Phase::Running {
        game.tick();
    }
}

#[test]
fn several_players_set_off_together_after_a_countdown() {
    let mut game = counted(FIELD, 2);
    [South, West, North].into_iter().for_each(|way| game.steer(ME, way));
    for second in [3, 2, 1] {
        let screen = shown(&game);
        assert!(screen.contains(&format!("Starting in {second}")));
        assert!(screen.contains("^^") && screen.contains("<<@2"), "each one's aim is shown");
        (0..10).for_each(|_| game.tick());
    }
    assert_eq!(heads(&game), [at(2, 2), at(8, 4)]);
    game.tick();
    assert_eq!(heads(&game), [at(2, 1), at(7, 4)], "the last aim, or else the longest run");

    game.restart();
    game.steer(OTHER, North);
    assert!(shown(&game).contains("Starting in 3"));
}

#[test]
fn a_lone_player_starts_at_once_even_among_bots() {
    let mut game = counted(FIELD, 1);
    game.join("bot", Some(Bot::Random)).unwrap();
    game.steer(ME, North);
    game.tick();
    assert_eq!(heads(&game)[0], at(2, 1));
}

#[test]
fn game_over_names_each_cause() {
    for (picture, players, way, cause) in [
        ("@.", 1, North, "Player hit the edge"),
        ("@.#", 1, East, "Player hit a wall"),
        ("@..@", 2, East, "Player hit Player"),
    ] {
        let mut game = counted(picture, players);
        game.steer(ME, way);
        play_out(&mut game);
        let screen = shown(&game);
        assert_eq!(screen.matches(cause).count(), players, "{cause}");
        game.restart();
        assert_eq!(view(&game).worms[0].crash, None);
    }
    // It claims a Prize on the way round, so that its tail does not leave in time.
    let mut game = game("@. ..", 1);
    for way in [East, South, West, North] {
        game.steer(ME, way);
        game.tick();
    }
    assert!(shown(&game).contains("Player hit their own worm"));
}

#[test]
fn game_over_names_the_winner_and_a_new_record() {
    let mut game = game(FIELD, 1);
    game.end();
    assert!(shown(&game).contains(" Game over "), "nobody beats nobody");
    game.join("smart", Some(Bot::Smart)).unwrap();
    for (scores, verdict) in [([9, 8], "Player wins"), ([8, 9], "smart wins"), ([9, 9], "a tie")] {
        let mut view = view(&game);
        view.worms.iter_mut().zip(scores).for_each(|(worm, score)| worm.score = score);
        view.records.best = vec![HighScore { name: "Ada".into(), score: 9 }];
        view.records.is_new_record = scores[1] == 8;
        let screen = text(&draw_on(&mut terminal(40, 24), &view));
        assert!(screen.contains(&format!("Game over: {verdict}")), "{verdict}");
        assert_eq!(screen.contains("New record by Ada!"), scores[1] == 8);
    }
}

#[test]
fn nothing_appears_where_no_worm_can_go() {
    // In each, the worms belong west of column 4.
    for picture in [
        "....#... ....#... ....#...",
        "@...#...... ....#...... ....#......",
        "@@..#.. @...#@. ....#..", // Nobody takes the fourth start.
        ".@.#.#.. ...#.#.. @..#.#..",
    ] {
        for seed in 0..10 {
            let mut game = Game::new(level(picture), 1, seed);
            for bot in [Bot::Random, Bot::Greedy, Bot::Random] {
                game.join("bot", Some(bot)).unwrap();
            }
            if seed % 2 == 0 {
                game.restart();
            }
            game.start();
            for _ in 0..100 {
                game.tick();
                let prizes = game.world().prizes().iter().map(Prize::at);
                assert!(prizes.chain(heads(&game)).all(|at| at.x < 4), "{picture}, seed {seed}");
            }
        }
    }
}

#[test]
fn players_who_start_walled_apart_both_get_prizes() {
    let prize_column = |seed| {
        let mut game = Game::new(level("@.#.#.@"), 7, seed);
        ["a", "b"].into_iter().for_each(|name| _ = game.join(name, None));
        game.start();
        game.world().prizes()[0].at().x
    };
    let columns: std::collections::BTreeSet<_> = (0..30).map(prize_column).collect();
    assert_eq!(Vec::from_iter(columns), [1, 5]);
}
