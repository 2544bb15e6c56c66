//! pacman
