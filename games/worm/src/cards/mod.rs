//! Worm's story cards, a test named after each. The three that need the real binary
//! (playable binary, the UI sounds, network multiplay) are in the workspace's `tests/worm`.

mod bots;
mod moving;
mod prizes;
mod rounds;
mod screen;

use std::time::Duration;

use junkbot_snake::ratatui::Terminal;
use junkbot_snake::ratatui::backend::TestBackend;
use junkbot_snake::ratatui::buffer::Buffer;

use crate::ui::{Place, draw};
use crate::view::{Records, View};
use crate::*;

use Direction::{East, North, South, West};

const ME: WormId = WormId(0);
const OTHER: WormId = WormId(1);
const TICK: Duration = Duration::from_millis(100);

fn at(x: u8, y: u8) -> Pos {
    Pos::new(x, y)
}

/// The rows of `picture` are separated by spaces.
fn level(picture: &str) -> Level {
    Level::parse("test", &picture.replace(' ', "\n")).unwrap()
}

/// A World with a resting worm, facing east, on each `@`.
fn world(picture: &str) -> World {
    let Level { lawn, starts, .. } = level(picture);
    let mut world = World::new(lawn, 1);
    for (id, start) in starts.into_iter().enumerate() {
        world.add_worm(WormId(id), start, East).unwrap();
    }
    world
}

fn game(picture: &str, players: usize) -> Game {
    let mut game = Game::new(level(picture), 10, 1);
    for _ in 0..players {
        game.join("Player", None).unwrap();
    }
    game
}

/// Steers `ME` each way in turn, a tick for each.
fn walk(world: &mut World, ways: &[Direction]) -> Vec<Event> {
    let step = |&way: &Direction| {
        world.steer(ME, way);
        world.tick(TICK)
    };
    ways.iter().flat_map(step).collect()
}

fn squares(world: &World, id: WormId) -> Vec<Pos> {
    world.worm(id).unwrap().body().squares().collect()
}

fn heads(game: &Game) -> Vec<Pos> {
    game.world().worms().map(|(_, worm)| worm.body().head()).collect()
}

fn crash(into: Obstacle) -> [Event; 1] {
    [Event::Crashed { worm: ME, into }]
}

/// Lets a bot play for `ME` until it has claimed one more Prize.
fn claim_a_prize(game: &mut Game) {
    let claimed = |game: &Game| game.world().worm(ME).unwrap().claimed();
    let before = claimed(game);
    while claimed(game) == before {
        assert_ne!(game.phase(), Phase::Over);
        game.steer(
            ME,
            Bot::Smart.choose(game.world(), ME, &mut junkbot_snake::Dice::new(0)).unwrap(),
        );
        game.tick();
    }
}

fn view(game: &Game) -> View {
    let people = game.seats().filter(|(_, seat)| seat.bot.is_none()).map(|(id, _)| id);
    View::new(game, &Records::default(), &people.collect::<Vec<_>>())
}

fn terminal(columns: u16, rows: u16) -> Terminal<TestBackend> {
    Terminal::new(TestBackend::new(columns, rows)).unwrap()
}

/// What the terminal shows once `view` has been drawn over whatever it showed before.
fn draw_on(terminal: &mut Terminal<TestBackend>, view: &View) -> Buffer {
    terminal.draw(|frame| draw::frame(frame, view, Place::Local, false, true)).unwrap();
    terminal.backend().buffer().clone()
}

fn text(screen: &Buffer) -> String {
    screen.content.iter().map(|cell| cell.symbol()).collect()
}

fn shown(game: &Game) -> String {
    text(&draw_on(&mut terminal(80, 24), &view(game)))
}

const FIELD: &str = "............ ............ ..@......... ............ ........@... ............";
