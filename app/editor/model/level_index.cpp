#include "app/editor/model/level_index.hpp"

#include "engine/level/looks.hpp"
#include "engine/level/traits.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright::editor {
namespace {

bool is_notable(const Piece& piece) {
  return !piece.id.empty() || !piece.links.empty() || !piece.held.empty() || piece.has<Transform>() ||
         piece.has<Shape>() || piece.has<Footprint>() || find_traits(piece, &Traits::linkable) != nullptr;
}

}  // namespace

void LevelIndex::update(const Board& board, const Resolver& resolver) {
  if (board.size() != board_.size()) {
    clear();
    board_ = Board(board.size());
  }
  const Board before = std::exchange(board_, board);
  bool changed = false;
  board.each_difference(before, [&](Cell cell) {
    const std::size_t count = pieces_.size();
    pieces_.erase(pieces_.lower_bound({cell, 0}), pieces_.lower_bound({cell + kRight, 0}));
    const std::size_t kept = pieces_.size();
    note_cell(cell, resolver);
    changed = changed || kept != count || kept != pieces_.size();
  });
  if (changed) derive(resolver.catalog());
}

void LevelIndex::note_cell(Cell cell, const Resolver& resolver) {
  const std::vector<Piece>& pieces = resolver.resolve(board_.at(cell));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (is_notable(pieces[i])) pieces_[{cell, i}] = pieces[i];
  }
}

void LevelIndex::note_ids(const Piece& piece, Spot spot) {
  if (!piece.id.empty()) ids_.try_emplace(piece.id, spot);
  for (const Piece::Holding& holding : piece.held) note_ids(holding.piece, spot);
}

void LevelIndex::note_span(Spot spot, Size span) {
  for (unsigned i = 1; i < span.area(); ++i)
    reached_[{spot.cell.x + span.cell(i).x, spot.cell.y + span.cell(i).y}] = spot;
}

void LevelIndex::derive_arrows_by_name(const LinkRole& role) {
  constexpr std::size_t kMostArrows = 2000;  // Every key to every door of its kind soon hides the level.
  std::map<std::string, std::vector<Spot>> ends;
  for (const auto& [spot, piece] : entries_) {
    if (const std::optional<std::string> name = role.receives(*piece)) ends[*name].push_back(spot);
  }
  for (const auto& [spot, piece] : entries_) {
    const std::optional<std::string> name = role.sends(*piece);
    if (!name || arrows_.size() > kMostArrows) continue;
    for (const Spot end : ends[*name]) arrows_.push_back({spot, end, &role});
  }
}

void LevelIndex::derive(const Catalog& catalog) {
  reached_.clear();
  entries_.clear();
  ids_.clear();
  first_naming_.clear();
  arrows_.clear();
  agent_.reset();
  for (const auto& [spot, piece] : pieces_) {
    note_ids(piece, spot);
    note_span(spot, span_of(piece));
    if (!agent_ && piece.has<Agent>()) agent_ = spot;
    for (const Piece::Link& link : piece.links) first_naming_.try_emplace({link.field, link.target}, entries_.size());
    entries_.push_back({spot, &piece});
  }
  for (const auto& [spot, piece] : entries_) {
    for (const Piece::Link& link : piece->links) {
      const std::optional<Spot> target = find(link.target);
      if (!target) continue;
      arrows_.push_back({spot, *target});
      const bool answers = link.field->mutual && pieces_.at(*target).target(*link.field).empty() &&
                           pieces_.at(*target).find(*link.schema) != nullptr &&
                           first_naming(*link.field, link.target)->spot == spot;
      if (answers) arrows_.push_back({*target, spot});
    }
  }
  for (const LinkRole& role : catalog.link_roles) {
    if (role.sends != nullptr && role.receives != nullptr) derive_arrows_by_name(role);
  }
}

std::optional<Spot> LevelIndex::reaching_over(Cell cell) const {
  const auto found = reached_.find({cell.x, cell.y});
  return found == reached_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Spot> LevelIndex::find(const std::string& id) const {
  const auto found = ids_.find(id);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

const LevelIndex::Entry* LevelIndex::first_naming(const Field& field, const std::string& id) const {
  const auto found = first_naming_.find({&field, id});
  return found == first_naming_.end() ? nullptr : &entries_[found->second];
}

bool complete_links(Piece& piece, const LevelIndex& index) {
  bool has_open_link = false;
  for (const Piece::Component& component : piece.components) {
    for (const Field& field : component.schema->fields) {
      if (!field.mutual || piece.id.empty() || !piece.target(field).empty()) continue;
      has_open_link = true;
      if (const auto* other = index.first_naming(field, piece.id))
        piece.set_target(*component.schema, field, other->piece->id);
    }
  }
  return has_open_link;
}

}  // namespace gridwright::editor
