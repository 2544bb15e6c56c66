//! The part of a receipt that answers proposals and votes.

use std::collections::BTreeMap;

use junkbot_engine::{Dice, Motion, Motions, Orders, What, resolve};
use junkbot_rules::{MAX_PROPOSALS, Name, Proposal, Reading, Request, Step, Vote};
use junkbot_state::State;
use junkbot_text::excerpt;

use crate::ballot::{Previews, add_ballot, add_proposal, vote_in_words};
use crate::events::Narrator;
use crate::page::Page;
use crate::preview::Preview;
use crate::prose::{capped, count, listed};

pub const NO_VOTING: &str = "This game has no voting, so proposals and votes are not filed. Nothing in a proposal is taken for an order.";

/// Why a proposal or a vote that was read is not filed.
pub enum Refused {
    TooManyProposals,
    NotOnBallot(u32),
    /// The nweek is reopened, so the next ballot is not settled.
    BallotUnsettled,
    /// A later mail has decided this already.
    Overtaken,
}

/// What a text did with a player's proposals and votes, and what they now have on file.
#[derive(Default)]
pub struct Voting {
    pub proposed: usize,
    pub withdrawn: Option<usize>,
    pub cast: usize,
    pub refused: Vec<Refused>,
    pub proposals: Vec<(Proposal, Preview)>,
    pub offered: Vec<(Proposal, Preview)>,
    pub votes: BTreeMap<u32, Vote>,
    /// Only if the ballot was asked for.
    pub previews: Previews,
}

impl Voting {
    pub fn then(self, later: Voting) -> Voting {
        Voting {
            proposed: self.proposed + later.proposed,
            withdrawn: later.withdrawn.or(self.withdrawn),
            cast: self.cast + later.cast,
            refused: self.refused.into_iter().chain(later.refused).collect(),
            ..later
        }
    }

    /// Such as "1 proposal and 2 votes filed", if anything changed.
    pub fn summary(&self) -> Option<String> {
        let filed = [(self.proposed, "proposal", "proposals"), (self.cast, "vote", "votes")];
        let filed = filed
            .iter()
            .filter(|(number, ..)| *number > 0)
            .map(|(number, one, many)| count(*number, one, many));
        match (filed.collect::<Vec<_>>(), self.withdrawn) {
            (filed, _) if !filed.is_empty() => Some(format!("{} filed", listed(filed, 2))),
            (_, Some(number @ 1..)) => {
                Some(format!("{} withdrawn", count(number, "proposal", "proposals")))
            }
            _ => None,
        }
    }
}

/// What would keep the player's proposals off the ballot, or their votes out of the tally.
fn obstacles(state: &State, name: &Name, steps: &[Step], voting: &Voting) -> Vec<String> {
    let Some(player) = state.world.find(name) else { return Vec::new() };
    let (mut orders, mut motions) = (Orders::default(), Motions::default());
    let motion = |(proposal, _): &(Proposal, Preview)| Motion {
        author: name.clone(),
        proposal: proposal.clone(),
    };
    motions.proposals = voting.proposals.iter().map(motion).collect();
    motions.votes = voting
        .votes
        .iter()
        .map(|(number, vote)| (*number, [(name.clone(), vote.clone())].into()))
        .collect();
    orders.file(player, steps);
    orders.file_motions(motions);
    // The commitment is public, and tells nothing of the real dice.
    let events =
        resolve(&state.world, &state.rules, &orders, &Dice::from_seed(&state.commitment)).events;
    let obstacle = |what: &What| match what {
        What::NotProposed { text, why } => Some(format!(
            "As things stand, \"{}\" will not reach the ballot: {}.",
            excerpt(text.as_str(), 60),
            Narrator { world: &state.world, player }.refusal(why)
        )),
        What::Decided(decision) if decision.barred.contains(&player) => {
            Some(format!("As things stand, a rule bars your vote on proposal {}.", decision.number))
        }
        _ => None,
    };
    events.iter().filter_map(|event| obstacle(&event.what)).collect()
}

