#include "tests/language/slot_rules.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace gridwright::testing::slots {
namespace {

using Variants = std::vector<Variant>;

template <class Visit>
void each_term(std::vector<Terms>& side, Visit visit) {
  for (Terms& cell : side) std::ranges::for_each(cell, visit);
}

bool has_term(const Terms& cell, const Term& term) { return std::ranges::find(cell, term) != cell.end(); }
bool has_name(const Terms& cell, const std::string& name) {
  return std::ranges::find(cell, name, &Term::name) != cell.end();
}

std::vector<Terms> flattened(const std::vector<language::BracketSyntax>& side) {
  std::vector<Terms> cells;
  for (const language::BracketSyntax& bracket : side) {
    for (const language::CellSyntax& cell : bracket) {
      Terms& terms = cells.emplace_back();
      if (cell.is_ellipsis) terms.push_back({"", std::string(kEllipsis)});
      for (const language::Term& term : cell.terms) terms.push_back({term.modifier.text, term.name.text});
    }
  }
  return cells;
}

bool has_only_single_cells(const Variant& variant) { return variant.left.size() == variant.lengths.size(); }

// Step 1.
Variant as_written(const language::RuleSyntax& rule) {
  Variant variant{"", {}, flattened(rule.left), flattened(rule.right), rule.commands, rule.is_rigid};
  for (const language::BracketSyntax& bracket : rule.left) variant.lengths.push_back(bracket.size());
  for (std::size_t i = 0; i < variant.right.size(); ++i) {
    std::erase_if(variant.right[i],
                  [&](const Term& term) { return term.modifier == "no" && has_term(variant.left[i], term); });
  }
  return variant;
}

// Step 2.
std::vector<std::string> directions_of(const language::RuleSyntax& rule, Variant written) {
  const std::vector<std::string> names{"up", "down", "left", "right"};
  std::vector<std::string> directions;
  for (const Facing facing : rule.directions) directions.push_back(names.at(static_cast<std::size_t>(facing)));
  if (directions.empty()) directions = names;
  const std::set<std::string> relative{">", "<", "^", "v", "parallel", "perpendicular"};
  bool is_relative = false;
  for (std::vector<Terms>* side : {&written.left, &written.right})
    each_term(*side, [&](const Term& term) { is_relative |= relative.contains(term.modifier); });
  if (has_only_single_cells(written) && !is_relative) directions.resize(1);
  return directions;
}

// Step 3.
void make_absolute(Variant& variant) {
  const std::array<std::string, 4> clockwise{"up", "right", "down", "left"};
  const std::map<std::string, std::size_t> quarters{{">", 0}, {"v", 1}, {"<", 2}, {"^", 3}};
  const auto own = static_cast<std::size_t>(std::ranges::find(clockwise, variant.direction) - clockwise.begin());
  for (std::vector<Terms>* side : {&variant.left, &variant.right}) {
    each_term(*side, [&](Term& term) {
      if (quarters.contains(term.modifier)) term.modifier = clockwise.at((own + quarters.at(term.modifier)) % 4);
    });
  }
}

// Step 4.
void flip(Variant& variant) {
  if (std::ranges::any_of(variant.left, is_ellipsis)) return;
  if (variant.direction != "up" && variant.direction != "left") return;
  variant.direction = variant.direction == "up" ? "down" : "right";
  for (std::vector<Terms>* side : {&variant.left, &variant.right}) {
    if (side->empty()) continue;
    auto first = side->begin();
    for (const std::size_t length : variant.lengths) {
      const auto last = first + static_cast<std::ptrdiff_t>(length);
      std::reverse(first, last);
      first = last;
    }
  }
}

void open_aggregates(Terms& cell, const Legend& legend) {
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (!legend.aggregates.contains(cell[i].name)) continue;
    const std::vector<std::string> members = legend.aggregates.at(cell[i].name);
    cell[i].name = members[0];
    for (std::size_t member = 1; member < members.size(); ++member) cell.push_back({cell[i].modifier, members[member]});
  }
}

