#include "engine/generate/symmetry.hpp"

#include <algorithm>
#include <map>

#include "engine/analysis/layout.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/ecs/position.hpp"
#include "engine/language/program.hpp"

namespace gridwright {
namespace {

/// A level as text, in one of its eight orientations.
class Turned {
 public:
  Turned(const Layout& layout, Orientation orientation)
      : orientation_(orientation), has_kinds_(layout.program() != nullptr) {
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
    std::string text = "(" + (has_kinds_ ? to_json(piece.prefab) : "");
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
  bool has_kinds_;
  Cell origin_;
  std::map<std::string, Cell> cells_by_id_;
  std::map<std::pair<const Field*, std::string>, Cell> first_naming_;  ///< Where unset mutual links lead.
  std::string text_;
};

/// Whether a word of a rule means the same on a board that is turned so.
bool keeps_meaning(const language::Token& token, Orientation orientation) {
  if (token.role != language::Token::Role::modifier && token.role != language::Token::Role::keyword) return true;
  const std::string word = lower_case(token.text);
  const Offset right = orientation({1, 0});
  const Offset down = orientation({0, 1});
  if (word == "left" || word == "right") return right == Offset{1, 0};
  if (word == "up" || word == "down") return down == Offset{0, 1};
  if (word == "horizontal" || word == "vertical") return right.y == 0;
  // A mirror swaps the two sides of a direction.
  return (word != "^" && word != "v") || right.x * down.y > right.y * down.x;
}

/// It errs towards false, as for a rule for `left` that has a twin for `right`.
bool plays_the_same(const language::Program& program, Orientation orientation) {
  if (orientation({1, 2}) == Offset{1, 2}) return true;
  const auto turns = [](const language::FieldAccess& access) {
    return access.schema == &schema_of<Position>() || access.schema->reorient != nullptr;
  };
  // A piece that a rule makes faces as its prefab does.
  const auto is_directed = [&](int kind) {
    return std::ranges::any_of(program.vocabulary.kinds[static_cast<std::size_t>(kind)].components,
                               [](const Schema* schema) { return schema->reorient != nullptr; });
  };
  if (std::ranges::any_of(program.fields, turns) || std::ranges::any_of(program.made_kinds, is_directed)) return false;
  return std::ranges::all_of(program.script.tokens, [&](const std::vector<language::Token>& line) {
    return std::ranges::all_of(line, [&](const language::Token& token) { return keeps_meaning(token, orientation); });
  });
}

}  // namespace

std::string shape_of(const Level& level, const Catalog& catalog) {
  const Layout layout(level, catalog);
  std::vector<std::string> texts;
  for (const Offset right : kDirections) {
    const Offset across{right.y, right.x};
    for (const Offset down : {across, -across}) {
      if (layout.program() == nullptr || plays_the_same(*layout.program(), {right, down}))
        texts.push_back(Turned(layout, {right, down}).text());
    }
  }
  return std::ranges::min(texts);
}

}  // namespace gridwright
