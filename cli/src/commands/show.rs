use junkbot_engine::Player;
use junkbot_rules::Pos;
use junkbot_state::State;
use serde_json::{Map, Value, json};

use crate::console;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::page::Page;
use crate::progress::Progress;
use crate::view::Window;
use crate::words::Board;

/// The squares each way that a wide terminal holds.
const SIDE: u32 = 40;

#[derive(clap::Args)]
pub struct Args {
    /// The nweek to show [default: the open one]
    #[arg(long, value_name = "N")]
    nweek: Option<u32>,
    /// The middle of the map, on a Grid too large to show whole
    #[arg(long, value_name = "X,Y")]
    at: Option<Pos>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

/// The state file of an nweek, or of the open one.
pub fn load(context: &Context, nweek: Option<u32>) -> Outcome<State> {
    let _progress = Progress::start("Loading", 0);
    let (folder, _lock) = context.public_files()?;
    let open = folder.nweeks()?.last().copied().unwrap_or(1);
    match nweek.unwrap_or(open) {
        nweek if (1..=open).contains(&nweek) => Ok(folder.state(nweek)?),
        nweek => Err(Failure::new(format!("there is no nweek {nweek}"))
            .hint(format!("the game has nweeks 1 to {open}"))),
    }
}

fn as_json(state: &State) -> Value {
    let world = &state.world;
    let has_parts = !state.rules.parts.is_empty();
    let player = |player: &Player| {
        let bot = player.bot.as_ref().map(|bot| {
            let mut shown = json!({"x": bot.at.x, "y": bot.at.y, "energy": bot.energy});
            if has_parts {
                (shown["attached"], shown["cargo"]) = (json!(bot.attached), json!(bot.cargo));
            }
            shown
        });
        let shown = json!({"points": player.points, "bandwidth": player.bandwidth, "shiny": player.shiny, "bot": bot});
        (player.name.to_string(), shown)
    };
    let row = |row: &[_]| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let litter =
        world.litter().iter().map(|(at, parts)| json!({"x": at.x, "y": at.y, "parts": parts}));
    let mut shown =
        json!({"nweek": world.nweek, "grid": world.grid.rows().map(row).collect::<Vec<_>>()});
    shown["players"] = world.players().iter().map(player).collect::<Map<_, _>>().into();
    shown["litter"] = litter.collect();
    (shown["winners"], shown["rules"]) = (json!(world.winners), json!(state.rules));
    (shown["commitment"], shown["previous_seed"]) =
        (json!(state.commitment), json!(state.previous_seed));
    shown
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let state = load(context, self.nweek)?;
        if self.json {
            console::json(&as_json(&state));
            return Ok(());
        }
        let (board, mut page) = (Board::new(&state), Page::default());
        page.heading(format!("Nweek {}", state.world.nweek));
        board.verdict().into_iter().for_each(|verdict| page.paragraph(verdict));
        let window = Window::around(&state.world.grid, self.at, SIDE);
        board.add_map(&mut page, board.atlas().look(window, None, 26));
        board.add_standings(&mut page, None, 50);
        say!("{}", page.terminal_text());
        Ok(())
    }
}
