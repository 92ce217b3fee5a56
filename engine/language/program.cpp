#include "engine/language/program.hpp"

#include <algorithm>
#include <bit>

namespace gridwright::language {

bool Program::is_blank() const {
  return std::ranges::all_of(script.tokens, [](const std::vector<Token>& line) {
    return std::ranges::count(line, Token::Role::comment, &Token::role) == std::ssize(line);
  });
}

const Rule* Program::rule_at(int line) const {
  const auto found = std::ranges::lower_bound(rules, line, {}, &Rule::line);
  return found != rules.end() && found->line == line ? &*found : nullptr;
}

int Program::kind_named(Symbol name) const {
  const std::optional<std::uint32_t> number = kind_numbers.find(std::bit_cast<std::uintptr_t>(name));
  return number ? static_cast<int>(*number) : -1;
}

PieceClass Program::class_of_kind(int kind) const {
  PieceClass piece{kind};
  for (const Schema* schema : vocabulary.kinds[static_cast<std::size_t>(kind)].components) {
    if (const auto found = std::ranges::find(named_components, schema); found != named_components.end())
      piece.components |= Word{1} << (found - named_components.begin());
  }
  return piece;
}

int Program::layer_of(PieceClass piece) const {
  if (!has_layers) return -1;
  int layer = piece.kind >= 0 ? layer_of_kind[static_cast<std::size_t>(piece.kind)] : -1;
  for (Word bits = layer < 0 ? piece.components : 0; bits != 0; bits &= bits - 1)
    layer = std::max(layer, layer_of_component[static_cast<std::size_t>(std::countr_zero(bits))]);
  return layer;
}

bool Program::sees(PieceClass piece) const {
  return layer_of(piece) >= 0 ||
         std::ranges::any_of(selectors, [&](const Selector& each) { return each.matches(piece); });
}

bool Program::may_change(PieceClass piece) const {
  const auto matches = [&](int selector) { return selectors[static_cast<std::size_t>(selector)].matches(piece); };
  const int layer = layer_of(piece);
  return std::ranges::any_of(changed_selectors, matches) || std::ranges::any_of(evictions, [&](const Eviction& each) {
           return layer >= 0 && (each.layer < 0 || each.layer == layer) && std::ranges::none_of(each.spared, matches);
         });
}

std::string Program::intent_name(Intent intent) const {
  if (!is_action(intent)) return "stationary";
  return intent == action_key ? "action" : actions.name(static_cast<Action>(intent));
}

}  // namespace gridwright::language
