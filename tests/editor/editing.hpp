#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "app/editor/model/inspection.hpp"
#include "app/editor/model/shapes.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/tools/toolbox.hpp"
#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::editor {

using testing::board;
using testing::must;
using Rows = std::vector<std::string>;

inline Value json(std::string_view text) { return must(parse_json(text)); }

inline Pointer over(Cell cell) { return {{cell.x + 0.5, cell.y + 0.5}}; }

/// The top piece of each cell, in the symbols of `board`, with m for a monster, o for a portal and a space for nothing.
inline Rows picture(const Level& level) {
  const std::map<std::string, char> symbols{{"floor", '.'}, {"wall", '#'},    {"agent", '@'}, {"exit", 'E'},
                                            {"box", '$'},   {"coin", 'c'},    {"key", 'k'},   {"door", 'D'},
                                            {"spike", '^'}, {"monster", 'm'}, {"portal", 'o'}};
  const auto place = [](int number) { return static_cast<std::size_t>(number); };
  Rows rows(place(level.size().height), std::string(place(level.size().width), ' '));
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    const auto symbol = symbols.find(stack.specs().back().prefab);
    rows[place(cell.y)][place(cell.x)] = symbol != symbols.end() ? symbol->second : '?';
  });
  return rows;
}

inline Rows picture(const Document& document) { return picture(document.level()); }

inline Spot top(const Document& document, Cell cell) { return {cell, document.level().board.at(cell).size() - 1}; }

inline const Piece& top_piece(const Document& document, Cell cell) { return document.piece(top(document, cell)); }

/// A field of the top piece, with its prefab resolved.
inline Value field_at(const Document& document, Cell cell, const std::string& component, const std::string& field) {
  return written_out(top_piece(document, cell)).components[component][field];
}

inline void select_box(Document& document, Box box) {
  Selection spots;
  for (const Cell cell : box_cells(box, document.level().size(), true)) {
    for (std::size_t i = 0; i < document.level().board.at(cell).size(); ++i) spots.push_back({cell, i});
  }
  document.select(spots);
}

/// As the inspector does.
inline void edit_subject(Document& document, const Subject& subject, const SubjectEdit& edit,
                         std::uint64_t gesture = 0) {
  document.edit(
      "Inspect", [&](Draft& draft) { modify(document, draft, subject, edit); }, gesture);
}

inline void set_value(Document& document, const Subject& subject, const std::string& component,
                      const std::string& field, const Value& value, std::uint64_t gesture = 0) {
  const Schema& schema = *document.resolver().component(component);
  const SubjectEdit set = [&](EntitySpec& spec, const Piece* base) {
    add_component(spec, base, schema);
    set_field(spec, base, schema, *schema.find(field), value);
  };
  edit_subject(document, subject, set, gesture);
}

inline void hold(Document& document, const Subject& subject, const EntitySpec& item,
                 Pocket pocket = Pocket::inventory) {
  edit_subject(document, subject, [&](EntitySpec& spec, const Piece* base) {
    std::vector<EntitySpec> held = held_specs(document.resolver(), spec, base, pocket);
    held.push_back(item);
    add_component(spec, base, pocket_schema(pocket));
    set_held_specs(spec, base, pocket, held);
  });
}

inline void drag(Toolbox& toolbox, Document& document, Cell from, Cell to, Button button = Button::left) {
  toolbox.press(document, over(from), button);
  toolbox.point(document, over(to));
  toolbox.release(document);
}

inline void paste(Document& document, const Level& fragment, Cell centre, const Layers& layers = {}) {
  Toolbox toolbox;
  toolbox.change_options().layers = layers;
  toolbox.change_options().stamp = fragment;
  drag(toolbox, document, centre, centre);
}

inline Layers locking(Layer layer) {
  Layers layers;
  layers.locked.at(static_cast<std::size_t>(layer)) = true;
  return layers;
}

}  // namespace gridwright::editor
