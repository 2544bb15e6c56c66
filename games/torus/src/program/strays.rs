//! Processes that a bot moved out of its process group. Linux can hand them to this process
//! when their parents die. That changes the whole process, so only the command asks for it.

/// Runs `games`, then kills whatever their bots left running.
#[cfg(target_os = "linux")]
pub fn swept<T>(games: impl FnOnce() -> T) -> T {
    use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

    fn children() -> Vec<Pid> {
        let me = getpid().as_raw_nonzero().to_string();
        let child = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // After the name in brackets come the state and the parent.
            (stat.rsplit(')').next()?.split_whitespace().nth(1)? == me).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }

    /// Each one killed hands on its own children, so this goes on until there are none.
    fn sweep() {
        let killed = |&pid: &Pid| kill_process(pid, Signal::KILL).is_ok();
        while let Some(stray) = children().into_iter().find(killed) {
            let _ = waitpid(Some(stray), WaitOptions::empty());
        }
    }

    // With children from before an `exec`, an orphan need not be a bot's.
    if !children().is_empty() || rustix::process::set_child_subreaper(Some(getpid())).is_err() {
        return games();
    }
    super::process::group::kill_all_on_termination();
    junkbot_snake::on_termination(sweep);
    let result = games();
    sweep();
    result
}

/// Runs `games`.
#[cfg(not(target_os = "linux"))]
pub fn swept<T>(games: impl FnOnce() -> T) -> T {
    games()
}
