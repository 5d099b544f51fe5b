//! One version of a listing. Each kind of knowledge of it is worked out when it is first wanted.

use super::facts::Facts;
use super::index::Index;
use crate::{Input, Options};
use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

pub struct Document {
    name: String,
    /// Without any byte order mark, as the reader counts its offsets.
    text: String,
    pub has_byte_order_mark: bool,
    pub options: Options,
    index: OnceCell<Index>,
    facts: OnceCell<Facts>,
    /// Empty if the listing has errors.
    rust: Arc<OnceLock<String>>,
}

impl Document {
    pub fn new(name: String, mut text: String, options: Options) -> Document {
        let has_byte_order_mark = text.starts_with('\u{FEFF}');
        if has_byte_order_mark {
            text.remove(0);
        }
        let (index, facts, rust) = Default::default();
        Document { name, text, has_byte_order_mark, options, index, facts, rust }
    }

    /// The same file with another text.
    pub fn revised(&self, text: String) -> Document {
        Document::new(self.name.clone(), text, self.options.clone())
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.name, &self.text, &self.options))
    }

    pub fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| Facts::new(&self.name, &self.text, &self.options))
    }

    /// `None` until the compilation has run.
    pub fn rust(&self) -> Option<&str> {
        self.rust.get().map(String::as_str)
    }

    /// Compiling takes too long to be waited for, so this is a job for another thread. It does
    /// nothing if the document has gone by then.
    pub fn compilation(&self) -> impl FnOnce() + Send + use<> {
        let (name, text, options) = (self.name.clone(), self.text.clone(), self.options.clone());
        let rust = Arc::downgrade(&self.rust);
        move || {
            let Some(rust) = rust.upgrade() else { return };
            let translation = crate::translate(&[Input::new(&name, text.as_bytes())], &options);
            rust.get_or_init(|| {
                translation.map(|translation| translation.rust).unwrap_or_default()
            });
        }
    }
}
