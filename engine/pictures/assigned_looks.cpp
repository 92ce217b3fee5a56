#include "engine/pictures/assigned_looks.hpp"

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright {
namespace {

void add_looks_of(const language::Term& term, const language::Program& program, std::set<AssignedLook>& looks) {
  for (const language::Clause& clause : term.clauses) {
    if (lower_case(clause.component.text) != "appearance" || lower_case(clause.field.text) != "name") continue;
    if (clause.sum.empty() || clause.sum.front().factors.empty()) continue;
    if (const language::Operand& value = clause.sum.front().factors.front();
        value.kind == language::Operand::Kind::text) {
      looks.insert({term.name.text, value.name.text});
      continue;
    }
    for (const language::FieldAccess& access : program.fields) {
      for (const Symbol choice : access.choices) looks.insert({term.name.text, choice.text()});
    }
  }
}

}  // namespace

std::set<AssignedLook> assigned_looks(const language::Program& program) {
  std::set<AssignedLook> looks;
  for (const language::RuleSyntax& rule : program.script.rules) {
    for (const language::BracketSyntax& bracket : rule.right) {
      for (const language::CellSyntax& cell : bracket) {
        for (const language::Term& term : cell.terms) add_looks_of(term, program, looks);
      }
    }
  }
  return looks;
}

}  // namespace gridwright
