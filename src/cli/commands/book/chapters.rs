//! The chapters of a book's file. Their tables `generate` and `read` hold the program's own options.

use clap::{Args, Command};
use serde::de::DeserializeOwned;
use serde_json::Map;

use super::file::{Files, Prose};
use super::tree::{BOOK_KEYS, Checked, Value, line_at};
use crate::base::limits;
use crate::cli::input::Input;
use crate::read::{Hints, parse_one, record_text};
use crate::report::{
    ChapterOutline, ChapterRequest, Example, GenerateOptions, ReadOptions, Settings,
};
use crate::write::print::book::Chapter;

const KEYS: [&str; 7] = ["title", "text", "per-page", "file", "read", "generate", "example"];
/// Chapters with the same request start this far apart in its series of puzzles.
const STRIDE: u64 = 1_000_000;

type Options = Map<String, serde_json::Value>;

pub(super) struct ChapterReader<'a, 'f> {
    files: &'a mut Files<'f>,
    /// The whole file.
    text: &'a str,
    prose: Prose<'a>,
    seed: u64,
    settings: &'a Settings,
    /// The files of puzzles so far.
    pub sources: Vec<(Input, Hints)>,
    /// The requests so far, without their counts, and the sum of those.
    requests: Vec<Options>,
    requested: u64,
}

impl<'a, 'f> ChapterReader<'a, 'f> {
    pub fn new(
        files: &'a mut Files<'f>,
        text: &'a str,
        prose: Prose<'a>,
        seed: u64,
        settings: &'a Settings,
    ) -> Self {
        Self {
            files,
            text,
            prose,
            seed,
            settings,
            sources: Vec::new(),
            requests: Vec::new(),
            requested: 0,
        }
    }

    pub fn read_all(&mut self, root: Value) -> Checked<Vec<ChapterOutline>> {
        refuse_loose_options(root)?;
        let tables = root.tables("chapter", &KEYS)?;
        if tables.is_empty() {
            return Err(root.mistake(
                "the book has no [[chapter]]; xsolve book --init writes a file to start from",
            ));
        }
        tables.into_iter().map(|table| self.read(table)).collect()
    }

    fn read(&mut self, table: Value) -> Checked<ChapterOutline> {
        let per_page = table.get("per-page").map(|value| value.number(1..=6)).transpose()?;
        let chapter = Chapter {
            title: self.prose.name(table, "title")?,
            text: self.prose.paragraphs(table)?,
            per_page: per_page.map(|count| count as usize),
            ..Chapter::default()
        };
        let hints = match table.get("read") {
            Some(read) => options::<ReadOptions>(read)?.0.hints().map_err(|it| read.mistake(it))?,
            None => Hints::new(),
        };
        let example = match table.get("example").map(|value| (value, value.switch())) {
            None | Some((_, Ok(true))) => Example::Generated { seed: self.seed },
            Some((_, Ok(false))) => Example::Omitted,
            Some((value, Err(_))) => {
                let (input, text) = self.text_of_file(value)?;
                let record = parse_one(&text, &hints)
                    .map_err(|it| value.mistake(format!("{}: {it}", input.name())))?;
                Example::Given(Box::new(record))
            }
        };
        let request = match (table.get("file"), table.get("generate")) {
            (Some(file), None) => {
                let input = self.files.named(file)?;
                if self.sources.iter().any(|(earlier, _)| earlier.name() == input.name()) {
                    return Err(
                        file.mistake("an earlier chapter has this file, and no puzzle may repeat")
                    );
                }
                self.sources.push((input, hints));
                None
            }
            (None, Some(_))
                if table.get("read").is_some() && !matches!(example, Example::Given(_)) =>
            {
                return Err(table.mistake("read is for a file; put these options in generate"));
            }
            (None, Some(generate)) => Some(self.request(generate)?),
            _ => {
                return Err(
                    table.mistake("give either file = \"NAME\" or generate = { count = N }")
                );
            }
        };
        let place = format!("{}: line {}", self.files.book.display(), line_at(self.text, table.at));
        Ok(ChapterOutline { place, chapter, entries: Vec::new(), request, example })
    }

    fn text_of_file(&mut self, value: Value) -> Checked<(Input, String)> {
        let input = self.files.named(value)?;
        let text =
            input.open().and_then(record_text).map_err(|it| value.mistake(input.fault(&it)))?;
        Ok((input, text))
    }

    fn request(&mut self, table: Value) -> Checked<ChapterRequest> {
        let (mut options, mut stated) = options::<GenerateOptions>(table)?;
        let count = table
            .get("count")
            .ok_or_else(|| table.mistake("say how many puzzles, as in count = 50"))?;
        let count = count.number(1..=limits::BOOK_PUZZLES)?;
        self.requested += count;
        if self.requested > limits::BOOK_PUZZLES {
            return Err(
                table.mistake(format!("a book generates at most {} puzzles", limits::BOOK_PUZZLES))
            );
        }
        let mut pattern = None;
        if let Some(value) = table.get("pattern") {
            pattern =
                Some(self.text_of_file(value)?.1.parse().map_err(|cause| value.mistake(cause))?);
        }
        options.seed.get_or_insert(self.seed);
        let generate = options.generator(pattern, self.settings).and_then(|it| options.prepare(it));
        let generate = generate.map_err(|cause| table.mistake(cause))?;
        stated.remove("count");
        let alike = self.requests.iter().filter(|&earlier| *earlier == stated).count() as u64;
        self.requests.push(stated);
        Ok(ChapterRequest { generate, count: count as usize, next: 1 + alike * STRIDE })
    }
}

/// Refuses an option of `generate` that stands beside that table, and not in it.
fn refuse_loose_options(root: Value) -> Checked<()> {
    let flags = GenerateOptions::augment_args(Command::new(""));
    let keys = keys_of(&flags);
    for value in root.get("chapter").into_iter().flat_map(Value::items).flat_map(Value::members) {
        // `stars = true` is a key of the whole book, and `stars = 3` is an option.
        let is_of_book = BOOK_KEYS.contains(&value.key) && value.switch().is_ok();
        if keys.contains(&value.key) && !KEYS.contains(&value.key) && !is_of_book {
            return Err(value.mistake(
                "this belongs inside generate, as in generate = { count = 20, stars = 1 }",
            ));
        }
    }
    Ok(())
}

fn keys_of(flags: &Command) -> Vec<&str> {
    flags.get_arguments().map(|it| it.get_long().unwrap_or(it.get_id().as_str())).collect()
}

/// The options `T`, whose keys are the names of their flags, and the same as JSON.
fn options<T: Args + DeserializeOwned>(table: Value) -> Checked<(T, Options)> {
    let parse = |json: Options| serde_json::from_value::<T>(json.into());
    let all =
        checked_options(table, T::augment_args(Command::new("")), &|json| parse(json).map(drop))?;
    Ok((parse(all.clone()).map_err(|cause| table.mistake(cause))?, all))
}

/// Each option is checked alone, so that a bad one is found on its own line.
fn checked_options(
    table: Value,
    flags: Command,
    check: &dyn Fn(Options) -> serde_json::Result<()>,
) -> Checked<Options> {
    let mut all = Options::new();
    for value in table.table(&keys_of(&flags))?.members() {
        let (mut one, json) = (Options::new(), value.json()?);
        one.insert(value.key.to_owned(), json.clone());
        check(one).map_err(|cause| value.mistake(cause))?;
        all.insert(value.key.to_owned(), json);
    }
    Ok(all)
}
