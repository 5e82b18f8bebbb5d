//! The leases that a server keeps by name, until someone unloads them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use blockyard_mesh::{NameError, Selection};
use blockyard_store::Store;

use super::lease::{HeldLease, State};
use super::{Client, user_name};
use crate::{Error, Result};

const MAX_NAME_BYTES: usize = 255;

/// A member learns nothing of the owner's private leases, and so can take the name of one.
#[derive(Default)]
pub struct Kept(Mutex<Vec<Arc<HeldLease>>>);

/// The names that a client sees, each with its lease. Of two alike, a private one wins.
fn visible(kept: &[Arc<HeldLease>], is_owner: bool) -> BTreeMap<String, &Arc<HeldLease>> {
    let mut lines: Vec<_> = kept.iter().map(|lease| (lease.state().line, lease)).collect();
    lines.retain(|(line, _)| is_owner || !line.is_private);
    lines.sort_by_key(|(line, _)| line.is_private);
    lines.into_iter().map(|(line, lease)| (line.name, lease)).collect()
}

impl Kept {
    /// Without a name, it takes that of the entry file, with a number if that is in use.
    pub fn insert(
        &self,
        store: &Store,
        client: Client,
        is_owner: bool,
        mut state: State,
        name: Option<String>,
    ) -> Result<String> {
        let mut all = self.0.lock().unwrap();
        let kept = visible(&all, is_owner);
        let name = match name {
            Some(name) if kept.contains_key(&name) => return Err(Error::name_in_use(&name)),
            Some(name) if name.trim().is_empty() || name.len() > MAX_NAME_BYTES => {
                return Err(Error::LeaseName(format!("a lease's name has 1 to {MAX_NAME_BYTES} bytes, not all blank")));
            }
            Some(name) => name,
            None => {
                let stem = default_name(&state.line.case);
                let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
                names.find(|name| !kept.contains_key(name)).expect("the numbers do not end")
            }
        };
        (state.line.name, state.line.uid, state.line.pid) = (name.clone(), client.uid, None);
        all.push(Arc::new(HeldLease::new(store, state)));
        Ok(name)
    }

    pub fn get(&self, name: &str, is_owner: bool) -> Result<Arc<HeldLease>> {
        let all = self.0.lock().unwrap();
        let kept = visible(&all, is_owner);
        let found =
            kept.get(name).ok_or_else(|| NameError::new("the server", "lease", name, kept.keys().map(|name| &**name)));
        Ok(Arc::clone(found?))
    }

    /// A lease with nothing left goes too.
    pub fn unload(&self, client: Client, is_owner: bool, name: &str, selection: &Selection) -> Result<()> {
        let lease = self.get(name, is_owner)?;
        let holder = lease.state().line.uid;
        if holder != client.uid && !is_owner {
            let holder = user_name(holder);
            return Err(Error::Denied(format!("only {holder} and the server's owner may unload the lease {name:?}")));
        }
        lease.unload(selection)?;
        if lease.state().contents.steps().is_empty() {
            self.0.lock().unwrap().retain(|kept| !Arc::ptr_eq(kept, &lease));
        }
        Ok(())
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }
}

/// `wake` for wake.pvd, `out` for out_*.vtu, and `run7` for run7/meta.xml.
fn default_name(case: &str) -> String {
    let path = Path::new(case);
    let path = if path.ends_with("meta.xml") { path.parent().unwrap_or(path) } else { path };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Some(stem.trim_matches(|character: char| !character.is_alphanumeric()))
        .filter(|stem| !stem.is_empty())
        .unwrap_or("case")
        .into()
}
