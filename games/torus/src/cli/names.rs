//! What each bot is called in the results.

use junkbot_snake::text::printable;

use crate::Entrant;
use crate::entrant::Source;
use crate::words::{NAME_LENGTH, count};

/// Checks one `--name`.
pub fn parse(text: &str) -> Result<String, String> {
    match text.trim().chars().count() {
        1..=NAME_LENGTH => Ok(printable(text.trim())),
        _ => Err(format!("a name has 1 to {NAME_LENGTH} characters")),
    }
}

/// Gives `names` to all the bots or to all the programs, in order. With any other number of
/// names, one might go to the wrong bot. A name that is taken is numbered.
pub fn assign(mut bots: Vec<Entrant>, names: &[String]) -> Result<Vec<Entrant>, String> {
    let (given, entered) = (names.len(), bots.len());
    let is_program = |bot: &Entrant| matches!(bot.source, Source::Program(_));
    let programs = bots.iter().filter(|bot| is_program(bot)).count();
    if ![0, programs, entered].contains(&given) {
        let (given, programs) = (count(given, "name"), count(programs, "program"));
        return Err(format!(
            "{given} for {entered} bots, with {programs} among them; give one --name for each \
             program or one for each bot, in order"
        ));
    }
    let to_name = bots.iter_mut().filter(|bot| given == entered || is_program(bot));
    to_name.zip(names).for_each(|(bot, name)| bot.name.clone_from(name));

    for index in 1..entered {
        let (wanted, mut number) = (bots[index].name.clone(), 1);
        while bots[..index].iter().any(|earlier| earlier.name == bots[index].name) {
            number += 1;
            bots[index].name = format!("{wanted} #{number}");
        }
    }
    Ok(bots)
}
