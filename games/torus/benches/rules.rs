//! Turns a second of the bare rules on one core: `cargo bench -p junkbot-torus`.
//!
//! Games of four snakes on 11×11 are recorded first and then played again, so the time is
//! the rules' alone: setting up, moving, new apples and judging the end.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use junkbot_torus::{Entrant, Game, Referee, Settings, Turn};

const GAMES: u64 = 1000;
const SNAKES: usize = 4;

struct Recording {
    seed: u64,
    turns: Vec<[Turn; SNAKES]>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut referee = Referee::default();
    (referee.settings.width, referee.settings.height) = (11, 11);
    let bots = vec![Entrant::parse("random")?; SNAKES];
    let (mut whole, mut all_alive) = (Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let moves = referee.play(&bots, seed)?.moves;
        let at = |turn| std::array::from_fn(|seat| *moves[seat].get(turn).unwrap_or(&Turn::Left));
        let until =
            |end: Option<usize>| Recording { seed, turns: (0..end.unwrap_or(0)).map(at).collect() };
        whole.push(until(moves.iter().map(Vec::len).max()));
        all_alive.push(until(moves.iter().map(Vec::len).min()));
    }
    for (title, games) in [("whole games", whole), ("until the first death", all_alive)] {
        println!("{title}: {:.1} million turns a second", rate(referee.settings, &games)? / 1e6);
    }
    Ok(())
}

/// Counts the thread's own time, which other work on the machine does not stretch.
fn rate(settings: Settings, games: &[Recording]) -> Result<f64, Box<dyn std::error::Error>> {
    let (began, mut played) = (ThreadTime::now(), 0);
    while began.elapsed() < Duration::from_secs(2) {
        for Recording { seed, turns } in games {
            let mut game = Game::new(settings, SNAKES, *seed)?;
            turns.iter().for_each(|turn| game.play(black_box(turn)));
            played += u64::from(black_box(&game).position().turns_played());
        }
    }
    Ok(played as f64 / began.elapsed().as_secs_f64())
}
