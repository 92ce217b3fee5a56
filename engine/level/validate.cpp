#include "engine/level/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/lint.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/spawns.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright {
namespace {

template <class Rule>
void check_choice(const RuleChoice& choice, const std::vector<Rule>& known, std::string_view kind,
                  const std::string& path, Problems& problems) {
  const auto rule = std::ranges::find(known, choice.name, &Rule::name);
  if (rule != known.end()) {
    resolve_parameters(rule->parameters, choice.parameters, path, problems);
    return;
  }
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const Rule& each : known) names.push_back(each.name);
  problems.push_back({Severity::error, path, unknown_name(kind, choice.name, names)});
}

class Validator {
 public:
  Validator(const Level& level, const Resolver& resolver)
      : level_(&level),
        resolver_(&resolver),
        problems_(resolver.definition_problems()),
        own_rules_(level, resolver),
        linter_(level, resolver.catalog().lints, own_rules_.program()),
        spawns_(resolver) {}

  Problems run() && {
    check_settings();
    level_->board.each_stack([this](Cell cell, const Stack& stack) { check_stack(cell, stack); });
    if (!stopped()) check_whole();
    std::ranges::stable_sort(problems_, {}, &Problem::severity);
    if (problems_.size() > kMostProblems) problems_.resize(kMostProblems);
    return std::move(problems_);
  }

 private:
  struct Reference {
    Problem if_dangling;
    std::string target;
  };

  bool stopped() const { return problems_.size() >= kMostProblems || entities_ > kMostEntities; }

  void fail(std::string path, std::string message, std::optional<Spot> spot = {}) {
    problems_.push_back({Severity::error, std::move(path), std::move(message), spot});
  }

  void check_settings() {
    const auto own_rules = rules_for(*level_, *resolver_);
    const Ruleset& rules = *own_rules;
    check_choice(level_->move, rules.moves(), "move function", "/move", problems_);
    check_choice(level_->objective, rules.objectives(), "objective", "/objective", problems_);
    for (const auto& [key, side] :
         {std::pair("width", level_->size().width), std::pair("height", level_->size().height)}) {
      if (side < 1 || side > kLargestSide)
        fail(pointer_to("", key), fmt::format("{} must be from 1 to {}", key, kLargestSide));
    }
    for (const LegendEntry& entry : level_->legend) {
      for (std::size_t i = 0; i < entry.prefabs.size(); ++i) {
        if (resolver_->prefab(entry.prefabs[i]) == nullptr)
          unknown_in_legend_.try_emplace(entry.prefabs[i], pointer_to(pointer_to("/legend", entry.character), i));
      }
    }
  }

  std::string path_of(Spot spot, const EntitySpec& spec) const {
    if (spec.file_index >= 0) return pointer_to("/entities", static_cast<std::size_t>(spec.file_index));
    return pointer_to("/map", static_cast<std::size_t>(spot.cell.y));
  }

  /// A mistake in the legend is told once, where it stands, however many cells it spoils.
  void check_spec(Spot spot, const EntitySpec& spec) {
    if (const auto unknown = unknown_in_legend_.find(spec.prefab);
        unknown != unknown_in_legend_.end() && spec.file_index < 0) {
      if (!told_prefabs_.insert(spec.prefab).second) return;
      return fail(unknown->second, unknown_name("prefab", spec.prefab, resolver_->prefab_names()), spot);
    }
    if (spec.is_plain() && resolver_->prefab(spec.prefab) != nullptr) return;
    const std::size_t before = problems_.size();
    resolver_->resolve(spec, path_of(spot, spec), problems_);
    for (std::size_t i = before; i < problems_.size(); ++i) problems_[i].spot = spot;
  }

