//! Opens the page of `explain --format html` in headless Chromium, and uses it.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use serde_json::{Value, json};

use super::boards::SAMURAI;
use super::variants::{JIGSAW, JIGSAW_GIVENS};
use crate::common::{UNWIND, UNWIND_SOLUTION, xsolve};

const NARROW_PHONE: [u32; 2] = [360, 800];
const PHONE: [u32; 2] = [390, 720];
const PHONE_ON_ITS_SIDE: [u32; 2] = [844, 340];
const LAPTOP: [u32; 2] = [1280, 800];
const NARROW_LAPTOP: [u32; 2] = [1200, 800];

/// It runs before the page's own script, and gives the tests their tools.
const TOOLS: &str = r##"<script>
const errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => all(selector).map((node) => node.textContent).join(" ");
const press = (key, shiftKey) => dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
const goTo = (title) => all("#outline button").find((button) => button.textContent.includes(title)).click();
const changed = () => new Promise((done) => addEventListener("hashchange", done, { once: true }));
const isWithin = (inner, outer) => {
  const [a, b] = [inner, outer].map((selector) => all(selector)[0].getBoundingClientRect());
  return a.top >= b.top - 1 && a.bottom <= b.bottom + 1 && a.left >= b.left - 1 && a.right <= b.right + 1;
};
</script>"##;

/// What the body of an `async` JavaScript function returns on the page of `input`, in a frame of that size.
fn on_page(arguments: &[&str], input: &str, [width, height]: [u32; 2], script: &str) -> Value {
    let page = xsolve(&[&["explain", "-f", "html"], arguments].concat(), input).out;
    assert!(!page.contains("http:") && !page.contains("https:"));
    let test = format!(
        "<script>addEventListener('load', async () => {{ let result; await new Promise((done) => setTimeout(done)); \
         try {{ result = await (async () => {{ {script} }})(); }} catch (error) {{ errors.push(error.stack); }} \
         parent.postMessage(JSON.stringify({{ result, errors }}), '*'); }});</script>"
    );
    let page = page.replacen("<body>", &format!("<body>{TOOLS}{test}"), 1);
    // A frame can be as narrow as a phone, which Chromium's window cannot.
    let outer = format!(
        "<meta charset=utf-8><title></title>\
         <script>onmessage = (event) => document.title = encodeURIComponent(event.data);</script>\
         <iframe width={width} height={height} src=page.html></iframe>"
    );

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("page.html"), page).unwrap();
    let path = folder.path().join("frame.html");
    fs::write(&path, outer).unwrap();
    let is_root = fs::metadata(&path).unwrap().uid() == 0;
    let browser = assert_cmd::Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .arg("--virtual-time-budget=60000")
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(&path)
        .timeout(Duration::from_secs(300))
        .output()
        .expect("chromium is on PATH");

    let document = String::from_utf8(browser.stdout).unwrap();
    let (_, rest) = document.split_once("<title>").expect("the page was shown");
    let (report, _) = rest.split_once("</title>").unwrap();
    let report: Value = serde_json::from_slice(&percent_decoded(report)).expect("the test ran");
    assert_eq!(report["errors"], json!([]));
    report["result"].clone()
}

fn percent_decoded(text: &str) -> Vec<u8> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap());
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    bytes
}

