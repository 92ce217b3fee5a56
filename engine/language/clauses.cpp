#include "engine/language/clauses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/values.hpp"
#include "engine/rules/collision.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::language {
namespace {

/// Null if it is not among them, in any letter case.
const std::string* spelling_of(const std::vector<std::string>& names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  return found != names.end() ? &*found : nullptr;
}

std::optional<std::int64_t> constant_of(const Operand& operand, const Field& field) {
  const std::string word = lower_case(operand.name.text);
  if (operand.kind == Operand::Kind::field) return std::nullopt;
  if (field.type == FieldType::choice) {
    const std::string* choice = spelling_of(field.choices, operand.name.text);
    return choice != nullptr ? std::optional(value_of(Symbol(*choice))) : std::nullopt;
  }
  if (field.type == FieldType::boolean && operand.kind == Operand::Kind::word && (word == "true" || word == "false"))
    return word == "true" ? 1 : 0;
  if (field.type == FieldType::text && operand.kind == Operand::Kind::text) return value_of(Symbol(operand.name.text));
  if (field.type == FieldType::integer && operand.kind == Operand::Kind::number) return operand.number;
  return std::nullopt;
}

const Operand* sole_operand(const Clause& clause) {
  const bool is_sole = clause.sum.size() == 1 && !clause.sum[0].is_negative && clause.sum[0].factors.size() == 1;
  return is_sole ? &clause.sum.front().factors.front() : nullptr;
}

}  // namespace

ClauseCompiler::Type ClauseCompiler::type_of(const Field& field) {
  if (field.type == FieldType::integer) return Type::number;
  return field.type == FieldType::boolean ? Type::truth : Type::text;
}

std::optional<int> ClauseCompiler::field_named(const Name& component, const Name& name) {
  const Schema* schema = names_->component(component);
  if (schema == nullptr) return std::nullopt;
  const std::vector<std::string> valid = schema->field_names();
  const std::string* spelling = spelling_of(valid, name.text);
  if (spelling == nullptr) {
    diagnostics_->error(name.span, valid.empty() ? schema->name + " has no fields"
                                                 : unknown_name(schema->name + " field", name.text, valid));
    return std::nullopt;
  }
  const Field* field = schema->find(*spelling);
  constexpr std::array kUsable{FieldType::integer, FieldType::boolean, FieldType::choice, FieldType::text};
  if (std::ranges::count(kUsable, field->type) == 0) {
    diagnostics_->error(
        name.span, fmt::format("rules use whole numbers, choices, true or false, and text, but {} is {}", field->name,
                               describe_values(*field)));
    return std::nullopt;
  }
  std::vector<FieldAccess>& fields = program_->fields;
  const auto number = static_cast<std::size_t>(std::ranges::find(fields, field, &FieldAccess::field) - fields.begin());
  if (number == fields.size()) {
    fields.push_back({schema, field});
    for (const std::string& choice : field->choices) fields.back().choices.emplace_back(choice);
  }
  return static_cast<int>(number);
}

void ClauseCompiler::note_read(int field, Span where) {
  const Schema* schema = program_->fields[static_cast<std::size_t>(field)].schema;
  if (std::ranges::count(program_->read_components, schema) == 0) program_->read_components.push_back(schema);
  names_->bit_of(*schema, where);
}

void ClauseCompiler::declare_variables(const Term& term) {
  for (const Clause& clause : term.clauses) {
    const Operand* operand = sole_operand(clause);
    if (clause.comparison != Comparison::equal || operand == nullptr || operand->kind != Operand::Kind::word) continue;
    const std::optional<int> field = field_named(clause.component, clause.field);
    const std::string name = lower_case(operand->name.text);
    if (!field || constant_of(*operand, field_at(*field)) || name == "true" || name == "false") continue;
    if (variables_.size() == kMostVariables && !variables_.contains(name))
      return diagnostics_->error(operand->name.span,
                                 fmt::format("a line can have at most {} variables", kMostVariables));
    const Field& known = field_at(*field);
    variables_.try_emplace(name, Variable{static_cast<int>(variables_.size()), type_of(known), operand->name, &known});
  }
}

std::optional<Factor> ClauseCompiler::variable_of(const Operand& operand, const Field& wanted) {
  const std::string& name = operand.name.text;
  const auto found = variables_.find(lower_case(name));
  if (found != variables_.end() && found->second.type == type_of(wanted)) {
    ++found->second.uses;
    return Factor{Factor::Kind::variable, found->second.number};
  }
  std::vector<std::string> valid = wanted.choices;
  if (wanted.type == FieldType::boolean) valid = {"true", "false"};
  for (const auto& [other, variable] : variables_) {
    if (variable.type == type_of(wanted)) valid.push_back(other);
  }
  if (found != variables_.end()) {
    diagnostics_->error(operand.name.span,
                        fmt::format("{} is {}, but {} takes {}", name, describe_values(*found->second.field),
                                    wanted.name, describe_values(wanted)));
  } else if (wanted.type == FieldType::text) {
    diagnostics_->error(operand.name.span, fmt::format("{0} is no variable. Text needs quotes, as in \"{0}\"", name));
  } else if (valid.empty()) {
    diagnostics_->error(operand.name.span,
                        fmt::format("{0} has no value. Give it one on the left, as in COMPONENT.FIELD = {0}", name));
  } else {
    diagnostics_->error(operand.name.span, unknown_name("value", name, valid));
  }
  return std::nullopt;
}

