//! What the command needs from the operating system beyond the standard library.

#[cfg(not(unix))]
pub(crate) use portable::*;
#[cfg(unix)]
pub(crate) use unix::*;

/// Signals are handled directly, since starting a thread to wait for them takes as long as
/// solving a few hundred small cases.
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::ffi::c_int;
    use std::ptr;

    use crate::process::Exit;
    use crate::process::interrupt;

    pub fn catch_ctrl_c() {
        extern "C" fn on_ctrl_c(_: c_int) {
            if interrupt::on_ctrl_c() {
                catch(libc::SIGALRM, on_tick);
                let tick =
                    libc::timeval { tv_sec: 0, tv_usec: interrupt::TICK.subsec_micros() as _ };
                let timer = libc::itimerval { it_interval: tick, it_value: tick };
                // SAFETY: `timer` is valid, and this is a bare system call that takes no lock.
                unsafe { libc::setitimer(libc::ITIMER_REAL, &timer, ptr::null_mut()) };
            }
        }
        extern "C" fn on_tick(_: c_int) {
            interrupt::on_tick();
        }
        extern "C" fn do_nothing(_: c_int) {}

        catch(libc::SIGINT, on_ctrl_c);
        // A write past the limit on a file's size then fails like any other, and is tidied up.
        catch(libc::SIGXFSZ, do_nothing);
    }

    fn catch(signal: c_int, handler: extern "C" fn(c_int)) {
        // SAFETY: all zeros is a valid action with an empty mask, and the handlers above use only
        // atomics and calls that are safe in a signal handler.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = handler as libc::sighandler_t;
            action.sa_flags = libc::SA_RESTART;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }

    pub fn exit_now(exit: Exit) -> ! {
        // SAFETY: `_exit` has no conditions, and is safe in a signal handler.
        unsafe { libc::_exit(exit as c_int) }
    }
}

#[cfg(not(unix))]
mod portable {
    use crate::process::Exit;
    use crate::process::interrupt;

    pub fn catch_ctrl_c() {
        // If this fails, Ctrl-C keeps its usual meaning, which is still to stop.
        let _ = ctrlc::set_handler(|| {
            if interrupt::on_ctrl_c() {
                std::thread::spawn(|| {
                    loop {
                        std::thread::sleep(interrupt::TICK);
                        interrupt::on_tick();
                    }
                });
            }
        });
    }

    pub fn exit_now(exit: Exit) -> ! {
        std::process::exit(exit as i32)
    }
}

/// Asks for huge pages behind the spare room of `buffer`. Without them, page faults are the
/// largest cost of reading a long row.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn prefer_huge_pages(buffer: &mut Vec<u8>) {
    const HUGE_PAGE: usize = 2 << 20;
    let spare = buffer.spare_capacity_mut();
    let skipped = spare.as_ptr().align_offset(HUGE_PAGE).min(spare.len());
    let aligned = &mut spare[skipped..];
    let length = aligned.len() / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies inside the allocation, and this advice never changes its contents.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages(_: &mut Vec<u8>) {}
