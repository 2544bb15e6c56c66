use junkbot_state::{Folder, State, Transaction, replay};

use crate::context::Context;
use crate::failure::Outcome;
use crate::game::Ledger;
use crate::progress::Progress;
use crate::words::listed;

pub fn run(context: &Context) -> Outcome {
    let folder = context.own_folder()?;
    let lock = folder.lock_game(context.patience())?;
    let ledger: Ledger = folder.read_json(Ledger::FILE)?;
    let _progress = Progress::start("Replaying", 0);
    let mut files = Transaction::begin(&folder, &lock);
    let mut mended = Vec::new();
    let keep =
        |name: &str, bytes: Vec<u8>| files.write(&format!("private/replaced/{name}"), &bytes);
    let mut mend = |state: &State| {
        let (name, text) = (Folder::state_name(state.world.nweek), state.to_toml());
        let found = std::fs::read(folder.path(&name)).ok();
        if found.as_deref() == Some(text.as_bytes()) {
            return Ok(());
        }
        found.map_or(Ok(()), |bytes| keep(&name, bytes))?;
        mended.push(name.clone());
        files.write(&name, text.as_bytes())
    };
    let open =
        replay(&folder, |moment| if moment.is_final { mend(moment.before) } else { Ok(()) })?;
    crate::game::require_whole_history(&folder, &ledger)?;
    mend(&open)?;
    let extra = folder.nweeks()?.into_iter().filter(|&nweek| nweek > open.world.nweek);
    let extra: Vec<String> = extra.map(Folder::state_name).collect();
    for name in &extra {
        keep(name, std::fs::read(folder.path(name)).unwrap_or_default())?;
    }
    extra.iter().for_each(|name| files.remove(name));
    files.commit()?;
    mended.extend(extra);
    match mended.is_empty() {
        true => say!("Every state file matches the history already."),
        false => say!(
            "Restored {}. What was there is kept under private/replaced/.",
            listed(&mended, 10)
        ),
    }
    Ok(())
}
