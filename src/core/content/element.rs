//! The types of damage that a creature can resist or be immune to.

use crate::text::keywords;

keywords! {
    /// A type of damage other than a plain wound.
    Element "element" { Fire = "fire", Acid = "acid", Cold = "cold", Poison = "poison" }
}

impl Element {
    /// Whether damage is from fire or acid, whose wounds some regenerating monsters cannot heal.
    pub fn is_fire_or_acid(element: Option<Self>) -> bool {
        matches!(element, Some(Self::Fire | Self::Acid))
    }
}

/// A set of elements, small enough for a forecast to copy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Elements(u8);

impl Elements {
    #[inline]
    pub fn has(self, element: Option<Element>) -> bool {
        element.is_some_and(|element| self.0 & (1 << element as u8) != 0)
    }
}

impl Extend<Element> for Elements {
    fn extend<I: IntoIterator<Item = Element>>(&mut self, elements: I) {
        for element in elements {
            self.0 |= 1 << element as u8;
        }
    }
}