  void check_stack(Cell cell, const Stack& stack) {
    if (stopped()) return;
    // Counted before anything is kept, so that a small file cannot unfold into a huge one.
    const bool first_sight = seen_stacks_.insert(stack.identity()).second;
    for (std::size_t i = 0; first_sight && i < stack.size() && !stopped(); ++i) {
      check_spec({cell, i}, stack[i]);
      const Piece* prefab = resolver_->prefab(stack[i].prefab);
      if (prefab != nullptr) held_by_prefabs_ += prefab->entity_count() - 1;
      if (held_by_prefabs_ > kMostHeld * 100) {
        entities_ = kMostEntities + 1;
        return fail("/entities", fmt::format("the level's entities hold more than {} others", kMostHeld * 100));
      }
    }
    const std::vector<Piece>& pieces = resolver_->resolve(stack);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Spot spot{cell, i};
      const Linter::Path path = [this, &spot] { return path_of(spot, level_->board.at(spot.cell)[spot.index]); };
      has_agent_ = has_agent_ || pieces[i].has<Agent>();
      if (first_sight) own_rules_.see(pieces[i], false);
      check_piece(pieces[i], spot, path);
      linter_.see(pieces[i], spot, &path);
    }
    if (entities_ > kMostEntities) fail("/map", fmt::format("the level has more than {} entities", kMostEntities));
  }

  void check_piece(const Piece& piece, Spot spot, const Linter::Path& path) {
    ++entities_;
    if (!piece.id.empty() && !ids_.insert(piece.id).second) {
      fail(path() + "/id", fmt::format("the id \"{}\" is used twice", piece.id), spot);
    }
    for (const Piece::Link& link : piece.links) {
      const std::string where = pointer_to(pointer_to(path() + "/components", link.schema->name), link.field->name);
      const std::string message = fmt::format("{}.{} names \"{}\", but no entity has that id", link.schema->name,
                                              link.field->name, link.target);
      references_.push_back({{Severity::error, where, message, spot}, link.target});
    }
    each_spawn(piece, [&](const Schema& schema, const Field& field, const std::string& name) {
      if (std::optional<std::string> complaint = spawns_.add(name)) {
        fail(pointer_to(pointer_to(path() + "/components", schema.name), field.name), std::move(*complaint), spot);
      }
    });
    std::size_t index = 0;
    for (std::size_t i = 0; i < piece.held.size(); ++i) {
      const Schema& pocket = *piece.held[i].pocket;
      index = i > 0 && piece.held[i - 1].pocket == &pocket ? index + 1 : 0;
      check_piece(piece.held[i].piece, spot, [&] {
        return fmt::format("{}/components/{}/{}/{}", path(), pocket.name, pocket.fields.front().name, index);
      });
    }
  }

  /// Only a warning, since a level taken from a game in progress may have lost what the prefab names.
  void check_spawned_links(const std::string& name, const Piece& piece) {
    for (const Piece::Link& link : piece.links) {
      if (ids_.contains(link.target)) continue;
      problems_.push_back({Severity::warning, pointer_to("/prefabs", name),
                           fmt::format("{}.{} names \"{}\", but no entity has that id, so it is spawned unset",
                                       link.schema->name, link.field->name, link.target)});
    }
  }

  /// Only a warning here, as the prefab may be unused. Each piece that is made from it gets an error.
  void check_prefab_spawns() {
    for (const Prefab& prefab : level_->prefabs) {
      const Piece* piece = resolver_->prefab(prefab.name);
      if (piece == nullptr) continue;
      each_spawn(*piece, [&](const Schema& schema, const Field& field, const std::string& name) {
        if (resolver_->prefab(name) != nullptr || stopped()) return;
        const std::string path = pointer_to(pointer_to("/prefabs", prefab.name) + "/components", schema.name);
        problems_.push_back(
            {Severity::warning, pointer_to(path, field.name), unknown_name("prefab", name, resolver_->prefab_names())});
      });
    }
  }

  void check_whole() {
    check_prefab_spawns();
    for (const auto& [at, spec] : level_->off_board) {
      if (stopped()) return;
      const std::string path = path_of({at}, spec);
      fail(path + "/at",
           fmt::format("[{}, {}] is off the {}x{} board", at.x, at.y, level_->size().width, level_->size().height));
      has_agent_ = resolver_->resolve(spec, path, problems_).has<Agent>() || has_agent_;
      ids_.insert(spec.id);
    }
    for (Reference& reference : references_) {
      if (!ids_.contains(reference.target)) problems_.push_back(std::move(reference.if_dangling));
    }
    const language::Program* program = own_rules_.program();
    if (program != nullptr) add_made_prefabs(*program, spawns_);
    for (const auto& [name, piece] : spawns_.prefabs()) {
      check_spawned_links(name, *piece);
      Piece made = *piece;
      made.prefab = name;
      own_rules_.see(made, true);
      linter_.see(*piece, {}, nullptr);
    }
    for (const auto& [name, path] : unknown_in_legend_) {
      if (told_prefabs_.contains(name) || stopped()) continue;
      problems_.push_back({Severity::warning, path, unknown_name("prefab", name, resolver_->prefab_names())});
    }
    own_rules_.finish(problems_);
    if (!has_agent_ && (program == nullptr || (program->player.empty() && !program->has_errors)))
      fail("/entities", "the level has no agent");
    for (Problem& warning : linter_.finish()) problems_.push_back(std::move(warning));
  }

  const Level* level_;
  const Resolver* resolver_;
  Problems problems_;
  RulesChecker own_rules_;
  Linter linter_;
  Spawns spawns_;
  std::map<std::string, std::string> unknown_in_legend_;  ///< The path of each name.
  std::set<std::string> told_prefabs_;
  std::unordered_set<const void*> seen_stacks_;
  std::unordered_set<std::string> ids_;
  std::vector<Reference> references_;
  std::size_t entities_ = 0;
  std::size_t held_by_prefabs_ = 0;
  bool has_agent_ = false;
};

}  // namespace

Problems validate(const Level& level, const Catalog& catalog) { return validate(level, Resolver(level, catalog)); }

Problems validate(const Level& level, const Resolver& resolver) { return Validator(level, resolver).run(); }

std::optional<Error> first_error(const Problems& problems) {
  const auto found = std::ranges::find(problems, Severity::error, &Problem::severity);
  if (found == problems.end()) return std::nullopt;
  return Error{"", found->path, found->message, Error::Kind::invalid};
}

}  // namespace gridwright
