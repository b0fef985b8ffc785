//! The arithmetic of timing: a typical time, its spread, and whether two programs really differ.
//!
//! Times have outliers, since anything on the machine can hold up a run. So everything here goes by
//! the order of the values, and nothing by their mean.

/// A normal variable strays further than this from its mean, in standard deviations, 1% of the time.
const ONE_PERCENT_LEVEL: f64 = 2.576;

/// Where a program happens to lie in memory can change its time by a few percent, in every run. So
/// a gap below this ratio is noise, however steady it is.
const LEAST_REAL_RATIO: f64 = 1.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    Slower,
    WithinNoise,
}

/// How one program's times compare with another's.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub verdict: Verdict,
    /// Its time over the other's, in the median round.
    pub ratio: f64,
}

impl Comparison {
    /// Its speed over the other's.
    pub fn speed(self) -> f64 {
        1.0 / self.ratio
    }
}

/// Compares two programs, given the times of each in the same rounds.
pub fn compare(times: &[f64], baseline: &[f64]) -> Comparison {
    // As logarithms, twice as fast and twice as slow are equally far from 0.
    let mut gaps = Vec::new();
    for (time, baseline_time) in times.iter().zip(baseline) {
        gaps.push((time / baseline_time).ln());
    }
    let ratio = median(&gaps).exp();
    let score = signed_rank_score(&gaps);

    let verdict = if score > ONE_PERCENT_LEVEL && ratio >= LEAST_REAL_RATIO {
        Verdict::Slower
    } else if score < -ONE_PERCENT_LEVEL && ratio <= 1.0 / LEAST_REAL_RATIO {
        Verdict::Faster
    } else {
        Verdict::WithinNoise
    };
    Comparison { verdict, ratio }
}

/// Wilcoxon's signed-rank test: how many standard deviations the gaps lean to one side of 0.
///
/// The gaps are ranked by size, from 1 up, and each rank takes the sign of its gap. If the programs
/// are equally fast, each sign is a toss of a coin. The sum of the signed ranks is then nearly
/// normal, with a mean of 0, and its variance is the sum of their squares.
fn signed_rank_score(gaps: &[f64]) -> f64 {
    let mut gaps: Vec<f64> = gaps.iter().copied().filter(|&gap| gap != 0.0).collect();
    if gaps.is_empty() {
        return 0.0;
    }
    gaps.sort_by(|a, b| a.abs().total_cmp(&b.abs()));

    let mut sum = 0.0;
    let mut variance = 0.0;
    for (index, gap) in gaps.iter().enumerate() {
        let rank = (index + 1) as f64;
        sum += rank.copysign(*gap);
        variance += rank * rank;
    }
    sum / variance.sqrt()
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// Half the width of the middle half of the values, as a share of their median.
pub fn spread(values: &[f64]) -> f64 {
    let middle_half = quantile(values, 0.75) - quantile(values, 0.25);
    middle_half / 2.0 / median(values)
}

/// The value that has this share of the others below it. There must be at least one value.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = share * (sorted.len() - 1) as f64;
    let below = sorted[place.floor() as usize];
    let above = sorted[place.ceil() as usize];
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A machine whose speed drifts by a factor of three.
    const DRIFTING: [f64; 10] = [50.0, 52.0, 61.0, 75.0, 98.0, 150.0, 120.0, 83.0, 64.0, 55.0];

    /// The verdict on a program that takes so many times the baseline's time in each round.
    fn verdict(ratios: [f64; 10]) -> Verdict {
        let times: Vec<f64> = DRIFTING.iter().zip(ratios).map(|(a, b)| a * b).collect();
        compare(&times, &DRIFTING).verdict
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
    }

    #[test]
    fn median_and_spread_ignore_an_outlier() {
        let times = [11.0, 9.0, 10.0, 1000.0, 8.0];
        assert_near(median(&times), 10.0);
        assert_near(spread(&times), 0.1);
        assert_near(median(&[4.0, 1.0, 2.0, 3.0]), 2.5);
    }

    #[test]
    fn the_score_is_the_sum_of_signed_ranks_over_its_deviation() {
        // The ranks are +3, -1, +4 and +2, and the gap of 0 has none.
        let score = signed_rank_score(&[0.5, -0.1, 0.0, 7.0, 0.2]);
        assert_near(score, 8.0 / 30_f64.sqrt());
    }

    #[test]
    fn a_steady_gap_shows_through_a_drift_that_is_far_larger() {
        assert_eq!(verdict([1.05; 10]), Verdict::Slower);
        assert_eq!(verdict([0.95; 10]), Verdict::Faster);
        let times = DRIFTING.map(|time| time * 0.8);
        assert_near(compare(&times, &DRIFTING).ratio, 0.8);
    }

    #[test]
    fn a_gap_under_three_percent_is_noise_however_steady() {
        for ratio in [0.975, 1.0, 1.025] {
            assert_eq!(verdict([ratio; 10]), Verdict::WithinNoise);
        }
    }

    #[test]
    fn a_large_gap_that_changes_sides_is_noise() {
        let ratios = [1.3, 0.7, 1.2, 1.4, 0.8, 1.25, 1.1, 0.75, 1.35, 1.15];
        assert_eq!(verdict(ratios), Verdict::WithinNoise);
    }

    #[test]
    fn one_round_in_ten_may_be_lost_narrowly_but_not_widely() {
        let mut ratios = [0.8; 10];
        ratios[3] = 1.01;
        assert_eq!(verdict(ratios), Verdict::Faster);
        ratios[3] = 2.0;
        assert_eq!(verdict(ratios), Verdict::WithinNoise);
    }

    #[test]
    fn equal_programs_get_a_verdict_at_most_once_in_a_hundred_races() {
        // Between equal programs, each way to share out the wins is as likely as the next.
        for rounds in 10..=14 {
            let ways = 1 << rounds;
            let mut verdicts = 0;
            for wins in 0..ways {
                let time = |round: i32| {
                    let factor = 1.1 + 0.01 * f64::from(round);
                    let is_won = (wins >> round) & 1 == 1;
                    if is_won { 1.0 / factor } else { factor }
                };
                let times: Vec<f64> = (0..rounds).map(time).collect();
                let baseline = vec![1.0; times.len()];
                if compare(&times, &baseline).verdict != Verdict::WithinNoise {
                    verdicts += 1;
                }
            }
            assert!(
                verdicts > 0 && verdicts * 100 <= ways,
                "{verdicts} of {ways}"
            );
        }
    }
}
