#include <algorithm>
#include <cmath>

#include "app/editor/model/icons.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/tools/tool.hpp"
#include "engine/level/looks.hpp"

namespace gridwright::editor {
namespace {

/// Vertices land on twentieths of a cell, or hundredths with Shift, which keeps files readable.
constexpr double kSteps = 20;
constexpr double kFineSteps = 100;

Affine shape_to_board(const Piece& piece, Cell cell) {
  Affine affine = piece.get<Transform>().value_or(Transform{}).affine();
  affine.origin = affine.origin + Vec2{cell.x + 0.5, cell.y + 0.5};
  return affine;
}

std::optional<std::size_t> handle_near(const std::vector<Vec2>& handles, const Gesture& gesture) {
  const auto distance = [&](Vec2 handle) {
    return std::hypot(handle.x - gesture.start.point.x, handle.y - gesture.start.point.y);
  };
  const auto nearest = std::ranges::min_element(handles, {}, distance);
  if (nearest == handles.end() || distance(*nearest) > gesture.reach) return std::nullopt;
  return static_cast<std::size_t>(nearest - handles.begin());
}

/// Nothing if the gesture did not begin on a vertex or the middle of an edge.
std::optional<Outcome> edit_shape(const Document& document, Spot spot, const Gesture& gesture) {
  const Piece& piece = document.piece(spot);
  const std::optional<Affine> to_shape = shape_to_board(piece, spot.cell).inverse();
  const std::vector<Vec2> handles = vertex_handles(piece, spot.cell);
  if (!to_shape || handles.empty()) return std::nullopt;
  std::vector<Vec2> middles;
  for (std::size_t i = 0; i + (piece.get<Shape>()->closed ? 0 : 1) < handles.size(); ++i) {
    middles.push_back((handles[i] + handles[(i + 1) % handles.size()]) * 0.5);
  }

  const Field& field = schema_of<Shape>().fields.front();
  const auto snapped = [&](double value) {
    const double steps = gesture.now.shift ? kFineSteps : kSteps;
    return std::clamp(std::round(value * steps) / steps, field.minimum, field.maximum);
  };
  const Vec2 wanted = (*to_shape)(gesture.now.point);
  const Value point = Value::list({snapped(wanted.x), snapped(wanted.y)});
  Value points = piece.get<Shape>()->points.value();
  Value::List& items = points.items();
  Outcome outcome;
  if (const auto vertex = handle_near(handles, gesture)) {
    outcome.label = gesture.button == Button::right ? "Remove vertex" : "Move vertex";
    if (gesture.button == Button::left && gesture.now.point != gesture.start.point) items[*vertex] = point;
    if (gesture.button == Button::right && items.size() > 2)
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(*vertex));
  } else if (const auto edge = handle_near(middles, gesture); edge && gesture.button == Button::left) {
    outcome.label = "Add vertex";
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(*edge + 1), point);
  } else {
    return std::nullopt;
  }
  outcome.hint = outcome.label;
  edit_spec(outcome.level.emplace(document.level()), spot, [&](EntitySpec& spec) {
    set_field(spec, document.resolver().prefab(spec.prefab), schema_of<Shape>(), field, points);
  });
  return outcome;
}

Outcome edit_vertices(const ToolContext& context, const Gesture& gesture) {
  const Document& document = context.document;
  const Selection& selection = document.selection();
  if (selection.size() == 1 && context.options.layers.can_edit(document.piece(selection.front()))) {
    if (auto outcome = edit_shape(document, selection.front(), gesture)) return std::move(*outcome);
  }
  const Cell cell = gesture.start.cell();
  for (std::size_t i = context.so_far.board.at(cell).size(); i-- > 0;) {
    if (document.piece({cell, i}).has<Shape>()) return {.cells = {cell}, .selection = Selection{{cell, i}}};
  }
  return {};
}

}  // namespace

std::vector<Vec2> vertex_handles(const Piece& piece, Cell cell) {
  const auto shape = piece.get<Shape>();
  std::vector<Vec2> handles = shape ? shape->vertices() : std::vector<Vec2>{};
  for (Vec2& handle : handles) handle = shape_to_board(piece, cell)(handle);
  return handles;
}

Tool vertex_tool() {
  return {"vertices",
          "Shape vertices",
          "For a piece with a shape: drag a vertex, drag the middle of an edge to add one, right-click to remove one.",
          "V",
          icon::kVertices,
          edit_vertices,
          false,
          true};
}

}  // namespace gridwright::editor
