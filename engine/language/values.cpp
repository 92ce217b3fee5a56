#include "engine/language/values.hpp"

#include "engine/ecs/field_value.hpp"
#include "engine/rules/damage.hpp"

namespace gridwright::language {
namespace {

const FieldAccess& access_of(const Program& program, std::int64_t number) {
  return program.fields[static_cast<std::size_t>(number)];
}

std::int64_t evaluate(const Program& program, const FieldClause& clause, const World& world, Entity piece,
                      const Variables& variables) {
  return sum_of(clause.sum, [&](const Factor& factor) {
    if (factor.kind == Factor::Kind::constant) return factor.value;
    if (factor.kind == Factor::Kind::variable) return variables.values[static_cast<std::size_t>(factor.value)];
    const FieldAccess& access = access_of(program, factor.value);
    const Word* row = world.row(piece, access.schema->id);
    return value_of(access, row != nullptr ? row : access.schema->defaults.data());
  });
}

void store_number(const Field& field, Word* row, std::int64_t value) {
  value = std::clamp(value, static_cast<std::int64_t>(field.minimum), static_cast<std::int64_t>(field.maximum));
  if (!field.allowed.empty())
    value = std::ranges::min(field.allowed, {}, [&](std::int64_t allowed) { return std::abs(allowed - value); });
  field.size == sizeof(int) ? store_field(field, row, static_cast<int>(value)) : store_field(field, row, value);
}

/// A text that is none of a field's choices leaves it as it is.
void store_value(const FieldAccess& access, Word* row, std::int64_t value) {
  const Field& field = *access.field;
  if (field.type == FieldType::integer) return store_number(field, row, value);
  if (field.type == FieldType::boolean) return store_field(field, row, value != 0);
  const auto text = std::bit_cast<Symbol>(static_cast<std::uintptr_t>(value));
  if (field.type == FieldType::text) return store_field(field, row, text);
  if (const auto choice = std::ranges::find(access.choices, text); choice != access.choices.end())
    store_field(field, row, static_cast<int>(choice - access.choices.begin()));
}

}  // namespace

std::int64_t value_of(const FieldAccess& access, const Word* row) {
  const Field& field = *access.field;
  switch (field.type) {
    case FieldType::boolean: return load_field<bool>(field, row) ? 1 : 0;
    case FieldType::text: return value_of(load_field<Symbol>(field, row));
    case FieldType::choice: return value_of(access.choices[static_cast<std::size_t>(load_field<int>(field, row))]);
    default: return field.size == sizeof(int) ? load_field<int>(field, row) : load_field<std::int64_t>(field, row);
  }
}

bool compare(std::int64_t a, Comparison comparison, std::int64_t b) {
  switch (comparison) {
    case Comparison::equal: return a == b;
    case Comparison::unequal: return a != b;
    case Comparison::less: return a < b;
    case Comparison::at_most: return a <= b;
    case Comparison::more: return a > b;
    case Comparison::at_least: return a >= b;
  }
  return false;
}

bool passes(const Program& program, const FieldClause& test, const World& world, Entity piece,
            const Variables& variables) {
  const FieldAccess& access = access_of(program, test.field);
  const Word* row = world.row(piece, access.schema->id);
  return row != nullptr &&
         compare(value_of(access, row), test.comparison, evaluate(program, test, world, piece, variables));
}

bool assign(const Program& program, const Braces& braces, World& world, Entity piece, const Variables& variables) {
  thread_local std::vector<std::int64_t> values;
  thread_local Row row;
  values.clear();
  for (const FieldClause& clause : braces.clauses) values.push_back(evaluate(program, clause, world, piece, variables));
  const auto schema_of_clause = [&](const FieldClause& clause) { return access_of(program, clause.field).schema; };
  bool has_changed = false;
  for (const FieldClause& first : braces.clauses) {
    const Schema& schema = *schema_of_clause(first);
    if (&*std::ranges::find(braces.clauses, &schema, schema_of_clause) != &first) continue;
    const Word* before = world.row(piece, schema.id);
    // A built-in component brings systems and an order, which the level was not set up for.
    if (before == nullptr && schema.id < component_type_count()) continue;
    row = schema.defaults;
    if (before != nullptr) std::copy_n(before, row.size(), row.data());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const FieldAccess& access = access_of(program, braces.clauses[i].field);
      if (access.schema == &schema) store_value(access, row.data(), values[i]);
    }
    if ((before != nullptr && schema.equal(before, row.data())) ||
        (schema.check != nullptr && schema.check(row.data())))
      continue;
    world.write(piece, schema, row.data());
    if (schema.id == component_id<Health> && from_row<Health>(row.data()).health == 0)
      world.emplace_or_replace<Dead>(piece);
    has_changed = true;
  }
  return has_changed;
}

}  // namespace gridwright::language
