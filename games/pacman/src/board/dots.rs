//! Spacing dots along the streets.

use super::{BoardError, MOST_DOTS, Plan};
use crate::geo::{self, Place};

/// Streets share their junctions, so a dot this near to another (in spacings) is left out.
const CROWDED: f64 = 0.55;

pub(super) fn space_out(plan: &Plan) -> Result<Vec<Place>, BoardError> {
    let spacing = plan.settings.spacing_metres;
    let mut dots: Vec<Place> = Vec::new();
    for dot in plan.streets.iter().flat_map(|street| along(street, spacing)) {
        let crowds = |other: &Place| dot.metres_to(*other) < spacing * CROWDED;
        // Pac-Man must be able to win without walking into the ghost box.
        if !dots.iter().rev().chain(&plan.pellets).chain(&plan.ghost_box).any(crowds) {
            dots.push(dot);
        }
        if dots.len() > MOST_DOTS {
            return Err(BoardError::TooManyDots);
        }
    }
    Ok(dots)
}

/// Evenly spaced places from end to end, as near to `spacing` apart as the length allows.
fn along(street: &[Place], spacing: f64) -> Vec<Place> {
    let length = geo::length(street);
    let gaps = (length / spacing).round().max(1.0) as usize;
    let mut due = (0..gaps).map(|gap| length * gap as f64 / gaps as f64).peekable();
    let mut places = Vec::new();
    let mut walked = 0.0;
    for (from, to) in geo::stretches(street) {
        let end = walked + from.metres_to(to);
        while let Some(metres) = due.next_if(|metres| *metres < end) {
            places.push(from.towards(to, metres - walked));
        }
        walked = end;
    }
    places.extend(street.last());
    places
}
