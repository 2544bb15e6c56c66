//! The map: a piece of the Grid, what is on it, and its text and picture.

mod canvas;
mod font;
mod index;
mod picture;
mod view;

pub use index::{MapIndex, MapSection};
pub use view::{CHANGED, View, Window};
