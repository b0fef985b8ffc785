//! Buffers with room past their end.
//!
//! Vector loops work in whole registers, and have no scalar ending. So they read and write past
//! the last item that matters, and these types see to it that there is always room for that.

use bytemuck::Pod;

/// The most bytes that any loop touches past an end: the answer to the widest plane.
pub const ROOM: usize = super::WIDEST;

/// Loads, stores and the system's copies are fastest from the start of a cache line.
const CACHE_LINE: usize = 64;

/// Like a `Vec`, but what lies past the end can be read and written, and starts as zeros.
#[derive(Clone, Default)]
pub struct Buffer<T> {
    items: Vec<T>,
    /// The items in use are `start..end`. The first of them begins a cache line, except in a clone,
    /// which keeps `start` but lies at another address.
    start: usize,
    end: usize,
}

impl<T: Pod> Buffer<T> {
    /// The room, counted in items.
    const ROOM: usize = ROOM / size_of::<T>();
    /// What an allocation needs for the room, and for moving its start to a cache line.
    const EXTRA: usize = (ROOM + CACHE_LINE) / size_of::<T>();

    /// Moves the end. Items that come into use keep whatever they held, unless the buffer has to grow,
    /// which makes them zeros.
    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        if self.items.len() < self.start + len + Self::ROOM {
            self.grow(len);
        }
        self.end = self.start + len;
    }

    /// The next `count` items and the room after them, for the caller to fill and then [`Self::advance`] over.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> &mut [T] {
        if self.items.len() < self.end + count + Self::ROOM {
            self.grow(self.len() + count);
        }
        &mut self.items[self.end..self.end + count + Self::ROOM]
    }

    /// Takes in items that were written to [`Self::spare`].
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.end += count;
    }

    #[inline(always)]
    pub fn extend(&mut self, items: &[T]) {
        self.spare(items.len())[..items.len()].copy_from_slice(items);
        self.advance(items.len());
    }

    /// Removes the first `count` items, and moves the others to the front.
    pub fn drop_front(&mut self, count: usize) {
        if count > 0 {
            self.copy_within(count.., 0);
            self.end -= count;
        }
    }

    /// The items, and all that lies past them.
    #[inline(always)]
    pub fn with_room(&self) -> &[T] {
        &self.items[self.start..]
    }

    #[inline(always)]
    pub fn with_room_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }

    /// Returns nothing if the memory cannot be had.
    pub fn zeros(len: usize) -> Option<Self> {
        let items = bytemuck::try_zeroed_vec(len.checked_add(Self::EXTRA)?).ok()?;
        Some(Self::within(items, len))
    }

    /// Makes space for a little over `least` items, since an answer is a little longer than its text.
    /// Growing by half or more keeps the time for all the copies linear.
    #[cold]
    fn grow(&mut self, least: usize) {
        let capacity = (least + least / 8).max(self.items.len() * 3 / 2);
        let items = vec![T::zeroed(); capacity + Self::EXTRA];
        let mut grown = Self::within(items, self.len());
        grown.copy_from_slice(self);
        *self = grown;
    }

    /// Uses `len` of these items, from the first cache line on.
    fn within(items: Vec<T>, len: usize) -> Self {
        let address = items.as_ptr().addr();
        let start = (address.next_multiple_of(CACHE_LINE) - address) / size_of::<T>();
        Self {
            items,
            start,
            end: start + len,
        }
    }
}

impl<T> std::ops::Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.start..self.end]
    }
}

impl<T> std::ops::DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..self.end]
    }
}

/// Borrowed bytes, with [`ROOM`] more after them that may hold anything.
#[derive(Clone, Copy)]
pub struct Text<'a>(&'a [u8]);

impl<'a> Text<'a> {
    pub const EMPTY: Self = Self(&[0; ROOM]);

    /// The first `len` bytes, if enough follow them.
    pub fn within(bytes: &'a [u8], len: usize) -> Option<Self> {
        bytes.get(..len + ROOM).map(Self)
    }

    /// A buffer's bytes. One that has never held any has no room either, so it gives [`Self::EMPTY`].
    pub fn of(buffer: &'a Buffer<u8>) -> Self {
        Self::within(buffer.with_room(), buffer.len()).unwrap_or(Self::EMPTY)
    }

    #[inline(always)]
    pub fn with_room(self) -> &'a [u8] {
        self.0
    }

    /// The first `at` bytes. What came after them is now room.
    #[inline(always)]
    pub fn before(self, at: usize) -> Self {
        Self(&self.0[..at + ROOM])
    }

    /// The bytes from `at` on.
    #[inline(always)]
    pub fn after(self, at: usize) -> Self {
        Self(&self.0[at..])
    }
}

impl std::ops::Deref for Text<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0[..self.0.len() - ROOM]
    }
}
