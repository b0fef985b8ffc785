//! Draws the standings of a race as SVG: a panel for each workload, and a row for each entrant.
//!
//! Entrants may be a thousand times apart, so the axis is logarithmic. Such an axis has no zero for
//! a bar to start from, so each entrant is a dot.
//!
//! ```text
//! name        |   .     .     .  o  |   throughput   time against nearcount's
//!        plot_left             plot_right
//! ```

use unicode_width::UnicodeWidthStr;

use crate::commands::race::entrant::Role;
use crate::commands::race::show::words;
use crate::commands::race::standings::{Standing, Standings};
use crate::report::columns::shortened;
use crate::report::escape_xml;

const MARGIN: f64 = 24.0;
const ROW_HEIGHT: f64 = 22.0;
const PLOT_WIDTH: f64 = 400.0;
const THROUGHPUT_WIDTH: f64 = 104.0;
const RATIO_WIDTH: f64 = 96.0;

/// Names are set in a monospaced font, so that the room that they need is known.
const NAME_CHARACTER_WIDTH: f64 = 7.9;
const LONGEST_NAME: usize = 32;

/// The chart has a ground of its own, so it can be read on any page. Where the reader has chosen a
/// dark theme, it follows that.
const STYLE: &str = "\
<style>
text { font: 13px 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 17px; font-weight: bold }
.workload { font-weight: bold }
.name { font-family: Consolas, Menlo, 'DejaVu Sans Mono', monospace }
.faint { font-size: 12px; fill: #59636e }
.middle { text-anchor: middle }
.right { text-anchor: end }
.ground { fill: #ffffff; stroke: #d1d9e0 }
.rule { stroke: #d1d9e0 }
.leader { stroke: #b7bfc7; stroke-dasharray: 1 3 }
.nearcount { fill: #0969da }
.floor { fill: #8c959f }
.rival { fill: #d9640a }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .faint { fill: #9198a1 }
  .ground { fill: #0d1117; stroke: #3d444d }
  .rule { stroke: #3d444d }
  .leader { stroke: #656c76 }
  .nearcount { fill: #4493f8 }
  .rival { fill: #f0883e }
}
</style>";

pub fn chart(all_standings: &[Standings<'_>]) -> String {
    let mut chart = Chart::new(all_standings);
    chart.heading();
    for standings in all_standings {
        chart.panel(standings);
    }
    chart.finish()
}

/// A chart that is being drawn, from the top down.
struct Chart {
    elements: Vec<String>,
    /// The baseline of the last line that was drawn.
    y: f64,
    plot_left: f64,
    /// The axis runs between these powers of ten, in bytes a second.
    least_power: i32,
    most_power: i32,
}

impl Chart {
    fn new(all_standings: &[Standings<'_>]) -> Self {
        let mut longest_name = 0;
        let mut slowest = f64::MAX;
        let mut fastest: f64 = 1.0;
        for result in all_standings
            .iter()
            .flat_map(|standings| &standings.results)
        {
            longest_name = longest_name.max(shortened(&result.entrant.name, LONGEST_NAME).width());
            if let Some(timing) = &result.timing {
                slowest = slowest.min(timing.bytes_per_second);
                fastest = fastest.max(timing.bytes_per_second);
            }
        }
        let most_power = fastest.log10().ceil() as i32;
        let least_power = slowest.log10().floor() as i32;
        Self {
            elements: Vec::new(),
            y: MARGIN,
            plot_left: MARGIN + longest_name as f64 * NAME_CHARACTER_WIDTH + MARGIN,
            least_power: least_power.min(most_power - 1),
            most_power,
        }
    }

    fn heading(&mut self) {
        self.y += 12.0;
        self.text("title", MARGIN, "Throughput of whole programs");
        self.y += 20.0;
        let guide = "Further right is faster, ten times at each line.";
        self.text("faint", MARGIN, &format!("{guide} {}.", words::machine()));
    }

    fn panel(&mut self, standings: &Standings<'_>) {
        self.y += 38.0;
        let name = escaped(&shortened(
            &standings.workload.name,
            words::LONGEST_WORKLOAD_NAME,
        ));
        let description = words::description(standings);
        self.elements.push(format!(
            r#"<text x="{MARGIN}" y="{}"><tspan class="workload">{name}</tspan><tspan class="faint" dx="10">{description}</tspan></text>"#,
            self.y
        ));
        self.text("faint right", self.right(), "time to nearcount’s");

        let top = self.y + 9.0;
        let bottom = top + ROW_HEIGHT * standings.results.len() as f64;
        for power in self.least_power..=self.most_power {
            let x = self.x_of(10_f64.powi(power));
            self.elements.push(format!(
                r#"<path class="rule" d="M{x:.1} {top}V{bottom}"/>"#
            ));
        }
        self.y += 2.0;
        for result in &standings.results {
            self.y += ROW_HEIGHT;
            self.row(result, standings);
        }
        self.y += ROW_HEIGHT;
        self.axis_labels();
        if let Some(note) = words::start_up_note(standings) {
            self.y += 18.0;
            self.text("faint", MARGIN, note);
        }
    }

    fn row(&mut self, result: &Standing<'_>, standings: &Standings<'_>) {
        self.text(
            "name",
            MARGIN,
            &shortened(&result.entrant.name, LONGEST_NAME),
        );
        let Some(timing) = &result.timing else {
            self.text("faint right", self.right(), words::WRONG);
            return;
        };

        let left = self.plot_left;
        let x = self.x_of(timing.bytes_per_second);
        // The middle of a line of text is a little above its baseline.
        let y = self.y - 4.5;
        let colour = match result.entrant.role {
            Role::Nearcount => "nearcount",
            Role::Floor => "floor",
            Role::Rival => "rival",
        };
        let full_name = escaped(&result.entrant.name);
        self.elements.push(format!(
            r#"<path class="leader" d="M{left:.1} {y}H{x:.1}"/>"#
        ));
        self.elements.push(format!(
            r#"<circle class="{colour}" cx="{x:.1}" cy="{y}" r="6"><title>{full_name}</title></circle>"#
        ));

        let throughput = words::throughput(timing.bytes_per_second);
        self.text("right", self.right() - RATIO_WIDTH, &throughput);
        if let Some(ratio) = standings.against_nearcount(timing) {
            self.text("right", self.right(), &words::ratio(ratio));
        }
    }

    fn axis_labels(&mut self) {
        // Seven labels fit side by side.
        let powers = self.most_power - self.least_power;
        let step = if powers > 6 { 2 } else { 1 };
        for power in (self.least_power..=self.most_power).step_by(step) {
            let rate = 10_f64.powi(power);
            self.text(
                "faint middle",
                self.x_of(rate),
                &words::round_throughput(rate),
            );
        }
    }

    fn finish(self) -> String {
        let width = (self.right() + MARGIN).ceil();
        let height = self.y + MARGIN;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
            ),
            STYLE.to_owned(),
            format!(
                r#"<rect class="ground" x="0.5" y="0.5" width="{}" height="{}" rx="8"/>"#,
                width - 1.0,
                height - 1.0
            ),
        ];
        lines.extend(self.elements);
        lines.push("</svg>\n".to_owned());
        lines.join("\n")
    }

    /// Adds a text on the current line.
    fn text(&mut self, class: &str, x: f64, text: &str) {
        let y = self.y;
        let text = escaped(text);
        self.elements.push(format!(
            r#"<text class="{class}" x="{x:.1}" y="{y}">{text}</text>"#
        ));
    }

    fn x_of(&self, bytes_per_second: f64) -> f64 {
        let powers = f64::from(self.most_power - self.least_power);
        let share = (bytes_per_second.log10() - f64::from(self.least_power)) / powers;
        self.plot_left + share * PLOT_WIDTH
    }

    /// Where the last column ends.
    fn right(&self) -> f64 {
        self.plot_left + PLOT_WIDTH + THROUGHPUT_WIDTH + RATIO_WIDTH
    }
}

/// Makes a name stay text in XML. Its control characters have been escaped before.
fn escaped(text: &str) -> String {
    // XML has no way to write these two characters.
    escape_xml(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
