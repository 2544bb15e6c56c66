//! The line that a program is sent each turn, and the line that it answers.

use std::time::Duration;

use junkbot_snake::{Direction, Pos, Turn};
use serde::{Deserialize, Serialize};

use crate::{Apple, Record, Settings, View};

const VERSION: u32 = 1;
pub const ANSWER_FORM: &str = r#"an answer is {"turn": N, "move": "left", "straight" or "right"}"#;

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
    choice: String,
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

/// The turn that a line answers, if it is an answer, and its move, if that is one of the three.
pub fn answer(line: &str) -> Option<(u32, Option<Turn>)> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let Answer { turn, choice } = serde_json::from_str(line).ok()?;
    Some((turn, serde_json::from_value(choice.into()).ok()))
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
        assert_eq!(answer(windows), Some((3, Some(Turn::Left))));
        assert_eq!(answer(r#"{"turn":1,"move":"up"}"#), Some((1, None)));
        assert_eq!(["left", r#"{"move":"left"}"#].map(answer), [None, None]);
    }
}
