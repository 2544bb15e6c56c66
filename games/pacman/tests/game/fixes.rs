//! What the game makes of imperfect phones.

use junkbot_pacman::Character::Pacman;
use junkbot_pacman::{Discount, Event, Fix};

use crate::field::{Field, at};

#[test]
fn a_poor_fix_eats_nothing() {
    let mut field = Field::chasing();
    for accuracy in [35.1, f64::NAN, -1.0] {
        assert_eq!(field.report(Pacman, at(40.0, 0.0), accuracy), Err(Discount::Poor.into()));
    }
    assert_eq!(field.game.score(), 0);
    field.report(Pacman, at(40.0, 0.0), 35.0).unwrap();
    assert_eq!(field.game.score(), 30);
}

#[test]
fn a_jump_is_discounted_and_the_next_good_fix_counts() {
    let mut field = Field::started();
    field.wait(1.0);
    assert_eq!(field.report(Pacman, at(300.0, 0.0), 5.0), Err(Discount::Jump.into()));
    field.run(Pacman, at(20.0, 0.0));
    assert_eq!((field.game.score(), field.metres_run(Pacman)), (20, 20.0));
}

#[test]
fn small_hops_do_not_add_up_to_a_car() {
    let mut field = Field::started();
    let believed = (1..=10).filter(|second| {
        field.wait(1.0);
        field.report(Pacman, at(f64::from(second * 30), 0.0), 5.0).is_ok()
    });
    assert_eq!(believed.count(), 1);
}

#[test]
fn waiting_in_the_lobby_earns_no_jump() {
    let mut field = Field::lobby();
    field.wait(600.0);
    field.play(Event::Start { who: Pacman }).unwrap();
    field.wait(1.0);
    assert_eq!(field.report(Pacman, at(400.0, 0.0), 5.0), Err(Discount::Jump.into()));
}

#[test]
fn a_phone_that_stays_far_away_is_believed_but_earns_nothing_on_the_way() {
    let mut field = Field::started();
    let believed_after = (1..60).find(|_| {
        field.wait(1.0);
        field.report(Pacman, at(400.0, 0.0), 5.0).is_ok()
    });
    assert_eq!(believed_after, Some(20));
    assert_eq!((field.game.score(), field.metres_run(Pacman)), (10, 0.0));
}

#[test]
fn fixes_kept_through_a_lost_signal_count_as_they_were_run() {
    let mut field = Field::started();
    field.wait(60.0);
    // A detour round the dots at 20, 40 and 60 m, which a straight line would have eaten.
    let route = [(0.0, 30.0, 10), (80.0, 30.0, 30), (80.0, 0.0, 40)];
    for (east, north, second) in route {
        let fix = Fix { place: at(east, north), accuracy: 5.0, taken: second * 1000 };
        field.play(Event::Fix { who: Pacman, fix }).unwrap();
    }
    assert_eq!((field.game.score(), field.metres_run(Pacman)), (20, 140.0));
}

#[test]
fn a_fix_sent_twice_or_dated_ahead_gains_nothing() {
    let mut field = Field::started();
    field.run(Pacman, at(20.0, 0.0));
    assert_eq!(field.report(Pacman, at(20.0, 0.0), 5.0), Err(Discount::TooSoon.into()));
    let fix = Fix { place: at(400.0, 0.0), accuracy: 5.0, taken: u64::MAX };
    assert_eq!(field.play(Event::Fix { who: Pacman, fix }), Err(Discount::Jump.into()));
}

#[test]
fn a_phone_at_rest_runs_no_distance() {
    let mut field = Field::started();
    for second in 0..300 {
        let angle = f64::from(second);
        field.run(Pacman, at(3.0 * angle.cos(), 3.0 * angle.sin()));
    }
    assert_eq!(field.metres_run(Pacman), 0.0);
}

#[test]
fn a_slow_walk_is_measured_to_within_a_stride() {
    let mut field = Field::started();
    for metre in 1..=150 {
        field.run(Pacman, at(0.0, -f64::from(metre)));
    }
    let metres = field.metres_run(Pacman);
    assert!((144.0..=150.1).contains(&metres), "{metres}");
}
