//! The chapters that a book's file describes, and the new puzzles and examples that they ask for.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::binding::Binding;
use super::repeats::Seen;
use super::{Book, BookEntry, BoundBook};
use crate::base::budget::Budget;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::base::threads::on_threads;
use crate::puzzle::Rule;
use crate::puzzle::record::Record;
use crate::report::batch::lock;
use crate::report::{Command, Context, Generate, Origin, Print, Settings, Status};
use crate::setter::{ClueKinds, Generator};
use crate::write::print::CaptionedPuzzle;
use crate::write::print::book::{Chapter, Edition};

/// How many examples are tried, if each repeats a puzzle of the book.
const EXAMPLE_TRIES: u64 = 20;

pub(crate) struct ChapterOutline {
    /// Where the book's file describes it, for messages.
    pub place: String,
    /// The chapter with no puzzle and no example yet.
    pub chapter: Chapter,
    /// The puzzles of its file, if it has no request.
    pub entries: Vec<BookEntry>,
    pub request: Option<ChapterRequest>,
    pub example: Example,
}

pub(crate) struct ChapterRequest {
    pub generate: Generate,
    pub count: usize,
    /// The index of the next puzzle to make.
    pub next: u64,
}

pub(crate) enum Example {
    Omitted,
    /// One is made if the chapter has a variant. The seed is for a chapter that has no request.
    Generated {
        seed: u64,
    },
    Given(Box<Record>),
}

impl Book {
    /// Fills the chapters of `outlines`, and binds them. `watch` hears of each that is generated.
    pub(crate) fn bind_outlines(
        &self,
        edition: &Edition,
        mut outlines: Vec<ChapterOutline>,
        settings: &Settings,
        watch: &dyn Fn(usize, &ChapterRequest),
    ) -> Result<BoundBook, String> {
        let fonts = edition.fonts()?;
        let mut binding = Binding::new(edition, &fonts);
        // The puzzles of files go first, since only a generated repeat can be replaced.
        for outline in outlines.iter_mut().filter(|outline| outline.request.is_none()) {
            binding.sift(&mut outline.entries);
            if outline.entries.is_empty() {
                let repeat = binding.repeats.last().map(|it| format!("; {it}")).unwrap_or_default();
                return Err(format!(
                    "{}: this chapter's file gives no puzzle for the book{repeat}",
                    outline.place
                ));
            }
        }
        let mut total = outlines.iter().map(|outline| outline.entries.len()).sum();
        for (outline, number) in outlines.iter_mut().zip(1..) {
            let Some(request) = &mut outline.request else { continue };
            watch(number, request);
            let made = self.fill(request, total, &outline.place, &mut binding.seen, settings);
            outline.entries = made.map_err(|cause| format!("{}: {cause}", outline.place))?;
            total += request.count;
        }
        for mut outline in outlines {
            outline.chapter.example = example(&outline, &mut binding, settings)?;
            binding.add_chapter(outline.chapter, outline.entries);
        }
        binding.finish()
    }

    /// The puzzles of `request`, from the easiest. None repeats one of the `earlier` that were `seen`.
    fn fill(
        &self,
        request: &mut ChapterRequest,
        earlier: usize,
        place: &str,
        seen: &mut Seen,
        settings: &Settings,
    ) -> Result<Vec<BookEntry>, String> {
        let (mut entries, mut repeats) = (Vec::new(), 0);
        while entries.len() < request.count {
            if repeats > earlier + limits::BOOK_REPEATS {
                return Err(format!(
                    "only {} different puzzles of this kind turned up; lower the count, or widen the request",
                    entries.len()
                ));
            }
            let indices = request.next..request.next + (request.count - entries.len()) as u64;
            request.next = indices.end;
            for entry in self.generate(&request.generate, indices, settings)? {
                match seen.admit(&entry.puzzle.captioned, place) {
                    Ok(()) => entries.push(entry),
                    Err(_) => repeats += 1,
                }
            }
        }
        entries.cold_sort_by_key(BookEntry::rank);
        Ok(entries)
    }

