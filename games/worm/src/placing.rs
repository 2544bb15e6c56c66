//! Where a new worm goes.

use junkbot_snake::{Direction, Pos};

use crate::{Level, World, WormId};

/// A new worm has one square, and grows by this many as it sets off.
const FIRST_GROWTH: usize = 3;
/// A new worm takes the roomiest of this many free squares.
const SPOTS_TRIED: usize = 6;

/// An empty Lawn, where nothing will appear that is walled off from the first worm.
pub fn new_world(level: &Level, seed: u64) -> World {
    let mut world = World::new(level.lawn.clone(), seed);
    let start = level.starts.first().copied().filter(|&at| world.is_free(at));
    if let Some(at) = start.or_else(|| level.lawn.in_largest_enclosure()) {
        world.play_around(at);
    }
    world
}

/// Puts a worm on its `start` if that is free, or else by chance, facing its longest run.
pub fn place(world: &mut World, id: WormId, start: Option<Pos>) -> Option<()> {
    let at = start.filter(|&at| world.is_free(at)).or_else(|| roomy_square(world))?;
    let heading = Direction::ALL.into_iter().max_by_key(|&way| clear_run(world, at, way))?;
    world.add_worm(id, at, heading).ok()?;
    world.grow(id, FIRST_GROWTH);
    world.play_around(at);
    Some(())
}

/// Away from other heads, so that nobody crashes into a worm that has just appeared.
fn roomy_square(world: &mut World) -> Option<Pos> {
    let spots: Vec<_> = (0..SPOTS_TRIED).filter_map(|_| world.free_square()).collect();
    spots.into_iter().max_by_key(|&at| {
        let heads = world.worms().map(|(_, worm)| worm.body().head().distance(at));
        let runs = Direction::ALL.map(|way| clear_run(world, at, way).min(6));
        (heads.min().unwrap_or(0).min(6), runs.iter().sum::<usize>())
    })
}

fn clear_run(world: &World, from: Pos, direction: Direction) -> usize {
    let next = |&pos: &Pos| world.lawn().step(pos, direction).filter(|&next| world.is_free(next));
    std::iter::successors(next(&from), next).count()
}
