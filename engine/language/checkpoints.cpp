#include "engine/language/checkpoints.hpp"

#include <algorithm>
#include <new>

#include "engine/base/throw_or_abort.hpp"
#include "engine/language/chance.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright::language {
namespace {

/// Only a search comes near it, and ends as one that has run out of memory.
constexpr std::size_t kMostCheckpointBytes = std::size_t{1} << 30U;

const std::vector<const Schema*>& outside_the_board() {
  static const std::vector<const Schema*> schemas = schemas_of<Game, Checkpoint, Announcement, Draws>();
  return schemas;
}

std::vector<const Schema*> board_components(const World& world, Entity entity) {
  std::vector<const Schema*> schemas = world.components_of(entity);
  std::erase_if(schemas, [](const Schema* schema) { return std::ranges::count(outside_the_board(), schema) > 0; });
  return schemas;
}

std::vector<std::string> rows_of_seen(const World& world, const std::vector<std::uint32_t>& slots) {
  std::vector<std::string> pieces;
  for (const std::uint32_t slot : slots) {
    const Entity entity{slot, world.slot_version(slot)};
    if (world.has<Kind>(entity)) append_rows(world, entity, pieces.emplace_back());
  }
  std::ranges::sort(pieces);
  return pieces;
}

}  // namespace

Schema Checkpoint::declare() {
  return describe<Checkpoint>("checkpoint", "The board that a rule's restart goes back to.", {.unordered = true},
                              {field("number", &Checkpoint::number, "Tells it from the other boards.")});
}

Schema Announcement::declare() {
  return describe<Announcement>("announcement", "What the rules said in the latest turn.", kInert,
                                {field("text", &Announcement::text, "Of the first message.")});
}

int Checkpoints::add(SavedBoard board) {
  const std::lock_guard lock(mutex_);
  if (const auto known = numbers_.find(board.bytes); known != numbers_.end()) return known->second;
  bytes_ += 128 + (board.pieces.empty() ? 1 : 8) * board.bytes.size();
  if (bytes_ > kMostCheckpointBytes && !boards_.empty()) throw_or_abort(std::bad_alloc());
  boards_.push_back(std::move(board));
  return numbers_[boards_.back().bytes] = static_cast<int>(boards_.size()) - 1;
}

const SavedBoard& Checkpoints::operator[](int number) {
  const std::lock_guard lock(mutex_);
  return boards_[std::min(static_cast<std::size_t>(number), boards_.size() - 1)];
}

const SavedBoard& Checkpoints::of(const State& state) {
  const auto* last = state.world().try_get<Checkpoint>(State::kGameEntity);
  return (*this)[last != nullptr ? last->number : 0];
}

/// One entry after another, since a long stack would overflow the call stack.
PastBoard::~PastBoard() {
  while (below.use_count() == 1) below = std::shared_ptr(below->below);
}

SavedBoard save_entities(const State& state) {
  SavedBoard board{board_bytes(state, outside_the_board())};
  const World& world = state.world();
  for (const Entity entity : world.live_entities()) {
    SavedBoard::Piece& piece = board.pieces.emplace_back(SavedBoard::Piece{entity, {}});
    for (const Schema* schema : board_components(world, entity)) {
      const Word* row = world.row(entity, schema->id);
      piece.rows.emplace_back(schema, Row(row, row + schema->defaults.size()));
    }
  }
  return board;
}

void restore_entities(State& state, const SavedBoard& board) {
  using Piece = SavedBoard::Piece;
  World& world = state.world();
  for (const Entity entity : world.live_entities()) {
    const auto then =
        std::ranges::lower_bound(board.pieces, entity.index, {}, [](const Piece& piece) { return piece.entity.index; });
    const bool stays = then != board.pieces.end() && then->entity == entity;
    for (const Schema* schema : board_components(world, entity)) {
      const auto is_it = [&](const auto& row) { return row.first->id == schema->id; };
      if (!stays || std::ranges::none_of(then->rows, is_it)) world.remove(entity, schema->id);
    }
    if (!stays) world.release(entity);
  }
  for (const Piece& piece : board.pieces) {
    if (!world.alive(piece.entity)) world.revive(piece.entity);
    for (const auto& [schema, row] : piece.rows) world.write(piece.entity, *schema, row.data());
  }
}

bool has_board_changed(World& world, std::size_t first) {
  const Journal& journal = *world.journal();
  thread_local std::vector<std::uint32_t> slots;
  slots.clear();
  for (const Change& change : journal.changes().subspan(first)) slots.push_back(change.entity.index);
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  // Pieces may have been removed and made again, so it takes a look at both boards.
  const std::vector<std::string> after = rows_of_seen(world, slots);
  world.undo(journal, first, journal.size());
  const std::vector<std::string> before = rows_of_seen(world, slots);
  world.redo(journal, first, journal.size());
  return before != after;
}

}  // namespace gridwright::language
