#include "app/editor/model/outcome_change.hpp"

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/collecting.hpp"

namespace gridwright::editor {
namespace {

bool is_decoration(const Schema& schema) {
  return schema.promises.unread && schema.promises.still && &schema != &schema_of<Required>() &&
         &schema != &schema_of<Order>();
}

using Ids = std::set<std::string>;

void note_followed_ids(const Piece& piece, Ids& ids) {
  for (const Piece::Link& link : piece.links) {
    if (!is_decoration(*link.schema)) ids.insert(link.target);
  }
  for (const Piece::Holding& holding : piece.held) note_followed_ids(holding.piece, ids);
}

/// What rules can read of a piece, as text. Empty for one that is only decoration.
std::string essence(const Piece& piece, const Ids& followed) {
  std::string text = followed.contains(piece.id) ? piece.id : "";
  for (const Piece::Component& component : piece.components) {
    if (is_decoration(*component.schema)) continue;
    text += " " + component.schema->name;
    for (const Field& field : component.schema->fields) text += to_json(piece.value(component, field));
  }
  return text.empty() ? text : text + "\n";
}

std::string essence(const std::vector<Piece>& pieces, const Ids& followed) {
  std::string text;
  for (const Piece& piece : pieces) text += essence(piece, followed);
  return text;
}

}  // namespace

bool can_change_outcome(const Level& before, const Resolver& resolver_before, const Level& after,
                        const Resolver& resolver_after, const LevelIndex& index_after) {
  if (before.size() != after.size() || before.move != after.move || before.objective != after.objective ||
      before.judge != after.judge || before.seed != after.seed || before.turn_limit != after.turn_limit ||
      before.turn != after.turn || before.off_board != after.off_board) {
    return true;
  }
  // A link that only the earlier level had shows as a change to the piece that had it.
  Ids followed;
  for (const LevelIndex::Entry& entry : index_after.entries()) note_followed_ids(*entry.piece, followed);
  const auto prefab_differs = [&](const std::string& name) {
    const Piece* was = resolver_before.prefab(name);
    const Piece* is = resolver_after.prefab(name);
    return (was != nullptr ? essence(*was, followed) : "") != (is != nullptr ? essence(*is, followed) : "");
  };
  bool differs = false;
  std::pair<const void*, const void*> last_compared;
  const auto compare = [&](Cell cell) {
    const std::pair stacks{before.board.at(cell).identity(), after.board.at(cell).identity()};
    if (differs || std::exchange(last_compared, stacks) == stacks) return;
    differs = essence(resolver_before.resolve(before.board.at(cell)), followed) !=
              essence(resolver_after.resolve(after.board.at(cell)), followed);
  };
  after.board.each_difference(before.board, compare);
  if (before.prefabs != after.prefabs && (std::ranges::any_of(resolver_before.prefab_names(), prefab_differs) ||
                                          std::ranges::any_of(resolver_after.prefab_names(), prefab_differs))) {
    after.board.each_stack([&](Cell cell, const Stack& /*stack*/) { compare(cell); });
  }
  return differs;
}

}  // namespace gridwright::editor
