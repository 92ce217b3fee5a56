#include "app/editor/tools/toolbox.hpp"

#include "app/editor/model/linking.hpp"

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
  return options_.stamp ? stamp : find_tool(tool_id_);
}

const Tool& Toolbox::tool_for(const Pointer& start) const {
  return start.alt && !options_.stamp ? find_tool("picker") : tool();
}

void Toolbox::choose(std::string_view tool_id) {
  change_options().stamp.reset();
  tool_id_ = tool_id;
  if (tool().uses_brush) painting_tool_id_ = tool_id_;
}

void Toolbox::choose_brush(EntitySpec brush) {
  options_.brush = std::move(brush);
  choose(painting_tool_id_);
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
  Outcome outcome = active.apply({document, options_, continues ? *outcome_.level : document.level()}, *gesture_);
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
    if (!tool_for(gesture_->start).follows_point && pointer.cell() == gesture_->now.cell())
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
    if (document.edit(outcome.label, commit, gesture) && outcome.kind == Outcome::Kind::paints) {
      document.edit(
          outcome.label, [&](Draft& draft) { link_new_pieces(document, draft.level, stroke); }, gesture);
    }
    if (was_pasting) choose("select");
  } else if (outcome.selection) {
    document.select(std::move(*outcome.selection));
  }
  if (outcome.brush) choose_brush(std::move(*outcome.brush));
  options_.stamp.reset();
}

}  // namespace gridwright::editor
