#include "app/editor/model/rule_names.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostExamples = 4;

}  // namespace

RuleNames::RuleNames(const language::Script& script, const Resolver& resolver)
    : script_(&script), resolver_(&resolver) {
  const auto add = [this](Kind kind, const std::string& name) {
    meanings_.emplace(lower_case(name), Meaning{kind, name});
  };
  for (const language::Definition& definition : script.definitions) add(Kind::group, definition.name.text);
  for (const std::string& name : resolver.prefab_names()) add(Kind::prefab, name);
  for (const Schema* schema : resolver.components()) add(Kind::component, schema->name);
}

RuleNames::Meaning RuleNames::meaning(const std::string& written) const {
  const auto [first, last] = meanings_.equal_range(lower_case(written));
  if (first == last) return {};
  const Meaning wanted{first->second.kind, written};
  const auto exact = std::find_if(first, last, [&](const auto& each) { return each.second == wanted; });
  return (exact != last ? exact : first)->second;
}

const Schema* RuleNames::component(const std::string& written) const {
  if (const Schema* exact = resolver_->component(written)) return exact;
  if (lower_case(written) == schema_of<Position>().name) return &schema_of<Position>();
  const auto [first, last] = meanings_.equal_range(lower_case(written));
  const auto found = std::find_if(first, last, [](const auto& each) { return each.second.kind == Kind::component; });
  return found != last ? resolver_->component(found->second.name) : nullptr;
}

const language::Definition* RuleNames::group(const std::string& written) const {
  const Meaning meant = meaning(written);
  if (meant.kind != Kind::group) return nullptr;
  return &*std::ranges::find_if(script_->definitions, [&](const auto& each) { return each.name.text == meant.name; });
}

std::vector<std::string> RuleNames::examples(const std::string& written) const {
  std::vector<std::string> found;
  int budget = 64;  // A group may be made of itself.
  add_examples(written, found, budget);
  return found;
}

void RuleNames::add_examples(const std::string& written, std::vector<std::string>& found, int& budget) const {
  if (--budget < 0) return;
  const auto add = [&](const std::string& prefab) {
    if (found.size() < kMostExamples && std::ranges::count(found, prefab) == 0) found.push_back(prefab);
  };
  const Meaning meant = meaning(written);
  if (meant.kind == Kind::prefab) {
    add(meant.name);
  } else if (meant.kind == Kind::group) {
    for (const language::Name& member : group(written)->members) add_examples(member.text, found, budget);
  } else if (meant.kind == Kind::component) {
    const Schema& schema = *resolver_->component(meant.name);
    for (const std::string& name : resolver_->prefab_names()) {
      const Piece* piece = resolver_->prefab(name);
      if (piece != nullptr && piece->find(schema) != nullptr) add(name);
    }
  } else if (lower_case(written) == "player") {
    add_examples(schema_of<Agent>().name, found, budget);
  }
}

std::string spelled_as_term(const std::string& name, const ActionTable& actions) {
  const std::string plain = language::spelled(name);
  const bool is_action =
      std::ranges::any_of(actions.all(), [&](Action action) { return actions.name(action) == lower_case(plain); });
  return is_action ? '"' + plain + '"' : plain;
}

std::string spelled_in_braces(const std::string& name) {
  const std::string word = language::spelled(name);
  const bool reads_as_sum =
      name.find_first_of(".+-*!") != std::string::npos || name.find_first_not_of("0123456789") == std::string::npos;
  return word == name && reads_as_sum ? language::spelled(" " + name).erase(1, 1) : word;
}

const Field* field_named(const Schema& schema, const std::string& written) {
  if (const Field* exact = schema.find(written)) return exact;
  const auto found = std::ranges::find_if(
      schema.fields, [&](const Field& field) { return lower_case(field.name) == lower_case(written); });
  return found != schema.fields.end() ? &*found : nullptr;
}

}  // namespace gridwright::editor
