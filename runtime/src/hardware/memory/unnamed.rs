//! Variables that exist in the machine although the program never names them.

use crate::data::{Array, Loop, Number, Saved, Serial, Stored, Text, Visible, variables::Kind};

#[derive(Default)]
pub(crate) struct Unnamed(Vec<(String, Box<dyn Stored>)>);

impl Unnamed {
    pub(crate) fn add(&mut self, name: &str, saved: &Saved, serial: Serial) {
        let mut stored: Box<dyn Stored> = match Kind::of(name) {
            Kind::Number => Box::<Number>::default(),
            Kind::Loop => Box::<Loop<Number>>::default(),
            Kind::Array => Box::<Array<Number>>::default(),
            Kind::Text => Box::<Text>::default(),
        };
        stored.restore(saved, serial);
        self.0.push((name.to_owned(), stored));
    }
}

impl Visible for Unnamed {
    fn each(&mut self, see: &mut dyn FnMut(&str, &mut dyn Stored)) {
        for (name, stored) in &mut self.0 {
            see(name, stored.as_mut());
        }
    }
}