    /// Makes and grades the puzzles with these `indices`, on all threads.
    fn generate(
        &self,
        generate: &Generate,
        indices: Range<u64>,
        settings: &Settings,
    ) -> Result<Vec<BookEntry>, &'static str> {
        let (series, all) = (generate.series(indices.start), Vec::from_iter(indices));
        let threads = settings.thread_count().min(all.len());
        let size = generate.generator().batch_size().min(all.len().div_ceil(threads));
        // The first puzzle may be a trial, which is made alone.
        let batches = Mutex::new(all[..1].chunks(1).chain(all[1..].chunks(size)));
        let made = Mutex::new(Vec::new());
        let work = |_, _: &mut Budget| loop {
            let Some(batch) = lock(&batches).next() else { return Ok(ControlFlow::Continue(())) };
            let reports = series.make(batch, Origin::LONE, &mut Context::new(settings));
            for (at, &index) in batch.iter().enumerate() {
                let report = reports.get(at).filter(|report| report.status() == Status::Done);
                let graded =
                    report.and_then(|it| self.report_with(it.question().record(), settings).ok());
                let Some(entry) = graded.and_then(|mut report| report.take_entry()) else {
                    // The chapter cannot be filled, so no thread need go on.
                    lock(&batches).by_ref().for_each(drop);
                    return Ok(ControlFlow::Break(()));
                };
                lock(&made).push((index, entry));
            }
        };
        _ = on_threads(threads, &mut Budget::new(None, None), &work);
        let mut made = std::mem::take(&mut *lock(&made));
        if made.len() < all.len() {
            return Err(
                "no such puzzle turned up in time; widen the request, or allow longer with --timeout",
            );
        }
        made.cold_sort_by_key(|&(index, _)| index);
        Ok(made.into_iter().map(|(_, entry)| entry).collect())
    }
}

/// The example that opens a chapter, which is none of the book's own puzzles.
fn example(
    outline: &ChapterOutline,
    binding: &mut Binding,
    settings: &Settings,
) -> Result<Option<CaptionedPuzzle>, String> {
    let ChapterOutline { place, entries, request, .. } = outline;
    let mut admit = |record: &Record| {
        let report =
            Print { solutions: true }.report_with(record, settings).map_err(|it| it.to_string())?;
        if report.status() != Status::Done {
            return Err(report.status().to_string());
        }
        let entry = report.to_printable().0;
        binding.seen.admit(&entry, place).map(|()| entry)
    };
    let seed = match &outline.example {
        Example::Omitted => return Ok(None),
        Example::Given(record) => {
            return admit(record)
                .map(Some)
                .map_err(|it| format!("{place}: the example will not do: {it}"));
        }
        Example::Generated { seed } => *seed,
    };
    let is_variant =
        |it: &&CaptionedPuzzle| !it.puzzle.rules().is_empty() || !it.puzzle.shape().is_plain();
    let Some(model) = entries.iter().map(|entry| &entry.puzzle.captioned).find(is_variant) else {
        return Ok(None);
    };
    let (generate, first) = match request {
        Some(request) => (Some(request.generate.clone()), request.next),
        None => (generate_like(model, seed, settings), 1),
    };
    let example = generate.and_then(|generate| {
        let reports = generate.reports(first..first + EXAMPLE_TRIES);
        let mut made = reports.take_while(|report| report.status() == Status::Done);
        made.find_map(|report| admit(report.question().record()).ok())
    });
    if example.is_none() {
        binding.warnings.push(format!(
            "{place}: no example of this kind could be made; give the chapter example = \"FILE\", or example = false"
        ));
    }
    Ok(example)
}

/// A request for puzzles with the board and the kinds of rule that `model` has, if all can be drawn.
fn generate_like(model: &CaptionedPuzzle, seed: u64, settings: &Settings) -> Option<Generate> {
    let (shape, rules) = (model.puzzle.shape(), model.puzzle.rules());
    let caged: usize =
        rules.iter().filter(|it| it.name() == "cage").map(|it| it.cells().len()).sum();
    let mut generator = Generator::new(shape, seed);
    let (mut shared, mut kinds) = (Vec::<Rule>::new(), vec!["given"]);
    for rule in rules.iter() {
        match rule.name() {
            "regions" => generator = generator.jigsaw(),
            "cage" if caged >= shape.cell_count() => generator = generator.killer(),
            _ if rule.cells().is_empty() && rule.line().is_none() => shared.push(rule.clone()),
            name => kinds.push(name),
        }
    }
    let kinds: ClueKinds = kinds.join(",").parse().ok()?;
    generator = settings.timeout.into_iter().fold(generator, Generator::timeout);
    let generator = generator.rules(shared).ok()?.with(&kinds).ok()?;
    Generate::new(generator).ok()?.symbols(model.symbols.clone()).ok()
}
