//! The line that a program is sent each turn, and the line that it answers.

use std::time::Duration;

use junkbot_snake::text::excerpt;
use junkbot_snake::{Direction, Pos, Turn};
use serde::{Deserialize, Serialize};

use crate::{Apple, Record, Settings, View};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Request<'a> {
    version: u32,
    turn: u32,
    you: usize,
    width: u32,
    height: u32,
    snakes: Vec<SnakeState>,
    blues: &'a [Pos],
    reds: &'a [Pos],
    seed: u64,
    timeout_ms: u128,
    settings: &'a Settings,
}

#[derive(Serialize)]
struct SnakeState {
    alive: bool,
    length: usize,
    growth: i32,
    heading: Direction,
    body: Vec<Pos>,
    #[serde(flatten)]
    record: Record,
}

#[derive(Deserialize)]
struct Answer {
    turn: u32,
    #[serde(rename = "move")]
    choice: Turn,
}

pub fn request(view: &View, seed: u64, timeout: Duration) -> String {
    let View { you, position, records, settings } = *view;
    let snakes = position.snakes().iter().zip(records).map(|(snake, &record)| SnakeState {
        alive: snake.is_alive(),
        length: snake.body().length(),
        growth: snake.growth(),
        heading: snake.body().heading(),
        body: snake.body().squares().collect(),
        record,
    });
    let request = Request {
        version: VERSION,
        turn: position.turns_played() + 1,
        you,
        width: settings.width,
        height: settings.height,
        snakes: snakes.collect(),
        blues: position.apples(Apple::Blue),
        reds: position.apples(Apple::Red),
        seed,
        timeout_ms: timeout.as_millis(),
        settings,
    };
    serde_json::to_string(&request).expect("a request is only numbers and names") + "\n"
}

/// The turn that a line answers and its move, or else what is wrong with it.
pub fn answer(line: &str) -> Result<(u32, Turn), String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let Answer { turn, choice } = serde_json::from_str(line).map_err(|_| {
        format!(
            "it wrote `{}`; an answer is {{\"turn\": N, \"move\": \"left\", \"straight\" or \
             \"right\"}}, and anything else belongs on standard error",
            excerpt(line, 60)
        )
    })?;
    Ok((turn, choice))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::rules::tests::{BARE, game};

    #[test]
    fn a_bot_is_told_lengths_tiles_orientations_deaths_apples_and_records() {
        let mut game = game(".v..R .0... >>1B.", BARE);
        game.play(&[]);
        let records = [Record { wins: 1, kills: 2, deaths: 3 }, Record::default()];
        let view = View { you: 1, position: game.position(), records: &records, settings: &BARE };
        let sent: Value = serde_json::from_str(&request(&view, 9, Duration::ZERO)).unwrap();
        let snakes = json!([
            {"alive": false, "length": 2, "growth": 0, "heading": "south",
             "body": [[1, 1], [1, 0]], "wins": 1, "kills": 2, "deaths": 3},
            {"alive": true, "length": 3, "growth": 3, "heading": "east",
             "body": [[3, 2], [2, 2], [1, 2]], "wins": 0, "kills": 0, "deaths": 0},
        ]);
        assert_eq!(sent["snakes"], snakes);
        let rest = ["turn", "you", "blues", "reds"].map(|key| sent[key].clone());
        assert_eq!(rest, [json!(2), json!(1), json!([]), json!([[4, 0]])]);
    }

    #[test]
    fn an_answer_needs_its_turn_and_one_of_three_moves() {
        let windows = "\u{feff}{\"move\": \"left\", \"turn\": 3, \"note\": 1}\r\n";
        assert_eq!(answer(windows), Ok((3, Turn::Left)));
        for line in ["left", r#"{"move":"left"}"#, r#"{"turn":1,"move":"up"}"#, "\x1b[2J"] {
            assert!(answer(line).is_err_and(|detail| !detail.contains('\x1b')), "{line}");
        }
    }
}
