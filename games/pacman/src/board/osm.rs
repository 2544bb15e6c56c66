//! Telling the streets of an OpenStreetMap export from everything else in it.

use serde_json::Value;

/// Tags of things that are not streets.
const SCENERY: [&str; 15] = [
    "aerialway",
    "aeroway",
    "amenity",
    "barrier",
    "boundary",
    "building",
    "building:part",
    "landuse",
    "leisure",
    "man_made",
    "natural",
    "power",
    "railway",
    "water",
    "waterway",
];
/// Kinds of `highway` that nobody can run along.
const CLOSED: [&str; 8] = [
    "abandoned",
    "bus_guideway",
    "construction",
    "motorway",
    "motorway_link",
    "proposed",
    "raceway",
    "razed",
];

pub(super) fn is_highway(properties: &Value) -> bool {
    tag(properties, "highway").is_some()
}

/// Whether a line is a street. In a file `with_highways`, the map's other lines are not,
/// whatever their tags. A line that somebody has drawn in has neither tags nor an id.
pub(super) fn is_street(properties: &Value, with_highways: bool) -> bool {
    // A route, such as a bus's, runs along streets that are in the file already.
    if tag(properties, "route").is_some() || tag(properties, "type") == Some("route") {
        return false;
    }
    match tag(properties, "highway") {
        Some(kind) => !CLOSED.contains(&kind),
        None if with_highways && has_id(properties) => false,
        None => SCENERY.iter().all(|key| tag(properties, key).is_none()),
    }
}

/// Exporters put tags among the properties, or under `tags`.
fn tag<'a>(properties: &'a Value, key: &str) -> Option<&'a str> {
    let value = properties[key].as_str().or(properties["tags"][key].as_str());
    value.filter(|value| !value.is_empty())
}

fn has_id(properties: &Value) -> bool {
    let id = properties["id"].as_str().unwrap_or_default();
    ["way/", "relation/"].iter().any(|kind| id.starts_with(kind))
        || ["@id", "osm_id", "osm_way_id", "tags"].iter().any(|key| !properties[key].is_null())
}
