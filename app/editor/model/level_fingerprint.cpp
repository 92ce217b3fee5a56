#include "app/editor/model/level_fingerprint.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "app/editor/model/hash.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/program.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

Reads reads_of(const Level& level, const Catalog& catalog) {
  const Ruleset& rules = catalog.rules;
  const MoveFunction* move = rules.find_move(level.move.name);
  const Objective* objective = rules.find_objective(level.objective.name);
  if (move == nullptr || objective == nullptr) return {};
  Reads both{move->reads.declared && objective->reads.declared, move->reads.components};
  both.components.insert(both.components.end(), objective->reads.components.begin(), objective->reads.components.end());
  if (objective->tracks != nullptr) both.components.push_back(objective->tracks);
  return both;
}

/// Chance is rolled anew each turn, so a move that does not read the turn has none. A game's own systems may.
bool may_read_seed(const Level& level, const Ruleset& rules) {
  const MoveFunction* move = rules.find_move(level.move.name);
  if (move == nullptr || !move->reads.declared || move->reads.turn_horizon != nullptr) return true;
  if (standard_rules().find_objective(level.objective.name) == nullptr) return true;
  for (std::size_t i = 0; i < kPhaseCount; ++i) {
    const auto phase = static_cast<Phase>(i);
    if (rules.placements(phase).size() != standard_rules().placements(phase).size()) return true;
  }
  return false;
}

/// Takes out what is known not to matter, so that a setting added later counts until it is named here.
Level settings_of(const Level& whole, const Reads& reads, const language::Program& program, const Catalog& catalog) {
  Level level = without_labels(whole);
  // A level's own rules may go by anything else.
  if (!catalog.level_rules.empty()) return level;
  if (!may_read_seed(level, catalog.rules) && !program.has_chance) level.seed = 0;
  if (reads.declared) level.score = 0;
  // These are hashed apart.
  level.rules.clear();
  level.board = Board();
  level.prefabs.clear();
  level.components = Value::object();
  return level;
}

/// Without what changes no play: comments, spacing and `must_use`.
Hash hash_of_text(const language::Program& program) {
  using language::Token;
  Hash hash;
  if (program.has_errors || program.has_chance) return hash.add(join(program.lines, "\n"));
  for (const std::vector<Token>& line : program.script.tokens) {
    Hash words;
    for (const Token& token : line) {
      const bool is_demand = token.role == Token::Role::keyword && lower_case(token.text) == "must_use";
      if (token.kind != Token::Kind::comment && !is_demand)
        words.add(static_cast<std::uint64_t>(token.kind)).add(token.text);
    }
    if (words.value() != 0) hash.add(words.value());
  }
  return hash;
}

/// Calls `visit(piece, place)` on a piece and all that it holds, with a hash of where each is.
template <class Visit>
void each_placed(const Piece& piece, Hash place, const Visit& visit) {
  visit(piece, place);
  for (std::size_t i = 0; i < piece.held.size(); ++i) each_placed(piece.held[i].piece, Hash(place).add(i), visit);
}

}  // namespace

LevelFingerprint Fingerprinter::take(const Level& level, const Resolver& resolver, const LevelIndex& index) {
  const std::shared_ptr<const language::Program>& program = resolver.program(level.rules);
  if (const std::pair names(level.move.name, level.objective.name);
      names != rule_names_ || level.size() != board_.size() || !program_ || program_->lines != program->lines) {
    clear();
    rule_names_ = names;
    reads_ = reads_of(level, resolver.catalog());
    program_ = program;
    reads_.components.insert(reads_.components.end(), program->named_components.begin(),
                             program->named_components.end());
    for (const language::FieldAccess& access : program->fields) reads_.components.push_back(access.schema);
    board_ = Board(level.size());
  }
  follow_board(level.board, resolver);
  return {settings_of(level, reads_, *program_, resolver.catalog()),
          Hash().add(sum_).add(Cell{level.size().width, level.size().height}).value(),
          hash_of_links(level, resolver, index), hash_of_rules(resolver)};
}

bool Fingerprinter::is_read(const Schema& schema) const {
  // The last decides a level's start, which the promises do not speak of.
  return !reads_.declared || !schema.promises.unread || !schema.promises.still ||
         std::ranges::count(reads_.components, &schema) > 0 || &schema == &schema_of<Order>();
}

std::uint64_t Fingerprinter::hash_of(const Piece& piece, const Resolver& resolver, int spawn_depth) {
  Hash hash;
  if (const std::uint64_t kind = hash_of_kind(piece); kind != 0) hash.add(kind);
  for (const Piece::Component& component : piece.components) {
    if (!is_read(*component.schema)) continue;
    hash.add(component.schema->name);
    for (const Field& field : component.schema->fields) {
      if (field.type == FieldType::held || (field.type == FieldType::link && spawn_depth == 0)) continue;
      const Value value = piece.value(component, field);
      hash.add(field.names_prefab ? hash_of_spawned(value.text(), resolver, spawn_depth + 1)
                                  : Hash().add(to_json(value)).value());
      // A rule can tell two prefabs that are alike by their names.
      if (field.names_prefab && std::ranges::count(program_->fields, &field, &language::FieldAccess::field) > 0)
        hash.add(value.text());
    }
  }
  for (const Piece::Holding& holding : piece.held)
    hash.add(holding.pocket->name).add(hash_of(holding.piece, resolver, spawn_depth));
  return hash.value();
}

