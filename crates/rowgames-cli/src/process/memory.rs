//! The memory that the system allows.

/// The bytes that `ulimit -v` or `ulimit -d` leave to this process, if either is set.
#[cfg(unix)]
pub fn system_limit() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};

    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().and_then(|bytes| usize::try_from(bytes).ok())
}

#[cfg(not(unix))]
pub fn system_limit() -> Option<usize> {
    None
}

/// Asks for huge pages behind the spare room of `buffer`. Without them, page faults are the
/// largest cost of reading a long row.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn prefer_huge_pages(buffer: &String) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = (buffer.as_ptr().addr() + buffer.len()).next_multiple_of(HUGE_PAGE);
    let length =
        (buffer.as_ptr().addr() + buffer.capacity()).saturating_sub(start) / HUGE_PAGE * HUGE_PAGE;
    let start = buffer.as_ptr().with_addr(start).cast_mut().cast();
    // SAFETY: the range lies inside the allocation, and this advice never changes its contents.
    unsafe { libc::madvise(start, length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages(_: &String) {}
