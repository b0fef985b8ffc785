//! Exit statuses: the three of `diff` and `grep`, and those that judging systems expect.

/// A judging system may give one of the first three numbers a meaning of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Status(pub u8);

impl Status {
    pub const FINE: Self = Self(0);
    /// The thing being judged is wrong.
    pub const WRONG: Self = Self(1);
    pub const TROUBLE: Self = Self(2);

    pub const TESTLIB_WRONG_FORMAT: Self = Self(2);
    pub const TESTLIB_FAIL: Self = Self(3);
    pub const KATTIS_ACCEPTED: Self = Self(42);
    pub const KATTIS_REJECTED: Self = Self(43);
}
