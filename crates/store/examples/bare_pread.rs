//! The limit for loading raw files: `pread` on all cores into shared memory on huge pages, and
//! nothing else. The benchmarks run it beside `blockyard stats`, with the files as its arguments.

use std::fs::File;
use std::io::Result;
use std::os::unix::fs::FileExt;
use std::ptr::null_mut;

use rayon::prelude::*;
use rustix::fs::{FallocateFlags, MemfdFlags, fallocate, ftruncate, memfd_create};
use rustix::mm::{MapFlags, ProtFlags, mmap, mmap_anonymous};

const HUGE_PAGE: usize = 2 << 20;
const MADV_COLLAPSE: i32 = 25;

fn main() -> Result<()> {
    let mut files = Vec::new();
    let mut total = 0;
    for path in std::env::args_os().skip(1) {
        let file = File::open(path)?;
        let bytes = file.metadata()?.len() as usize;
        files.push((total..total + bytes, file));
        total += bytes;
    }
    let bytes = total.next_multiple_of(HUGE_PAGE);
    let shared = memfd_create("bare", MemfdFlags::empty())?;
    ftruncate(&shared, bytes as u64)?;
    // SAFETY: the file goes over addresses that were just reserved, and nothing else reaches it.
    let memory = unsafe {
        let reserved = mmap_anonymous(null_mut(), bytes + HUGE_PAGE, ProtFlags::empty(), MapFlags::PRIVATE)?;
        let start = reserved.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        mmap(start, bytes, ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED | MapFlags::FIXED, &shared, 0)?;
        std::slice::from_raw_parts_mut(start.cast::<u8>(), bytes)
    };
    memory.par_chunks_mut(HUGE_PAGE).enumerate().try_for_each(|(index, page)| {
        let start = index * HUGE_PAGE;
        fallocate(&shared, FallocateFlags::empty(), start as u64, 1)?;
        // SAFETY: this keeps the page's content.
        unsafe { libc::madvise(page.as_mut_ptr().cast(), HUGE_PAGE, MADV_COLLAPSE) };
        for (range, file) in &files {
            let (from, to) = (range.start.max(start), range.end.min(start + HUGE_PAGE));
            if from < to {
                file.read_exact_at(&mut page[from - start..to - start], (from - range.start) as u64)?;
            }
        }
        Ok(())
    })
}
