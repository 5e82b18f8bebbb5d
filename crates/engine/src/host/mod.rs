//! The process that holds a store: what it keeps for each client, and who may do what. It knows no
//! socket.

mod kept;
mod lease;
mod session;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use blockyard_formats::Reach;
use blockyard_store::{Budget, Status, Store, Turn};
use foldhash::HashMap;
use nix::unistd::{Uid, User};

use self::kept::Kept;
use self::lease::HeldLease;
pub use self::session::Session;
use crate::case::OpenCase;
use crate::load::Planned;
use crate::{Error, Id};

pub struct Host {
    pub store: Store,
    pub owner: u32,
    pub sharing: Option<Sharing>,
    /// Only a server has them.
    kept: Option<Kept>,
    things: Mutex<HashMap<Id, Owned>>,
}

/// Lets a group open the cases under one folder.
pub struct Sharing {
    pub group: u32,
    /// A canonical path.
    pub root: PathBuf,
}

/// A process that uses the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client {
    pub uid: u32,
    pub pid: u32,
}

struct Owned {
    session: Id,
    thing: Thing,
}

enum Thing {
    Case(Arc<OpenCase>),
    Plan(Arc<Planned>),
    Lease(Arc<HeldLease>),
    Turn(Turn),
}

impl Host {
    pub fn embedded(budget: Budget) -> Self {
        let owner = Uid::effective().as_raw();
        Self { store: Store::new(budget), owner, sharing: None, kept: None, things: Mutex::default() }
    }

    pub fn server(budget: Budget, sharing: Option<Sharing>) -> Self {
        Self { sharing, kept: Some(Kept::default()), ..Self::embedded(budget) }
    }

    fn reach(&self, client: Client) -> Reach {
        match &self.sharing {
            None => Reach::default(),
            Some(Sharing { root, .. }) if client.uid == self.owner => Reach::watching(root),
            Some(Sharing { root, .. }) => Reach::confined_to(root),
        }
    }

    fn kept(&self) -> crate::Result<&Kept> {
        self.kept.as_ref().ok_or_else(Error::no_server)
    }

    /// Names the users in a status, and hides from members what the owner has from outside the root.
    fn prepare_for(&self, client: Client, status: &mut Status) {
        let mut names = HashMap::default();
        for lease in &mut status.leases {
            lease.owner.clone_from(names.entry(lease.uid).or_insert_with(|| user_name(lease.uid)));
            if lease.is_private && client.uid != self.owner {
                (lease.name, lease.case, lease.selection) = ("(private)".into(), String::new(), String::new());
            }
        }
    }

    /// In a forked child, drops its copy of a lease if no lock is in the way.
    pub fn forget_inherited(&self, id: Id) {
        if let Ok(mut things) = self.things.try_lock()
            && let Some(Owned { thing: Thing::Lease(_), .. }) = things.get(&id)
        {
            things.remove(&id);
        }
    }
}

/// A user's name, or else number.
pub fn user_name(uid: u32) -> String {
    User::from_uid(uid.into()).ok().flatten().map_or_else(|| uid.to_string(), |user| user.name)
}
