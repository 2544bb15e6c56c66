//! Places on the Earth, and the distances between them.

use serde::{Deserialize, Serialize};

const EARTH_RADIUS: f64 = 6_371_008.8;
const METRES_A_DEGREE: f64 = EARTH_RADIUS * std::f64::consts::PI / 180.0;

/// A latitude and longitude (WGS 84), kept to seven decimals: about a centimetre, and few
/// enough digits to come back from a log unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Place {
    lat: f64,
    lon: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    lat: f64,
    lon: f64,
}

/// A latitude or longitude out of range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("latitude {lat}, longitude {lon} is not on Earth (the limits are ±90 and ±180 degrees)")]
pub struct NotOnEarth {
    lat: f64,
    lon: f64,
}

impl TryFrom<Unchecked> for Place {
    type Error = NotOnEarth;

    fn try_from(place: Unchecked) -> Result<Self, NotOnEarth> {
        Place::new(place.lat, place.lon)
    }
}

impl Place {
    /// The place at these degrees north and east.
    pub fn new(lat: f64, lon: f64) -> Result<Self, NotOnEarth> {
        if lat.abs() <= 90.0 && lon.abs() <= 180.0 {
            Ok(Place { lat: round(lat, 7), lon: round(lon, 7) })
        } else {
            Err(NotOnEarth { lat, lon })
        }
    }

    /// Degrees north.
    pub fn lat(self) -> f64 {
        self.lat
    }

    /// Degrees east.
    pub fn lon(self) -> f64 {
        self.lon
    }

    /// The great-circle distance.
    pub fn metres_to(self, other: Place) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = self.lat.to_radians().cos() * other.lat.to_radians().cos();
        let chord = haversine(other.lat - self.lat) + narrowing * haversine(other.lon - self.lon);
        2.0 * EARTH_RADIUS * chord.sqrt().min(1.0).asin()
    }

    /// The place so many metres east and north of this one.
    pub fn moved(self, east: f64, north: f64) -> Place {
        let lat = (self.lat + north / METRES_A_DEGREE).clamp(-90.0, 90.0);
        let lon = wrap(self.lon + east / self.metres_a_degree_east());
        Place { lat: round(lat, 7), lon: round(lon, 7) }
    }

    /// The place so many metres along the way to `goal`, stopping there.
    pub fn towards(self, goal: Place, metres: f64) -> Place {
        let (east, north) = self.offset_of(goal);
        let share = metres / east.hypot(north);
        if share < 1.0 { self.moved(east * share, north * share) } else { goal }
    }

    /// How near the straight line from `from` to `to` comes to this place.
    pub(crate) fn metres_to_line(self, from: Place, to: Place) -> f64 {
        let (x, y) = from.offset_of(self);
        let (east, north) = from.offset_of(to);
        let squared = east * east + north * north;
        let along = if squared > 0.0 { (x * east + y * north) / squared } else { 0.0 };
        let along = along.clamp(0.0, 1.0);
        (x - along * east).hypot(y - along * north)
    }

    /// Metres east and north. Over a few kilometres the ground is flat enough.
    pub(crate) fn offset_of(self, other: Place) -> (f64, f64) {
        let east = wrap(other.lon - self.lon) * self.metres_a_degree_east();
        (east, (other.lat - self.lat) * METRES_A_DEGREE)
    }

    fn metres_a_degree_east(self) -> f64 {
        METRES_A_DEGREE * self.lat.to_radians().cos()
    }
}

/// The straight stretches of a line, as pairs of ends.
pub(crate) fn stretches(line: &[Place]) -> impl Iterator<Item = (Place, Place)> + '_ {
    line.iter().copied().zip(line.iter().copied().skip(1))
}

/// The length of a line in metres.
pub(crate) fn length(line: &[Place]) -> f64 {
    stretches(line).map(|(from, to)| from.metres_to(to)).sum()
}

pub(crate) fn round(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

fn wrap(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_of_the_equator_is_ten_thousand_kilometres() {
        let metres = Place::new(0.0, 0.0).unwrap().metres_to(Place::new(0.0, 90.0).unwrap());
        assert_eq!((metres / 1000.0).round(), 10_008.0);
    }

    #[test]
    fn metres_are_metres_far_north_and_across_the_date_line() {
        for (lat, lon) in [(0.0, 0.0), (69.6, 18.9), (-16.8, 179.9999)] {
            let from = Place::new(lat, lon).unwrap();
            let to = from.moved(300.0, 0.0);
            assert!((from.metres_to(from.moved(300.0, 400.0)) - 500.0).abs() < 0.1);
            assert!((from.moved(150.0, 7.0).metres_to_line(from, to) - 7.0).abs() < 0.1);
            assert!((from.moved(340.0, 30.0).metres_to_line(from, to) - 50.0).abs() < 0.1);
        }
    }

    #[test]
    fn places_off_the_earth_are_refused() {
        for (lat, lon) in [(90.1, 0.0), (0.0, -180.1), (f64::NAN, 0.0), (0.0, f64::INFINITY)] {
            assert!(Place::new(lat, lon).is_err());
        }
    }
}