/// Empty for a word that is no compound.
std::vector<std::string> values_of(const std::string& word, const std::string& direction) {
  const bool runs_across = direction == "left" || direction == "right";
  if (word == "moving") return {"up", "down", "left", "right", "action"};
  if (word == "orthogonal") return {"up", "down", "left", "right"};
  if (word == "horizontal" || word == (runs_across ? "parallel" : "perpendicular")) return {"left", "right"};
  if (word == "vertical" || word == (runs_across ? "perpendicular" : "parallel")) return {"up", "down"};
  return {};
}

/// Where a compound on the right gets its value: from the left as it was `written`, and as it has been `chosen`.
std::optional<std::string> value_for(const Term& term, std::size_t cell, const Variant& written,
                                     const Variant& chosen) {
  std::vector<std::string> on_name;
  std::vector<std::string> anywhere;
  for (std::size_t i = 0; i < written.left.size(); ++i) {
    for (std::size_t j = 0; j < written.left[i].size(); ++j) {
      const std::string& value = chosen.left[i][j].modifier;
      if (written.left[i][j] == term && i == cell) return value;
      if (written.left[i][j] == term) on_name.push_back(value);
      if (written.left[i][j].modifier == term.modifier) anywhere.push_back(value);
    }
  }
  if (on_name.size() == 1) return on_name[0];
  if (anywhere.size() == 1) return anywhere[0];
  return std::nullopt;
}

/// Each of `variants` once for each choice, so that what is chosen earlier varies slower.
template <class Apply>
Variants multiplied(const Variants& variants, const std::vector<std::string>& choices, Apply apply) {
  Variants result;
  for (const Variant& variant : variants) {
    for (const std::string& choice : choices) apply(result.emplace_back(variant), choice);
  }
  return result;
}

// Step 5.
std::optional<Variants> split_compounds(const Variant& written) {
  Variants variants{written};
  for (std::size_t i = written.left.size(); i-- > 0;) {
    for (std::size_t j = 0; j < written.left[i].size(); ++j) {
      const std::vector<std::string> values = values_of(written.left[i][j].modifier, written.direction);
      if (values.empty()) continue;
      variants = multiplied(variants, values,
                            [&](Variant& variant, const std::string& value) { variant.left[i][j].modifier = value; });
    }
  }
  for (Variant& variant : variants) {
    for (std::size_t i = 0; i < variant.right.size(); ++i) {
      for (Term& term : variant.right[i]) {
        if (values_of(term.modifier, written.direction).empty()) continue;
        const std::optional<std::string> value = value_for(term, i, written, variant);
        if (!value) return std::nullopt;
        term.modifier = *value;
      }
    }
  }
  return variants;
}

void open_negations(Terms& cell, const Legend& legend) {
  Terms opened;
  for (const Term& term : cell) {
    for (const std::string& name : term.modifier == "no" ? legend.members(term.name) : std::vector{term.name})
      opened.push_back({term.modifier, name});
  }
  cell = opened;
}

bool lacks_partner(const Variant& variant, const std::string& name) {
  for (std::size_t i = 0; i < variant.right.size(); ++i) {
    if (has_name(variant.right[i], name) && !has_name(variant.left[i], name)) return true;
  }
  return false;
}

void put_member(Variant& variant, std::size_t cell, std::size_t place, const std::string& member, bool everywhere) {
  const std::string property = std::exchange(variant.left[cell][place].name, member);
  for (std::size_t i = 0; i < variant.right.size(); ++i) {
    for (Term& term : variant.right[i]) {
      if (term.name == property && (everywhere || i == cell)) term.name = member;
    }
  }
}

// Step 6.
std::optional<Variants> split_properties(Variant whole, const Legend& legend) {
  for (std::vector<Terms>* side : {&whole.left, &whole.right}) {
    for (Terms& cell : *side) open_negations(cell, legend);
  }
  std::map<std::string, int> uses;
  each_term(whole.left, [&](const Term& term) { ++uses[term.name]; });
  Variants variants{whole};
  for (std::size_t i = 0; i < whole.left.size(); ++i) {
    for (std::size_t j = 0; j < whole.left[i].size(); ++j) {
      const std::string& name = whole.left[i][j].name;
      if (!legend.properties.contains(name) || (legend.layer(name) && !lacks_partner(whole, name))) continue;
      variants = multiplied(variants, legend.members(name), [&](Variant& variant, const std::string& member) {
        put_member(variant, i, j, member, uses[name] == 1);
      });
    }
  }
  const auto is_unpaired = [&](const auto& property) { return lacks_partner(variants[0], property.first); };
  return std::ranges::any_of(legend.properties, is_unpaired) ? std::nullopt : std::optional(variants);
}

