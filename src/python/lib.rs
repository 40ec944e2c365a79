//! The native half of the Python package: the table of commands, and the kernel for arrays.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use xsolve::Cancel;
use xsolve::report::{self, RunError, Settings, Status};

/// How often a waiting call looks for Ctrl-C.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);
/// How many writes a command may be ahead of its reader.
const WRITES_AHEAD: usize = 256;
const STACK_BYTES: usize = 8 << 20;

#[derive(FromPyObject)]
enum Input {
    Text(PyBackedBytes),
    Each(Vec<String>),
}

fn run(
    name: &str,
    options: &str,
    input: &Input,
    settings: &Settings,
    out: &mut (dyn Write + Send),
) -> PyResult<()> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| match input {
        Input::Text(text) => report::run(name, options, &**text, settings, out),
        Input::Each(texts) => report::run_each(name, options, texts, settings, out),
    }));
    let fault = |_| PyRuntimeError::new_err("xsolve met a fault of its own");
    let refusal = |error: RunError| PyValueError::new_err(error.to_string());
    outcome.map_err(fault)?.map(drop).map_err(refusal)
}

/// Runs a command on the calling thread, which then cannot hear Ctrl-C. It is for work that is
/// sure to end sooner than a thread would start.
#[pyfunction]
fn run_briefly(py: Python, name: &str, input: Input) -> PyResult<Vec<u8>> {
    let mut out = Vec::new();
    py.detach(|| run(name, "{}", &input, &Settings::new(), &mut out))?;
    Ok(out)
}

/// The output of a command that works on a thread of its own, in pieces of whole lines.
#[pyclass(frozen)]
struct Stream {
    pieces: Mutex<Receiver<PyResult<Vec<u8>>>>,
    cancel: Cancel,
}

struct Sender(SyncSender<PyResult<Vec<u8>>>);

impl Write for Sender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Ok(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl Stream {
    #[new]
    fn new(name: String, options: String, input: Input) -> PyResult<Self> {
        let ((sender, pieces), cancel) = (mpsc::sync_channel(WRITES_AHEAD), Cancel::new());
        let (mut sender, settings) = (Sender(sender), Settings::new().cancel(cancel.clone()));
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(error) = run(&name, &options, &input, &settings, &mut sender) {
                _ = sender.0.send(Err(error));
            }
        })?;
        Ok(Self { pieces: Mutex::new(pieces), cancel })
    }

    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        loop {
            // A traceback keeps the stream alive, so the work must not wait for its drop.
            py.check_signals().inspect_err(|_| self.cancel.cancel())?;
            let wait = || self.pieces.lock().expect("no holder panics").recv_timeout(SIGNAL_CHECK);
            match py.detach(wait) {
                Ok(piece) => return piece.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The statuses that a row of an array can have. Each goes to Python as its position here.
const ROW_STATUSES: [Status; 5] =
    [Status::Solved, Status::Unique, Status::Multiple, Status::NoSolution, Status::Invalid];

fn codes(statuses: Vec<Status>) -> Vec<u8> {
    let code = |status| ROW_STATUSES.iter().take_while(|&&other| other != status).count() as u8;
    statuses.into_iter().map(code).collect()
}

/// Python shares the pieces of an array among its own threads, which then copy side by side too.
fn on_this_thread() -> Settings {
    Settings::new().threads(NonZero::<usize>::MIN)
}

/// The solutions of 9×9 puzzles, with a byte for each cell, and the code of each one's status.
#[pyfunction]
fn solve_rows<'py>(py: Python<'py>, cells: &[u8]) -> PyResult<(Bound<'py, PyBytes>, Vec<u8>)> {
    let mut statuses = Vec::new();
    let solutions = PyBytes::new_with(py, cells.len(), |rows| {
        statuses = py.detach(|| {
            rows.copy_from_slice(cells);
            codes(report::solve_rows(rows.as_chunks_mut().0, &on_this_thread()))
        });
        Ok(())
    })?;
    Ok((solutions, statuses))
}

/// The code of the verdict on each 9×9 puzzle.
#[pyfunction]
fn check_rows(py: Python, cells: &[u8]) -> Vec<u8> {
    py.detach(|| codes(report::check_rows(cells.as_chunks().0, &on_this_thread())))
}

/// Runs the program, and returns its exit code.
#[pyfunction]
fn program(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| xsolve::cli::main(&arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("ROW_STATUSES", ROW_STATUSES.map(Status::name))?;
    module.add_class::<Stream>()?;
    module.add_function(wrap_pyfunction!(run_briefly, module)?)?;
    module.add_function(wrap_pyfunction!(solve_rows, module)?)?;
    module.add_function(wrap_pyfunction!(check_rows, module)?)?;
    module.add_function(wrap_pyfunction!(program, module)?)
}
