//! A number for each request, so that different requests under one seed get unrelated solutions.
//! Otherwise the levels of a graded book would all have the same ones.

use super::Generator;
use crate::setter::symmetry::Symmetry;

impl Generator {
    /// A hash of all that is asked of the puzzles, and 0 if that is only a plain grid. It is taken
    /// from the words that users write, so it is the same on every machine and in every release.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut options = Vec::from_iter(self.rules.iter().map(|rule| format!("rule {rule}")));
        options.extend(self.shape.layout().map(|layout| format!("layout {layout}")));
        let digits = self.shape.unusual_digits();
        options.extend(digits.map(|it| format!("digits {}-{}", it.start(), it.end())));
        options.extend(self.kinds.iter().map(|kind| format!("with {}", kind.name())));
        options.extend(self.is_killer.then(|| "killer".to_owned()));
        options.extend(self.is_jigsaw.then(|| "jigsaw".to_owned()));
        if self.symmetry != Symmetry::None {
            options.push(format!("symmetry {}", self.symmetry));
        }
        if let Some(pattern) = &self.pattern {
            options.extend(pattern.cells().iter().map(|cell| format!("pattern {cell}")));
        }
        if let Some(clues) = &self.clues {
            // An open end is the largest `usize`, which differs between machines.
            let most = self.shape.cell_count().min(*clues.end());
            options.push(format!("clues {}-{most}", clues.start()));
        }
        if let Some(rating) = &self.rating {
            options.push(format!("rating {}-{}", rating.start(), rating.end()));
        }
        if let Some(needs) = self.needs {
            options.extend(needs.techniques().map(|it| format!("needs {}", it.name())));
        }
        options.extend(self.feel.stars.map(|stars| format!("stars {stars}")));
        if let Some(tenths) = &self.feel.tenths {
            options.push(format!("tenths of a minute {}-{}", tenths.start(), tenths.end()));
        }
        // A sum does not depend on the order of the options.
        options.iter().map(|option| fnv_1a(option)).fold(0, u64::wrapping_add)
    }
}

/// The 64-bit FNV-1a hash. The standard library's hashes may change between releases.
fn fnv_1a(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::Shape;
    use crate::solve::Solver;

    fn plain() -> Generator {
        Generator::new(Shape::classic(), 1)
    }

    #[test]
    fn a_fingerprint_never_changes() {
        assert_eq!(plain().fingerprint(), 0);
        assert_eq!(plain().clues(30..=usize::MAX).fingerprint(), 0xb2d7_cafc_fa21_0134);
    }

    #[test]
    fn different_requests_share_no_solution() {
        let mut requests = Vec::from([45, 38, 32].map(|clues| plain().clues(clues..=clues)));
        requests.extend([plain(), plain().symmetry(Symmetry::Rotate180), plain().killer()]);
        let mut solutions = HashSet::new();
        for request in requests {
            for index in 1..=2 {
                let solution = Solver::new().solve(&request.generate(index).unwrap()).unwrap();
                assert!(solutions.insert(solution.unwrap()), "{request:?}");
            }
        }
    }
}
