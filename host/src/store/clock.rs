//! The deadline, and the mails about it.

use chrono::{DateTime, Utc};
use junkbot_rules::Name;
use serde::{Deserialize, Serialize};

use super::{Game, Kind, Mail};
use crate::failure::Outcome;
use crate::settings::Settings;
use crate::words;

#[derive(Default, Serialize, Deserialize)]
pub struct Clock {
    pub opened: DateTime<Utc>,
    pub deadline: DateTime<Utc>,
    /// The schedule that the deadline was worked out from.
    schedule: String,
    pub paused: Option<DateTime<Utc>>,
    pub reminded: bool,
    /// Whether the deadline has moved since the players were told it.
    pub has_moved: bool,
}

impl Clock {
    pub fn new(settings: &Settings, opened: DateTime<Utc>, deadline: DateTime<Utc>) -> Clock {
        Clock { opened, deadline, schedule: settings.schedule_text.clone(), ..Clock::default() }
    }
}

impl Game {
    /// A new schedule applies at once, unless it would end an nweek before players can be told.
    pub(super) fn follow_schedule(&mut self) -> Outcome {
        let clock = &mut self.ledger.clock;
        if clock.schedule != self.settings.schedule_text {
            clock.schedule = self.settings.schedule_text.clone();
            let deadline = self.settings.schedule.first_deadline(clock.opened);
            let notice = self.settings.schedule.period().length() / 5;
            if deadline > self.now + notice || !self.folder.path("sent").exists() {
                clock.has_moved |= deadline != clock.deadline && self.ledger.next_mail > 0;
                clock.deadline = deadline;
            }
        }
        Ok(())
    }

    /// Whether the deadline is counting down.
    pub fn is_running(&self) -> bool {
        !self.is_over() && !self.is_reopened() && self.ledger.clock.paused.is_none()
    }

    /// The people who have no orders for the open nweek, standing or new.
    pub fn silent_people(&mut self) -> Outcome<Vec<Name>> {
        let (nweek, is_reopened) = (self.nweek(), self.is_reopened());
        self.book(nweek)?;
        let unprovided = self.roster.people().filter(|m| is_reopened || m.standing.is_none());
        let names = unprovided.map(|member| &member.name);
        let playing = names.filter(|name| self.state.world.find(name).is_some());
        Ok(playing.filter(|name| !self.books[&nweek].orders.contains_key(name)).cloned().collect())
    }

    /// Whether `run` should resolve the open nweek, having fetched all mail up to a time.
    pub fn is_due(&mut self, fetched: DateTime<Utc>) -> Outcome<bool> {
        if !self.is_running() || fetched >= self.ledger.clock.deadline {
            return Ok(self.is_running());
        }
        if !self.settings.advance_early || fetched < self.ledger.clock.opened {
            return Ok(false);
        }
        // Standing orders do not count here, or a game of them alone would race away.
        let people: Vec<Name> = self.roster.people().map(|member| member.name.clone()).collect();
        let book = self.book(self.nweek())?;
        Ok(!people.is_empty() && people.iter().all(|name| book.orders.contains_key(name)))
    }

    /// Queues the nweek's one reminder if it is time. Returns how many it went to.
    pub fn remind(&mut self) -> Outcome<Option<usize>> {
        let clock = &self.ledger.clock;
        let lead = self.settings.remind.map(|lead| lead.min((clock.deadline - clock.opened) / 2));
        if !self.is_running()
            || clock.reminded
            || lead.is_none_or(|lead| self.now < clock.deadline - lead)
        {
            return Ok(None);
        }
        self.ledger.clock.reminded = true;
        let silent = self.silent_people()?;
        let members: Vec<_> = silent.iter().filter_map(|name| self.roster.get(name)).collect();
        let scene = self.scene();
        self.post_to_each(&members, |member| {
            Mail::new(Kind::Reminder, words::reminder(&scene, member))
        })?;
        Ok(Some(silent.len()))
    }

    /// Tells everyone how the clock stands now.
    pub fn announce_deadline(&mut self, why: Option<&str>) -> Outcome {
        self.ledger.clock.has_moved = false;
        let (scene, people) = (self.scene(), self.roster.people().collect::<Vec<_>>());
        self.post_to_each(&people, |_| Mail::new(Kind::Deadline, words::new_deadline(&scene, why)))
    }
}
