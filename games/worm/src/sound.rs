//! Sounds, synthesised here and played by whichever player program the system has.
//! That keeps audio libraries out of the build, and a broken device out of the game.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};

use tempfile::TempDir;

use crate::Phase;
use crate::view::View;

const SAMPLE_RATE: u32 = 22_050;

/// Each takes a WAV file's path as its last argument. The first that works is kept.
const PLAYERS: [&[&str]; 6] = [
    &["pw-play"],
    &["paplay"],
    &["aplay", "-q"],
    &["afplay"],
    &["play", "-q"],
    &["ffplay", "-nodisp", "-autoexit"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Prize,
    Crash,
    End,
}

impl Sound {
    /// What is heard between two views: of your own worms, or of all if you only watch.
    /// Comparing views, not events, means that a guest who misses a frame misses no sound.
    pub fn between(before: &View, after: &View) -> Vec<Self> {
        let heard =
            after.worms.iter().filter(|w| after.yours.is_empty() || after.yours.contains(&w.id));
        let mut pairs =
            heard.filter_map(|now| Some((before.worms.iter().find(|w| w.id == now.id)?, now)));
        let sounds = [
            (Self::Prize, pairs.clone().any(|(then, now)| now.score > then.score)),
            (Self::Crash, pairs.any(|(then, now)| now.deaths > then.deaths)),
            (Self::End, before.phase != Phase::Over && after.phase == Phase::Over),
        ];
        sounds.into_iter().filter_map(|(sound, happened)| happened.then_some(sound)).collect()
    }

    /// Pitch in hertz and length in seconds.
    fn notes(self) -> &'static [(f32, f32)] {
        match self {
            Self::Prize => &[(988.0, 0.06), (1319.0, 0.14)],
            Self::Crash => &[(147.0, 0.05), (104.0, 0.06), (73.0, 0.18)],
            Self::End => &[(523.0, 0.16), (392.0, 0.16), (330.0, 0.16), (262.0, 0.45)],
        }
    }

    fn write(self, path: &Path) -> hound::Result<()> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = hound::WavWriter::create(path, format)?;
        for &(pitch, length) in self.notes() {
            for sample in 0..(length * SAMPLE_RATE as f32) as u32 {
                let time = sample as f32 / SAMPLE_RATE as f32;
                let tone = (TAU * pitch * time).sin();
                let wave = if self == Self::Crash { tone.signum() * 0.6 } else { tone };
                // Each note swells and dies away, or its ends would click.
                let loudness = (time / 0.004).min(1.0) * (1.0 - time / length);
                file.write_sample((wave * loudness * 9000.0) as i16)?;
            }
        }
        file.finalize()
    }
}

/// Plays sounds in the background, or does nothing where they cannot be played.
pub struct Speaker {
    queue: SyncSender<Sound>,
    _folder: Option<TempDir>,
}

impl Speaker {
    pub fn new() -> Self {
        // A sound that would come long after its cause is dropped.
        let (queue, sounds) = mpsc::sync_channel(3);
        let folder = TempDir::with_prefix("worm-").ok();
        if let Some(path) = folder.as_ref().map(|folder| folder.path().to_owned()) {
            let doomed = path.clone();
            junkbot_snake::on_termination(|| drop(std::fs::remove_dir_all(doomed)));
            std::thread::spawn(move || perform(sounds, path));
        }
        Self { queue, _folder: folder }
    }

    pub fn play(&self, sound: Sound) {
        let _ = self.queue.try_send(sound);
    }
}

fn perform(sounds: Receiver<Sound>, folder: PathBuf) {
    let mut players = PLAYERS.into_iter().peekable();
    for sound in sounds {
        let file = folder.join(format!("{sound:?}.wav"));
        if !file.exists() && sound.write(&file).is_err() {
            return;
        }
        while players.next_if(|player| !plays(player, &file)).is_some() {}
    }
}

fn plays(player: &[&str], file: &Path) -> bool {
    let [program, options @ ..] = player else { return false };
    let mut command = Command::new(program);
    command
        .args(options)
        .arg(file)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command.status().is_ok_and(|status| status.success())
}
