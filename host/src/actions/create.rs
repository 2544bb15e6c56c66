//! A new game folder.

use chrono::{DateTime, Utc};
use junkbot_engine::{Dice, Grid, World};
use junkbot_mail::Address;
use junkbot_rules::Ruleset;
use junkbot_state::{Folder, State, Transaction};

use crate::settings::{self, Auth, DEFAULT_SCHEDULE, Settings};
use crate::store::clock::Clock;
use crate::store::ledger::Ledger;
use crate::store::orders::NweekOrders;
use crate::store::record::Position;
use crate::store::roster::Roster;
use crate::{Error, Host, Result, layout};

/// What a game starts with.
pub struct Opening {
    pub grid: Grid,
    pub rules: Ruleset,
    pub dice_secret: String,
    pub start: DateTime<Utc>,
    /// The text of `game.toml`.
    pub settings: String,
}

impl Opening {
    /// Plain Junk, with the dice secret of the manual's examples.
    pub fn example(address: &Address, start: DateTime<Utc>) -> Opening {
        Opening {
            grid: Grid::starting(),
            rules: Ruleset::junk(),
            dice_secret: "example".into(),
            start,
            settings: settings::template(address, Auth::Key, DEFAULT_SCHEDULE, "UTC"),
        }
    }
}

impl Host {
    pub fn create(&self, opening: Opening) -> Result {
        let folder = Folder::at(self.dir());
        let settings = Settings::parse(&opening.settings, layout::SETTINGS.as_ref())?;
        let require_free = || {
            let has_files = |name| folder.list(name).is_ok_and(|names| !names.is_empty());
            let is_taken = self.has_game()
                || folder.path(layout::SETTINGS).exists()
                || has_files(layout::STATES)
                || has_files(layout::HISTORY);
            if is_taken { Err(Error::FolderTaken(self.dir().into())) } else { Ok(()) }
        };
        require_free()?;
        std::fs::create_dir_all(self.dir())
            .map_err(|cause| Error::FolderUnwritable { path: self.dir().into(), cause })?;
        let lock = self.lock_game()?;
        require_free()?;

        let commitment = Dice::for_nweek(&opening.dice_secret, 1).commitment();
        let state = State::new(World::new(opening.grid), opening.rules, commitment).to_toml();
        let files = Transaction::begin(&folder, &lock);
        files.write(layout::SETTINGS, opening.settings.as_bytes())?;
        files.write(Folder::START, state.as_bytes())?;
        files.write(&Folder::state_name(1), state.as_bytes())?;
        let clock = Clock::start(&settings, opening.start);
        Ledger::new(Position::first(opening.dice_secret, &state), clock).save(&files)?;
        NweekOrders::default().save(1, &files)?;
        Roster::empty().save(&files)?;
        for (name, lines) in layout::GIT_FILES {
            let mut text = std::fs::read(folder.path(name)).unwrap_or_default();
            if text.last().is_some_and(|&last| last != b'\n') {
                text.push(b'\n');
            }
            files.write(name, &[&text, lines.as_bytes()].concat())?;
        }
        files.commit()?;
        Ok(folder.make_dir(layout::OUTBOX)?)
    }
}
