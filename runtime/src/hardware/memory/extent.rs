//! How much a ZX81 has to move when its display file changes size.

use std::collections::BTreeSet;

use super::Memory;
use crate::data::{NUMBER_BYTES, loop_bytes};
use crate::spec::{Keyword, charset};

impl Memory {
    /// The bytes from `address` to the end of the variables.
    #[inline]
    pub(crate) fn zx81_bytes_from(&self, address: usize) -> u32 {
        let numbers = self.zx81_number_bytes.get_or_init(|| self.zx81_number_bytes());
        let end = usize::from(self.variables_start()) + self.array_bytes + numbers + 1;
        (end - address) as u32
    }

    /// What the simple numbers and loops take once every line has run. It goes by the text, since
    /// machine time must not depend on which of them the compiler keeps.
    fn zx81_number_bytes(&self) -> usize {
        let is_in_name = |&&code: &&u8| {
            charset::to_ascii(self.model, code).is_some_and(|c| c.is_ascii_alphanumeric())
        };
        let (mut numbers, mut loops) = (BTreeSet::new(), BTreeSet::new());
        for (command, rest) in self.lines().filter_map(|(_, _, text)| text.split_first()) {
            let (name, after) = rest.split_at(rest.iter().take_while(is_in_name).count());
            let next = after.first().and_then(|&code| charset::to_ascii(self.model, code));
            match (Keyword::from_code(self.model, *command), next) {
                (Some(Keyword::Let), Some(b'=')) => numbers.insert(name),
                (Some(Keyword::For), _) => numbers.insert(name) | loops.insert(name),
                _ => false,
            };
        }
        let values: usize = numbers.iter().map(|name| name.len() + NUMBER_BYTES).sum();
        values + loops.len() * loop_bytes(self.model)
    }
}
