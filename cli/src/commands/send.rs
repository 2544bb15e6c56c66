use crate::carry;
use crate::context::Context;
use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    /// Also tries again what was set aside in failed/
    #[arg(long)]
    retry: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        if carry::send(context, self.retry)? == 0 {
            say!("The outbox is empty.");
        }
        Ok(())
    }
}
