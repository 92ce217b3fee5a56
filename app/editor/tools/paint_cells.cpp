#include <algorithm>

#include "app/editor/model/placing.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/tools/tool.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

/// Unless the rules say who plays there is one agent, so painting it moves it, with its id, health and holdings.
void move_agent(const ToolContext& context, Cell to, bool stacks, Outcome& outcome) {
  const Document& document = context.document;
  const Placer placer(document, context.options.layers);
  Level& level = outcome.level.emplace(document.level());
  outcome.cells = {to};
  EntitySpec agent = context.options.brush;
  if (const std::optional<Spot> old = document.index().agent()) {
    std::vector<EntitySpec> specs = level.board.at(old->cell).specs();
    if (agent.is_plain() && agent.prefab == specs[old->index].prefab) agent = specs[old->index];
    agent.id = specs[old->index].id;
    specs.erase(specs.begin() + static_cast<std::ptrdiff_t>(old->index));
    level.board.set(old->cell, Stack(std::move(specs)));
  }
  if (stacks) {
    std::vector<EntitySpec> specs = level.board.at(to).specs();
    placer.add(specs, agent);
    level.board.set(to, Stack(std::move(specs)));
  } else if (const std::optional<Stack> stack = placer.painted(level.board.at(to), agent)) {
    level.board.set(to, *stack);
  } else {
    level = document.level();
  }
}

/// Whether a piece can go on a cell without overlapping a wide one or, if it is wide itself, anything solid.
bool has_room(const Document& document, const Level& level, const Piece& piece, Cell cell) {
  const Size span = span_of(piece);
  if (span.area() == 1)
    return !document.index().reaching_over(cell) || (!piece.has<Blocking>() && layer_of(piece) != Layer::actors);
  const Box covered = Box::from(cell, span);
  if (!level.size().contains(covered.last)) return false;
  // Up and to the left are those that this stroke has painted, which the index does not know yet.
  const Box near = covered.including(cell + Offset{1 - span.width, 1 - span.height});
  return std::ranges::none_of(box_cells(near, level.size(), true), [&](Cell other) {
    const bool is_covered = covered.including(other) == covered;
    const std::optional<Spot> wide = document.index().reaching_over(other);
    if (is_covered && wide && wide->cell != cell) return true;
    return other != cell &&
           std::ranges::any_of(document.resolver().resolve(level.board.at(other)), [&](const Piece& old) {
             const Cell last = Box::from(other, span_of(old)).last;
             return last.x >= cell.x && last.y >= cell.y && (old.has<Blocking>() || layer_of(old) == Layer::actors);
           });
  });
}

std::vector<Orientation> mirror_images(const ToolOptions& options) {
  std::vector<Orientation> images{Orientation{}};
  if (options.mirror_left_right) images.push_back(kFlipHorizontal);
  if (options.mirror_top_bottom) images.push_back(kFlipVertical);
  if (options.mirror_left_right && options.mirror_top_bottom) images.push_back({kLeft, kUp});
  // The original goes last, so that it wins on the axis.
  std::ranges::reverse(images);
  return images;
}

/// Paints or erases one mirror image of the cells.
void paint_image(const ToolContext& context, const Gesture& gesture, std::span<const Cell> cells, Orientation image,
                 Outcome& outcome) {
  const Document& document = context.document;
  const Size size = document.level().size();
  const bool erases = gesture.button == Button::right;
  const Placer placer(document, context.options.layers);
  EntitySpec brush = context.options.brush;
  reorient(brush, document.resolver(), image);
  const Piece piece = document.resolver().resolve(brush);
  const Size span = erases ? Size{1, 1} : span_of(piece);
  const auto change = [&](const Stack& stack) {
    if (erases) return placer.erased(stack, gesture.start.shift);
    if (!gesture.start.shift) return placer.painted(stack, brush).value_or(stack);
    std::vector<EntitySpec> specs = stack.specs();
    placer.add(specs, brush);
    return Stack(std::move(specs));
  };
  std::unordered_map<const void*, Stack> changed;
  for (const Cell original : cells) {
    Cell cell{image.right.x < 0 ? size.width - span.width - original.x : original.x,
              image.down.y < 0 ? size.height - span.height - original.y : original.y};
    if (!size.contains(cell)) continue;
    if (erases && document.index().reaching_over(cell))
      cell = spot_under_pointer(document, context.options.layers, cell).value_or(Spot{cell, 0}).cell;
    if (!erases && !gesture.start.shift && !has_room(document, *outcome.level, piece, cell)) {
      if (cells.size() == 1) outcome.hint = "No room here";
      continue;
    }
    // From the document's stack, so that crossing a cell twice in one stroke is the same as once.
    const Stack& stack = document.level().board.at(cell);
    const auto [entry, is_new] = changed.try_emplace(stack.identity());
    if (is_new) entry->second = change(stack);
    outcome.level->board.set(cell, entry->second);
    outcome.cells.push_back(cell);
  }
}

}  // namespace

Outcome paint_cells(const ToolContext& context, const Gesture& gesture, std::span<const Cell> cells,
                    const std::string& label) {
  const Document& document = context.document;
  const ToolOptions& options = context.options;
  const Size size = document.level().size();
  const bool erases = gesture.button == Button::right;
  Problems problems;
  const Piece brush_piece = document.resolver().resolve(options.brush, "", problems);
  Outcome outcome{erases ? "Erase" : label + " " + piece_label(brush_piece),
                  erases ? Outcome::Kind::erases : Outcome::Kind::paints};
  // The brush may have outlived its prefab.
  if (!erases && !problems.empty()) {
    outcome.hint = "This brush does not fit the level: " + problems.front().message;
    return outcome;
  }
  if (!erases && !options.layers.can_edit(brush_piece)) {
    outcome.hint = std::string(layer_name(layer_of(brush_piece))) + " layer is hidden or locked";
    return outcome;
  }
  if (!erases && brush_piece.has<Agent>() && !document.rules_name_player()) {
    const Cell cell = gesture.now.cell();
    if (size.contains(cell) && (gesture.start.shift || has_room(document, document.level(), brush_piece, cell)))
      move_agent(context, cell, gesture.start.shift, outcome);
    return outcome;
  }

  outcome.level.emplace(context.so_far);
  for (const Orientation image : mirror_images(options)) paint_image(context, gesture, cells, image, outcome);
  return outcome;
}

}  // namespace gridwright::editor
