//! The other names by which players know the techniques.

/// Each other name, with the technique or the group that it stands for.
pub(crate) const ALIASES: &[(&str, &str)] = &[
    ("last-digit", "full-house"),
    ("sole-candidate", "naked-single"),
    ("pointing-pair", "pointing"),
    ("box-line-reduction", "claiming"),
    ("intersections", "locked-candidates"),
    ("kite", "two-string-kite"),
    ("2-string-kite", "two-string-kite"),
    ("y-wing", "xy-wing"),
    ("ur", "unique-rectangle"),
    ("hidden-unique-rectangle", "hidden-rectangle"),
    ("bug+1", "bug"),
    ("gurth", "symmetry"),
    ("sashimi-x-wing", "finned-x-wing"),
    ("sashimi-swordfish", "finned-swordfish"),
    ("sashimi-jellyfish", "finned-jellyfish"),
    ("ape", "aligned-pair-exclusion"),
    ("singles-chain", "simple-colouring"),
    ("3d-medusa", "extended-colouring"),
    ("medusa", "extended-colouring"),
    ("alternating-inference-chain", "aic"),
    ("multi-sector-locked-set", "msls"),
    ("thors-hammer", "tridagon"),
    ("trivalue-oddagon", "tridagon"),
    ("law-of-leftovers", "leftovers"),
    ("phistomefel", "set-equivalence"),
];

/// The name in our tables for what a user wrote, in either case and with either spelling of colour.
pub(super) fn own_name(written: &str) -> String {
    let spelt = written.to_lowercase().replace("coloring", "colouring");
    ALIASES.iter().find(|(alias, _)| *alias == spelt).map_or(spelt, |(_, own)| (*own).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::finders::Ladder;

    #[test]
    fn each_alias_stands_for_a_name_and_hides_none() {
        for (alias, own) in ALIASES {
            assert!(Ladder::names().all(|name| name != *alias), "{alias}");
            assert_eq!(alias.to_uppercase().parse(), Ok(own.parse::<Ladder>().unwrap()));
        }
    }
}
