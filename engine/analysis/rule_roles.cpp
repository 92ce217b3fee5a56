#include "engine/analysis/rule_roles.hpp"

#include <algorithm>

#include "engine/analysis/layout.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright {
namespace {

void add_selectors(const language::Variant& variant, std::set<int>& selectors) {
  for (const language::Bracket& bracket : variant.brackets) {
    for (const language::CellPattern& cell : bracket.cells) {
      selectors.insert(cell.bans.begin(), cell.bans.end());
      for (const language::Need& need : cell.needs) selectors.insert(need.selector);
      for (const language::Put& put : cell.puts) selectors.insert(put.selector);
      for (const language::Put& put : cell.pool) selectors.insert(put.selector);
    }
  }
}

std::set<int> selectors_in_use(const language::Program& program) {
  std::set<int> selectors(program.player.begin(), program.player.end());
  for (const language::Rule& rule : program.rules) {
    for (const language::Variant& variant : rule.variants) add_selectors(variant, selectors);
  }
  for (const auto* conditions : {&program.wins, &program.losses}) {
    for (const language::Condition& condition : *conditions) {
      for (const language::Need& need : condition.subject) selectors.insert(need.selector);
      for (const language::Need& need : condition.ground) selectors.insert(need.selector);
    }
  }
  return selectors;
}

}  // namespace

RuleRoles::RuleRoles(std::shared_ptr<const language::Program> program, const Resolver& resolver)
    : program_(std::move(program)), selectors_(selectors_in_use(*program_)) {
  // In a PuzzleScript game these names are objects like any other.
  if (!program_->settings().as_puzzlescript) {
    if (const Piece* floor = resolver.prefab("floor")) floor_ = class_of(*program_, *floor);
    if (const Piece* wall = resolver.prefab("wall")) wall_ = class_of(*program_, *wall);
  }
  for (const std::string& name : resolver.prefab_names()) {
    const Piece* prefab = resolver.prefab(name);
    if (prefab == nullptr) continue;
    language::PieceClass piece = class_of(*program_, *prefab);
    piece.kind = program_->kind_named(Symbol(name));
    const int layer = program_->layer_of(piece);
    if (layer < 0) continue;
    const auto is_it = [&](int selector) {
      return program_->selectors[static_cast<std::size_t>(selector)].matches(piece);
    };
    if (program_->player.empty() ? prefab->has<Agent>() : std::ranges::any_of(program_->player, is_it))
      player_layers_.insert(layer);
    if (tells_apart(piece, floor_) || prefab->has<Pushable>()) busy_layers_.insert(layer);
  }
}

bool RuleRoles::tells_apart(language::PieceClass piece, language::PieceClass plain) const {
  return std::ranges::any_of(selectors_, [&](int number) {
    const language::Selector& selector = program_->selectors[static_cast<std::size_t>(number)];
    return selector.matches(piece) && !selector.matches(plain);
  });
}

Role RuleRoles::work_out(language::PieceClass piece, Role usual) const {
  if (tells_apart(piece, usual == Role::wall ? wall_ : floor_)) return Role::piece;
  // A collision layer stops things as `blocking` does.
  const int layer = program_->layer_of(piece);
  if (usual == Role::wall || player_layers_.contains(layer)) return Role::wall;
  return busy_layers_.contains(layer) && piece != floor_ ? Role::piece : Role::ground;
}

Role RuleRoles::role_of(const Piece& piece, Role usual) const {
  const auto has_data = [&](const Schema* read) {
    return read != &schema_of<Appearance>() && piece.find(read->name) != nullptr;
  };
  if (usual == Role::piece || std::ranges::any_of(program_->read_components, has_data)) return Role::piece;
  const language::PieceClass what = class_of(*program_, piece);
  const auto [entry, is_new] = known_.try_emplace({what.kind, what.components, usual}, usual);
  if (is_new) entry->second = work_out(what, usual);
  return entry->second;
}

}  // namespace gridwright
