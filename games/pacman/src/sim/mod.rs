//! Simulated runners. They play through the same events as people, with imperfect phones.

mod paths;

use paths::Paths;

use crate::board::Board;
use crate::game::{Character, Event, Fix, Game, GhostState, Phase, Standings};
use crate::geo::Place;
use crate::text::Name;

/// How far a ghost can see Pac-Man with its own eyes, in metres.
const SIGHT: f64 = 45.0;
/// How far Pac-Man keeps from a pursuing ghost.
const WARINESS: f64 = 30.0;
/// How near is near enough to tag.
const ARM: f64 = 4.0;

struct Runner {
    who: Character,
    place: Place,
    /// The next stop.
    heading: Place,
    /// Where a ghost with nobody in sight is going to look.
    patrol: Place,
    metres_a_second: f64,
}

pub(crate) struct Simulation {
    paths: Paths,
    pacman: Runner,
    ghosts: Vec<Runner>,
    dice: fastrand::Rng,
}

impl Simulation {
    pub fn new(board: &Board, seed: u64) -> Self {
        let mut dice = fastrand::Rng::with_seed(seed);
        let [pacman, ghosts @ ..] = Character::ALL.map(|who| {
            let place = board.start(who);
            let pace = if who == Character::Pacman { 3.8 } else { 2.0 };
            let metres_a_second = pace + dice.f64() * 0.6;
            Runner { who, place, heading: place, patrol: place, metres_a_second }
        });
        Simulation { paths: Paths::new(board), pacman, ghosts: ghosts.into(), dice }
    }

    /// Everybody joins and stands at their starting spot.
    pub fn gather(&self, game: &Game) -> Vec<Event> {
        let names = ["Chomp Bot", "Red Bot", "Pink Bot", "Cyan Bot", "Orange Bot"];
        let runners = std::iter::once(&self.pacman).chain(&self.ghosts).zip(names);
        let arrive = |(&Runner { who, place, .. }, name)| {
            let fix = Fix { place, accuracy: 5.0, taken: game.now() };
            [Event::Join { who, name: Name::built_in(name) }, Event::Fix { who, fix }]
        };
        runners.flat_map(arrive).collect()
    }

    /// What the runners do in the second that ends at the game's present time.
    pub fn second(&mut self, game: &Game) -> Vec<Event> {
        if game.phase() == Phase::Lobby {
            return vec![Event::Start { who: Character::Pacman }];
        }
        let goal = self.pacmans_step(game);
        self.pacman.run(goal);
        let mut events = vec![self.pacman.report(game, &mut self.dice)];
        for ghost in &mut self.ghosts {
            let state = game.ghost_state(ghost.who);
            let goal = ghost.haunt(game, self.pacman.place, &self.paths, &mut self.dice);
            ghost.run(goal);
            events.push(ghost.report(game, &mut self.dice));
            let touching = ghost.place.metres_to(self.pacman.place) <= ARM;
            let home = ghost.place == game.board().ghost_box();
            events.extend(match state {
                Some(GhostState::Pursuing) if touching => {
                    Some(Event::Tagged { who: self.pacman.who })
                }
                Some(GhostState::Eatable) if touching => Some(Event::Tagged { who: ghost.who }),
                Some(GhostState::Dead) if home => Some(Event::Revived { who: ghost.who }),
                _ => None,
            });
        }
        events
    }

    fn pacmans_step(&self, game: &Game) -> Place {
        let here = self.pacman.place;
        let ghosts = |state| -> Vec<Place> {
            let ghosts = self.ghosts.iter().filter(|g| game.ghost_state(g.who) == Some(state));
            ghosts.map(|ghost| ghost.place).collect()
        };
        let dangers = ghosts(GhostState::Pursuing);
        let safe = |stop: Place| dangers.iter().all(|ghost| stop.metres_to(*ghost) > WARINESS);
        let prey = ghosts(GhostState::Eatable).into_iter().find(|g| here.metres_to(*g) < SIGHT);
        let wanted: Vec<Place> = match prey {
            Some(ghost) => vec![self.paths.nearest(ghost)],
            None => game.food().collect(),
        };
        self.paths.step(here, |stop| wanted.contains(&stop), safe).unwrap_or_else(|| {
            // The way is barred by a ghost, or the streets do not join up.
            let across_country = wanted
                .first()
                .filter(|_| dangers.iter().all(|g| here.metres_to(*g) > 2.0 * WARINESS));
            across_country.copied().unwrap_or_else(|| self.paths.flee(here, &dangers))
        })
    }
}

impl Runner {
    /// A ghost's next stop.
    fn haunt(
        &mut self,
        game: &Game,
        pacman: Place,
        paths: &Paths,
        dice: &mut fastrand::Rng,
    ) -> Place {
        let in_sight = self.place.metres_to(pacman) < SIGHT;
        if self.place == self.patrol {
            self.patrol = paths.any_stop(dice);
        }
        let goal = match game.ghost_state(self.who) {
            None | Some(GhostState::Waiting) => return self.place,
            Some(GhostState::Eatable) if in_sight => return paths.flee(self.place, &[pacman]),
            Some(GhostState::Pursuing) if in_sight => paths.nearest(pacman),
            Some(GhostState::Dead) => game.board().ghost_box(),
            Some(_) => self.patrol,
        };
        paths.step(self.place, |stop| stop == goal, |_| true).unwrap_or(goal)
    }

    /// Runs for a second, turning towards `next` only on reaching a stop.
    fn run(&mut self, next: Place) {
        if self.place == self.heading {
            self.heading = next;
        }
        self.place = self.place.towards(self.heading, self.metres_a_second);
    }

    /// A fix a metre or so out, and now and then far out.
    fn report(&self, game: &Game, dice: &mut fastrand::Rng) -> Event {
        let accuracy = if dice.u32(..50) == 0 { 250.0 } else { 5.0 };
        let mut error = || (dice.f64() - 0.5) * accuracy * 0.4;
        let fix = Fix { place: self.place.moved(error(), error()), accuracy, taken: game.now() };
        Event::Fix { who: self.who, fix }
    }
}

/// Plays a whole game with simulated runners. The same board and seed give the same game.
pub fn simulate(board: Board, seed: u64) -> Standings {
    let mut simulation = Simulation::new(&board, seed);
    let mut game = Game::new(board);
    let mut events = simulation.gather(&game);
    loop {
        for event in events {
            // Like people, the runners send poor fixes and claim tags too late.
            let _ = game.apply(game.now(), &event);
        }
        game.advance(game.now() + 1000);
        if let Some(standings) = game.standings() {
            return standings;
        }
        events = simulation.second(&game);
    }
}
