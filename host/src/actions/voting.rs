//! Files proposals and votes, and finds what proposals would do.

use junkbot_engine::Motion;
use junkbot_report::ballot::{self, Previews};
use junkbot_report::preview::{LastNweek, preview};
use junkbot_report::voting::{Refused, Voting};
use junkbot_rules::{Name, Proposal, Request};
use junkbot_state::{Change, State};

use super::advance::resolved;
use super::filing::Submission;
use crate::Result;
use crate::game::Game;

/// A file that only a preview needs is no reason to stop a mail.
fn last_nweek(game: &mut Game) -> Option<(State, Change)> {
    let nweek = Some(game.record.nweek() - 1).filter(|&nweek| nweek > 0)?;
    resolved(game, nweek).ok().map(|(state, change, _)| (state, change))
}

fn borrowed(last: &Option<(State, Change)>) -> LastNweek<'_> {
    last.as_ref().map(|(state, change)| (state, change))
}

/// What each proposal on the ballot would do.
pub fn previews(game: &mut Game) -> Previews {
    if game.record.state().world.ballot.is_empty() {
        return Previews::new();
    }
    let last = last_nweek(game);
    ballot::previews(game.record.state(), borrowed(&last))
}

pub fn file(game: &mut Game, name: &Name, nweek: u32, submission: &Submission) -> Result<Voting> {
    let Submission { reading, arrival, .. } = *submission;
    let mut voting = Voting::default();
    if !game.record.state().rules.voting {
        return Ok(voting);
    }
    let (ballot, is_open) = (&game.record.state().world.ballot, nweek == game.record.nweek());
    let orders = game.orders.edit(nweek)?;
    // "Withdraw my proposals" beside a new one means the old ones, wherever it stands.
    if reading.requests.contains(&Request::WithdrawProposals) {
        voting.withdrawn = Some(orders.motions.withdraw(name, arrival));
    }
    for request in &reading.requests {
        let filed = match request {
            Request::Propose(proposal) => {
                orders.motions.propose(name, proposal, arrival).map(|()| voting.proposed += 1)
            }
            Request::Vote(..) if !is_open => Err(Refused::BallotUnsettled),
            Request::Vote(number, vote) => orders
                .motions
                .vote(name, *number, vote.clone(), ballot, arrival)
                .map(|()| voting.cast += 1),
            _ => Ok(()),
        };
        voting.refused.extend(filed.err());
    }
    if let Some(done) = voting.summary().filter(|_| nweek < game.record.frontier()) {
        orders.announce_refiling(format!(
            "For {name}, the moderator had {done} after the first tally."
        ));
    }
    if is_open {
        voting.votes = orders.motions.votes_of(name, ballot);
    }
    let own: Vec<Proposal> =
        orders.motions.proposals_of(name).map(|own| own.proposal.clone()).collect();
    let last = (!own.is_empty() || !reading.offered_proposals.is_empty())
        .then(|| last_nweek(game))
        .flatten();
    let with_preview = |proposal: &Proposal| {
        let motion = Motion { author: name.clone(), proposal: proposal.clone() };
        (proposal.clone(), preview(game.record.state(), borrowed(&last), None, &motion))
    };
    voting.proposals = own.iter().map(with_preview).collect();
    voting.offered = reading.offered_proposals.iter().map(with_preview).collect();
    if reading.requests.contains(&Request::Ballot) {
        voting.previews = previews(game);
    }
    Ok(voting)
}
