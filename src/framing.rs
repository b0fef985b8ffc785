//! The grammar of an input above its rows: which header a field has, how many more fields may come,
//! and how the input ends.
//!
//! The readers and the writers ask [`Framing`] what a header means. Only its spelling is their own.

/// The most columns that a field may have.
pub const MAX_COLUMNS: u64 = 1 << 24;
/// The most rows that a field may have.
pub const MAX_ROWS: u64 = 1 << 40;

/// What comes before a field's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Header {
    /// `ROWS COLUMNS`, as in every judge's format.
    RowsColumns,
    /// `COLUMNS ROWS`.
    ColumnsRows,
    /// Nothing. The input is one bare grid: its first row gives the width, and its answer has no title.
    None,
}

/// What one number of a header gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Rows,
    Columns,
}

impl Number {
    /// What it counts, as messages say it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
        }
    }

    /// The most that any reader takes.
    pub fn limit(self) -> u64 {
        match self {
            Self::Rows => MAX_ROWS,
            Self::Columns => MAX_COLUMNS,
        }
    }
}

/// What a whole header says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// A field begins, if the readers' limits allow these sides.
    Field { rows: u64, columns: u64 },
    /// The `0 0` that ends a file.
    Terminator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Framing {
    pub header: Header,
    /// Whether the header `0 0` ends a file.
    pub has_terminator: bool,
    /// Whether a file is one field and nothing else.
    pub is_one_field: bool,
    /// Whether the input is several files, one after another.
    pub is_concatenated: bool,
}

impl Framing {
    #[inline(always)]
    pub fn is_bare(self) -> bool {
        self.header == Header::None
    }

    /// Turns a header's numbers into rows and columns, or back.
    #[inline(always)]
    pub fn in_order<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.header == Header::ColumnsRows {
            [second, first]
        } else {
            [first, second]
        }
    }

    /// The numbers of a header, in the order in which they are written.
    pub fn numbers(self) -> &'static [Number] {
        if self.header == Header::ColumnsRows {
            &[Number::Columns, Number::Rows]
        } else {
            &[Number::Rows, Number::Columns]
        }
    }

    /// What a header of these two numbers says.
    #[inline(always)]
    pub fn meaning(self, numbers: [u64; 2]) -> Meaning {
        if self.has_terminator && numbers == [0, 0] {
            return Meaning::Terminator;
        }
        let [rows, columns] = self.in_order(numbers);
        Meaning::Field { rows, columns }
    }

    /// How many more fields may begin.
    pub fn fields_left(self, tally: Tally) -> u64 {
        // Nothing would show where one bare grid ends and the next begins, so they cannot be joined.
        let allows_one = self.is_bare() || (self.is_one_field && !self.is_concatenated);
        if allows_one {
            1_u64.saturating_sub(tally.fields)
        } else {
            u64::MAX
        }
    }

    /// Whether fields may follow a `0 0`.
    #[inline(always)]
    pub fn goes_on_after_terminator(self) -> bool {
        self.has_terminator && self.is_concatenated
    }

    /// Whether the next header may follow on a file's last line, as it does where that lacks its line end.
    #[inline(always)]
    pub fn allows_fused_lines(self) -> bool {
        self.is_concatenated && !self.is_bare()
    }

    /// Whether an input that ended here would lack its `0 0`.
    pub fn lacks_terminator(self, tally: Tally) -> bool {
        let has_just_ended_file = tally.ended_files > 0 && tally.fields_in_file() == 0;
        self.has_terminator && !has_just_ended_file
    }

    /// The line that a writer ends a file with.
    pub fn terminator(self) -> &'static [u8] {
        if self.has_terminator { b"0 0\n" } else { b"" }
    }

    /// Where the last field that has begun stands.
    pub fn last_place(self, tally: Tally) -> Place {
        // Files that end in no `0 0` leave no trace of where they were joined.
        let shows_files = self.goes_on_after_terminator();
        Place {
            field: tally.fields,
            title: tally.fields_in_file(),
            file: shows_files.then_some(tally.ended_files + 1),
            rows_before: 0,
        }
    }
}

/// The fields and files that a reader has met.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The fields that have begun.
    pub fields: u64,
    /// The files that a `0 0` has ended.
    pub ended_files: u64,
    fields_in_ended_files: u64,
}

impl Tally {
    #[inline(always)]
    pub fn new(fields: u64, ended_files: u64, fields_in_file: u64) -> Self {
        Self {
            fields,
            ended_files,
            fields_in_ended_files: fields - fields_in_file,
        }
    }

    /// The fields since the last `0 0`.
    pub fn fields_in_file(self) -> u64 {
        self.fields - self.fields_in_ended_files
    }

    pub fn end_file(&mut self) {
        self.ended_files += 1;
        self.fields_in_ended_files = self.fields;
    }

    /// Adds the tally of the text that comes next.
    pub fn add(&mut self, next: Self) {
        if next.ended_files > 0 {
            self.fields_in_ended_files = self.fields + next.fields_in_ended_files;
        }
        self.fields += next.fields;
        self.ended_files += next.ended_files;
    }
}

/// Where some rows stand in the input.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Their field's number, straight through the input.
    pub field: u64,
    /// The number in its title.
    pub title: u64,
    /// In a joined file, which of its files they are in.
    pub file: Option<u64>,
    /// The rows of that field before them.
    pub rows_before: u64,
}

impl Place {
    /// The top of the field that comes so many later in the same file.
    #[inline(always)]
    pub fn fields_later(self, count: u64) -> Self {
        Self {
            field: self.field + count,
            title: self.title + count,
            file: self.file,
            rows_before: 0,
        }
    }

    /// Where the field that is due here stands, if a `0 0` comes first.
    #[inline(always)]
    pub fn in_next_file(self) -> Self {
        Self {
            title: 1,
            file: self.file.map(|file| file + 1),
            ..self
        }
    }
}
