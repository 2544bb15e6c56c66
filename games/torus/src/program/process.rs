//! A bot's process, and all that it starts, as one thing that is sure to end.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::pipes::Ends;

pub struct Process {
    child: Child,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<(Self, Ends)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Self { child: group::start(&mut command)? };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        match (stdin.take(), stdout.take(), stderr.take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((process, (stdin, stdout, stderr))),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    pub fn has_ended(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    /// Gives the status that it ended with, by itself or by this.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        group::kill(&mut self.child)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
pub(super) mod group {
    use std::os::unix::process::CommandExt;
    use std::sync::{Mutex, MutexGuard, Once, PoisonError};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

    use super::*;

    fn running() -> MutexGuard<'static, Vec<Pid>> {
        static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ctrl-C does not reach other process groups, so it is passed on.
    pub fn kill_all_on_termination() {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            junkbot_snake::on_termination(|| {
                let groups = running();
                for &group in groups.iter() {
                    let _ = kill_process_group(group, Signal::KILL);
                }
                // Never unlocked, so that no game starts a bot or reports these as crashes.
                std::mem::forget(groups);
            });
        });
    }

    pub fn start(command: &mut Command) -> io::Result<Child> {
        kill_all_on_termination();
        let mut groups = running();
        let child = command.process_group(0).spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(child)
    }

    pub fn kill(child: &mut Child) -> Option<ExitStatus> {
        let group = Pid::from_child(child);
        running().extract_if(.., |&mut known| known == group).next()?;
        let _ = kill_process_group(group, Signal::KILL);
        let _ = child.kill();
        let status = child.wait().ok();
        // The group's orphans are ours to collect when strays are being adopted.
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
        status
    }
}

#[cfg(not(unix))]
mod group {
    use super::*;

    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(child: &mut Child) -> Option<ExitStatus> {
        let _ = child.kill();
        child.wait().ok()
    }
}
