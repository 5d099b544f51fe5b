//! The comments that silence warnings: `# allow: CODE` above a line, and `# allow everywhere: CODE`.

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::image::{Image, StoredLine};
use crate::spelling::is_near;
use std::collections::HashSet;

pub const ALLOW: &str = "allow";

/// The codes that a slip in a comment is measured against.
const CODES: &str = "bad-tune calls-rom damaged-tape data-runs-out dead-line keyword-in-string \
    loop-past-dim lost-text missing-block missing-line missing-return misspelt-code needs-start \
    next-without-for other-basic read-too-soon reading reads-rom reused-counter rewrites-program \
    runs-into-subroutine stack-fills sure-to-fail syntax too-large unassigned-variable \
    undefined-function unreached-line unread-variable unusable-name wrong-type";

/// One code in such a comment.
struct Allowance<'a> {
    /// The line below the comment, or the last one if there is none.
    line: &'a StoredLine,
    is_everywhere: bool,
    code: String,
}

fn allowances(image: &Image) -> Vec<Allowance<'_>> {
    let above = image.lines.iter().map(|line| (line, &line.comments, true));
    let below = image.lines.last().map(|line| (line, &image.stated.closing_comments, false));
    let mut found = Vec::new();
    for (line, comments, is_above) in above.chain(below) {
        for comment in comments.iter().map(|comment| comment.to_lowercase()) {
            let Some((words, codes)) = comment.split_once(':') else { continue };
            let is_everywhere = match words.split_whitespace().collect::<Vec<_>>()[..] {
                [ALLOW] if is_above => false,
                [ALLOW, "everywhere"] => true,
                _ => continue,
            };
            let codes = codes.split([',', ' ', '\t']).map(String::from);
            found.extend(codes.map(|code| Allowance { line, is_everywhere, code }));
        }
    }
    found
}

/// A word that is like no code may be the comment's prose, and gets no warning.
pub fn misspelt_codes(Context { outline, .. }: &Context) -> Vec<Diagnostic> {
    let warning = |Allowance { line, code, .. }| {
        if CODES.split(' ').any(|known| known == code) {
            return None;
        }
        let meant = CODES.split(' ').find(|known| is_near(&code, known))?;
        let message = format!("a comment allows `{code}`, which is no warning's code");
        let warning = Diagnostic::warning(message).with_code("misspelt-code");
        Some(warning.with_hint(format!("write `{meant}`")).at(line.head).in_line(line.number))
    };
    allowances(outline.image).into_iter().filter_map(warning).collect()
}

/// Each code with its line, or with `None` for the whole program.
#[derive(Default)]
pub struct Silence(HashSet<(Option<u16>, String)>);

impl Silence {
    pub fn of(image: &Image) -> Silence {
        let scoped = |it: Allowance| ((!it.is_everywhere).then_some(it.line.number), it.code);
        Silence(allowances(image).into_iter().map(scoped).collect())
    }

    /// An error is never silenced.
    pub fn covers(&self, diagnostic: &Diagnostic) -> bool {
        let is_allowed = |scope: Option<u16>| self.0.contains(&(scope, diagnostic.code.to_owned()));
        !diagnostic.is_error() && (is_allowed(diagnostic.line) || is_allowed(None))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::diagnostics;

    fn lines(listing: &str) -> Vec<u16> {
        diagnostics(listing).iter().filter_map(|found| found.line).collect()
    }

    #[test]
    fn a_comment_silences_a_warning_of_its_line_or_of_all() {
        let jumps = "10 IF RND THEN GO TO 15\n20 GO TO 99";
        assert_eq!(lines(jumps), [10, 20]);
        assert_eq!(lines(&format!("# allow: dead-line, missing-line\n{jumps}")), [20]);
        assert_eq!(lines(&format!("# allow: dead-line\n{jumps}")), [10, 20]);
        assert_eq!(lines(&format!("#Allow everywhere: missing-line\n{jumps}")), [0; 0]);
        assert_eq!(lines("# allow: syntax\n10 PRINT ("), [10]);
        assert_eq!(lines("10 GO TO 99\n# allow everywhere: missing-line"), [0; 0]);
        assert_eq!(lines("10 GO TO 99\n# allow: missing-line"), [10]);
    }

    #[test]
    fn a_misspelt_code_is_pointed_out() {
        let found = diagnostics("# allow: missing-lien, as it is meant\n10 CLS");
        assert!(found.iter().map(|it| it.hint()).eq([Some("write `missing-line`")]));
    }
}
