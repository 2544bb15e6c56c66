use std::fs;
use std::path::{Path, PathBuf};

use junkbot_state::{Error, Folder, verify};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::input::unreadable;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::site::{Site, write_file};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write. An earlier publication there is brought up to date
    #[arg(value_name = "DIR")]
    target: PathBuf,
}

/// Refuses a folder in which something other than an earlier publication would be replaced.
fn check_target(game: &Folder, target: &Path) -> Outcome {
    let start = |folder: &Folder| fs::read(folder.path(Folder::START)).ok();
    let there = Folder::at(target);
    let is_ours = start(&there).is_some() && start(&there) == start(game);
    let is_taken =
        ["index.html", "state", "history", "maps"].iter().any(|name| target.join(name).exists());
    let is_source = fs::canonicalize(target.join("history")).ok()
        == fs::canonicalize(game.path("history")).ok();
    if is_source || target.join("private").exists() || target.join("game.toml").exists() {
        return Err(Failure::new(format!(
            "{} is a game folder, which has private files",
            target.display()
        ))
        .hint("publish to a folder of its own"));
    }
    if is_taken && !is_ours {
        return Err(Failure::new(format!("{} holds another site or game", target.display()))
            .hint("publish to an empty folder"));
    }
    Ok(())
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let (folder, _lock) = context.public_files()?;
        let target = &self.target;
        check_target(&folder, target)?;
        let title = Settings::load(&folder).map_or("Junk".into(), |settings| settings.title);
        let entries = folder.history()?;
        let progress = Progress::start("Publishing", 2 * entries.len());
        // Nothing is written until the whole record has been found sound.
        let open = verify(&folder, |_| {
            progress.tick();
            Ok(())
        })?;
        let nweek = open.world.nweek;
        let states = (1..=nweek).map(Folder::state_name);
        for name in [Folder::START.into()].into_iter().chain(entries).chain(states) {
            let path = folder.path(&name);
            write_file(
                &target.join(name),
                &fs::read(&path).map_err(|cause| unreadable(&path, cause))?,
            )?;
        }
        // An undo leaves nweeks behind that an earlier publication had.
        for stale in Folder::at(target).nweeks()?.into_iter().filter(|&stale| stale > nweek) {
            let page = format!("nweek-{}", stale - 1);
            for name in
                [format!("{page}.html"), format!("maps/{page}.png"), Folder::state_name(stale)]
            {
                let path = target.join(name);
                if path.exists() {
                    fs::remove_file(&path).map_err(|cause| Error::Write { path, cause })?;
                }
            }
        }
        let mut site = Site::new(target, &title, &open);
        junkbot_state::replay(&folder, |moment| {
            progress.tick();
            site.see(moment)
        })?;
        site.finish(&open)?;
        drop(progress);
        say!(
            "Published. Open {} in a browser, or put the folder on any web server.",
            target.join("index.html").display()
        );
        Ok(())
    }
}
