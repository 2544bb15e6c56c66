//! What each event, and the passing of time, does to a game.

use super::{Character, Discount, Event, Fix, Game, GhostState, Health, Millis};
use super::{Outcome, Phase, Player, Power, Refusal, Role, Track};
use crate::geo::Place;
use crate::text::Name;

const DOT_POINTS: u32 = 10;
const PELLET_POINTS: u32 = 50;
const FIRST_GHOST_POINTS: u32 = 200;

impl Game {
    /// Lets time pass. It never runs backwards.
    pub fn advance(&mut self, to: Millis) {
        self.now = self.now.max(to);
        if self.power.is_some_and(|power| power.ends <= self.now) {
            self.end_power();
        }
        if let Some(limit) = self.time_up().filter(|limit| *limit <= self.now) {
            self.end(limit, Outcome::TimeUp);
        }
    }

    /// Lets time pass until `at`, then plays an event. A refused event changes nothing more.
    pub fn apply(&mut self, at: Millis, event: &Event) -> Result<(), Refusal> {
        self.advance(at);
        if self.phase() == Phase::Over {
            return Err(Refusal::Over);
        }
        match *event {
            Event::Join { who, ref name } => self.join(who, name),
            Event::Leave { who } => self.leave(who),
            Event::Fix { who, fix } => self.locate(who, fix),
            Event::Start { who } => self.start(who),
            Event::Tagged { who: Character::Pacman } => self.catch_pacman(),
            Event::Tagged { who } => self.eat_ghost(who),
            Event::Revived { who } => self.revive(who),
            Event::Stop => {
                self.end(self.now, Outcome::Stopped);
                Ok(())
            }
        }
    }

    fn join(&mut self, who: Character, name: &Name) -> Result<(), Refusal> {
        self.require_lobby()?;
        if self.players.contains_key(&who) {
            return Err(Refusal::Taken(who));
        }
        let player =
            Player { name: name.clone(), track: None, health: Health::Well, times_eaten: 0 };
        self.players.insert(who, player);
        Ok(())
    }

    fn leave(&mut self, who: Character) -> Result<(), Refusal> {
        self.require_lobby()?;
        self.players.remove(&who).map(drop).ok_or(Refusal::NotPlaying(who))
    }

    fn start(&mut self, who: Character) -> Result<(), Refusal> {
        self.require_lobby()?;
        if self.player(who).map(|_| who.role())? != Role::Pacman {
            return Err(Refusal::OnlyPacmanStarts);
        }
        self.started = Some(self.now);
        // Time spent waiting must not be saved up as distance that could have been run.
        for track in self.players.values_mut().filter_map(|player| player.track.as_mut()) {
            track.last.taken = self.now;
        }
        Ok(())
    }

    fn locate(&mut self, who: Character, fix: Fix) -> Result<(), Refusal> {
        let settings = self.board.plan().settings;
        let (started, ghost_box) = (self.started, self.board.ghost_box());
        let fix = Fix { taken: fix.taken.min(self.now), ..fix };
        let player = self.player(who)?;
        if !(0.0..=settings.accuracy_metres).contains(&fix.accuracy) {
            return Err(Discount::Poor.into());
        }
        let Some(started) = started else {
            // Nothing is at stake yet, and people may well arrive by bus.
            player.track = Some(Track::new(fix));
            return Ok(());
        };
        let fix = Fix { taken: fix.taken.max(started), ..fix };
        let from = match &mut player.track {
            Some(track) => track.follow(fix)?,
            None => player.track.insert(Track::new(fix)).last.place,
        };
        let passed =
            |place: Place| place.metres_to_line(from, fix.place) <= settings.closeness_metres;
        if who == Character::Pacman {
            self.eat(passed);
        } else if let Health::Dead { since } = player.health
            // Only being there now counts: the way here may have been run before the tag.
            && fix.taken >= since
            && fix.place.metres_to(ghost_box) <= settings.closeness_metres
        {
            player.health = Health::Well;
        }
        Ok(())
    }

    fn eat(&mut self, passed: impl Fn(Place) -> bool) {
        let clear = |places: &[Place], there: &mut [bool]| {
            let reached = places.iter().zip(there).filter(|(at, there)| **there && passed(**at));
            reached.fold(0, |eaten, (_, there)| {
                *there = false;
                eaten + 1
            })
        };
        let dots = clear(self.board.dots(), &mut self.dots);
        let pellets = clear(&self.board.plan().pellets, &mut self.pellets);
        self.score += dots * DOT_POINTS + pellets * PELLET_POINTS;
        if pellets > 0 {
            let ends = self.now.saturating_add(self.board.plan().settings.power_millis());
            self.power = Some(Power { ends, next_ghost_points: FIRST_GHOST_POINTS });
            self.change_ghosts(Health::Well, Health::Eatable);
        }
        if self.dots_left() == 0 {
            self.end(self.now, Outcome::PacmanWon);
        }
    }

    fn catch_pacman(&mut self) -> Result<(), Refusal> {
        self.started.ok_or(Refusal::NotStarted)?;
        if !self.players.keys().any(|who| self.ghost_state(*who) == Some(GhostState::Pursuing)) {
            return Err(Refusal::NobodyPursuing);
        }
        self.end(self.now, Outcome::GhostsWon);
        Ok(())
    }

    fn eat_ghost(&mut self, who: Character) -> Result<(), Refusal> {
        self.started.ok_or(Refusal::NotStarted)?;
        let ghost = self.players.get_mut(&who).ok_or(Refusal::NotPlaying(who))?;
        let (Health::Eatable, Some(power)) = (ghost.health, &mut self.power) else {
            return Err(Refusal::NotEatable);
        };
        ghost.health = Health::Dead { since: self.now };
        ghost.times_eaten += 1;
        self.score += power.next_ghost_points;
        power.next_ghost_points *= 2;
        Ok(())
    }

    fn revive(&mut self, who: Character) -> Result<(), Refusal> {
        let ghost = self.player(who)?;
        if !matches!(ghost.health, Health::Dead { .. }) {
            return Err(Refusal::NotDead);
        }
        ghost.health = Health::Well;
        Ok(())
    }

    fn end(&mut self, at: Millis, outcome: Outcome) {
        self.ended.get_or_insert((at, outcome));
        self.end_power();
    }

    fn end_power(&mut self) {
        self.power = None;
        self.change_ghosts(Health::Eatable, Health::Well);
    }

    fn change_ghosts(&mut self, from: Health, to: Health) {
        for (who, player) in &mut self.players {
            if who.role() == Role::Ghost && player.health == from {
                player.health = to;
            }
        }
    }

    fn require_lobby(&self) -> Result<(), Refusal> {
        if self.started.is_some() { Err(Refusal::AlreadyStarted) } else { Ok(()) }
    }

    fn player(&mut self, who: Character) -> Result<&mut Player, Refusal> {
        self.players.get_mut(&who).ok_or(Refusal::NotPlaying(who))
    }
}
