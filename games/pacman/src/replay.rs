//! Running a log through the rules again, so that the browser needs no copy of them.

use serde::Serialize;

use crate::game::{Event, Game, Map, Millis, Phase, View, Viewer};
use crate::log::Log;

const FRAME_GAP: Millis = 1000;
/// Longer games get wider gaps, to keep a replay to a few megabytes.
const MOST_FRAMES: Millis = 1800;

/// A view and its time: one message of a live game, or one frame of a replay.
#[derive(Serialize)]
pub(crate) struct Frame {
    pub now: Millis,
    #[serde(flatten)]
    pub view: View,
}

#[derive(Serialize)]
pub(crate) struct Replay {
    map: Map,
    frames: Vec<Frame>,
}

impl Replay {
    /// An onlooker's views from the start of the game to its end, or to `now` if that is sooner.
    pub fn new(log: &Log, now: Millis) -> Self {
        let mut last = log.game().clone();
        last.advance(now);
        let start = log.entries.iter().find(|entry| matches!(entry.event, Event::Start { .. }));
        let start = start.map_or(last.now(), |entry| entry.at);
        let longest = last.board().plan().settings.limit_millis();
        let played = log.game().now().saturating_sub(start);
        let span = match log.game().phase() {
            Phase::Over => played.min(longest),
            _ => last.now().saturating_sub(start).min(longest),
        };
        let gap = FRAME_GAP.max(span / MOST_FRAMES);

        let mut game = Game::with_rules(last.board().clone(), last.rules());
        let mut entries = log.entries.iter().peekable();
        let mut frames = Vec::new();
        for now in (0..span).step_by(gap as usize).map(|elapsed| start + elapsed) {
            while let Some(entry) = entries.next_if(|entry| entry.at <= now) {
                // Reading the log has shown that every entry follows the rules.
                let _ = game.apply(entry.at, &entry.event);
            }
            game.advance(now);
            frames.push(Frame { now, view: game.view(Viewer::Onlooker) });
        }
        frames.push(Frame { now: start + span, view: last.view(Viewer::Onlooker) });
        Replay { map: last.map(Viewer::Onlooker), frames }
    }
}
