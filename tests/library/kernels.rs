//! Every kernel that this CPU has, on 1, 2 and 7 threads, against the reference.

use std::fs;

use super::*;

const SETUPS: [(usize, usize); 4] = [(1, 1 << 18), (1, 333), (2, 5000), (7, 1021)];

#[track_caller]
fn assert_agree_in_all_formats(fields: &[Field]) {
    for (format, _) in support::formats() {
        assert_kernels_agree(format, Spelling::CLEAN, fields, &SETUPS);
    }
}

fn fields_of_shapes(shapes: &[(usize, usize)], random: &mut Random) -> Vec<Field> {
    let mut fields = Vec::new();
    for &(rows, columns) in shapes {
        fields.push(random_field(rows, columns, random));
    }
    fields
}

#[test]
fn samples_give_their_answers() {
    for name in [
        "minesweeper",
        "cheese-bread",
        "adjacent-count-1",
        "adjacent-count-2",
    ] {
        let folder = env!("CARGO_MANIFEST_DIR");
        let input = fs::read_to_string(format!("{folder}/data/{name}.in")).unwrap();
        let answer = fs::read_to_string(format!("{folder}/data/{name}.ans")).unwrap();
        for kernel in Kernel::available() {
            let solver = Solver::new().kernel(kernel);
            assert_eq!(solve_with(&solver, &input).unwrap(), answer);
        }
    }
}

#[test]
fn every_width_to_past_512() {
    let random = &mut Random::new(1);
    let mut fields = Vec::new();
    for columns in 1..=530 {
        fields.push(random_field(1 + columns % 5, columns, random));
    }
    assert_agree_in_all_formats(&fields);
}

#[test]
fn one_row_and_one_column() {
    let random = &mut Random::new(2);
    let mut fields = Vec::new();
    for side in 1..=300 {
        fields.push(random_field(1, side, random));
        fields.push(random_field(side, 1, random));
    }
    assert_agree_in_all_formats(&fields);
}

#[test]
fn empty_and_full_fields() {
    let sides = [1, 2, 3, 7, 8, 63, 64, 65];
    let mut fields = Vec::new();
    for rows in sides {
        for columns in sides {
            fields.push(Field::from_fn(rows, columns, |_, _| true));
            fields.push(Field::from_fn(rows, columns, |_, _| false));
        }
    }
    assert_agree_in_all_formats(&fields);
}

#[test]
fn streams_of_single_cells_have_titles_through_each_power_of_ten() {
    assert_agree_in_all_formats(&random_fields(10_100, 1, &mut Random::new(3)));
}

#[test]
fn titles_grow_at_every_block_edge() {
    let fields = random_fields(102, 2, &mut Random::new(4));
    let mut setups = Vec::new();
    for block_size in 4..200 {
        let threads = 1 + block_size % 2;
        setups.push((threads, block_size));
    }
    assert_kernels_agree(Format::MINESWEEPER, Spelling::CLEAN, &fields, &setups);
}

#[test]
fn cheese_bread_rows_that_look_like_headers() {
    let mut fields = Vec::new();
    for number in 0..400 {
        let rows = 1 + number % 4;
        let columns = 1 + number / 4 % 2;
        let is_marked = |row, column| row + column != number % 7;
        fields.push(Field::from_fn(rows, columns, is_marked));
    }
    assert_kernels_agree(Format::CHEESE_BREAD, Spelling::CLEAN, &fields, &SETUPS);
}

#[test]
fn a_giant_field_between_tiny_ones() {
    let random = &mut Random::new(5);
    let mut fields = random_fields(9, 3, random);
    fields.push(random_field(500, 601, random));
    fields.extend(random_fields(9, 3, random));
    assert_agree_in_all_formats(&fields);
}

#[test]
fn rows_longer_than_a_block_and_sides_of_many_digits() {
    let random = &mut Random::new(6);
    let shapes = [
        (4, 20_011),
        (10_000, 1),
        (2, 1024),
        (3, 1025),
        (1234, 12),
        (2, 9999),
    ];
    let fields = fields_of_shapes(&shapes, random);
    for spelling in Spelling::VARIED {
        assert_kernels_agree(Format::MINESWEEPER, spelling, &fields, &SETUPS);
    }
}

#[test]
fn every_layout_in_every_format() {
    let random = &mut Random::new(7);
    let mut fields = random_fields(700, 9, random);
    fields.extend(random_fields(25, 140, random));
    fields.extend(random_fields(300, 2, random));
    for (format, _) in support::formats() {
        for spelling in Spelling::VARIED {
            assert_kernels_agree(format, spelling, &fields, &SETUPS);
        }
    }
}

