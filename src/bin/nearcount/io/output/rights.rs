//! Gives a draft the owner, the group and the rights of the file that it will replace.
//!
//! Only Linux lets us read all of a file's rights, and not on every file system. NFSv4 has access
//! control lists of another kind, and refuses to show this kind.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

use xattr::FileExt;

/// Linux keeps a file's access control list in this extended attribute.
const ACL: &str = "system.posix_acl_access";

/// Fails unless the draft ends up with just what the old file has. The draft must start private,
/// and the steps are in such an order that a failure lets nobody new in.
pub fn inherit(draft: &File, old: &File) -> io::Result<()> {
    let acl = old.get_xattr(ACL)?;
    let wanted = Rights::of(&old.metadata()?);

    fchown(draft, Some(wanted.owner), Some(wanted.group))?;
    if let Some(acl) = acl {
        draft.set_xattr(ACL, &acl)?;
    } else if draft.get_xattr(ACL)?.is_some() {
        // The folder gave the draft this one, and a wider mode would unmask its entries.
        draft.remove_xattr(ACL)?;
    }
    draft.set_permissions(Permissions::from_mode(wanted.mode))?;

    // Some shares accept every step, and change nothing.
    if Rights::of(&draft.metadata()?) != wanted {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(())
}

#[derive(PartialEq, Eq)]
struct Rights {
    owner: u32,
    group: u32,
    /// The set-ID bits are left out, as a write to the old file would clear them.
    mode: u32,
}

impl Rights {
    fn of(metadata: &Metadata) -> Self {
        Self {
            owner: metadata.uid(),
            group: metadata.gid(),
            mode: metadata.mode() & 0o777,
        }
    }
}