std::optional<Factor> ClauseCompiler::factor_of(const Operand& operand, const Field& wanted) {
  if (const std::optional<std::int64_t> constant = constant_of(operand, wanted))
    return Factor{Factor::Kind::constant, *constant};
  if (operand.kind == Operand::Kind::word) return variable_of(operand, wanted);
  if (operand.kind == Operand::Kind::field) {
    const std::optional<int> field = field_named(operand.name, operand.field);
    if (!field) return std::nullopt;
    note_read(*field, operand.name.span);
    if (type_of(field_at(*field)) == type_of(wanted)) return Factor{Factor::Kind::field, *field};
  }
  diagnostics_->error(operand.name.span, wanted.type == FieldType::choice && operand.kind == Operand::Kind::text
                                             ? unknown_name("choice", operand.name.text, wanted.choices)
                                             : fmt::format("{} takes {}", wanted.name, describe_values(wanted)));
  return std::nullopt;
}

bool ClauseCompiler::can_assign(const Clause& clause, int field) {
  const ComponentId id = program_->fields[static_cast<std::size_t>(field)].schema->id;
  if (clause.comparison != Comparison::equal) {
    diagnostics_->error(clause.whole.span, "on the right, braces set fields with =. A test belongs on the left only");
  } else if (id == component_id<Position> || id == component_id<Footprint> || field_at(field).names_prefab) {
    diagnostics_->error(clause.whole.span,
                        fmt::format("a rule can test {}.{}, but not set it", clause.component.text, clause.field.text));
  } else {
    return true;
  }
  return false;
}

void ClauseCompiler::check_range(const Clause& written, const FieldClause& clause) {
  const Field& field = field_at(clause.field);
  const auto is_constant = [](const Summand& summand) {
    return std::ranges::count(summand.factors, Factor::Kind::constant, &Factor::kind) == std::ssize(summand.factors);
  };
  if (field.type != FieldType::integer || !std::ranges::all_of(clause.sum, is_constant)) return;
  const std::int64_t value = sum_of(clause.sum, [](const Factor& factor) { return factor.value; });
  const auto low = static_cast<std::int64_t>(field.minimum);
  const auto high = static_cast<std::int64_t>(field.maximum);
  const auto passes = [&](std::int64_t actual) { return compare(actual, clause.comparison, value); };
  if (!passes(low) && !passes(high) && !passes(std::clamp(value, low, high))) {
    diagnostics_->warn(written.whole.span,
                       fmt::format("this can never match, as {} is {}", field.name, describe_values(field)));
  }
}

int ClauseCompiler::compile(const Term& term, bool assigns) {
  if (term.clauses.empty()) return -1;
  Braces braces;
  for (const Clause& written : term.clauses) {
    const std::optional<int> number = field_named(written.component, written.field);
    if (!number || (assigns && !can_assign(written, *number))) continue;
    const Field& field = field_at(*number);
    if (field.type != FieldType::integer &&
        (sole_operand(written) == nullptr || written.comparison > Comparison::unequal)) {
      diagnostics_->error(written.whole.span,
                          fmt::format("{} is no number, so it takes only = and != with one value", field.name));
      continue;
    }
    if (!assigns) note_read(*number, written.component.span);
    FieldClause clause{.field = *number, .comparison = written.comparison, .text = written.whole.text};
    for (const Product& product : written.sum) {
      Summand& summand = clause.sum.emplace_back(Summand{product.is_negative});
      for (const Operand& operand : product.factors) {
        const Factor& factor = summand.factors.emplace_back(factor_of(operand, field).value_or(Factor{}));
        if (factor.kind == Factor::Kind::variable) clause.variables |= 1U << factor.value;
      }
    }
    if (clause.variables != 0 && sole_operand(written) != nullptr && clause.comparison == Comparison::equal)
      clause.binds = static_cast<int>(clause.sum.front().factors.front().value);
    if (!assigns && diagnostics_->errors() == 0) check_range(written, clause);
    braces.has_variables |= clause.variables != 0;
    braces.clauses.push_back(std::move(clause));
  }
  program_->braces.push_back(std::move(braces));
  return static_cast<int>(program_->braces.size()) - 1;
}

void ClauseCompiler::finish() {
  for (const auto& [name, variable] : variables_) {
    if (variable.uses != 1) continue;
    const Name& first = variable.first;
    // It matches any value, which is seldom what was meant.
    if (const std::optional<std::string> slip = likely_slip("choice", first.text, variable.field->choices);
        slip && name.size() > 2) {
      diagnostics_->error(first.span, *slip);
    } else {
      diagnostics_->warn(first.span,
                         fmt::format("{} is a variable that nothing else uses, so any value matches{}", first.text,
                                     variable.field->type == FieldType::text ? ". Text needs quotes" : ""));
    }
  }
}

}  // namespace gridwright::language
