#include "engine/generate/symmetry.hpp"

#include <algorithm>
#include <map>

#include "engine/analysis/layout.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"

namespace gridwright {
namespace {

/// A level as text, in one of its eight orientations.
class Turned {
 public:
  Turned(const Layout& layout, Orientation orientation) : orientation_(orientation) {
    const Size size = layout.level().size();
    const Offset far = orientation({size.width - 1, size.height - 1});
    origin_ = {std::max(0, -far.x), std::max(0, -far.y)};
    const Size turned{std::abs(far.x) + 1, std::abs(far.y) + 1};
    for (const Spot spot : layout.spots_of(Role::piece)) {
      const Piece& piece = layout.at(spot);
      cells_by_id_[piece.id] = place(spot.cell);
      for (const Piece::Link& link : piece.links) {
        if (link.field->mutual) first_naming_.try_emplace({link.field, link.target}, place(spot.cell));
      }
    }

    std::vector<std::string> cells(turned.area());
    std::map<const void*, std::string> known;
    layout.level().board.each_stack([&](Cell cell, const Stack& stack) {
      const auto [entry, is_new] = known.try_emplace(stack.identity());
      if (is_new) entry->second = describe(layout.at(cell));
      cells[turned.number(place(cell))] = entry->second;
    });
    // Each different cell is spelt out once.
    std::map<std::string_view, std::size_t> numbers;
    text_ = std::to_string(turned.width);
    for (const std::string& cell : cells) {
      const auto [entry, is_new] = numbers.try_emplace(cell, numbers.size());
      text_ += "\n" + (is_new ? cell : std::to_string(entry->second));
    }
  }

  const std::string& text() const { return text_; }

 private:
  Cell place(Cell cell) const { return origin_ + orientation_({cell.x, cell.y}); }

  std::string describe(const std::vector<Piece>& pieces) const {
    std::vector<std::string> parts;
    parts.reserve(pieces.size());
    for (const Piece& piece : pieces) parts.push_back(describe(piece));
    std::ranges::sort(parts);
    return join(parts, "");
  }

  std::string describe(const Piece& piece) const {
    std::string text = "(";
    for (const Piece::Component& component : piece.components) {
      Row row = component.row;
      if (component.schema->reorient != nullptr) component.schema->reorient(row.data(), orientation_);
      text += component.schema->name;
      for (const Field& field : component.schema->fields) text += " " + describe(piece, field, row);
      text += ";";
    }
    for (const Piece::Holding& holding : piece.held) text += describe(holding.piece);
    return text + ")";
  }

  std::string describe(const Piece& piece, const Field& field, const Row& row) const {
    if (field.type != FieldType::link) return to_json(read_field(field, row.data()));
    const std::string target = piece.target(field);
    if (target.empty()) {
      const auto partner = first_naming_.find({&field, piece.id});
      return partner == first_naming_.end() ? "" : cell_text(partner->second);
    }
    const auto found = cells_by_id_.find(target);
    return found == cells_by_id_.end() ? target : cell_text(found->second);
  }

  Orientation orientation_;
  Cell origin_;
  std::map<std::string, Cell> cells_by_id_;
  std::map<std::pair<const Field*, std::string>, Cell> first_naming_;  ///< Where unset mutual links lead.
  std::string text_;
};

}  // namespace

std::string shape_of(const Level& level, const Catalog& catalog) {
  const Layout layout(level, catalog);
  std::vector<std::string> texts;
  for (const Offset right : kDirections) {
    const Offset across{right.y, right.x};
    for (const Offset down : {across, -across}) texts.push_back(Turned(layout, {right, down}).text());
  }
  return std::ranges::min(texts);
}

}  // namespace gridwright
