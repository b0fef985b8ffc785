//! The edge cases of `Stats` that take several fields. `archives` has its other figures.

use nearcount::judge::Stats;

use super::*;

/// A Minesweeper file of empty fields with these rows and columns.
fn file(sides: &[(usize, usize)]) -> Vec<u8> {
    let empty = |&(rows, columns)| Field::from_fn(rows, columns, |_, _| false);
    let fields: Vec<Field> = sides.iter().map(empty).collect();
    Spelling::CLEAN.input(Format::MINESWEEPER, &fields)
}

/// Whether joined files have the edge case, wherever the blocks are cut.
#[track_caller]
fn has(name: &str, files: &[Vec<u8>]) -> bool {
    let input = files.concat();
    let has_with = |solver: Solver| {
        let stats = Stats::of(&solver.concatenated(true), &input).unwrap();
        stats.edge_cases.contains(&(name, true))
    };
    let in_one_block = has_with(Solver::new());
    for block_size in 5..100 {
        let in_blocks = has_with(solver(Kernel::default(), 3, block_size));
        assert_eq!(in_blocks, in_one_block, "blocks of {block_size}");
    }
    in_one_block
}

#[test]
fn a_smaller_field_counts_only_straight_after_a_larger_one_of_its_file() {
    let name = "smaller_after_larger";
    for [large, small] in [[(3, 3), (2, 2)], [(9, 40), (8, 39)]] {
        let before = [small; 20];
        let sides = [&before[..], &[large, small, small]].concat();
        assert!(has(name, &[file(&before), file(&sides)]));

        let files = [file(&[small, large]), file(&[small, large])];
        assert!(!has(name, &files));
        let one_side_at_a_time = [large, (large.0, small.1), small, large, (small.0, large.1)];
        assert!(!has(name, &[file(&one_side_at_a_time.repeat(4))]));
    }
}

#[test]
fn many_fields_are_more_than_255_in_one_file() {
    let name = "many_fields";
    let of_fields = |count| file(&vec![(1, 1); count]);
    assert!(has(name, &[of_fields(256), of_fields(1)]));
    assert!(!has(name, &[of_fields(255), of_fields(255)]));

    let part = Stats::of(&Solver::new(), &of_fields(255)).unwrap();
    let mut sum = part.clone();
    sum.add(&part).unwrap();
    assert!(sum.edge_cases.contains(&(name, false)));
}

#[test]
fn a_format_of_one_field_cannot_lack_either() {
    for (input, is_listed) in [("1 1\n1\n", true), ("1 1\n#\n", false), ("*.\n", false)] {
        let edge_cases = Stats::of(&Solver::new(), input).unwrap().edge_cases;
        for name in ["smaller_after_larger", "many_fields"] {
            assert_eq!(edge_cases.contains(&(name, false)), is_listed, "{input}");
        }
    }
}
