//! The proposals and votes of one nweek. They are filed apart from steps.

use std::collections::BTreeMap;

use junkbot_engine::{Ballot, Motion, Motions};
use junkbot_report::voting::Refused;
use junkbot_rules::{MAX_PROPOSALS, Name, Proposal, Rule, Vote};
use serde::{Deserialize, Serialize};

use super::arrival::Arrival;

#[derive(Serialize, Deserialize)]
struct Cast {
    vote: Vote,
    /// What was voted on. After an undo, another proposal may have the number.
    text: Rule,
    arrival: Arrival,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FiledMotions {
    proposals: Vec<(Motion, Arrival)>,
    /// When each player last withdrew theirs.
    withdrawn: BTreeMap<Name, Arrival>,
    votes: BTreeMap<Name, BTreeMap<u32, Cast>>,
}

impl FiledMotions {
    /// Those that an nweek was resolved with.
    pub fn resolved(motions: Motions, ballot: &Ballot, arrival: Arrival) -> FiledMotions {
        let proposals = motions.proposals.into_iter().map(|motion| (motion, arrival)).collect();
        let mut filed = FiledMotions { proposals, ..FiledMotions::default() };
        for (number, votes) in motions.votes {
            votes
                .into_iter()
                .for_each(|(name, vote)| _ = filed.vote(&name, number, vote, ballot, arrival));
        }
        filed
    }

    pub fn is_empty(&self) -> bool {
        self.proposals.is_empty() && self.withdrawn.is_empty() && self.votes.is_empty()
    }

    pub fn proposals_of<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Motion> {
        self.proposals.iter().map(|(motion, _)| motion).filter(move |motion| motion.author == *name)
    }

    /// Corrected orders often repeat the rest of the first mail, so the same text counts once.
    pub fn propose(
        &mut self,
        name: &Name,
        proposal: &Proposal,
        arrival: Arrival,
    ) -> Result<(), Refused> {
        if self.withdrawn.get(name).is_some_and(|withdrawn| arrival.is_before(*withdrawn)) {
            return Err(Refused::Overtaken);
        }
        if self.proposals_of(name).any(|own| own.proposal.text == proposal.text) {
            return Ok(());
        }
        if self.proposals_of(name).count() >= MAX_PROPOSALS {
            return Err(Refused::TooManyProposals);
        }
        self.proposals.push((Motion { author: name.clone(), proposal: proposal.clone() }, arrival));
        Ok(())
    }

    /// Returns how many it takes back.
    pub fn withdraw(&mut self, name: &Name, arrival: Arrival) -> usize {
        if self.withdrawn.get(name).is_none_or(|last| last.is_before(arrival)) {
            self.withdrawn.insert(name.clone(), arrival);
        }
        let is_taken_back = |(motion, filed): &mut (Motion, Arrival)| {
            motion.author == *name && !arrival.is_before(*filed)
        };
        self.proposals.extract_if(.., is_taken_back).count()
    }

    pub fn vote(
        &mut self,
        name: &Name,
        number: u32,
        vote: Vote,
        ballot: &Ballot,
        arrival: Arrival,
    ) -> Result<(), Refused> {
        let text = ballot.get(&number).ok_or(Refused::NotOnBallot(number))?.proposal.text.clone();
        let own = self.votes.entry(name.clone()).or_default();
        if own.get(&number).is_some_and(|last| arrival.is_before(last.arrival)) {
            return Err(Refused::Overtaken);
        }
        own.insert(number, Cast { vote, text, arrival });
        Ok(())
    }

    pub fn votes_of(&self, name: &Name, ballot: &Ballot) -> BTreeMap<u32, Vote> {
        let Some(own) = self.votes.get(name) else { return BTreeMap::new() };
        let is_on = |number: &u32, cast: &Cast| {
            ballot.get(number).is_some_and(|open| open.proposal.text == cast.text)
        };
        // An undo can renumber the ballot, and a vote follows its proposal.
        let moved: Vec<&Cast> =
            own.iter().filter(|(number, cast)| !is_on(number, cast)).map(|own| own.1).collect();
        let vote_on = |number: &u32| {
            let mut casts = own.get(number).into_iter().chain(moved.iter().copied());
            Some((*number, casts.find(|cast| is_on(number, cast))?.vote.clone()))
        };
        ballot.keys().filter_map(vote_on).collect()
    }

    /// As the engine takes them.
    pub fn gather(&self, ballot: &Ballot, people: u32) -> Motions {
        let mut motions = Motions::default();
        motions.people = people;
        let mut proposals: Vec<_> = self.proposals.iter().collect();
        proposals.sort_by_key(|(_, arrival)| arrival.sequence);
        motions.proposals = proposals.into_iter().map(|(motion, _)| motion.clone()).collect();
        for name in self.votes.keys() {
            for (number, vote) in self.votes_of(name, ballot) {
                motions.votes.entry(number).or_default().insert(name.clone(), vote);
            }
        }
        motions
    }

    pub fn forget(&mut self, name: &Name) {
        self.proposals.retain(|(motion, _)| motion.author != *name);
        self.votes.remove(name);
    }
}
