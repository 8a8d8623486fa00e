/// Serializes the items of an iterator as an array, so that a long one is never held.
pub(crate) struct Streamed<F>(pub(crate) F);

impl<F: Fn() -> I, I: Iterator<Item: serde::Serialize>> serde::Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
