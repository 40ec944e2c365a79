//! Workbooks in xlsx. Each visible sheet becomes the CSV that a spreadsheet would save.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::iter;
use std::ops::Range;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::{ZipArchive, ZipWriter};

use super::error::refusal;
use super::rows::{is_short, push_row};
use crate::base::limits;

type Workbook = Xlsx<Cursor<Vec<u8>>>;

/// Styles serve only to tell dates from numbers. Each holds a copy of its font and its format, so
/// their memory can grow as the square of their size, and more than this many bytes are left out.
const STYLE_BYTES: u64 = 32 << 10;
/// The most bytes in a part that only lists sheets or other parts.
const INDEX_BYTES: u64 = 1 << 20;
const SMALLEST_GRID: usize = 4;

pub(super) fn sheets_as_csv(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(limits::WORKBOOK_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::WORKBOOK_BYTES {
        return Err(over_limit("32 MiB"));
    }
    let mut workbook = Xlsx::new(checked_archive(bytes)?).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    if names.len() > limits::WORKBOOK_PARTS {
        return Err(over_limit("2,000 sheets"));
    }
    let (mut csv, mut spent) = (String::new(), Spent::default());
    for name in names {
        let sheet = Sheet::read(&mut workbook, &name, &mut spent)?;
        // The name ends the table of the sheet before, and may say that this one is a solution.
        if !csv.is_empty() && !sheet.values.is_empty() {
            csv.extend(["\n", &name, "\n"]);
        }
        sheet.write(&mut csv);
    }
    Ok(csv)
}

fn over_limit(limit: &str) -> io::Error {
    refusal(format!("the workbook is over the limit of {limit}; save its puzzles as CSV"))
}

fn damaged(cause: impl Display) -> io::Error {
    refusal(format!("the workbook or zip archive is damaged or cut short: {cause}"))
}

/// The archive in `bytes`, if it is a workbook within the limits. Each part is unpacked to measure
/// it, since the size that it declares can be false.
fn checked_archive(bytes: Vec<u8>) -> io::Result<Cursor<Vec<u8>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = archive.file_names().map(|name| Ok(name.map_err(damaged)?.to_lowercase()));
    let names: Vec<_> = names.collect::<io::Result<_>>()?;
    let has = |ending| names.iter().any(|name| name.ends_with(ending));
    if has("workbook.bin") || has("content.xml") && has("mimetype") {
        return Err(refusal("OpenDocument and xlsb files are not read; save it as xlsx or CSV"));
    } else if !has("workbook.xml") {
        return Err(refusal(
            "this is not a text file: it is a zip archive with no workbook; unpack it, or if it \
             is a document, save it as text",
        ));
    } else if names.len() > limits::WORKBOOK_PARTS {
        return Err(over_limit("2,000 parts"));
    }
    let mut checked = ZipWriter::new(Cursor::new(Vec::new()));
    let mut room = limits::WORKBOOK_UNPACKED_BYTES;
    for (index, name) in names.iter().enumerate() {
        let (most, limit) = if name.ends_with("sharedstrings.xml") {
            (limits::WORKBOOK_STRING_BYTES, "32 MiB of shared strings")
        } else if name.ends_with("workbook.xml") || name.ends_with(".rels") {
            (INDEX_BYTES, "1 MiB for its list of sheets")
        } else {
            (room, "128 MiB unpacked")
        };
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(most + 1), &mut io::sink()).map_err(damaged)?;
        if size > most {
            return Err(over_limit(limit));
        }
        room = room.checked_sub(size).ok_or_else(|| over_limit("128 MiB unpacked"))?;
        if size <= STYLE_BYTES || !name.ends_with("styles.xml") {
            let part = archive.by_index_raw(index).map_err(damaged)?;
            checked.raw_copy_file(part).map_err(damaged)?;
        }
    }
    checked.finish().map_err(damaged)
}

/// What the sheets so far have used of the limits.
#[derive(Default)]
struct Spent {
    cells: u64,
    bytes: u64,
}

#[derive(Default)]
struct Sheet {
    /// The row, column and text of each cell that is not empty, in order.
    values: Vec<(usize, usize, String)>,
    height: usize,
    width: usize,
    /// The columns of each row of the grids, if borders or zeros show where their blanks are.
    frame: BTreeMap<usize, Range<usize>>,
}

