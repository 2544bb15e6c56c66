//! A mail from the moderator. Its commands are carried out once all waiting mail has been read.

use junkbot_mail::{Letter, Token};
use junkbot_report::messages::{Party, reply_receipt};
use junkbot_report::moderator::{command_help, confirm_commands};
use junkbot_report::page::Page;
use junkbot_report::prose::count;
use junkbot_rules::Request;

use super::proof::is_fresh;
use super::replies::{self, Reply};
use crate::Result;
use crate::commands::mailed::{self, MOST_COMMANDS};
use crate::game::Game;
use crate::layout::MailKind;
use crate::store::answers::Proof;
use crate::store::desk::Errand;
use crate::store::outbox::Mail;

/// Far more than the most commands, each with the longest text, would need.
const MOST_BYTES: usize = 1 << 18;

/// Whether the mail that it answers was one to the moderator, however old.
pub fn has_token(game: &Game, letter: &Letter) -> bool {
    let (Some(secret), Some(token)) = (game.desk.secret(), letter.tokens.first()) else {
        return false;
    };
    secret.made(token) || replies::is_slip_of(secret, token) || game.desk.held(token).is_some()
}

/// The key of the mail that it answers. It counts only from the moderator's own address.
fn good_key<'a>(game: &Game, letter: &'a Letter) -> Option<&'a Token> {
    let secret =
        game.desk.secret().filter(|_| game.settings.moderator.as_ref() == Some(&letter.from))?;
    letter.tokens.iter().find(|token| is_fresh(game, token) && secret.made(token))
}

fn answer(
    game: &mut Game,
    letter: &Letter,
    proof: Proof,
    page: Page,
    ticket: Option<Token>,
) -> Result {
    let (now, most) = (game.now, game.settings.answers_per_hour);
    if !game.settings.moderator.iter().any(|to| game.answers.spend(to, proof, now, most)) {
        return Ok(());
    }
    let mail = Mail::new(MailKind::Result, page).answering(letter.message_id.clone());
    game.mail_moderator(ticket.into_iter().fold(mail, Mail::with_ticket))
}

/// Returns a line for the log.
pub fn handle(game: &mut Game, letter: &Letter) -> Result<String> {
    let is_from_home = game.settings.moderator.as_ref() == Some(&letter.from);
    if replies::is_reply(letter) {
        let secret = game.desk.secret().filter(|_| is_from_home);
        let relayed = Reply::read(game, secret, letter).send_back(game, &Party::Moderator)?;
        let proof = if relayed.sent_to.is_empty() { Proof::Unproven } else { Proof::Proven };
        answer(game, letter, proof, reply_receipt(&relayed), None)?;
        return Ok("The moderator replied to a message.".into());
    }
    let key = good_key(game, letter);
    let is_outsider =
        |to| !game.settings.is_own(to) && game.settings.moderator.as_ref() != Some(to);
    if key.is_some() && (letter.via_list || letter.recipients.iter().any(is_outsider)) {
        game.desk.replace_secret();
    }
    let text = &letter.typed.text;
    let text = junkbot_mail::without_tokens(&text[..text.floor_char_boundary(MOST_BYTES)]);
    let confirmed = confirm(game, letter, &text);
    let proof = if key.is_some() || confirmed { Proof::Proven } else { Proof::Unproven };
    let (lines, passed_over) = mailed::commands_in(&text);
    let zone = &game.settings.schedule.zone;
    let fault = |line: &String| Some((line.clone(), mailed::parse(line, zone).err()?));
    let mut faults: Vec<_> = lines.iter().take(MOST_COMMANDS).filter_map(fault).collect();
    let past_limit = lines.get(MOST_COMMANDS).cloned();
    faults.extend(past_limit.map(|line| (line, format!("a mail can have only {MOST_COMMANDS}"))));
    if lines.is_empty() && (confirmed || letter.typed.is_reaction()) {
        return Ok("The moderator gave no new command.".into());
    } else if lines.is_empty() || !faults.is_empty() {
        answer(game, letter, proof, command_help(&faults), None)?;
        return Ok("The moderator was sent the list of commands.".into());
    }
    let (frontier, number) = (game.record.frontier(), count(lines.len(), "command", "commands"));
    let nweek = key.map_or(frontier, Token::turn);
    let errand = Errand {
        lines,
        passed_over,
        results: Vec::new(),
        nweek,
        message_id: letter.message_id.clone(),
    };
    if proof == Proof::Proven {
        game.desk.queue(errand);
        return Ok(format!("The moderator gave {number}."));
    }
    let (ticket, page) = (Token::ticket(frontier), confirm_commands(&errand.lines));
    if game.desk.hold(ticket.clone(), errand) {
        answer(game, letter, proof, page, Some(ticket))?;
    }
    Ok(format!("The moderator was asked to confirm {number}."))
}

/// Queues the held commands that the mail confirms. Returns whether there were any.
fn confirm(game: &mut Game, letter: &Letter, text: &str) -> bool {
    let Some(ticket) = letter.tokens.iter().find(|token| token.is_ticket()) else { return false };
    let Some(errand) = game.desk.held(ticket).cloned() else { return false };
    let requests = game.read_orders(None, text).requests;
    let agrees = requests.iter().any(|request| matches!(request, Request::Confirm | Request::Yes));
    if agrees {
        game.desk.release(ticket);
        game.desk.queue(Errand { message_id: letter.message_id.clone(), ..errand });
    }
    agrees
}
