use super::*;

#[test]
fn worm_on_lawn() {
    let mut world = World::new(Lawn::new(Size { width: 4, height: 3 }), 1);
    world.add_worm(ME, at(2, 1), East).unwrap();
    world.tick(TICK);
    assert_eq!(world.lawn().size(), Size { width: 4, height: 3 });
    assert_eq!(squares(&world, ME), [at(2, 1)]);
    assert_eq!(world.worm(ME).unwrap().state(), State::Resting);
}

#[test]
fn worm_not_off_lawn() {
    let mut world = world("... ...");
    assert_eq!(world.add_worm(ME, at(3, 0), East), Err(Misplaced::OffLawn));
    assert_eq!(world.add_worm(ME, at(0, 2), East), Err(Misplaced::OffLawn));
    assert_eq!(world.worms().count(), 0);
}

#[test]
fn large_worm() {
    let mut game = game("@.......", 1);
    game.steer(ME, East);
    (0..3).for_each(|_| game.tick());
    assert_eq!(squares(game.world(), ME), [at(3, 0), at(2, 0), at(1, 0), at(0, 0)]);
}

#[test]
fn the_worm_moves() {
    for (way, to) in [(North, at(1, 0)), (East, at(2, 1)), (South, at(1, 2)), (West, at(0, 1))] {
        let mut world = world("... .@. ...");
        walk(&mut world, &[way]);
        assert_eq!(squares(&world, ME), [to]);
    }
}

#[test]
fn the_worm_turns() {
    let mut world = world("@.. ... ...");
    world.grow(ME, 2);
    // The turn straight back is ignored.
    walk(&mut world, &[East, South, North]);
    assert_eq!(squares(&world, ME), [at(1, 2), at(1, 1), at(1, 0)]);
}

#[test]
fn the_worm_crashes() {
    for way in Direction::ALL {
        let mut world = world("... .@. ...");
        walk(&mut world, &[way]);
        let last = squares(&world, ME);
        assert_eq!(walk(&mut world, &[way, way]), crash(Obstacle::Edge));
        assert_eq!(squares(&world, ME), last);
    }
}

#[test]
fn time_passes() {
    let mut game = game("@.......", 1);
    game.steer(ME, East);
    assert_eq!(game.interval(), TICK);
    for x in 1..4 {
        game.tick();
        assert_eq!(squares(game.world(), ME)[0], at(x, 0));
    }
    game.set_paused(true);
    game.tick();
    assert_eq!(squares(game.world(), ME)[0], at(3, 0));
}

#[test]
fn the_worm_crashes_on_itself() {
    let circle = |growth| {
        let mut world = world("@. ..");
        world.grow(ME, growth);
        walk(&mut world, &[East, South, West, North])
    };
    assert_eq!(circle(4), crash(Obstacle::Itself));
    assert_eq!(circle(3), [], "the tail leaves just in time");
}

#[test]
fn the_worm_grows() {
    let mut world = world("@....");
    world.grow(ME, 1);
    walk(&mut world, &[East]);
    assert_eq!(squares(&world, ME), [at(1, 0), at(0, 0)]);
    walk(&mut world, &[East]);
    assert_eq!(squares(&world, ME), [at(2, 0), at(1, 0)]);
}

#[test]
fn there_are_walls() {
    let mut world = world(".@. --- ...");
    assert_eq!(walk(&mut world, &[South]), crash(Obstacle::Wall));
    assert_eq!(world.add_worm(OTHER, at(0, 1), East), Err(Misplaced::Taken));
}

#[test]
fn there_are_vertical_walls() {
    let mut world = world("@|. .|. .|.");
    assert_eq!(walk(&mut world, &[South, South]), []);
    assert_eq!(walk(&mut world, &[East]), crash(Obstacle::Wall));
}

#[test]
fn many_objects_on_lawn() {
    let mut world = world("@... @... @...");
    (0..3).for_each(|id| world.steer(WormId(id), East));
    world.tick(TICK);
    let heads: Vec<_> = world.worms().map(|(_, worm)| worm.body().head()).collect();
    assert_eq!(heads, [at(1, 0), at(1, 1), at(1, 2)]);
}

#[test]
fn worms_that_meet_head_on_both_crash() {
    for picture in ["@.@", "@@"] {
        let mut world = world(picture);
        world.steer(OTHER, West);
        let events = walk(&mut world, &[East]);
        assert_eq!(events[..1], crash(Obstacle::Worm(OTHER)));
        assert_eq!(events[1..], [Event::Crashed { worm: OTHER, into: Obstacle::Worm(ME) }]);
    }
}

#[test]
fn a_worm_may_follow_a_tail_until_that_stops() {
    let mut world = world("@@.#");
    world.steer(OTHER, East);
    assert_eq!(walk(&mut world, &[East]), []);
    assert_eq!(walk(&mut world, &[East])[1..], crash(Obstacle::Worm(OTHER)));
}

#[test]
fn the_worm_picks_up_speed() {
    let mut game = game(FIELD, 1);
    for speed in [10.25, 10.5, 10.75] {
        let before = game.interval();
        claim_a_prize(&mut game);
        assert_eq!(game.speed(), speed);
        assert!(game.interval() < before);
    }
}

#[test]
fn slow_zones() {
    let mut world = world("@,,,...");
    let mut step = || {
        walk(&mut world, &[East]);
        squares(&world, ME)[0].x
    };
    assert_eq!([(); 9].map(|()| step()), [1, 1, 2, 2, 3, 3, 4, 5, 6]);
}

#[test]
fn quick_key_presses_are_taken_a_step_at_a_time() {
    let mut world = world("@.. ...");
    world.grow(ME, 9);
    walk(&mut world, &[East]);
    [East, South, South, West].into_iter().for_each(|way| world.steer(ME, way));
    assert_eq!([world.tick(TICK), world.tick(TICK)], [[], []]);
    assert_eq!(squares(&world, ME), [at(0, 1), at(1, 1), at(1, 0), at(0, 0)]);
}
