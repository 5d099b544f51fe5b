//! Text that a web site took for a tag and threw away, from a `<` to the next `>`.

use crate::diagnostic::{Diagnostic, SourceFile};
use crate::image::{Image, LineSearch, StoredLine};
use crate::parse::parse;
use bas2rs_runtime::keyword::Keyword;

pub const CODE: &str = "lost-text";

/// A comparison is looked for this far into a line.
const REACH: usize = 400;

/// Rewords the error of each line of a page that would parse with a comparison put back.
pub fn blame_lost_text(image: &Image, sources: &[SourceFile], faults: &mut [Diagnostic]) {
    let search = LineSearch::new(image);
    let may_compare =
        [Keyword::If, Keyword::And, Keyword::Or, Keyword::Let].map(|it| it.code(image.model));
    for fault in faults.iter_mut().filter(|fault| fault.code != "other-basic") {
        let source = &sources[fault.span.unwrap_or_default().file as usize];
        let line = &image.lines[search.find(fault.line.unwrap_or_default())];
        if !source.is_from_web || !line.bytes.iter().any(|&code| may_compare.contains(&Some(code)))
        {
            continue;
        }
        if let Some(at) = (1..line.bytes.len().min(REACH)).find(|&at| is_mended(image, line, at)) {
            fault.message =
                "text between `<` and `>` seems to have been lost here, perhaps with whole lines"
                    .into();
            (fault.span, fault.hint) = (Some(line.spans[at]), Some(source.repair_hint()));
            (fault.code, fault.is_about_reading) = (CODE, true);
        } else if let Some(tape) = &source.tape_hint {
            fault.hint = Some(format!("the page may have lost text between `<` and `>`; {tape}"));
            (fault.code, fault.is_about_reading) = (CODE, true);
        }
    }
}

fn is_mended(image: &Image, line: &StoredLine, at: usize) -> bool {
    let mut mended = line.clone();
    mended.bytes.splice(at..at, Keyword::NotEqual.code(image.model));
    let alone = Image { lines: vec![mended], ..Image::new(String::new(), image.model) };
    line.spans[at] != line.spans[at - 1] && parse(&alone, false).1.is_empty()
}

#[cfg(test)]
mod tests {
    use crate::testing::diagnostics;

    #[test]
    fn a_page_gets_one_error_and_no_warning_about_what_is_lost() {
        let page = "--- title: \"Dice\" --- Throw 2 dice. # Source Code \
        ``` 10 DIM A(2) 20 INPUT A(1),B 30 IF A(1)B THEN STOP 60 PRINT C: GO TO 40 ```";
        let found: Vec<_> = diagnostics(page).iter().map(|it| (it.line, it.code)).collect();
        assert_eq!(found, [(Some(30), "lost-text")]);
    }
}
