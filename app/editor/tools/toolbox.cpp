#include "app/editor/tools/toolbox.hpp"

#include "app/editor/model/definition_transfer.hpp"
#include "app/editor/model/linking.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/tools/tile_tools.hpp"

namespace gridwright::editor {
namespace {

std::pair<std::uint64_t, std::uint64_t> revisions_of(const Document& document) {
  return {document.revision(), document.selection_revision()};
}

}  // namespace

ToolOptions& Toolbox::change_options() {
  cancel();
  return options_;
}

const Tool& Toolbox::tool() const {
  static const Tool stamp = stamp_tool();
  if (options_.stamp) return stamp;
  return options_.paints_tiles ? *find_tile_tool(tool_id_) : find_tool(tool_id_);
}

const Tool& Toolbox::tool_for(const Pointer& start) const {
  if (!start.alt || options_.stamp) return tool();
  return options_.paints_tiles ? *find_tile_tool("picker") : find_tool("picker");
}

void Toolbox::choose(std::string_view tool_id) {
  change_options().stamp.reset();
  tool_id_ = tool_id;
  if (find_tile_tool(tool_id_) == nullptr) options_.paints_tiles = false;
  if (tool().uses_brush) painting_tool_id_ = tool_id_;
}

void Toolbox::choose_brush(EntitySpec brush) {
  hold_brush(std::move(brush));
  choose(painting_tool_id_);
}

void Toolbox::hold_brush(EntitySpec brush) {
  change_options().brush = std::move(brush);
  brush_was_chosen_ = true;
  brush_origin_.reset();
  prepared_.reset();
  options_.paints_tiles = false;
}

void Toolbox::choose_tiles(TileBrush brush) {
  options_.tiles = std::move(brush);
  options_.paints_tiles = true;
  choose(painting_tool_id_);
}

void Toolbox::paint_tiles(bool tiles) {
  if (tiles) choose(find_tile_tool(tool_id_) != nullptr ? tool_id_ : painting_tool_id_);
  change_options().paints_tiles = tiles;
}

void Toolbox::change_level(const Document* from, const Document* to) {
  cancel();
  prepared_.reset();
  if (from != nullptr && brush_was_chosen_ && !brush_origin_) {
    Level definitions;
    definitions.prefabs = from->level().prefabs;
    definitions.components = from->level().components;
    brush_origin_.emplace(Origin{definitions, Resolver(definitions, from->resolver().catalog())});
  }
  if (to == nullptr || !brush_origin_) return;
  Level level = to->level();
  EntitySpec brush = translate_brush(level, to->resolver());
  if (!to->resolver().fits(level)) return;
  options_.brush = std::move(brush);
  brush_origin_.reset();
}

const Resolver& Toolbox::brush_resolver(const Document& document) const {
  return brush_origin_ ? brush_origin_->resolver : document.resolver();
}

void Toolbox::turn_brush(const Document& document, Orientation orientation) {
  if (options_.paints_tiles) {
    change_options().tiles.stamp = reoriented(options_.tiles.stamp, orientation);
    return;
  }
  reorient(change_options().brush, brush_resolver(document), orientation);
}

EntitySpec Toolbox::translate_brush(Level& level, const Resolver& resolver) const {
  EntitySpec brush = options_.brush;
  if (!brush_origin_) return brush;
  DefinitionTransfer transfer(brush_origin_->definitions, level, resolver);
  edit_nested(brush, [&](EntitySpec& spec) { transfer.translate(spec); });
  return brush;
}

Outcome Toolbox::apply_foreign_brush(const Tool& active, const Document& document, const Level* so_far) {
  ToolOptions options = options_;
  Level level = document.level();
  options.brush = translate_brush(level, document.resolver());
  if (!prepared_ || prepared_->first != document.revision())
    prepared_.emplace(document.revision(), Document(level, document.resolver().catalog()));
  Outcome outcome = active.apply({prepared_->second, options, so_far != nullptr ? *so_far : level}, *gesture_);
  // The definitions come with the first piece, and not without one.
  if (outcome.level && outcome.level->board == level.board) outcome.level.reset();
  return outcome;
}

void Toolbox::cancel() {
  if (!gesture_) return;
  gesture_.reset();
  pressed_ = false;
  outcome_ = {};
  stroke_.clear();
  ++preview_revision_;
}

void Toolbox::apply(const Document& document) {
  const Tool& active = tool_for(gesture_->start);
  const bool continues = pressed_ && active.leaves_stroke && outcome_.level;
  const Level* so_far = continues ? &*outcome_.level : nullptr;
  Outcome outcome = brush_origin_ && active.uses_brush && !options_.paints_tiles && gesture_->button == Button::left
                        ? apply_foreign_brush(active, document, so_far)
                        : active.apply({document, options_, continues ? *so_far : document.level()}, *gesture_);
  if (continues && !outcome.level) outcome.level = outcome_.level;
  if (!continues) stroke_.clear();
  stroke_.insert(stroke_.end(), outcome.cells.begin(), outcome.cells.end());
  outcome_ = std::move(outcome);
  seen_ = revisions_of(document);
  ++preview_revision_;
}

void Toolbox::point(const Document& document, const Pointer& pointer, double reach) {
  if (seen_ != revisions_of(document)) cancel();
  if (gesture_) {
    Pointer same_cell = pointer;
    const auto cell_of = [&](const Pointer& place) {
      return options_.paints_tiles && !options_.stamp ? tile_cell(document.level(), options_.tiles, place)
                                                      : place.cell();
    };
    if (!tool_for(gesture_->start).follows_point && cell_of(pointer) == cell_of(gesture_->now))
      same_cell.point = gesture_->now.point;
    if (same_cell == gesture_->now) return;
  }
  if (pressed_) {
    gesture_->previous = std::exchange(gesture_->now, pointer);
  } else {
    gesture_ = {pointer, pointer, pointer, Button::left, reach};
  }
  apply(document);
}

void Toolbox::press(const Document& document, const Pointer& pointer, Button button, double reach) {
  cancel();
  gesture_ = {pointer, pointer, pointer, button, reach};
  pressed_ = true;
  apply(document);
}

void Toolbox::release(Document& document) {
  if (!pressed_ || seen_ != revisions_of(document)) return cancel();
  Outcome outcome = std::move(outcome_);
  const std::vector<Cell> stroke = std::move(stroke_);
  const bool was_pasting = options_.stamp.has_value();
  cancel();
  if (outcome.level) {
    const std::uint64_t gesture = unique_number();
    const auto commit = [&](Draft& draft) {
      // Painting shifts places within a stack, so a selection made before it would slip onto other entities.
      if (outcome.kind != Outcome::Kind::marks) draft.selection.clear();
      if (outcome.selection) draft.selection = std::move(*outcome.selection);
      draft.level = std::move(*outcome.level);
    };
    if (document.edit(outcome.label, commit, gesture) && outcome.kind == Outcome::Kind::paints &&
        !options_.paints_tiles) {
      document.edit(
          outcome.label, [&](Draft& draft) { link_new_pieces(document, draft.level, stroke); }, gesture);
    }
    if (was_pasting) choose("select");
    // The level may now have all that the brush needs.
    if (brush_origin_) change_level(nullptr, &document);
  } else if (outcome.selection) {
    document.select(std::move(*outcome.selection));
  }
  if (outcome.brush) choose_brush(std::move(*outcome.brush));
  if (outcome.tile_brush) choose_tiles(std::move(*outcome.tile_brush));
  options_.stamp.reset();
}

}  // namespace gridwright::editor
