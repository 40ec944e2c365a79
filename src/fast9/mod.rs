//! The 9×9 vector kernel.