#[test]
#[ignore = "needs Chromium"]
fn buttons_and_keys_step_through_to_the_solution() {
    let script = r##"
        const seen = [];
        const note = () => seen.push(text("#counter").split(" of ")[0]);
        note();
        all("#next")[0].click(); note();
        press("ArrowRight"); note();
        press("ArrowLeft"); note();
        all("#back")[0].click(); note();
        press("ArrowRight", true);
        const isPastSingles = !/single|house/.test(text("#heading"));
        while (!all("#next")[0].disabled) press("ArrowRight");
        const place = (node) => 1000 * node.getAttribute("y") + Number(node.getAttribute("x"));
        const digits = all("#board .given, #board .placed").sort((a, b) => place(a) - place(b));
        return [seen, isPastSingles, text("#heading"), digits.map((node) => node.textContent).join("")];
    "##;
    let views = ["The start", "Step 1", "Step 2", "Step 1", "The start"];
    let expected = json!([views, true, "Solved", UNWIND_SOLUTION]);
    for screen in [NARROW_LAPTOP, LAPTOP] {
        assert_eq!(on_page(&[], UNWIND, screen, script), expected, "{screen:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_colouring_step_shows_its_colours_chain_and_matrix_on_a_phone() {
    let script = r##"
        goTo("Multi-colouring");
        const root = document.documentElement;
        const hasEachLink = all("#board .arrow").length === all(".line").length - 1;
        press("ArrowDown"); press("ArrowDown");
        return {
            sentence: text("#sentences").split(",")[0],
            saysWhatAColourIs: text("#details").includes("A colour is a set of candidates"),
            defined: all(".pairs .definition").length,
            entries: [all("#matrix .direct").length, all("#matrix .added").length],
            struck: all("#board .strike").length,
            hasEachLink,
            chosen: [all(".line.chosen").length, all("#board .halo").length],
            fits: root.scrollWidth <= root.clientWidth,
        };
    "##;
    let expected = json!({
        "sentence": "Colour 3b is false", "saysWhatAColourIs": true, "defined": 34,
        "entries": [24, 35], "struck": 2, "hasEachLink": true, "chosen": [1, 1], "fits": true,
    });
    for screen in [NARROW_PHONE, PHONE] {
        assert_eq!(on_page(&[], UNWIND, screen, script), expected, "{screen:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_branching_proof_is_a_tree() {
    let script = r##"
        goTo("Cell forcing");
        return [all("#details .branch").length >= 2, all(".line").at(-1).closest(".branch") === null];
    "##;
    let ladder = ["--techniques", "basics,cell-forcing-chains"];
    for screen in [NARROW_LAPTOP, LAPTOP] {
        assert_eq!(on_page(&ladder, UNWIND, screen, script), json!([true, true]), "{screen:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn titles_and_symbols_stay_text() {
    let name = "</script><img src=x onerror=errors.push(1)><!--";
    let odd = json!({"name": name, "symbols": "<&>'", "puzzle": ">.&..........<.>"});
    let script = r##"
        const menu = all("#puzzles")[0];
        menu.selectedIndex = 1;
        menu.dispatchEvent(new Event("change"));
        return [menu.length, text("h1"), text("#board .given"), all("img").length];
    "##;
    let input = format!("{}\n{odd}\n", json!({"puzzle": UNWIND}));
    assert_eq!(
        on_page(&[], &input, NARROW_LAPTOP, script),
        json!([2, format!("Puzzle 2: {name}"), "> & < >", 0])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_variant_shows_its_houses_and_strikes_out_their_candidates() {
    let script = r##"
        const walls = all("#board .border")[0].getAttribute("d").split("M").length - 2;
        const [diagonals, tints] = [all("#board .sign.under path").length, all("#board .sign.ground path").length];
        const marks = all("#board .mark").length;
        return { walls, diagonals, tints, marks, rules: all("#rules p").length };
    "##;
    // The marks that the page works out for the last view are those that the proof leaves.
    let marks_left = |arguments: &[&str], input: &str| {
        let proof = super::proof(arguments, input);
        let lengths = super::list(&proof["remaining"]).iter().map(|it| super::list(it).len());
        lengths.filter(|&length| length > 1).sum::<usize>()
    };
    let script = format!("press('End'); {script}");
    let rules = ["--rule", "diagonals", "--rule", "windoku", "--rule", "anti-king"];
    let arguments = [&rules[..], &["--techniques", "singles"]].concat();
    let input = format!("12345678{}", ".".repeat(73));
    let marks = marks_left(&arguments, &input);
    let expected = json!({"walls": 36, "diagonals": 2, "tints": 4, "marks": marks, "rules": 3});
    assert_eq!(on_page(&arguments, &input, LAPTOP, &script), expected);
    let expected = json!({"walls": 18, "diagonals": 0, "tints": 0, "marks": 0, "rules": 1});
    assert_eq!(on_page(&JIGSAW, JIGSAW_GIVENS, LAPTOP, &script), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_step_lights_up_its_rules_and_no_candidate_touches_a_total() {
    let script = r##"
        const middle = (node) => { const { x, y, width, height } = node.getBBox(); return [x + width / 2, y + height / 2]; };
        const isApart = ([x, y], [left, top]) => Math.abs(x - left) > 12 || Math.abs(y - top) > 11;
        const totals = all("#board .sign text").map(middle);
        const isClear = all("#board .mark").every((mark) => totals.every((it) => isApart(middle(mark), it)));
        const lit = () => [...new Set(all("#board .lit").map((node) => Number(node.dataset.rule) + 1))];
        const seen = [lit()];
        press("ArrowRight");
        return [totals.length, isClear, ...seen, lit()];
    "##;
    let killer = include_str!("../../../puzzles/killer.txt");
    let proof = &xsolve(&["explain", "-f", "json"], killer).objects()[0];
    let premises = super::list(&proof["steps"][0]["premises"]);
    let rules = Vec::from_iter(premises.iter().filter_map(|premise| premise.get("rule")));
    assert!(!rules.is_empty());
    assert_eq!(on_page(&[], killer, LAPTOP, script), json!([15, true, [], rules]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_follows_the_step_and_the_puzzle_and_a_reload_returns_there() {
    let script = r##"
        const place = () => [location.hash, all("#puzzles")[0].selectedIndex, text("#counter").split(" of ")[0]];
        if (window.name) return [...JSON.parse(window.name), place()];
        const seen = [];
        const after = async (action) => { const change = changed(); action(); await change; seen.push(place()); };
        await after(() => location.hash = "#22");
        await after(() => press("ArrowRight"));
        await after(() => history.back());
        await after(() => location.hash = "#2/5");
        await after(() => all("#next")[0].click());
        window.name = JSON.stringify(seen);
        location.reload();
        await new Promise(() => {});
    "##;
    let expected = json!([
        ["#22", 0, "Step 22"],
        ["#23", 0, "Step 23"],
        ["#22", 0, "Step 22"],
        ["#2/5", 1, "Step 5"],
        ["#2/6", 1, "Step 6"],
        ["#2/6", 1, "Step 6"],
    ]);
    assert_eq!(on_page(&[], &format!("{UNWIND}\n{UNWIND}\n"), LAPTOP, script), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn the_list_marks_the_highest_rating_and_a_picked_step_comes_into_view() {
    let script = r##"
        const rating = (button) => Number(button.querySelector(".rating").textContent);
        const buttons = all("#outline button");
        const top = Math.max(...buttons.map(rating));
        const marksTheTop = buttons.every((it) => (rating(it) === top) === !!it.querySelector(".hardest"));
        goTo("hardest");
        all("#list")[0].click();
        const wasInView = isWithin("#heading", "#panel");
        goTo("hardest");
        return [buttons.every((it) => rating(it) >= 1), marksTheTop, wasInView, isWithin("#heading", "#panel")];
    "##;
    let seen = on_page(&["--techniques", "se"], UNWIND, PHONE, script);
    assert_eq!(seen, json!([true, true, false, true]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_grid_and_the_suppositions_stay_in_view_through_a_proof() {
    let script = r##"
        goTo("Cell forcing");
        return all(".line").every((line) => {
            press("ArrowDown");
            const supposed = line.closest(".branch")?.querySelector(".statement").textContent;
            return isWithin("#board", "body") && isWithin(".line.chosen", "#panel") && scrollY === 0
                && text("#in-force") === (supposed ?? "Nothing is supposed here")
                && all("#board .supposed").length === (supposed ? 1 : 0);
        });
    "##;
    let ladder = ["--techniques", "basics,cell-forcing-chains"];
    for screen in [PHONE, PHONE_ON_ITS_SIDE] {
        assert_eq!(on_page(&ladder, UNWIND, screen, script), json!(true), "{screen:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_large_grid_is_legible_and_moves_to_each_step() {
    let script = r##"
        const mark = all("#board .mark")[0];
        const pixels = mark.getAttribute("font-size") * mark.getScreenCTM().a;
        const follows = Array.from({ length: 15 }).every(() => {
            press("ArrowRight");
            return isWithin("#board .settled", "#viewport");
        });
        all("#zoom")[0].click();
        return [pixels >= 10, follows, isWithin("#board", "#viewport")];
    "##;
    let input = include_str!("../../../puzzles/16x16.txt");
    let seen = on_page(&["--techniques", "singles"], input, PHONE, script);
    assert_eq!(seen, json!([true, true, true]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_sets_of_a_step_are_outlined_named_and_explained() {
    let script = r##"
        const names = (selector) => [...new Set(all(selector).map((node) => node.textContent))].sort();
        const drawing = () => [all("#board .set").length, names("#board .set-name"), names(".badge.set")];
        goTo("Swordfish");
        const fish = drawing();
        goTo("ALS-XZ");
        return [fish, drawing(), all("#board .arrow").length];
    "##;
    let puzzle =
        ".....6..9.5.7..1..789....4.2....7.6......43.1......8...4.......5..3..6....824..3.";
    let seen = on_page(&["--techniques", "basics,swordfish,als-xz"], puzzle, PHONE, script);
    let (fish, sets) = (["base", "cover"], ["A", "B"]);
    assert_eq!(seen, json!([[6, fish, fish], [2, sets, sets], 3]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_samurai_is_drawn_with_its_gaps() {
    let script = r##"
        while (!all("#next")[0].disabled) press("ArrowRight", true);
        const digits = all("#board .given, #board .placed");
        const places = new Set(digits.map((it) => [it.getAttribute("x"), it.getAttribute("y")].join()));
        const gaps = all("#board .gap")[0].getAttribute("d").split("M").length - 1;
        return [text("#heading"), places.size, gaps, all("#rows span").length];
    "##;
    assert_eq!(on_page(&[], SAMURAI, LAPTOP, script), json!(["Solved", 369, 72, 21]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_board_that_is_not_square_has_its_own_rows_and_columns_and_a_frame_for_each_grid() {
    let script = r##"
        const [, , width, height] = all("#board")[0].getAttribute("viewBox").split(" ").map(Number);
        return ["#rows span", "#columns span", "#board .frame"].map((it) => all(it).length).concat(width - height);
    "##;
    let shape = xsolve::Shape::with_layout("4x4 0,0 2,2 0,4", None, None).unwrap();
    let board = json!({"puzzle": xsolve::Grid::empty(shape).to_string(), "layout": shape.layout()});
    assert_eq!(on_page(&[], &board.to_string(), LAPTOP, script), json!([6, 8, 3, 120]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_proof_of_any_length_opens_and_only_its_open_branches_are_built() {
    let script = r##"
        const puzzle = JSON.parse(text("script.puzzle"));
        const view = puzzle.steps.findIndex((step) => step.title.includes("Cell forcing")) + 1;
        const step = puzzle.steps[view - 1];
        const [opening, inner] = step.lines.map((line) => line[1]);
        step.lines = [[1, opening]];
        for (let branch = 0; branch < 100; branch++) {
            step.lines.push([2, opening]);
            for (let line = 0; line < 3000; line++) step.lines.push([2, inner, 1]);
        }
        const viewer = new Viewer(puzzle, () => {});
        viewer.go(view);
        const folded = all(".line").length;
        viewer.choose(Infinity);
        return [folded, all(".line").length, text(".chosen .number"), text(".cited .number"), all("#failure")[0].hidden];
    "##;
    let ladder = ["--techniques", "basics,cell-forcing-chains"];
    let expected = json!([101, 3101, "#300101", "#300100", true]);
    assert_eq!(on_page(&ladder, UNWIND, LAPTOP, script), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn packed_lines_say_what_the_proof_says() {
    let script = r##"
        const { steps, tables } = JSON.parse(text("script.puzzle"));
        const told = (line) => [line.depth, line.parents.map((it) => it + 1), line.statement, line.reason];
        return steps.flatMap((step) => unpack(step, tables).lines.map(told));
    "##;
    let ladder = ["--techniques", "basics,cell-forcing-chains"];
    let proof = super::proof(&ladder, UNWIND);
    let arguments = super::list(&proof["steps"]).iter().filter_map(|step| step.get("argument"));
    let lines = Vec::from_iter(arguments.flat_map(super::list));
    let seen = on_page(&ladder, UNWIND, LAPTOP, script);
    assert!(lines.len() > 10 && lines.len() == super::list(&seen).len());
    for (line, seen) in lines.iter().zip(super::list(&seen)) {
        let text = line["text"].as_str().unwrap();
        assert_eq!(line["depth"], seen[0]);
        assert_eq!(line.get("from").unwrap_or(&json!([])), &seen[1]);
        assert!(text.starts_with(seen[2].as_str().unwrap()), "{text}");
        assert!(text.contains(seen[3].as_str().unwrap()), "{text}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_step_that_fails_leaves_the_controls_working() {
    let script = r##"
        const show = GridView.prototype.show;
        GridView.prototype.show = () => { throw new Error("a fault"); };
        const state = () => [location.hash, all("#failure")[0].hidden, all("#board .given").length > 0];
        press("ArrowRight");
        const failed = state();
        GridView.prototype.show = show;
        all("#next")[0].click();
        return [failed, state()];
    "##;
    let expected = json!([["#1", false, false], ["#2", true, true]]);
    assert_eq!(on_page(&[], UNWIND, LAPTOP, script), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn the_right_key_moves_the_step_after_a_puzzle_is_picked() {
    let script = r##"
        const menu = all("#puzzles")[0];
        menu.focus();
        menu.selectedIndex = 1;
        menu.dispatchEvent(new Event("change"));
        const reachesMenu = (key) => menu.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
        return [reachesMenu("ArrowDown"), reachesMenu("ArrowRight"), location.hash];
    "##;
    let input = format!("{UNWIND}\n").repeat(3);
    assert_eq!(on_page(&[], &input, LAPTOP, script), json!([true, false, "#2/1"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_puzzle_with_no_solution_or_several_says_so_at_once() {
    let script = r##"
        const isShown = !all("#notice")[0].hidden && isWithin("#notice", "#panel");
        return [isShown, text("#notice"), all("#board .wrong").length > 0, all("#key .is-wrong").length];
    "##;
    let none = "This puzzle has no solution. \
                A red frame marks each digit whose removal alone would give it one.";
    let mistyped =
        "12.4.6...4.6.5..2.7.9.234652.16..9..6..2.1....4.5..6123...6.....6.....78....7.296";
    for (input, expected) in [
        (mistyped, json!([true, none, true, 1])),
        ("12..34..........", json!([true, "This puzzle has more than one solution.", false, 0])),
        (UNWIND, json!([false, "", false, 0])),
    ] {
        assert_eq!(on_page(&[], input, PHONE, script), expected);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_step_shows_its_digits_and_a_key_to_its_marks() {
    let script = r##"
        const { steps, symbols } = JSON.parse(text("script.puzzle"));
        const marks = { settled: ".settled", struck: ".strike", strong: ".strong", weak: ".weak", supposed: ".supposed" };
        const faulty = steps.filter((step) => {
            press("ArrowRight");
            return text("#board .fresh") !== step.placements.map((it) => symbols[it % 9]).join(" ")
                || Object.entries(marks).some(([kind, mark]) => !all(`#key .is-${kind}`).length !== !all(`#board ${mark}`).length);
        });
        return [steps.some((step) => !step.single && step.placements.length), faulty.length];
    "##;
    assert_eq!(on_page(&["--techniques", "se"], UNWIND, LAPTOP, script), json!([true, 0]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_pair_can_be_put_back_and_the_matrix_keeps_its_names_in_view() {
    let script = r##"
        goTo("Multi-colouring");
        const [board, pair, matrix] = ["#board", ".pairs button", "#matrix"].map((it) => all(it)[0]);
        const before = board.innerHTML;
        const pick = () => { pair.click(); return [pair.ariaPressed, board.innerHTML === before]; };
        const picks = [pick(), pick()];
        matrix.scrollIntoView();
        matrix.scrollTo(9999, 9999);
        const names = ["columns", "rows"].map((it) => isWithin(`#matrix .${it} text:last-child`, "#panel"));
        return [picks, matrix.scrollTop > 0 && matrix.scrollLeft > 0, names];
    "##;
    let expected = json!([[["true", false], ["false", true]], true, [true, true]]);
    assert_eq!(on_page(&[], UNWIND, PHONE, script), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn the_list_opens_at_the_current_step() {
    let script = r##"
        press("End"); press("ArrowLeft");
        all("#list")[0].click();
        return isWithin("#outline [aria-current]", "#panel");
    "##;
    assert_eq!(on_page(&[], UNWIND, PHONE, script), json!(true));
}

#[test]
#[ignore = "needs Chromium"]
fn a_large_grid_can_be_enlarged_on_any_screen() {
    let script = r##"
        const [zoom, width] = [all("#zoom")[0], () => all("#board")[0].getBoundingClientRect().width];
        const before = width();
        zoom.click();
        return [zoom.hidden, width() > 1.3 * before];
    "##;
    for input in [include_str!("../../../puzzles/16x16.txt"), SAMURAI] {
        let seen = on_page(&["--techniques", "singles"], input, [2560, 1440], script);
        assert_eq!(seen, json!([false, true]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_fog_lifts_as_the_steps_go_on() {
    let script = r##"
        const sight = () => [text("#board .given"), all("#board .fog").length];
        const first = sight();
        press("ArrowRight");
        const says = text("#sentences").includes("The fog lifts: r2c1=1 is given.");
        press("End");
        return [first, says, sight()[1], errors];"##;
    let seen = on_page(&["--rule", "fog r1c1 r1c2 r1c3 r1c4"], "3.211...2.4....2", LAPTOP, script);
    assert_eq!(seen, json!([["3 2 1", 1], true, 0, []]));
}
