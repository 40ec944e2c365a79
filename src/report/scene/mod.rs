//! The format `scene`, in which the workbench's page is told what to draw. Like the data of the
//! explanation page, it may change in any release.
//!
//! A cell is its place on the board, row by row, and a candidate is `cell * digit count + digit`,
//! all from 0. A scene is of one puzzle. Its option `game` is the player's digits and marks.
//!
//! | Command | Its scene |
//! |---|---|
//! | `convert` | The [`board`], after any [`edit`]. With `tools`, also the [`tools`] that can draw on it |
//! | `hint`, `explain` | The steps, as the explanation page has them |

mod board;
mod edit;
mod game;
mod tools;

use serde::{Deserialize, Serialize};

use self::board::Board;
use self::edit::Edit;
use self::game::Game;
use super::request::{Request, RunError, bad_options};
use super::{Command, Explain, Hint, ReadOptions, Status};
use crate::base::limits;
use crate::logic::explain::Explanation;
use crate::puzzle::record::Record;
use crate::read::{Hints, Reader};
use crate::write::explanation::hint;
use crate::write::explanation::html::PagePuzzle;
use crate::write::json::write_line;

#[derive(Default, Deserialize)]
#[serde(default)]
struct SceneOptions {
    /// Which good puzzle of the input is meant, from 0.
    nth: usize,
    game: Option<Game>,
    edit: Option<Edit>,
    tools: bool,
}

#[derive(Serialize)]
struct Steps {
    status: Status,
    page: PagePuzzle,
    nudge: String,
    /// The name of each step's technique.
    techniques: Vec<&'static str>,
    /// The first step that is more than routine, if any is.
    way_in: Option<usize>,
    /// What the steps that are open would remove, if all were asked for.
    removable: Vec<usize>,
}

pub(super) fn write(name: &str, request: &mut Request) -> Result<Vec<u8>, RunError> {
    let options: SceneOptions = request.take(&["nth", "game", "edit", "tools"])?;
    let hints = request.take::<ReadOptions>(ReadOptions::NAMES)?.hints().map_err(bad_options)?;
    let (mut record, count, fault) = nth_record(&request.input.joined(), hints, options.nth)?;
    if let Some(edit) = options.edit {
        record = edit.applied_to(&record).map_err(RunError::Refused)?;
    }
    if let Some(game) = options.game {
        record.set_player_state(game.state(record.puzzle()).map_err(bad_options)?);
    }
    let (mut scene, refused) = (Vec::new(), |it: super::Refusal| RunError::Refused(it.to_string()));
    match name {
        "convert" if request.options.is_empty() => {
            let mut board = Board::of(&record, &request.settings).map_err(refused)?;
            (board.count, board.fault) = (count, fault);
            board.tools = options.tools.then(|| tools::for_board(record.puzzle().shape()));
            write_line(&mut scene, &board);
        }
        "hint" => {
            let report = request.puzzles::<Hint>()?.1.report_with(&record, &request.settings);
            let report = report.map_err(refused)?;
            let mut steps = Steps::of(report.explanation(), report.status(), &record);
            let removable = report.available().iter().flat_map(|step| step.eliminations());
            steps.removable = game::numbers(removable.copied(), record.puzzle().shape());
            write_line(&mut scene, &steps);
        }
        "explain" => {
            let report = request.puzzles::<Explain>()?.1.report_with(&record, &request.settings);
            let report = report.map_err(refused)?;
            write_line(&mut scene, &Steps::of(report.explanation(), report.status(), &record));
        }
        _ => return Err(bad_options(format!("{name} has no such scene"))),
    }
    Ok(scene)
}

/// Good record `nth` of `input`, how many there are up to a limit, and the fault of any other.
fn nth_record(
    input: &[u8],
    hints: Hints,
    nth: usize,
) -> Result<(Record, usize, Option<String>), RunError> {
    let (mut reader, mut found, mut count, mut fault) = (Reader::new(input, hints), None, 0, None);
    for _ in 0..limits::WORKBENCH_PUZZLES {
        match reader.next_entry()? {
            Some(Ok(record)) => {
                (found, count) = (found.or((count == nth).then_some(record)), count + 1)
            }
            Some(Err(error)) => fault = fault.or(Some(error.to_string())),
            None => break,
        }
    }
    match found {
        Some(record) => Ok((record, count, fault)),
        None => Err(RunError::Refused(fault.unwrap_or_else(|| "no puzzle was found".to_owned()))),
    }
}

impl Steps {
    fn of(explanation: &Explanation, status: Status, record: &Record) -> Self {
        let techniques = || explanation.steps().iter().map(|step| step.technique());
        Self {
            status,
            page: PagePuzzle::new(explanation, record.name(), record.symbols()),
            nudge: hint::nudge(explanation, record.symbols()),
            techniques: techniques().map(|technique| technique.name()).collect(),
            way_in: techniques().position(|technique| technique.is_notable()),
            removable: Vec::new(),
        }
    }
}
