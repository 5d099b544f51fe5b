//! What the programs that `analyse::accidents` picks out need besides their statements.

use super::lines::Line;
use super::syntax::{self, checked, field, integer, machine, path};
use super::writer::Writer;
use crate::analyse::listing::StmtId;
use crate::ast::{Expr, Function, Stmt, Target};

impl Writer<'_> {
    /// Comes before each statement.
    pub fn review_variables(&mut self, id: StmtId) {
        let listing = self.scope.listing;
        let assigns = |before| listing.symbols.assigned_by(listing.stmt(before)).next().is_some();
        if listing.accidents.loses_new_variables && id.checked_sub(1).is_some_and(assigns) {
            self.run(machine("lose_new_variables", [path("v")]));
        }
        let may_fill = |id| match listing.stmt(id) {
            Stmt::Dim { bounds, .. } => self.scope.may_just_fill_memory(bounds),
            _ => false,
        };
        // One count serves a row of DIMs.
        if may_fill(id) && (listing.starts_line(id) || !may_fill(id - 1)) {
            self.run(machine("count_variables", [path("v")]));
        }
    }

    /// LET, unless DEFADD has been POKEd and the runtime does it instead.
    pub fn let_unless_redirected(&mut self, target: &Target, value: &Expr) {
        let mark = self.lines.len();
        self.let_statement(target, value);
        if self.scope.listing.accidents.makes_its_own_arguments && value.is_text() {
            let is_done = checked(machine("assign_through_arguments", [path("v")]));
            let usual = self.lines.split_off(mark);
            self.lines.push(Line::If(syntax::not(is_done), usual, Vec::new()));
        }
    }

    /// The ROM passes a string variable, or a slice of one, by its address.
    pub fn locate_argument(&mut self, function: syn::Expr, index: usize, argument: &Expr) {
        let Expr::TextVariable(name, brackets) = argument else { return };
        let has_effect = |part: &Expr| {
            matches!(part, Expr::Fn(..) | Expr::Call(Function::Rnd | Function::Usr, _))
        };
        let offset = match (brackets, self.scope.variable_in(argument)) {
            (None, _) => integer(0),
            (Some(brackets), Some(symbol)) if !argument.any(&has_effect) => {
                let selection = self.selection(symbol, brackets);
                let part = selection.applied(self.field(symbol), "locate", "locate_section");
                self.bind("offset", field(part, "start"))
            }
            _ => return,
        };
        let name = syntax::string(&format!("{name}$"));
        let arguments = [path("v"), function, integer(index as u32), name, offset];
        self.run(machine("locate_argument", arguments));
    }
}