// Step 7.
void make_new_objects_stand_still(Variant& variant, const Legend& legend) {
  for (std::size_t i = 0; i < variant.right.size(); ++i) {
    if (is_ellipsis(variant.right[i])) continue;
    for (Term& term : variant.right[i]) {
      const auto shares_layer = [&](const Term& other) { return legend.layer(other.name) == legend.layer(term.name); };
      if (term.modifier.empty() && std::ranges::none_of(variant.left[i], shares_layer)) term.modifier = "stationary";
    }
  }
}

// Step 8.
Variants without_duplicates(const Variants& variants) {
  Variants kept;
  for (auto each = variants.begin(); each != variants.end(); ++each) {
    const auto is_same = [&](const Variant& later) {
      return later.left == each->left && later.right == each->right &&
             (later.direction == each->direction || has_only_single_cells(later));
    };
    if (std::none_of(each + 1, variants.end(), is_same)) kept.push_back(*each);
  }
  return kept;
}

// Step 9.
bool is_impossible(const Terms& cell, const Legend& legend) {
  if (is_ellipsis(cell)) return false;
  std::set<std::optional<std::size_t>> layers;
  return std::ranges::any_of(cell, [&](const Term& term) {
    return term.modifier != "no" &&
           (!layers.insert(legend.layer(term.name)).second || has_term(cell, {"no", term.name}));
  });
}

bool has_impossible(const std::vector<Terms>& side, const Legend& legend) {
  return std::ranges::any_of(side, [&](const Terms& cell) { return is_impossible(cell, legend); });
}

}  // namespace

Legend::Legend(const language::Script& script) : layer_count(script.layers.size()) {
  for (std::size_t layer = 0; layer < layer_count; ++layer) {
    for (const language::Name& name : script.layers[layer]) layers[name.text] = layer;
  }
  for (const language::Definition& definition : script.definitions) {
    for (const language::Name& member : definition.members)
      (definition.is_aggregate ? aggregates : properties)[definition.name.text].push_back(member.text);
  }
}

std::vector<std::string> Legend::members(const std::string& name) const {
  if (properties.contains(name)) return properties.at(name);
  return aggregates.contains(name) ? aggregates.at(name) : std::vector{name};
}

std::optional<std::size_t> Legend::layer(const std::string& name) const {
  std::set<std::size_t> found;
  for (const std::string& member : members(name)) found.insert(layers.at(member));
  return found.size() == 1 ? std::optional(*found.begin()) : std::nullopt;
}

std::optional<Variants> variants_of(const language::RuleSyntax& rule, const Legend& legend) {
  const Variant written = as_written(rule);
  Variants all;
  for (const std::string& direction : directions_of(rule, written)) {
    Variant turned = written;
    turned.direction = direction;
    make_absolute(turned);
    flip(turned);
    for (std::vector<Terms>* side : {&turned.left, &turned.right}) {
      for (Terms& cell : *side) open_aggregates(cell, legend);
    }
    const std::optional<Variants> concrete = split_compounds(turned);
    if (!concrete) return std::nullopt;
    for (const Variant& variant : *concrete) {
      const std::optional<Variants> split = split_properties(variant, legend);
      if (!split) return std::nullopt;
      all.insert(all.end(), split->begin(), split->end());
    }
  }
  for (Variant& variant : all) {
    if (!rule.is_late) make_new_objects_stand_still(variant, legend);
  }
  all = without_duplicates(all);
  std::erase_if(all, [&](const Variant& variant) { return has_impossible(variant.left, legend); });
  // A right side cannot put two objects in one slot.
  if (std::ranges::any_of(all, [&](const Variant& variant) { return has_impossible(variant.right, legend); }))
    return std::nullopt;
  return all;
}

}  // namespace gridwright::testing::slots
