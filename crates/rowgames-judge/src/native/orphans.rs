//! Ends the descendants that left their process group, as daemons do. Only Linux can find them.

/// While it lives, orphaned descendants become this process's children. When it is dropped, every
/// child that was not there at the start is ended, so a process should hold one at a time, around
/// all that it starts.
#[derive(Debug)]
pub struct Orphans {
    #[cfg(target_os = "linux")]
    inherited: Vec<rustix::process::Pid>,
}

impl Orphans {
    /// Starts to adopt.
    #[must_use]
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        {
            let inherited = children();
            // A shell may hand over children of its own, and their orphans are not ours to end.
            if inherited.is_empty() {
                let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            }
            Self { inherited }
        }
        #[cfg(not(target_os = "linux"))]
        Self {}
    }
}

#[cfg(target_os = "linux")]
impl Drop for Orphans {
    fn drop(&mut self) {
        use rustix::process::{Signal, WaitOptions, kill_process, waitpid};

        /// Ending an orphan orphans its own children.
        const GENERATIONS: usize = 100;
        for _ in 0..GENERATIONS {
            let mut orphans = children();
            orphans.retain(|&id| {
                !self.inherited.contains(&id) && kill_process(id, Signal::KILL).is_ok()
            });
            if orphans.is_empty() {
                break;
            }
            for id in orphans {
                let _ = waitpid(Some(id), WaitOptions::empty());
            }
        }
    }
}

/// Not every kernel lists a process's children, but all give each process's parent.
#[cfg(target_os = "linux")]
fn children() -> Vec<rustix::process::Pid> {
    let own = std::process::id().to_string();
    let child = |entry: std::fs::DirEntry| {
        let id = rustix::process::Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        // The line is `id (name) state parent ...`, and the name may hold anything.
        let parent = status.rsplit_once(") ")?.1.split(' ').nth(1)?;
        (parent == own).then_some(id)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
