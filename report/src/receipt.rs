//! The answer to a player's mail: what was understood, and what it is likely to do.

use junkbot_rules::{Name, Reading, Request, Step};

use crate::faults::add_faults;
use crate::forecast::add_forecast;
use crate::game_info::GameInfo;
use crate::messages::{self, Relayed};
use crate::offer::{add_offer, question};
use crate::page::Page;
use crate::prose::count;
use crate::seat::{self, SeatNews};
use crate::voting::{Voting, add_offered, add_voting};
use crate::{guide, rules};

/// What filing a text did.
#[derive(Default)]
pub struct Filing {
    pub nweek: u32,
    /// The nweek that the text was pinned to, if it is another.
    pub wrong_nweek: Option<u32>,
    /// Whether its orders were left out, because later ones stand.
    pub is_overtaken: bool,
    pub filed: bool,
    /// Whether it left an offer open.
    pub offered: bool,
    pub replaced: bool,
    pub cancelled: bool,
    pub cancelled_standing: bool,
    pub remarks: Vec<String>,
    pub remarks_refused: usize,
    /// How many remarks it took back, if it asked to.
    pub unsaid: Option<usize>,
    /// What will be done in the nweek, as things now stand.
    pub on_file: Vec<Step>,
    pub standing: Vec<Step>,
    /// Set if a house bot has the seat, to its last nweek if it has one.
    pub away: Option<Option<u32>>,
    pub came_back: bool,
    pub messages: Vec<Relayed>,
    pub seat: Vec<SeatNews>,
    /// Whether a `yes` would pass the text on to the moderator.
    pub may_pass_on: bool,
    /// Set if the text had to do with proposals or votes.
    pub voting: Option<Voting>,
}

impl Filing {
    /// This and a later filing, as one.
    pub fn then(self, later: Filing) -> Filing {
        Filing {
            wrong_nweek: later.wrong_nweek.or(if later.filed { None } else { self.wrong_nweek }),
            is_overtaken: later.is_overtaken || (self.is_overtaken && !later.filed),
            filed: later.filed || (self.filed && !later.cancelled),
            replaced: later.replaced || self.replaced,
            cancelled: later.cancelled || self.cancelled,
            cancelled_standing: later.cancelled_standing || self.cancelled_standing,
            remarks: [self.remarks, later.remarks].concat(),
            remarks_refused: self.remarks_refused + later.remarks_refused,
            unsaid: later.unsaid.or(self.unsaid),
            came_back: later.came_back || self.came_back,
            messages: self.messages.into_iter().chain(later.messages).collect(),
            seat: self.seat.into_iter().chain(later.seat).collect(),
            voting: [self.voting, later.voting].into_iter().flatten().reduce(Voting::then),
            ..later
        }
    }

    pub fn summary(&self) -> String {
        match self.voting.as_ref().and_then(Voting::summary) {
            Some(voting) if self.filed => format!("{}, and {voting}", self.summary_of_orders()),
            Some(voting) => voting,
            None => self.summary_of_orders(),
        }
    }

    fn summary_of_orders(&self) -> String {
        match self {
            Filing { wrong_nweek: Some(pinned), .. } => {
                format!("nothing filed, as the orders are for nweek {pinned}")
            }
            Filing { filed: true, nweek, .. } => {
                format!("{} filed for nweek {nweek}", count(self.on_file.len(), "step", "steps"))
            }
            Filing { offered: true, .. } => "asked what was meant".into(),
            Filing { cancelled: true, .. } => "orders cancelled".into(),
            Filing { cancelled_standing: true, .. } => "standing orders cancelled".into(),
            Filing { is_overtaken: true, .. } => "not filed, as later orders stand".into(),
            _ if self.messages.iter().any(|message| !message.sent_to.is_empty()) => {
                "a message relayed".into()
            }
            Filing { away: Some(_), .. } => "no orders filed, and a house bot has the seat".into(),
            _ => "no orders filed".into(),
        }
    }
}

