//! What each event, and the passing of time, does to a game.

use super::{Character, Discount, Event, Fix, Game, Health, Millis};
use super::{Outcome, Phase, Player, Refusal, Role, Rules, Sweep, Track};
use crate::geo::Place;
use crate::text::Name;

const DOT_POINTS: u32 = 10;
const PELLET_POINTS: u32 = 50;
const FIRST_GHOST_POINTS: u32 = 200;
/// The time that a tagged ghost has to get its phone out after the pellet has worn off.
const REPORTING_TIME: Millis = 10_000;
/// How long after time is up a phone that had no signal may still say what happened before.
const LATEST_NEWS: Millis = 600_000;

impl Player {
    pub(super) fn report_by(&self) -> Option<Millis> {
        Some(self.blue.as_ref()?.end.saturating_add(REPORTING_TIME))
    }
}

impl Game {
    /// Lets time pass. It never runs backwards.
    pub fn advance(&mut self, to: Millis) {
        self.now = self.now.max(to);
        if self.power_ends.is_some_and(|ends| ends <= self.now) {
            self.end_power();
        }
        if let Some(limit) = self.time_up().filter(|limit| *limit <= self.now) {
            self.end(limit, Outcome::TimeUp);
        }
    }

    /// Lets time pass until `at`, then plays an event. A refused event changes nothing more,
    /// but a fix discounted as a jump is remembered, so that later fixes can confirm it.
    pub fn apply(&mut self, at: Millis, event: &Event) -> Result<(), Refusal> {
        self.advance(at);
        if self.phase() == Phase::Over && !self.counts_after_time(event) {
            return Err(Refusal::Over);
        }
        match *event {
            Event::Join { who, ref name } => self.join(who, name),
            Event::Leave { who } => self.leave(who),
            Event::Fix { who, fix } => self.locate(who, fix),
            Event::Start { who } => self.start(who),
            Event::Tagged { who } => self.tag(who, self.now),
            Event::TaggedEarlier { who, taken } => self.tag(who, taken.min(self.now)),
            Event::Revived { who } => self.revive(who),
            Event::Stop => {
                self.end(self.now, Outcome::Stopped);
                Ok(())
            }
            Event::Tick => Ok(()),
        }
    }

    /// Whether an event with this result changed the game, and so belongs in its log.
    pub(crate) fn remembers(&self, result: Result<(), Refusal>) -> bool {
        result.is_ok() || (result == Err(Discount::Jump.into()) && self.rules != Rules::Version1)
    }

    fn counts_after_time(&self, event: &Event) -> bool {
        let (Some((limit, Outcome::TimeUp)), Rules::Version2) = (self.ended, self.rules) else {
            return false;
        };
        match *event {
            Event::Fix { fix: Fix { taken, .. }, .. } | Event::TaggedEarlier { taken, .. } => {
                taken < limit && self.now - limit <= LATEST_NEWS
            }
            _ => *event == Event::Tick,
        }
    }

    fn join(&mut self, who: Character, name: &Name) -> Result<(), Refusal> {
        self.require_lobby()?;
        if self.players.contains_key(&who) {
            return Err(Refusal::Taken(who));
        }
        let name = name.clone();
        let player = Player { name, track: None, health: Health::Well, blue: None, times_eaten: 0 };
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
        for track in self.players.values_mut().filter_map(|player| player.track.as_mut()) {
            track.start(self.now);
        }
        Ok(())
    }

