//! A new game folder.

use chrono::{DateTime, SubsecRound, Utc};
use junkbot_engine::{Dice, Grid, World, sha256_hex};
use junkbot_rules::Ruleset;
use junkbot_state::{Error, Folder, State, Transaction};

use super::clock::Clock;
use super::{Book, Game, Ledger, Roster};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::settings::Settings;

const GIT_FILES: [(&str, &str); 2] = [
    (
        ".gitignore",
        "# Addresses, keys, the dice secret and unresolved orders.\n/private/\n/outbox/\n/sent/\n/failed/\n",
    ),
    (".gitattributes", "state/*.toml diff=junkbot -text\n"),
];

/// What a game starts with.
pub struct Opening {
    pub grid: Grid,
    pub rules: Ruleset,
    pub dice_secret: String,
    pub start: DateTime<Utc>,
    /// The text of `game.toml`.
    pub settings: String,
}

impl Game {
    pub fn create(context: &Context, opening: Opening) -> Outcome {
        let folder = Folder::at(&context.dir);
        let settings = Settings::parse(&opening.settings, "game.toml".as_ref())?;
        let must_be_free = || {
            let has_files = |name| folder.list(name).is_ok_and(|names| !names.is_empty());
            if context.has_game()
                || folder.path("game.toml").exists()
                || has_files("state")
                || has_files("history")
            {
                let message = format!(
                    "{} already holds a game, or files that one would replace",
                    context.dir.display()
                );
                return Err(Failure::new(message).hint("choose another folder"));
            }
            Ok(())
        };
        must_be_free()?;
        std::fs::create_dir_all(&context.dir).map_err(|cause| {
            Failure::new(Error::Write { path: context.dir.clone(), cause })
                .hint("choose another folder")
        })?;
        let lock = folder.lock_game(context.patience())?;
        must_be_free()?;

        let commitment = Dice::for_nweek(&opening.dice_secret, 1).commitment();
        let state = State::new(World::new(opening.grid), opening.rules, commitment).to_toml();
        let deadline = settings.schedule.first_deadline(opening.start);
        let ledger = Ledger {
            dice_secret: opening.dice_secret,
            created: Utc::now().trunc_subsecs(0),
            nweek: 1,
            frontier: 1,
            state_hash: sha256_hex(&state),
            clock: Clock::new(&settings, opening.start, deadline),
            ..Ledger::default()
        };
        let files = Transaction::begin(&folder, &lock);
        files.write("game.toml", opening.settings.as_bytes())?;
        files.write(Folder::START, state.as_bytes())?;
        files.write(&Folder::state_name(1), state.as_bytes())?;
        files.write_json(Ledger::FILE, &ledger)?;
        files.write_json(&Book::file(1), &Book::default())?;
        files.write_json(Roster::FILE, &Roster::default())?;
        for (name, lines) in GIT_FILES {
            let mut text = std::fs::read(folder.path(name)).unwrap_or_default();
            text.extend(text.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
            files.write(name, &[&text, lines.as_bytes()].concat())?;
        }
        files.commit()?;
        Ok(folder.make_dir("outbox")?)
    }
}
