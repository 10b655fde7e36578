#![no_main]

use std::sync::LazyLock;

use tenfoot::{
    adventure::reader::{self, Form},
    core::content::Library,
};

static LISTS: LazyLock<Library> = LazyLock::new(|| Library::built_in(&[]));

libfuzzer_sys::fuzz_target!(|text: &str| {
    reader::stat_lines(text);
    for form in [Form::Prose, Form::Csv] {
        if let Ok(document) = reader::read(text, "fuzz", form, &*LISTS) {
            // Both slice the text by every range that was found.
            let _ = reader::json(&document, text);
            reader::account(&document);
        }
    }
});
