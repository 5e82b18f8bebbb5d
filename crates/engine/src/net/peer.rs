//! Who is at the other end of a socket, as the kernel has it.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

use nix::sys::socket::{getsockopt, sockopt};

/// The kernel's limit.
const MAX_GROUPS: usize = 65_536;

#[derive(Clone, Copy)]
pub struct Peer {
    pub uid: u32,
    gid: u32,
    /// It is 0 for a process in a container that this one cannot see into.
    pub pid: u32,
}

impl Peer {
    pub fn of(socket: &UnixStream) -> io::Result<Self> {
        let credentials = getsockopt(socket, sockopt::PeerCredentials)?;
        Ok(Self { uid: credentials.uid(), gid: credentials.gid(), pid: credentials.pid() as u32 })
    }

    /// Whether the process had this group when it connected.
    pub fn is_in_group(self, socket: &UnixStream, group: u32) -> bool {
        let mut groups = vec![0u32; MAX_GROUPS];
        let mut bytes = size_of_val(&groups[..]) as libc::socklen_t;
        // SAFETY: the kernel writes at most `bytes` into `groups`, and then sets `bytes`.
        let status = unsafe {
            libc::getsockopt(
                socket.as_raw_fd(),
                libc::SOL_SOCKET,
                libc::SO_PEERGROUPS,
                groups.as_mut_ptr().cast(),
                &mut bytes,
            )
        };
        self.gid == group || status == 0 && groups[..bytes as usize / size_of::<u32>()].contains(&group)
    }
}