/// Something about the mail itself that its sender should know.
pub enum Warning {
    /// It answers a mail about this nweek, now resolved.
    Late(u32),
    NewKey,
    NothingToConfirm,
    /// Its heading names this other nweek.
    Headed(u32),
    /// Nothing was read from this line on.
    Cut(String),
    NothingToAccept,
    NothingToRepeat,
    /// Its orders may stand inside the quote.
    InQuote,
    /// Its text is signed or encrypted in a form that hides it.
    Sealed,
    Winmail,
    CutShort,
    /// It came through the mailing list, and asks for what only a private mail can do.
    OnList,
    /// It says no to a held mail.
    Dropped,
    /// Its steps replace those that it confirms.
    ReplacesConfirmed,
}

pub struct Receipt<'a> {
    pub name: &'a Name,
    pub reading: &'a Reading,
    pub filing: &'a Filing,
    pub warnings: Vec<Warning>,
}

fn warning(warning: &Warning, nweek: u32) -> String {
    match warning {
        Warning::Late(old) => format!("You answered a mail about nweek {old}, which is already resolved, so these orders are filed for nweek {nweek}. Check that they still suit you."),
        Warning::NewKey => "Your mail also went to other people, who have now seen your key. It was accepted, but only this mail and later ones hold a good key.".into(),
        Warning::NothingToConfirm => "There was nothing to confirm. To confirm held orders, answer the mail that shows them, before the nweek is resolved.".into(),
        Warning::Headed(named) => format!("Your heading says nweek {named}, but these orders are filed for nweek {nweek}, which is the open one."),
        Warning::NothingToAccept => "There was no open question for your \"yes\". An offer lapses with its nweek, or when you send other orders.".into(),
        Warning::NothingToRepeat => "You had no orders last nweek, so there are none to repeat.".into(),
        Warning::InQuote => "Nothing inside the quoted mail is read. If you typed your orders there, send them again, above the quote.".into(),
        Warning::Sealed => "Your mail is signed or encrypted in a way that hides its text from the game. Turn that off for this mail, and send it again.".into(),
        Warning::Winmail => "Your mail program packed your text into a winmail.dat file, which the game cannot read. Choose plain text or HTML in place of Rich Text, and send it again.".into(),
        Warning::CutShort => "Your mail was cut short on its way here. If anything is missing, please send it again.".into(),
        Warning::OnList => "A post to the list cannot send private messages or change your addresses. For those, reply to this mail.".into(),
        Warning::Dropped => "The mail that you were asked about is dropped.".into(),
        Warning::ReplacesConfirmed => "The steps that you wrote under your answer replace those that it agreed to. To have both, reply with all of them.".into(),
        Warning::Cut(line) => format!("Everything from the line \"{line}\" on was taken for a quote or a signature. Write your orders above it."),
    }
}

