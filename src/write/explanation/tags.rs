//! The tags under the cells of a step's picture, and the keys that say what they mean.

use std::borrow::Cow;

use super::figure::{self, SetRole};
use super::names::Names;
use super::parts::colouring_of;
use super::picture::Picture;
use super::typesetter::Styles;
use crate::base::sort::ColdSort;
use crate::grid::Candidate;
use crate::logic::finders::Position;
use crate::logic::step::{Colour, Culprit, Reason, Step};

/// What a key explains. The text gives each key once, where it is first needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyTopic {
    Sign,
    DigitColour,
    LetteredColour,
    Set(SetRole),
    Repeat,
}

/// Tags `picture` with what matters to `step`. Returns the keys to its tags.
pub(super) fn add(
    picture: &mut Picture,
    step: &Step,
    position: &Position,
    names: Names,
) -> Vec<(KeyTopic, Cow<'static, str>)> {
    let (mut keys, mut cells_in_sets) = (Vec::new(), Vec::new());
    for set in figure::sets(step, position) {
        let Some(meaning) = meaning(set.role) else { continue };
        let tag = format!("[{}]", set.name);
        for candidate in &set.candidates {
            picture.tag(candidate.cell, tag.clone(), Styles::FOUND);
            cells_in_sets.push(candidate.cell);
        }
        keys.push((
            KeyTopic::Set(set.role),
            format!("A tag such as {tag} marks {meaning}.").into(),
        ));
    }
    let colouring = colouring_of(step);
    if let Some(colouring) = colouring {
        add_colours(picture, &colouring.colours, names);
        keys.extend(colour_key(&colouring.colours, names));
    } else if !matches!(step.reason, Reason::Forcing(_) | Reason::Split(..)) {
        let used = step.premises.iter().flat_map(|&item| position.candidates_of(item));
        for candidate in used.filter(|it| !cells_in_sets.contains(&it.cell)) {
            picture.tag(candidate.cell, "*", Styles::STRONG);
        }
    }
    // The tags of a false colour and its opposite already show what goes and what is placed.
    if !colouring.is_some_and(|it| matches!(it.culprit, Culprit::Colour(_))) {
        for (sign, candidates) in [('=', &step.placements), ('-', &step.eliminations)] {
            for it in candidates {
                picture.tag(it.cell, format!("{sign}{}", names.digit(it.digit)), Styles::FALSE);
            }
        }
        let key = "Under a cell, * marks a part of the reason, - a candidate that goes, and = one \
            that is placed.";
        keys.insert(0, (KeyTopic::Sign, key.into()));
    }
    keys
}

/// Tags each coloured candidate with its digit and the letters of its colour.
pub(super) fn add_colours(
    picture: &mut Picture,
    colours: &[(Colour, Vec<Candidate>)],
    names: Names,
) {
    let mut tags = Vec::new();
    for (place, (colour, members)) in colours.iter().enumerate() {
        tags.extend(members.iter().map(|&member| (member, *colour, Styles::of_colour(place))));
    }
    tags.cold_sort_by_key(|&(member, ..)| member);
    for (Candidate { cell, digit }, colour, style) in tags {
        picture.tag(cell, names.digit(digit).into_owned() + &names.colour_letters(colour), style);
    }
}

fn colour_key(
    colours: &[(Colour, Vec<Candidate>)],
    names: Names,
) -> Option<(KeyTopic, Cow<'static, str>)> {
    let (colour, members) = colours.first()?;
    if !names.has_lettered_colours() {
        let key = "Colours come in pairs, such as a and b. Of each pair, one colour is true in all \
            its cells, and the other is false in all of its.";
        return Some((KeyTopic::DigitColour, key.into()));
    }
    let (name, opposite) = (names.colour(*colour), names.colour(colour.opposite()));
    let digit = names.digit(members.first()?.digit);
    let key = format!(
        "Here a colour can hold several digits, so letters alone name it: the tag {digit}{name} \
         says that the cell's {digit} has colour {name}. Of each pair, such as {name} and \
         {opposite}, one colour is all true and the other all false."
    );
    Some((KeyTopic::LetteredColour, key.into()))
}

/// What a set of `role` is, if it has a tag of its own. For the others, `*` and the sentence do.
fn meaning(role: SetRole) -> Option<&'static str> {
    match role {
        SetRole::Fin => Some("a fin: a candidate without which the fish would be a plain one"),
        SetRole::Group => Some("a group: places for one digit that the chain treats as one"),
        SetRole::AlmostLocked => Some(
            "an almost-locked set: cells of one house that have one more digit than there are \
             cells. If any digit goes, they use up all the others",
        ),
        SetRole::Guardian => {
            Some("a cell of the tridagon with a candidate beside its three digits")
        }
        _ => None,
    }
}