    fn locate(&mut self, who: Character, fix: Fix) -> Result<(), Refusal> {
        let (plan, ghost_box) = (self.board.plan(), self.board.ghost_box());
        let fix = Fix { taken: fix.taken.min(self.now), ..fix };
        let player = self.players.get_mut(&who).ok_or(Refusal::NotPlaying(who))?;
        if !(0.0..=plan.settings.accuracy_metres).contains(&fix.accuracy) {
            return Err(Discount::Poor.into());
        }
        let Some(started) = self.started else {
            // Nothing is at stake yet, and people may well arrive by bus.
            player.track = Some(Track::new(self.rules, fix));
            return Ok(());
        };
        if fix.taken < started && self.rules != Rules::Version1 {
            return Err(Discount::TooSoon.into());
        }
        let fix = Fix { taken: fix.taken.max(started), ..fix };
        let sweeps = match &mut player.track {
            Some(track) => track.follow(fix, plan)?,
            None => vec![player.track.insert(Track::new(self.rules, fix)).first_sweep(plan)],
        };
        if who == Character::Pacman {
            sweeps.iter().for_each(|sweep| self.eat(sweep));
        } else if let Health::Dead { since } = player.health
            // Only being there now counts: the way here may have been run before the tag.
            && let Some(fix) = player.track.as_ref().map(Track::last)
            && fix.taken >= since
            && fix.place.metres_to(ghost_box) <= plan.settings.closeness_metres
        {
            player.health = Health::Well;
        }
        Ok(())
    }

    fn eat(&mut self, sweep: &Sweep) {
        if self.dots_left() == 0 {
            return;
        }
        let clear = |places: &[Place], there: &mut [bool]| {
            let reached =
                places.iter().zip(there).filter(|(at, there)| **there && sweep.covers(**at));
            reached.fold(0, |eaten, (_, there)| {
                *there = false;
                eaten + 1
            })
        };
        let dots = clear(self.board.dots(), &mut self.dots);
        let pellets = clear(&self.board.plan().pellets, &mut self.pellets);
        self.score += dots * DOT_POINTS + pellets * PELLET_POINTS;
        let at = if self.rules == Rules::Version1 { self.now } else { sweep.at };
        if pellets > 0 {
            self.start_power(at);
        }
        if self.dots_left() == 0 {
            self.end(at, Outcome::PacmanWon);
        }
    }

    fn start_power(&mut self, at: Millis) {
        let ends = at.saturating_add(self.board.plan().settings.power_millis());
        self.next_ghost_points = FIRST_GHOST_POINTS;
        if ends > self.now && self.ended.is_none() {
            self.power_ends = Some(ends);
            self.change_ghosts(Health::Well, Health::Eatable);
        }
        for (who, player) in &mut self.players {
            let alive = !matches!(player.health, Health::Dead { .. });
            if who.role() == Role::Ghost && alive && self.rules != Rules::Version1 {
                player.blue.get_or_insert(at..ends).end = ends;
            }
        }
    }

    fn tag(&mut self, who: Character, at: Millis) -> Result<(), Refusal> {
        self.started.ok_or(Refusal::NotStarted)?;
        if who == Character::Pacman { self.catch_pacman(at) } else { self.eat_ghost(who, at) }
    }

    fn catch_pacman(&mut self, at: Millis) -> Result<(), Refusal> {
        let pursued = |(who, ghost): (&Character, &Player)| {
            let blue = ghost
                .blue
                .as_ref()
                .map_or(ghost.health == Health::Eatable, |blue| blue.contains(&at));
            who.role() == Role::Ghost && !blue && !matches!(ghost.health, Health::Dead { .. })
        };
        if self.lead_ends().is_some_and(|ends| at < ends) || !self.players.iter().any(pursued) {
            return Err(Refusal::NobodyPursuing);
        }
        self.end(at, Outcome::GhostsWon);
        Ok(())
    }

    fn eat_ghost(&mut self, who: Character, at: Millis) -> Result<(), Refusal> {
        let ghost = self.players.get_mut(&who).ok_or(Refusal::NotPlaying(who))?;
        let eatable = match &ghost.blue {
            Some(blue) => blue.start <= at && Some(at) < ghost.report_by(),
            None => ghost.health == Health::Eatable,
        };
        if !eatable {
            return Err(Refusal::NotEatable);
        }
        (ghost.health, ghost.blue) = (Health::Dead { since: at }, None);
        ghost.times_eaten += 1;
        self.score += self.next_ghost_points;
        self.next_ghost_points *= 2;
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
        // News that comes late may put an earlier ending in the place of "time is up".
        if self.ended.is_none_or(|(ended, _)| at < ended) {
            self.ended = Some((at, outcome));
        }
        self.end_power();
    }

    fn end_power(&mut self) {
        self.power_ends = None;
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
