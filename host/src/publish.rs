//! Writes the public record and the site to a folder.

use std::fs;
use std::path::Path;

use junkbot_report::site::{Site, SiteFile, is_generated};
use junkbot_state::{Folder, replay, verify};

use crate::error::{reading, writing};
use crate::{Error, Host, Result, layout};

fn write(target: &Path, (name, bytes): SiteFile) -> Result<(), junkbot_state::Error> {
    let path = target.join(name);
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(&path, bytes))
        .map_err(|cause| junkbot_state::Error::Write { path, cause })
}

/// Refuses a folder in which something other than an earlier publication would be replaced.
/// Returns whether it holds one.
fn check_target(game: &Folder, target: &Path) -> Result<bool> {
    let has = |name: &&str| target.join(name).exists();
    let history = |dir: &Folder| fs::canonicalize(dir.path(layout::HISTORY)).ok();
    let there = Folder::at(target);
    if history(&there) == history(game) || [layout::PRIVATE, layout::SETTINGS].iter().any(has) {
        return Err(Error::PublishingToGame(target.into()));
    }
    let start = |folder: &Folder| fs::read(folder.path(Folder::START)).ok();
    let is_ours = start(&there).is_some() && start(&there) == start(game);
    let written =
        ["index.html", "rules.html", "replay.html", "maps", layout::STATES, layout::HISTORY];
    if !is_ours && written.iter().any(has) {
        return Err(Error::PublishingOverOther(target.into()));
    }
    Ok(is_ours)
}

/// An undo leaves nweeks and players behind that an earlier publication had.
fn remove_stale(target: &Path, open: u32) -> Result {
    let there = Folder::at(target);
    let maps = there.list("maps")?.into_iter().map(|name| format!("maps/{name}"));
    let pages = there.list("")?.into_iter().chain(maps).filter(|name| is_generated(name));
    let states = there.nweeks()?.into_iter().filter(|&nweek| nweek > open).map(Folder::state_name);
    for path in pages.chain(states).map(|name| target.join(name)) {
        fs::remove_file(&path).map_err(writing(&path))?;
    }
    Ok(())
}

impl Host {
    pub fn publish(&self, target: &Path) -> Result {
        let (folder, _lock) = self.public_files()?;
        let is_update = check_target(&folder, target)?;
        let title = self.settings().map_or("Junk", |settings| &settings.title);
        let entries = folder.history()?;
        let progress = self.observer().start("Publishing", 2 * entries.len());
        // Nothing is written until the whole record has been found sound.
        let open = verify(&folder, |_| {
            progress.tick();
            Ok(())
        })?;
        let nweek = open.world.nweek;
        let states = (1..=nweek).map(Folder::state_name);
        for name in [Folder::START.into()].into_iter().chain(entries).chain(states) {
            let path = folder.path(&name);
            write(target, (name, fs::read(&path).map_err(reading(&path))?))?;
        }
        if is_update {
            remove_stale(target, nweek)?;
        }
        let mut site = Site::new(title, &open);
        replay(&folder, |moment| {
            progress.tick();
            site.see(moment).into_iter().try_for_each(|file| write(target, file))
        })?;
        Ok(site.finish(&open).into_iter().try_for_each(|file| write(target, file))?)
    }
}
