//! What an experiment finds: tables and a chart, as text, CSV and SVG.

use std::path::{Path, PathBuf};

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::lab::LabError;
use crate::text::plot::{Curve, extent};
use crate::text::{csv_row, write_file};

const SVG_SIZE: (u32, u32) = (800, 480);
const PART_HEIGHT: u32 = 280;
const MOST_PLACES: f64 = 6.0;
/// Okabe and Ito's colours, which stay apart for the colour-blind.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 158, 115), RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(204, 121, 167)];
/// The share of its height that the chart leaves free above and below the curves.
const HEADROOM: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    /// The first is the headings, and each starts with its own name.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: &'static str,
    pub axes: [&'static str; 2],
    pub curves: Vec<Curve>,
    /// Whether each curve has a scale of its own, and so a chart of its own.
    pub is_split: bool,
}

#[derive(Clone, Debug)]
pub struct Findings {
    /// What was played, and how that differs from the paper.
    pub method: String,
    pub tables: Vec<Table>,
    pub chart: Chart,
}

impl Findings {
    /// Writes the files, and returns their paths.
    pub fn write(&self, folder: &Path) -> Result<[PathBuf; 3], LabError> {
        let mut tables = csv_row(["table", "row", "column", "value"]);
        for Table { title, rows } in &self.tables {
            for row in &rows[1..] {
                let cells = rows[0].iter().zip(row).skip(1).filter(|(_, value)| !value.is_empty());
                tables.extend(cells.map(|(column, value)| csv_row([title, &row[0], column, value])));
            }
        }
        let mut points = csv_row(["curve", self.chart.axes[0], self.chart.axes[1]]);
        for Curve { name, points: curve } in &self.chart.curves {
            points.extend(curve.iter().map(|(x, y)| {
                csv_row([
                    name,
                    &x.to_string(),
                    &if self.chart.is_split { y.to_string() } else { format!("{y:.3}") },
                ])
            }));
        }
        let svg =
            self.chart.svg().map_err(|cause| LabError::Unfit(format!("cannot draw the chart: {cause}")))?;
        std::fs::create_dir_all(folder).map_err(LabError::at(folder))?;
        let paths = ["tables.csv", "chart.csv", "chart.svg"].map(|name| folder.join(name));
        for (path, text) in paths.iter().zip([tables, points, svg]) {
            write_file(path, &text).map_err(LabError::at(path))?;
        }
        Ok(paths)
    }
}

impl Chart {
    /// The curves of each of its charts, with the decimal places that their scale needs.
    pub fn parts(&self) -> Vec<(&[Curve], usize)> {
        let places = |curves: &[Curve]| {
            let [_, [low, high]] = extent(curves).unwrap_or_default();
            let is_fine = self.is_split && high > low;
            if is_fine { (1.0 - (high - low).log10()).floor().clamp(0.0, MOST_PLACES) as usize } else { 0 }
        };
        let size = if self.is_split { 1 } else { self.curves.len().max(1) };
        self.curves.chunks(size).map(|curves| (curves, places(curves))).collect()
    }

    fn svg(&self) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
        let (mut svg, parts) = (String::new(), self.parts());
        let height = if parts.len() > 1 { PART_HEIGHT * parts.len() as u32 } else { SVG_SIZE.1 };
        {
            let whole = SVGBackend::with_string(&mut svg, (SVG_SIZE.0, height)).into_drawing_area();
            whole.fill(&WHITE)?;
            for (area, (curves, places)) in whole.split_evenly((parts.len().max(1), 1)).iter().zip(parts) {
                self.draw(area, curves, places)?;
            }
            whole.present()?;
        }
        Ok(svg)
    }

    fn draw(
        &self,
        area: &DrawingArea<SVGBackend, Shift>,
        curves: &[Curve],
        places: usize,
    ) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let [[left, right], [low, high]] = extent(curves).unwrap_or_default();
        let room = HEADROOM * (high - low).max(0.1_f64.powi(places as i32));
        let mut chart = ChartBuilder::on(area)
            .caption(if self.is_split { &curves[0].name } else { self.title }, ("sans-serif", 22))
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(70)
            .build_cartesian_2d(
                left..if right > left { right } else { left + 1.0 },
                low - room..high + room,
            )?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_label_formatter(&|x| (*x as f32).to_string())
            .label_style(("sans-serif", 16))
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .draw()?;
        for (curve, colour) in curves.iter().zip(COLOURS.into_iter().cycle()) {
            let (style, dot) = (colour.stroke_width(2).filled(), if self.is_split { 0 } else { 3 });
            chart
                .draw_series(LineSeries::new(curve.points.iter().copied(), style).point_size(dot))?
                .label(&curve.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        if !self.is_split {
            let mut legend = chart.configure_series_labels();
            legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 16));
            legend.background_style(WHITE.mix(0.8)).border_style(BLACK.mix(0.3)).draw()?;
        }
        Ok(())
    }
}
