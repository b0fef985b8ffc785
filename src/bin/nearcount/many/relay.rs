//! Lets threads work on items side by side, and still use one thing in the items' order.
//!
//! That thing is the baton. Whoever takes an item also takes a leg of the relay: a channel on which
//! the baton will come from the item before, and one on which it goes to the item after.
//!
//! ```text
//! thread 1   work on item 1 │baton│ work on item 3    │baton│
//! thread 2   work on item 2 ......│baton│ work on item 4 ...│baton│
//! ```
//!
//! A thread that fails drops its leg. The baton then never comes, and the other threads stop too.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub struct Relay<Items, Baton> {
    untaken: Mutex<Untaken<Items, Baton>>,
}

struct Untaken<Items, Baton> {
    items: Items,
    /// The baton comes here when the last item that was taken is done with it.
    incoming: Receiver<Baton>,
}

impl<Items: Iterator, Baton> Relay<Items, Baton> {
    pub fn new(items: Items, baton: Baton) -> Self {
        let (start, incoming) = sync_channel(1);
        let _ = start.send(baton);
        Self {
            untaken: Mutex::new(Untaken { items, incoming }),
        }
    }

    pub fn take(&self) -> Option<Leg<Items::Item, Baton>> {
        let mut untaken = self.untaken.lock().ok()?;
        let item = untaken.items.next()?;
        let (outgoing, next_incoming) = sync_channel(1);
        let incoming = std::mem::replace(&mut untaken.incoming, next_incoming);
        Some(Leg {
            item,
            incoming,
            outgoing,
        })
    }
}

pub struct Leg<Item, Baton> {
    pub item: Item,
    incoming: Receiver<Baton>,
    outgoing: SyncSender<Baton>,
}

impl<Item, Baton> Leg<Item, Baton> {
    /// Returns nothing if an earlier leg was dropped.
    pub fn wait_for_baton(&self) -> Option<Baton> {
        self.incoming.recv().ok()
    }

    pub fn pass_on(self, baton: Baton) {
        let _ = self.outgoing.send(baton);
    }
}