/// A word holds from 1 to 32 rows, and a run ends when its room does or at a side of three digits.
#[test]
fn narrow_fields_of_every_width_end_at_every_row_of_a_word() {
    let random = &mut Random::new(9);
    let mut fields = Vec::new();
    for rows in (1..=35).chain([64, 65, 99, 100]) {
        for columns in 1..=33 {
            fields.push(random_field(rows, columns, random));
        }
    }
    fields.extend(fields_of_shapes(&[(99, 31); 60], random));
    for (format, _) in support::formats() {
        for spelling in Spelling::VARIED {
            assert_kernels_agree(format, spelling, &fields, &[(1, 1 << 19)]);
        }
    }
}

/// Changes one byte, and holds every kernel's output and error against the careful reader's.
#[track_caller]
fn assert_agree_on_damage(format: Format, spelling: Spelling, clean: &[u8], at: usize, byte: u8) {
    let mut input = clean.to_vec();
    input[at] = byte;
    let solver = Solver::new().format(format);
    let outcome_on = |kernel| support::outcome(&solver.clone().kernel(kernel), &input[..]);
    let expected = outcome_on(Kernel::SCALAR);
    for kernel in kernels() {
        if kernel == Kernel::SCALAR {
            continue;
        }
        let found = outcome_on(kernel);
        assert!(
            found == expected,
            "{kernel}, {format:?}, {spelling:?}: {byte:#x} at {at}"
        );
    }
}

fn damaging_bytes(cells: [char; 2]) -> [u8; 6] {
    [b'x', b'\n', b' ', 0xae, cells[0] as u8, cells[1] as u8]
}

/// The fast paths must refuse each byte that the careful reader does, wherever it stands.
#[test]
fn no_byte_goes_unchecked() {
    let random = &mut Random::new(8);
    let mut fields = random_fields(8, 8, random);
    fields.push(random_field(5, 61, random));
    fields.extend(random_fields(12, 7, random));
    for (format, cells) in support::formats().into_iter().take(3) {
        for &spelling in &Spelling::VARIED[..2] {
            let clean = spelling.input(format, &fields);
            for at in 0..clean.len() {
                for byte in damaging_bytes(cells) {
                    assert_agree_on_damage(format, spelling, &clean, at, byte);
                }
            }
        }
    }
}

/// The same for each way of packing. That takes a longer input, so each place gets two bytes, not all.
#[test]
fn no_packer_leaves_a_byte_unchecked() {
    let random = &mut Random::new(8);
    let tiny = [(1, 1), (2, 1), (1, 3), (3, 2), (2, 2), (7, 8)];
    let narrow = [(8, 8), (34, 1), (3, 31)];
    let wide = [(1, 32), (5, 52), (1, 65), (1, 97), (1, 129)];
    let shapes = [&tiny[..], &narrow, &wide].concat();
    let fields = fields_of_shapes(&shapes, random);
    let mines = support::formats()[0];
    let cheese = support::formats()[1];
    for ((format, cells), spelling) in [
        (mines, Spelling::CLEAN),
        (mines, Spelling::new(None, "\r\n")),
        (mines, Spelling::new(None, "\r")),
        (mines, Spelling::new(Some("\u{a0}"), "\r")),
        (cheese, Spelling::CLEAN),
        (cheese, Spelling::new(Some(","), ";\t\r\n")),
        (cheese, Spelling::new(Some(", "), "\r\n")),
    ] {
        // The first field shows the layout, so the templates are ready for the others.
        let mut clean = spelling.input(format, &fields[4..5]);
        let terminator = spelling.input(format, &[]);
        clean.truncate(clean.len() - terminator.len());
        let start = clean.len();
        clean.extend(spelling.input(format, &fields));
        for at in start..clean.len() {
            let replaced = random.pick(&damaging_bytes(cells));
            let flipped = clean[at] ^ (1 << random.within(0..=7));
            for byte in [replaced, flipped] {
                assert_agree_on_damage(format, spelling, &clean, at, byte);
            }
        }
    }
}

#[test]
fn a_kernel_that_the_cpu_lacks_is_refused_with_those_it_has() {
    let names: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    for name in Kernel::NAMES {
        let parsed = name.parse::<Kernel>();
        assert_eq!(parsed.is_ok(), names.contains(name));
        match parsed {
            Ok(kernel) => assert_eq!(kernel.name(), *name),
            Err(error) => assert!(error.to_string().ends_with(&names.join(", "))),
        }
    }
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
    let fastest: Kernel = "auto".parse().unwrap();
    assert_eq!(Some(&fastest.name()), names.last());
}
