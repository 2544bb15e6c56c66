//! The library without its server: rules, boards and logs.

mod boards;
mod field;
mod fixes;
mod logs;
mod random_games;
mod rules;
mod simulation;