std::uint64_t Fingerprinter::hash_of_spawned(const std::string& prefab, const Resolver& resolver, int spawn_depth) {
  // The name stands in for a prefab that is unknown, or spawns without end.
  const auto [entry, is_new] = spawned_.try_emplace(prefab, Hash().add(prefab).value());
  const Piece* piece = resolver.prefab(prefab);
  if (is_new && piece != nullptr && spawn_depth <= kDeepestNesting)
    entry->second = hash_of(*piece, resolver, spawn_depth);
  return entry->second;
}

/// Its prefab, and the names that match it by that. 0 if no name does.
std::uint64_t Fingerprinter::hash_of_kind(const Piece& piece) const {
  if (program_->selectors.empty()) return 0;
  const language::PieceClass by_kind{program_->kind_named(Symbol(piece.prefab))};
  Hash hash;
  for (std::size_t i = 0; i < program_->selectors.size(); ++i) {
    if (program_->selectors[i].matches(by_kind)) hash.add(i);
  }
  const bool is_named = std::ranges::any_of(program_->named_components,
                                            [&](const Schema* schema) { return piece.find(*schema) != nullptr; });
  return hash.value() != 0 || is_named ? hash.add(piece.prefab).value() : 0;
}

std::uint64_t Fingerprinter::hash_of_rules(const Resolver& resolver) {
  Hash hash = hash_of_text(*program_);
  // A rule can add a component with its defaults, and holds a result within its field's range.
  for (const language::FieldAccess& access : program_->fields) {
    for (const Field& field : access.schema->fields) {
      hash.add(field.name).add(static_cast<std::uint64_t>(field.type)).add(join(field.choices, "\n"));
      hash.add(std::bit_cast<std::uint64_t>(field.minimum)).add(std::bit_cast<std::uint64_t>(field.maximum));
      if (field.type != FieldType::held && field.type != FieldType::link)
        hash.add(to_json(read_field(field, access.schema->defaults.data())));
    }
  }
  for (const int kind : program_->made_kinds) {
    const std::string name(program_->vocabulary.kinds.at(static_cast<std::size_t>(kind)).name.text());
    hash.add(hash_of_spawned(name, resolver, 1));
  }
  return hash.value();
}

void Fingerprinter::follow_board(const Board& board, const Resolver& resolver) {
  std::unordered_map<const void*, std::uint64_t> stacks;
  const auto term = [&](Cell cell, const Stack& stack) -> std::uint64_t {
    if (stack.empty()) return 0;
    const auto [entry, is_new] = stacks.try_emplace(stack.identity());
    if (is_new) {
      Hash hash;
      for (const Piece& piece : resolver.resolve(stack)) {
        if (const std::uint64_t each = hash_of(piece, resolver); each != 0) hash.add(each);
      }
      entry->second = hash.value();
    }
    return entry->second == 0 ? 0 : Hash().add(entry->second).add(cell).value();
  };
  board.each_difference(board_, [&](Cell cell) { sum_ += term(cell, board.at(cell)) - term(cell, board_.at(cell)); });
  board_ = board;
}

/// By the places of both ends, so that ids may be renamed.
std::uint64_t Fingerprinter::hash_of_links(const Level& level, const Resolver& resolver,
                                           const LevelIndex& index) const {
  const auto each_entity = [&](const auto& visit) {
    for (const LevelIndex::Entry& entry : index.entries())
      each_placed(*entry.piece, Hash().add(entry.spot.cell).add(entry.spot.index), visit);
  };
  std::unordered_map<std::string_view, std::uint64_t> places;
  each_entity([&](const Piece& piece, Hash place) {
    if (!piece.id.empty()) places[piece.id] += place.value();
  });
  std::uint64_t sum = 0;
  each_entity([&](const Piece& piece, Hash place) {
    for (const Piece::Link& link : piece.links) {
      if (is_read(*link.schema))
        sum += Hash(place).add(link.schema->name).add(link.field->name).add(places[link.target]).value();
    }
  });
  // A spawned piece has no place yet. Its hash has the ids that it links to, and this says whose they are.
  for (const Prefab& prefab : level.prefabs) {
    const Piece* piece = resolver.prefab(prefab.name);
    if (piece == nullptr) continue;
    for (const Piece::Link& link : piece->links) {
      if (is_read(*link.schema)) sum += Hash().add(link.target).add(places[link.target]).value();
    }
  }
  return sum;
}

}  // namespace gridwright::editor
