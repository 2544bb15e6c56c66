//! Puts a player's orders on file. Mail, confirmation and the moderator all come through here.

use junkbot_rules::{Name, Reading, Request, Step};
use junkbot_state::{Change, Filed, Remark, Source};
use junkbot_text::excerpt;

use crate::failure::Outcome;
use crate::game::{Game, Order, Standing};

const MOST_REMARKS: usize = 3;
const LONGEST_REMARK: usize = 500;

/// What filing a text did.
#[derive(Default)]
pub struct Filing {
    pub nweek: u32,
    /// The nweek that the text was pinned to, if it is another.
    pub wrong_nweek: Option<u32>,
    pub filed: bool,
    pub replaced: bool,
    pub cancelled: bool,
    pub cancelled_standing: bool,
    pub remarks: Vec<String>,
    pub remarks_refused: usize,
    /// What will be done in the nweek, as things now stand.
    pub on_file: Vec<Step>,
    pub standing: Vec<Step>,
}

impl Filing {
    pub fn summary(&self) -> String {
        match self {
            Filing { wrong_nweek: Some(pinned), .. } => {
                format!("nothing filed, as the orders are for nweek {pinned}")
            }
            Filing { filed: true, nweek, .. } => {
                format!(
                    "{} filed for nweek {nweek}",
                    crate::words::count(self.on_file.len(), "step", "steps")
                )
            }
            Filing { cancelled: true, .. } => "orders cancelled".into(),
            Filing { cancelled_standing: true, .. } => "standing orders cancelled".into(),
            _ => "no orders filed".into(),
        }
    }
}

impl Game {
    /// How a player's orders stand, with nothing changed.
    pub fn on_file(&mut self, name: &Name, nweek: u32) -> Outcome<Filing> {
        let standing = self.roster.get(name).and_then(|member| member.standing.clone());
        let standing =
            standing.filter(|_| nweek == self.frontier()).map(|s| s.steps).unwrap_or_default();
        let sent = self.book(nweek)?.orders.get(name).map(|order| order.steps.clone());
        Ok(Filing {
            nweek,
            on_file: sent.unwrap_or(standing.clone()),
            standing,
            ..Filing::default()
        })
    }

    pub fn file(
        &mut self,
        name: &Name,
        nweek: u32,
        text: &str,
        reading: &Reading,
        source: Source,
    ) -> Outcome<Filing> {
        let was = self.on_file(name, nweek)?;
        if let Some(&pinned) = reading.nweeks.iter().find(|&&pinned| pinned != nweek) {
            return Ok(Filing { wrong_nweek: Some(pinned), ..was });
        }
        let is_frontier = nweek == self.frontier();
        let cancelled = reading.requests.contains(&Request::Cancel);
        let stops_standing = cancelled || reading.requests.contains(&Request::CancelStanding);
        let cancelled_standing = stops_standing && !was.standing.is_empty();
        if cancelled_standing {
            self.roster.update(name, |member| member.standing = None);
        }
        if cancelled || (cancelled_standing && was.on_file == was.standing) {
            self.book(nweek)?.orders.remove(name);
        }
        let (filed, mut replaced) = (!reading.steps.is_empty(), false);
        if filed {
            let filing = self.ledger.next_filing();
            let order = Order { filing, source, steps: reading.steps.clone(), text: text.into() };
            replaced = self.book(nweek)?.orders.insert(name.clone(), order).is_some();
            if !reading.standing.is_empty() && is_frontier {
                let standing = Standing { steps: reading.standing.clone(), filing };
                self.roster.update(name, |member| member.standing = Some(standing));
            }
        }
        if !is_frontier && (filed || cancelled) {
            self.rule(Change::Refile(Filed {
                player: name.clone(),
                source,
                steps: reading.steps.clone(),
            }))?;
        }
        let now = self.on_file(name, nweek)?;
        let mut filing = Filing { filed, replaced, cancelled, cancelled_standing, ..now };
        self.file_remarks(name, reading, &mut filing)?;
        Ok(filing)
    }

    fn file_remarks(&mut self, name: &Name, reading: &Reading, filing: &mut Filing) -> Outcome {
        let book = self.book(filing.nweek)?;
        for request in &reading.requests {
            let Request::Say(text) = request else { continue };
            let remark = Remark { player: name.clone(), text: excerpt(text, LONGEST_REMARK) };
            // Corrected orders often repeat the rest of the first mail.
            if !book.remarks.contains(&remark) {
                if book.remarks.iter().filter(|said| said.player == *name).count() >= MOST_REMARKS {
                    filing.remarks_refused += 1;
                    continue;
                }
                book.remarks.push(remark.clone());
            }
            filing.remarks.push(remark.text);
        }
        Ok(())
    }
}
