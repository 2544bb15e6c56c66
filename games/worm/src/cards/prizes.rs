use super::*;

#[test]
fn there_are_prizes_on_the_lawn() {
    let mut world = world("@#..");
    assert_eq!(world.add_prize(at(2, 0)), Ok(()));
    for taken in 0..3 {
        assert_eq!(world.add_prize(at(taken, 0)), Err(Misplaced::Taken));
    }
    assert_eq!(world.free_square(), Some(at(3, 0)));
    world.add_prize(at(3, 0)).unwrap();
    assert_eq!(world.free_square(), None);
}

#[test]
fn the_worm_collects_prizes_for_points() {
    let mut game = game(FIELD, 1);
    claim_a_prize(&mut game);
    let worm = game.world().worm(ME).unwrap();
    assert_eq!((worm.score(), worm.state()), (9, State::Moving));
    let [replacement] = game.world().prizes() else { panic!("there should be one Prize") };
    assert_ne!(replacement.at(), worm.body().head());
}

#[test]
fn the_prize_is_app_controlled() {
    let mut world = world("@....");
    world.add_prize(at(1, 0)).unwrap();
    assert_eq!(walk(&mut world, &[East; 3]), [Event::Claimed { worm: ME, value: 9 }]);
    assert_eq!(world.prizes(), [], "the World lays no new Prize");
    assert_eq!(squares(&world, ME).len(), 1, "and grows nobody");
}

#[test]
fn the_worm_grows_when_picking_up_a_prize() {
    let mut game = game(FIELD, 1);
    for full_length in [6, 8, 10] {
        claim_a_prize(&mut game);
        let worm = game.world().worm(ME).unwrap();
        assert_eq!(worm.body().length() + worm.growth(), full_length);
    }
}

#[test]
fn the_prize_moves() {
    let mut world = world("@.#.");
    world.add_prize(at(1, 0)).unwrap();
    world.tick(Prize::STAYS_FOR - TICK);
    assert_eq!(world.prizes()[0].at(), at(1, 0));
    world.tick(TICK);
    assert_eq!((world.prizes()[0].at(), world.prizes()[0].value()), (at(3, 0), 9));
}

#[test]
fn prizes_lose_value_over_time() {
    let mut world = world("@.");
    world.add_prize(at(1, 0)).unwrap();
    let values = [(); 14].map(|()| {
        world.tick(Duration::from_secs(1));
        world.prizes()[0].value()
    });
    // With nowhere to move to, it stays at its lowest.
    assert_eq!(values, [9, 9, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1, 1, 1]);
    assert_eq!(walk(&mut world, &[East]), [Event::Claimed { worm: ME, value: 1 }]);
}
