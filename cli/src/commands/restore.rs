use crate::context::Context;
use crate::failure::Outcome;
use crate::game::restore;

pub fn run(context: &Context) -> Outcome {
    match &restore(context)?[..] {
        [] => say!("Everything matches the history already."),
        done => say!("{}", done.join("\n")),
    }
    Ok(())
}