fn refusal(refused: &Refused) -> String {
    match refused {
        Refused::TooManyProposals => format!("You can make {MAX_PROPOSALS} proposals an nweek. The rest are not filed."),
        Refused::NotOnBallot(number) => format!("Proposal {number} is not on the ballot, so your vote on it is not filed."),
        Refused::BallotUnsettled => "Your votes are not filed, as the moderator has reopened an nweek. Send them again when the next report brings the ballot.".into(),
        Refused::Overtaken => "You have sent a later mail about the same proposals, and that one stands.".into(),
    }
}

pub(crate) fn add_offered(page: &mut Page, offered: &[(Proposal, Preview)]) {
    page.heading("Did you mean to propose this?");
    offered.iter().for_each(|(proposal, preview)| add_proposal(page, proposal, Some(preview)));
    page.paragraph("It is not filed yet. To file it, reply \"yes\". If it is not what you meant, propose it again in words more like these.");
}

/// `steps` are the player's orders, which may spend the bandwidth that proposals need.
pub fn add_voting(
    page: &mut Page,
    state: &State,
    name: &Name,
    steps: &[Step],
    reading: &Reading,
    voting: &Voting,
) {
    if !state.rules.voting {
        return page.alert(NO_VOTING);
    }
    let mut refusals: Vec<String> = voting.refused.iter().map(refusal).collect();
    refusals.dedup();
    capped(refusals.into_iter(), 5).into_iter().for_each(|line| page.alert(line));
    match voting.withdrawn {
        Some(0) => page
            .paragraph("You had no proposals to withdraw. One that is on the ballot stays there."),
        Some(number) => page
            .paragraph(format!("You have withdrawn {}.", count(number, "proposal", "proposals"))),
        None => {}
    }
    if !voting.proposals.is_empty() {
        page.heading("Your proposals, as understood");
        voting
            .proposals
            .iter()
            .for_each(|(proposal, preview)| add_proposal(page, proposal, Some(preview)));
        page.paragraph(format!(
            "Each costs {} bandwidth when this nweek is resolved, and is voted on in the next. Until then, \"withdraw my proposals\" takes them back.",
            state.rules.proposal_price()
        ));
    }
    if !reading.left_out_of_proposals.is_empty() {
        page.paragraph("This does not read as a rule, and is left out of the proposal. Orders need an empty line before them.");
        page.quote(capped(
            reading.left_out_of_proposals.iter().map(|chat| excerpt(&chat.text, 200)),
            10,
        ));
    }
    let ballot = &state.world.ballot;
    let unvoted: Vec<_> =
        ballot.keys().filter(|number| !voting.votes.contains_key(number)).collect();
    if reading.requests.contains(&Request::Ballot) {
        add_ballot(page, state, &voting.previews, Some(&voting.votes));
        if ballot.is_empty() {
            page.paragraph("Nothing is on the ballot. To put something on the next one, begin a paragraph with \"propose:\".");
        }
    } else if !voting.votes.is_empty() {
        page.heading("Your votes");
        let line = |(number, vote): (&u32, &Vote)| {
            let text = ballot.get(number).map(|motion| excerpt(motion.proposal.text.as_str(), 120));
            format!("{number}: {}. {}", vote_in_words(vote), text.unwrap_or_default())
        };
        page.quote(voting.votes.iter().map(line));
        let rest = if unvoted.is_empty() {
            String::new()
        } else {
            format!(" You have not voted on {}.", listed(unvoted, 20))
        };
        page.paragraph(format!(
            "They are private until the tally, and a later vote replaces an earlier one.{rest}"
        ));
    }
    if !voting.proposals.is_empty() || !voting.votes.is_empty() {
        obstacles(state, name, steps, voting)
            .into_iter()
            .take(10)
            .for_each(|line| page.alert(line));
    }
}
