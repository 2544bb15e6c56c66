//! All that a screen needs to know of a game. It is also what a host sends its guests.

use junkbot_snake::{Pos, Size};
use serde::{Deserialize, Serialize};

use crate::scores::HighScore;
use crate::{Game, Phase, State, WormId};

/// Names longer than this many characters are cut.
pub const NAME_LENGTH: usize = 16;

/// One moment of a game. It may come off the network, so nothing in it is trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub level: String,
    pub size: Size,
    /// Rows of level-file symbols.
    pub lawn: Vec<String>,
    pub worms: Vec<WormView>,
    pub prizes: Vec<PrizeView>,
    pub phase: Phase,
    /// In steps a second.
    pub speed: f64,
    pub best: Vec<HighScore>,
    /// The worms steered from this screen, in the order of their keys.
    pub yours: Vec<WormId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WormView {
    pub id: WormId,
    pub name: String,
    pub is_bot: bool,
    pub score: u32,
    pub deaths: u32,
    pub state: State,
    /// Head first.
    pub body: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrizeView {
    pub at: Pos,
    pub value: u32,
    pub dropping: bool,
}

impl View {
    pub fn new(game: &Game, best: &[HighScore], yours: &[WormId]) -> Self {
        let world = game.world();
        let worms = game.seats().map(|(id, seat)| WormView {
            id,
            name: seat.name.clone(),
            is_bot: seat.bot.is_some(),
            score: seat.score,
            deaths: seat.deaths,
            state: world.worm(id).map_or(State::Crashed, |worm| worm.state()),
            body: world.worm(id).map_or(Vec::new(), |worm| worm.body().squares().collect()),
        });
        let prizes = world.prizes().iter().map(|prize| PrizeView {
            at: prize.at(),
            value: prize.value(),
            dropping: prize.is_dropping(),
        });
        Self {
            level: game.level().name.clone(),
            size: world.lawn().size(),
            lawn: world.lawn().rows(),
            worms: worms.collect(),
            prizes: prizes.collect(),
            phase: game.phase(),
            speed: game.speed(),
            best: best.to_vec(),
            yours: yours.to_vec(),
        }
    }

    /// The worms steered from this screen.
    pub fn own_worms(&self) -> impl Iterator<Item = &WormView> {
        self.worms.iter().filter(|worm| self.yours.contains(&worm.id))
    }
}
