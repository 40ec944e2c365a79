//! Why a rule is refused.

/// Text that is not a rule, or a rule that does not fit its grid. It prints as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct RuleError {
    rule: usize,
    cause: String,
}

impl RuleError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { rule: 0, cause: cause.into() }
    }

    pub(super) fn at(self, rule: usize) -> Self {
        Self { rule, ..self }
    }

    /// The position of the rule at fault in its list, from 0.
    pub fn rule(&self) -> usize {
        self.rule
    }
}
