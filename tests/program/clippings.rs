//! `convert -o 'out/{n}.svg'`.

use std::fs;

use crate::common::*;

#[test]
fn each_puzzle_and_each_solution_gets_a_file_with_its_grid_alone() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("out/{nn}.svg").display().to_string();
    let outcome = xsolve(
        &["convert", "--solutions", "--width", "3in", "-o", &name],
        format!("{AMBIGUOUS}\n{UNWIND}\n"),
    );
    assert_eq!((outcome.code, &*outcome.out), (1, ""), "{outcome:?}");
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 3);
    for (file, digits) in [("02", &*UNWIND.replace('.', "")), ("02-solution", UNWIND_SOLUTION)] {
        let svg = fs::read_to_string(name.replace("{nn}", file)).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let labels = document.descendants().filter(|node| node.has_tag_name("text"));
        assert_eq!(String::from_iter(labels.filter_map(|node| node.text())), digits);
        assert_eq!(document.root_element().attribute("viewBox"), Some("0 0 216 216.00"));
    }
}

#[test]
fn a_png_has_the_width_that_was_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("{n}-{name}.png").display().to_string();
    for (width, pixels) in [("101px", 101_u32), ("1in", 300)] {
        assert_eq!(xsolve(&["convert", "--width", width, "-o", &name], UNWIND).code, 0);
        let png = fs::read(name.replace("{n}", "1")).unwrap();
        assert_eq!(png[16..24], [pixels.to_be_bytes(); 2].concat());
    }
}

#[test]
fn what_would_be_lost_is_said() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    fs::write(path("1.svg"), UNWIND).unwrap();
    for (arguments, code, cause) in [
        (&[&*path("1.svg"), "-o", &path("{n}.svg")][..], 2, "this input is also the output"),
        (&["-o", &path("{n}.txt")], 2, "needs the format svg, pdf or png"),
        (&["-o", &path("{nn}/{n}.svg")], 2, "only one {n}"),
        (&["--width", "90,5mm", "-o", &path("{n}.pdf")], 2, "expected a number and a unit"),
        (&["--width", "9cm", "-o", &path("one.svg")], 2, "--width is for"),
        (&["--rule", "anti-king", "-o", &path("{n}.pdf")], 0, "touch at a corner"),
    ] {
        let outcome = xsolve(&[&["convert"], arguments].concat(), UNWIND);
        assert!(outcome.code == code && outcome.err.contains(cause), "{outcome:?}");
    }
    assert_eq!(fs::read_to_string(path("1.svg")).unwrap(), UNWIND);
}