pub fn receipt(game: &GameInfo, receipt: &Receipt) -> Page {
    let Receipt { name, reading, filing, .. } = *receipt;
    let (state, nweek) = (game.board.state, filing.nweek);
    let asks = |request| reading.requests.contains(&request);
    let mut page = Page::default();
    receipt.warnings.iter().for_each(|note| page.alert(warning(note, nweek)));
    if filing.is_overtaken {
        page.alert("You have sent other orders since these, and the later ones stand. To have the earlier ones, send them again.");
    }
    let is_unread = receipt
        .warnings
        .iter()
        .any(|note| matches!(note, Warning::Sealed | Warning::Winmail | Warning::CutShort));
    add_outcome(&mut page, reading, filing, is_unread);
    add_faults(&mut page, reading, state, Some(name));
    if filing.offered && !reading.offered.is_empty() {
        add_offer(&mut page, &reading.offered, &reading.offered_standing);
    }
    if let Some(voting) = &filing.voting {
        if filing.offered && !voting.offered.is_empty() {
            add_offered(&mut page, &voting.offered);
        }
        add_voting(&mut page, state, name, &filing.on_file, reading, voting);
    }

    add_personal(&mut page, reading, filing);

    if let Some(id) = state.world.find(name).filter(|_| asks(Request::Status)) {
        page.heading("Where you stand");
        game.board.add_position(&mut page, id);
        game.board.add_own_map(&mut page, Some(id));
        game.board.add_standings(&mut page, Some(id), 10);
    }
    if asks(Request::Help) {
        guide::add_help(&mut page, &state.rules);
    }
    if asks(Request::Rules) {
        rules::add_rules(&mut page, &state.rules);
    }

    let mut is_fatal = false;
    let is_current = nweek == state.world.nweek;
    if let Some(last) = filing.away {
        page.paragraph(seat::away_sentence(last));
    }
    if filing.on_file.is_empty() {
        page.paragraph(format!("You have no orders on file for nweek {nweek}."));
    } else {
        page.heading(if filing.filed {
            "Your orders, as understood"
        } else {
            "Your earlier orders still stand"
        });
        if is_current {
            is_fatal = add_forecast(&mut page, state, name, &filing.on_file);
        } else {
            page.quote(&filing.on_file);
            page.paragraph(format!("There is no forecast, as the moderator has reopened nweek {}. Its orders cannot be changed by mail.", state.world.nweek));
        }
    }
    if !filing.standing.is_empty() {
        page.paragraph("These standing orders will run in each later nweek for which you send none, until you cancel them:");
        page.quote(&filing.standing);
    }
    if !filing.remarks.is_empty() {
        page.paragraph("Everyone's next report will say:");
        page.quote(filing.remarks.iter().map(|text| format!("{name}: \"{text}\"")));
        page.small("To take that back, reply \"unsay\".");
    }
    let next = if filing.on_file.is_empty() {
        "Reply to this mail with them."
    } else {
        "To change yours, reply with all of them again."
    };
    let help = if asks(Request::Help) { "" } else { " For every order there is, reply \"help\"." };
    page.paragraph(format!("{} {next}{help}", game.deadline_sentence()));
    page.title = subject(reading, filing, is_fatal);
    page
}

fn add_personal(page: &mut Page, reading: &Reading, filing: &Filing) {
    filing.messages.iter().for_each(|message| messages::add_relayed(page, message));
    filing.seat.iter().for_each(|news| seat::add_news(page, news));
    if filing.came_back {
        page.paragraph("Welcome back. The house bot has left your seat.");
    }
    let lacks_colon =
        |text: &str| text.to_lowercase().trim_start_matches("please ").starts_with("tell ");
    if filing.messages.is_empty() && reading.chat.iter().any(|chat| lacks_colon(&chat.text)) {
        page.paragraph("No message was sent. One needs a colon, as in \"tell NAME: TEXT\".");
    }
    if filing.may_pass_on {
        page.paragraph(
            "No person has read your mail. To pass it on to the moderator, reply \"yes\".",
        );
    }
}

