#pragma once

#include <map>

#include "engine/language/names.hpp"

namespace gridwright::language {

/// Compiles what one line has between braces. Its variables are the line's own.
class ClauseCompiler {
 public:
  ClauseCompiler(Program& program, Names& names, Diagnostics& diagnostics)
      : program_(&program), names_(&names), diagnostics_(&diagnostics) {}

  /// Call for each term that must be present, before the others.
  void declare_variables(const Term& term);
  /// The number of the program's new Braces, or -1 for a term that has none.
  int tests_of(const Term& term) { return compile(term, false); }
  int assignments_of(const Term& term) { return compile(term, true); }
  /// Warns of variables that nothing uses.
  void finish();

 private:
  enum class Type { number, truth, text };
  struct Variable {
    int number = 0;
    Type type = Type::number;
    Name first;
    const Field* field = nullptr;
    int uses = 0;
  };

  static Type type_of(const Field& field);
  int compile(const Term& term, bool assigns);
  std::optional<int> field_named(const Name& component, const Name& name);
  const Field& field_at(int number) const { return *program_->fields[static_cast<std::size_t>(number)].field; }
  void note_read(int field, Span where);
  bool can_assign(const Clause& clause, int field);
  std::optional<Factor> factor_of(const Operand& operand, const Field& wanted);
  std::optional<Factor> variable_of(const Operand& operand, const Field& wanted);
  void check_range(const Clause& written, const FieldClause& clause);

  Program* program_;
  Names* names_;
  Diagnostics* diagnostics_;
  std::map<std::string, Variable> variables_;
};

}  // namespace gridwright::language
