use std::time::{Duration, Instant};

use junkbot_mail::{
    Courier, Cursor, Delivery, Draft, Inbox, Secret, Server, Stage, Tls, Trouble, mail_files,
};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::input::unreadable;
use crate::settings::{NO_ADDRESS, Settings};

/// Prints each step up to the one that failed.
fn step_by_step<T>(table: &str, server: &Server, connection: Result<T, Trouble>) -> Outcome<T> {
    let failed = connection.as_ref().err().map(|trouble| trouble.stage);
    for stage in [Stage::Name, Stage::Connection, Stage::Tls, Stage::Login] {
        let verdict = match stage {
            _ if failed == Some(stage) => "FAILED",
            _ if failed.is_some_and(|failed| failed < stage) => break,
            Stage::Tls if server.tls == Some(Tls::None) => {
                "off: mail and password travel in the clear"
            }
            Stage::Login if server.user.is_none() => "skipped: there is no user",
            _ => "ok",
        };
        say!("{} {stage:<11} {verdict}", table.to_uppercase());
    }
    connection.map_err(|trouble| Failure::of_server(table, trouble))
}

/// Sends the game a mail, which it will pass over as automatic.
fn try_smtp(context: &Context, settings: &Settings, mark: &str) -> Outcome {
    let Some(server) = &settings.smtp else {
        return Err(Failure::new("game.toml has no [smtp] table, so no mail can go out")
            .hint("fill in the one that is there as a comment"));
    };
    let mut courier = step_by_step("smtp", server, Courier::connect(server, &context.dir))?;
    let (address, text) = (&settings.address, "The game can send mail. You can delete this.");
    let draft = Draft {
        sender_name: &settings.title,
        from: address,
        to: address,
        date: context.now(),
        subject: &format!("junkbot doctor {mark}"),
        tokens: &[],
        answers: None,
        is_answer: false,
        text: text.into(),
        html: text.into(),
        picture: None,
    };
    let delivery = courier.deliver(address, address, &draft.build());
    courier.close();
    say!(
        "SMTP {:<11} {}",
        "mail",
        if matches!(delivery, Ok(Delivery::Accepted)) { "ok" } else { "FAILED" }
    );
    match delivery.map_err(|trouble| Failure::of_server("smtp", trouble))? {
        Delivery::Deferred(why) | Delivery::Rejected(why) => {
            Err(Failure::new(format!("SMTP mail to {address} failed: {why}"))
                .hint("check address in game.toml"))
        }
        _ => Ok(()),
    }
}

fn await_mail(
    inbox: &mut Inbox,
    mut after: Cursor,
    mark: &str,
    patience: Duration,
) -> Result<bool, Trouble> {
    let started = Instant::now();
    while started.elapsed() < patience {
        for mail in inbox.waiting(&after)? {
            if inbox
                .download(&mail)?
                .is_some_and(|raw| String::from_utf8_lossy(&raw).contains(mark))
            {
                return Ok(true);
            }
            after = mail.cursor;
        }
        std::thread::sleep(Duration::from_millis(250));
    }
    Ok(false)
}

pub fn run(context: &Context) -> Outcome {
    let settings = Settings::load(&context.folder()?)?;
    let mark = Secret::random().expose()[..12].to_string();
    let imap_trouble = |trouble| Failure::of_server("imap", trouble);
    let mut failures = Vec::new();
    if settings.address.as_str() == NO_ADDRESS {
        note!("warning: the game's address is still {NO_ADDRESS}; set address in game.toml");
    }
    if let Some(maildir) = settings.maildir.as_ref().map(|dir| context.dir.join(dir)) {
        let files = mail_files(&maildir)
            .map_err(|cause| unreadable(&maildir, cause).hint("check maildir in game.toml"));
        say!("Maildir          {}", if files.is_ok() { "ok" } else { "FAILED" });
        failures.extend(files.err());
    } else if settings.imap.is_none() {
        say!(
            "There is no [imap] table and no maildir, so mail comes in only through `junkbot receive`."
        );
    }
    let opened = settings.imap.as_ref().map(|server| {
        let mut inbox = step_by_step("imap", server, Inbox::open(server, &context.dir))?;
        let last = inbox.waiting(&Cursor::default()).map_err(imap_trouble)?.pop();
        Ok((inbox, last.map(|mail| mail.cursor).unwrap_or_default(), server.timeout.unwrap_or(30)))
    });
    match (opened.transpose(), try_smtp(context, &settings, &mark)) {
        (Ok(Some((mut inbox, after, seconds))), Ok(())) => {
            let has_come =
                await_mail(&mut inbox, after, &mark, Duration::from_secs(seconds.into()))
                    .map_err(imap_trouble)?;
            inbox.close();
            say!("IMAP {:<11} {}", "mail", if has_come { "ok" } else { "FAILED" });
            let message = format!(
                "the mail to {} did not reach the IMAP mailbox in {seconds} seconds",
                settings.address
            );
            failures.extend((!has_come).then(|| {
                Failure::new(message)
                    .hint("check that address is this mailbox's own, and look in its spam folder")
            }));
        }
        (imap, smtp) => failures.extend(imap.err().into_iter().chain(smtp.err())),
    }
    let last = failures.pop();
    failures.iter().for_each(|failure| note!("{failure}"));
    last.map_or(Ok(()), Err)?;
    say!("All is well.");
    Ok(())
}
