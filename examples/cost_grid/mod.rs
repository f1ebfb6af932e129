//! Reads a grid of square costs for `explore`.

use leapers::Board;

/// Reads a board of `width` × `height` costs. Each line is a row, and `#` is a wall.
/// An error names the line and the cell at fault.
///
/// Cells are separated by semicolons, commas, tabs or spaces. In a row with no separator, each
/// character is a cell.
pub fn read(text: &str, width: i32, height: i32, last_row_first: bool) -> Result<Board, String> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let separator = [';', ',', '\t']
        .into_iter()
        .find(|&mark| text.lines().any(|line| line.trim().contains(mark)));
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        // Spreadsheets pad rows with empty cells, and write empty rows as separators alone.
        let line = line
            .trim_end_matches(|symbol: char| symbol.is_whitespace() || Some(symbol) == separator);
        let cells: Vec<&str> = match separator {
            _ if line.is_empty() => continue,
            Some(separator) => line.split(separator).map(str::trim).collect(),
            None if width > 1
                && line
                    .trim()
                    .chars()
                    .all(|symbol| symbol.is_ascii_digit() || symbol == '#') =>
            {
                line.trim().split_inclusive(|_| true).collect()
            }
            None => line.split_whitespace().collect(),
        };
        let cost = |(place, cell): (usize, &str)| {
            let bare = cell.trim_matches('"');
            if bare == "#" {
                return Ok(None);
            }
            // In many locales, a point separates thousands.
            if let Some(whole) = bare.strip_suffix(".000") {
                return Err(format!(
                    "line {number}, cell {place}: {cell:?} is ambiguous: write {whole} or {whole}000"
                ));
            }
            // Numerical libraries write 3 as 3.0 or 3e+00.
            let value = bare.parse::<f64>().ok();
            let cost =
                value.filter(|value| value.fract() == 0.0 && (1.0..=65535.0).contains(value));
            let cost = cost.map(|value| Some(value as u16));
            cost.ok_or_else(|| {
                format!("line {number}, cell {place}: {cell:?} is no whole number from 1 to 65535")
            })
        };
        let row = (1..).zip(cells).map(cost).collect::<Result<Vec<_>, _>>()?;
        if row.len() != width as usize {
            return Err(format!(
                "line {number}: the board is {width} wide, but this row has {} costs",
                row.len()
            ));
        }
        rows.push(row);
    }
    if rows.len() != height as usize {
        return Err(format!(
            "the board is {height} high, but the file has {} rows",
            rows.len()
        ));
    }
    if last_row_first {
        rows.reverse();
    }
    Board::from_costs(width, &rows.concat(), |&cost| cost).map_err(|error| error.to_string())
}