/// Many players read no further, so it says what matters most.
fn subject(reading: &Reading, filing: &Filing, is_fatal: bool) -> String {
    let (nweek, has_fault) = (filing.nweek, !reading.faults.is_empty());
    let has_left_out = reading.chat.iter().any(|chat| chat.resembles_order);
    let voting = filing.voting.as_ref();
    let is_refused =
        !reading.misread.is_empty() || voting.is_some_and(|own| !own.refused.is_empty());
    match filing {
        Filing { filed: true, .. } if is_fatal => {
            format!("These orders would destroy your bot in nweek {nweek}")
        }
        Filing { offered: true, .. } if reading.offered.is_empty() => {
            format!("Is this your proposal? Reply yes to file it in nweek {nweek}")
        }
        Filing { filed: true, offered: false, .. } if is_refused && !has_fault => {
            format!("Orders filed for nweek {nweek}, but a proposal or vote was not")
        }
        Filing { filed: false, offered: false, .. } if is_refused => {
            format!("A proposal or vote was not filed in nweek {nweek}")
        }
        Filing { filed: false, offered: false, .. }
            if !has_fault && let Some(done) = voting.and_then(Voting::summary) =>
        {
            format!("{done} in nweek {nweek}")
        }
        Filing { filed: true, offered: true, .. } => {
            format!("Only some orders filed for nweek {nweek}. {}", question(&reading.offered))
        }
        Filing { filed: true, .. } if has_fault => {
            format!("Only some orders filed for nweek {nweek}")
        }
        Filing { filed: true, .. } if filing.messages.iter().any(|m| !m.unsent.is_empty()) => {
            format!("Orders filed for nweek {nweek}, but a message was not delivered")
        }
        Filing { filed: true, .. } if has_left_out => {
            format!("Orders filed for nweek {nweek}, but something was left out")
        }
        Filing { filed: true, .. } => format!("Orders filed for nweek {nweek}"),
        Filing { offered: true, .. } => {
            format!("{} Reply yes to file it for nweek {nweek}", question(&reading.offered))
        }
        Filing { cancelled: true, .. } | Filing { cancelled_standing: true, .. } => {
            format!("Orders cancelled for nweek {nweek}")
        }
        _ if !has_fault && let Some(subject) = messages::subject(&filing.messages) => subject,
        Filing { away: Some(_), .. } if !has_fault && reading.needs_key() => {
            "A house bot plays for you".into()
        }
        Filing { wrong_nweek: None, is_overtaken: false, .. }
            if !has_fault
                && reading
                    .requests
                    .iter()
                    .any(|request| !matches!(request, Request::Yes | Request::Repeat)) =>
        {
            format!("What you asked for, in nweek {nweek}")
        }
        _ if filing.on_file.is_empty() => format!("No orders filed for nweek {nweek}"),
        _ => format!("Nothing new filed; your earlier orders stand for nweek {nweek}"),
    }
}

fn add_outcome(page: &mut Page, reading: &Reading, filing: &Filing, is_unread: bool) {
    let nweek = filing.nweek;
    let steps = count(filing.on_file.len(), "step is", "steps are");
    match filing {
        Filing { wrong_nweek: Some(pinned), .. } => {
            page.alert(format!("Nothing was filed: your orders are marked for nweek {pinned}, and the one taking orders is nweek {nweek}."));
        }
        Filing { filed: true, replaced: true, .. } if reading.is_addition => page
            .paragraph(format!("{steps} filed for nweek {nweek}, counting your earlier orders.")),
        Filing { filed: true, replaced: true, .. } => page.paragraph(format!(
            "{steps} filed for nweek {nweek}, in place of your earlier orders."
        )),
        Filing { filed: true, .. } => page.paragraph(format!("{steps} filed for nweek {nweek}.")),
        Filing { cancelled: true, .. } => page.paragraph("Your orders are cancelled."),
        _ if !reading.faults.is_empty() => {
            let what = if filing.voting.is_some() { "No step" } else { "Nothing" };
            page.alert(format!("{what} was filed, because of the fault below."))
        }
        _ if reading.is_empty() && is_unread => page.paragraph("So nothing has changed."),
        _ if reading.is_empty() => {
            page.paragraph("Your mail held no orders, so nothing has changed.")
        }
        _ => {}
    }
    if filing.cancelled_standing {
        page.paragraph("Your standing orders are cancelled.");
    }
    if let Some(remarks) = filing.unsaid {
        page.paragraph(format!("You have taken back {}.", count(remarks, "remark", "remarks")));
    }
    if filing.remarks_refused > 0 {
        page.alert("You can say three things an nweek. The rest will not be printed.");
    }
    if reading.requests.iter().any(|request| matches!(request, Request::Join(_))) {
        page.paragraph("You are in the game already.");
    }
}