impl Sheet {
    fn read(workbook: &mut Workbook, name: &str, spent: &mut Spent) -> io::Result<Self> {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let mut sheet = Self::default();
        let (mut stored, mut extent) = (BTreeMap::new(), 0);
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                return Err(refusal(format!(
                    "row {} of the sheet {name:?} has a formula with no result; open the workbook \
                     in a spreadsheet, and save it again",
                    row + 1
                )));
            }
            let text = shown(cell.value);
            // One shared string can fill many cells, and one part can stand for many sheets.
            spent.bytes += text.len() as u64 + "<c/>".len() as u64;
            if is_short(&text) && (row as u64) < limits::WORKBOOK_CELLS {
                let run: &mut Range<usize> = stored.entry(row).or_insert(column..column);
                run.end += usize::from(run.end == column);
            }
            if !text.trim().is_empty() {
                sheet.height = sheet.height.max(row + 1);
                sheet.width = sheet.width.max(column + 1);
                sheet.values.push((row, column, text));
                extent = (sheet.height as u64 * sheet.width as u64).max(sheet.values.len() as u64);
            }
            if spent.cells + extent > limits::WORKBOOK_CELLS {
                return Err(over_limit("2,000,000 cells, counted from A1 to the last value"));
            } else if spent.bytes > limits::WORKBOOK_UNPACKED_BYTES {
                return Err(over_limit("128 MiB unpacked"));
            }
        }
        spent.cells += extent;
        sheet.values.sort_by_key(|&(row, column, _)| (row, column));
        sheet.find_frame(stored);
        if sheet.frame.is_empty() {
            sheet.add_blank_edges(name)?;
        }
        Ok(sheet)
    }

    /// Takes the rows of `stored` cells as the frame, if they make whole grids and nothing is beside.
    fn find_frame(&mut self, mut stored: BTreeMap<usize, Range<usize>>) {
        stored.retain(|_, columns| columns.len() >= SMALLEST_GRID);
        let Some((&last, columns)) = stored.last_key_value() else { return };
        let is_beside = |it: &(_, _, _)| stored.contains_key(&it.0) && !columns.contains(&it.1);
        if stored.len().is_multiple_of(columns.len())
            && stored.values().all(|other| other == columns)
            && !self.values.iter().any(is_beside)
        {
            self.height = self.height.max(last + 1);
            self.frame = stored;
        }
    }

    /// Adds the blank last row and column of a grid with no frame, which a sheet does not store.
    fn add_blank_edges(&mut self, name: &str) -> io::Result<()> {
        let short = || self.values.iter().filter(|it| is_short(&it.2));
        if short().count() * 4 <= self.values.len() * 3 {
            return Ok(());
        }
        let left = short().map(|it| it.1).min().unwrap_or(0);
        let size = short().filter_map(|it| it.2.parse().ok()).max().unwrap_or(0);
        let has_only_cells = short().count() == self.values.len();
        if self.width - left + 1 == size && left == 0 {
            self.width += 1;
        } else if self.width - left + 1 == size && self.width.max(self.height) > size {
            return Err(refusal(format!(
                "the blank column of the grid in the sheet {name:?} could be its first or its \
                 last; give its cells borders, or put 0 in the blank ones"
            )));
        }
        // With a blank row at each end, a grid that is a row short is refused as ambiguous.
        self.height += usize::from(!has_only_cells || self.height != self.width);
        Ok(())
    }

    fn write(&self, csv: &mut String) {
        let mut values = self.values.iter().peekable();
        for row in 0..self.height {
            let values = iter::from_fn(|| values.next_if(|it| it.0 == row));
            let whole = self.frame.is_empty().then_some(0..self.width);
            let Some(columns) = whole.or_else(|| self.frame.get(&row).cloned()) else {
                push_row(csv, &Vec::from_iter(values.map(|it| &it.2)));
                continue;
            };
            let mut fields = vec![""; columns.len()];
            values.for_each(|(_, column, text)| fields[column - columns.start] = text);
            push_row(csv, &fields);
        }
    }
}

/// The text that a spreadsheet shows for `value`.
fn shown(value: DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // Only 15 digits of a number are kept, and this form says that the rest are lost.
        DataRef::Float(number) if number.abs() >= 1e15 => {
            format!("{number:.5E}").replace('E', "E+")
        }
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
    }
}
