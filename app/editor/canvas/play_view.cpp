#include <fmt/core.h>

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright::editor {
namespace {

// The board looks the same in either theme, and so do these.
constexpr ImU32 kMarkedColour = IM_COL32(110, 175, 255, 255);
constexpr ImU32 kChangedColour = IM_COL32(255, 179, 92, 255);
constexpr ImU32 kBlockedColour = IM_COL32(255, 107, 107, 255);

/// A click marks the top entity of a cell, and further clicks go down its stack. It also picks the cell for "why not".
void mark_at(PlaySession& play, Cell cell) {
  std::vector<Entity> entities = play.state().entities_at(cell);
  each_covering(play.state().world(), cell, [&](Entity entity) {
    if (std::ranges::count(entities, entity) == 0) entities.push_back(entity);
  });

  play.why_not_cell = play.level().size().contains(cell) ? std::optional(cell) : std::nullopt;
  const auto marked = std::ranges::find(entities, play.marked);
  if (entities.empty()) {
    play.marked = {};
  } else {
    play.marked = marked == entities.begin() ? entities.back() : *(marked - 1);
  }
}

void draw_marked(const Ui& ui, const BoardView& view, const PlaySession& play) {
  const World& world = play.state().world();
  if (const std::optional<Cell> cell = whereabouts(world, play.marked))
    view.frame(world.has<Position>(play.marked) ? covered_by(world, play.marked) : Box{*cell, *cell}, kMarkedColour,
               ui.px(3));
}

void draw_cell_menu(Ui& ui, bool is_hovered) {
  // Only one menu can be open, so this is the cell of whichever is.
  static Cell cell;
  if (is_hovered && ui.hovered_cell && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    cell = *ui.hovered_cell;
    ImGui::OpenPopup("cell");
  }
  if (!ImGui::BeginPopup("cell")) return;
  if (menu_item(ui, "menu:why_not", "Why not here?", "Says what its pieces wait for, and why each rule did not fire."))
    ask_why_not_later(ui, cell);
  if (menu_item(ui, "menu:break_on_cell", fmt::format("Break when anything enters ({}, {})", cell.x, cell.y),
                "Adds a breakpoint on this cell."))
    add_breakpoint_later(ui, {.kind = Breakpoint::Kind::enters_cell, .cell = cell});

  const State& state = play_of(ui).state();
  if (const std::vector<Entity> entities = state.entities_at(cell); !entities.empty()) {
    ImGui::Separator();
    const bool is_marked_here = std::ranges::count(entities, play_of(ui).marked) > 0;
    probe_menu_items(ui, {is_marked_here ? play_of(ui).marked : entities.back(), schema_of<Position>().name});
  }
  ImGui::EndPopup();
}

/// Frames what differs, tints the cells that pieces have left, and joins the two with arrows.
void draw_differences(Ui& ui, const BoardView& view, PlaySession& play) {
  const Box shown = view.visible(play.level().size());
  const auto is_shown = [&](std::optional<Cell> cell) { return cell && shown.including(*cell) == shown; };
  for (const Difference& difference : play.differences()) {
    const std::optional<Cell> from = difference.cell_before;
    const std::optional<Cell> to = difference.cell_after;
    if (is_shown(to)) view.frame({*to, *to}, kChangedColour, ui.px(2));
    if (difference.probe.component != schema_of<Position>().name || !from || difference.before.empty()) continue;
    const bool is_gone = difference.after.empty();
    if (is_shown(from)) view.fill({*from, *from}, with_alpha(is_gone ? kBlockedColour : kChangedColour, 70));
    if (to && !is_gone && (is_shown(from) || is_shown(to)))
      view.arrow(view.centre(*from), view.centre(*to), kChangedColour, ui.px(2), 0.2F, true);
  }
}

/// Plain play at the end of its branch is left unmarked, so that it looks like the game.
void draw_debugging(Ui& ui, const BoardView& view, PlaySession& play) {
  for (const Breakpoint& each : play.debugger().breakpoints()) {
    if (each.kind != Breakpoint::Kind::enters_cell || !each.enabled) continue;
    const float radius = std::max(ui.px(3), view.zoom * 0.12F);
    view.list->AddCircleFilled(view.corner(each.cell) + ImVec2(radius, radius) * 1.4F, radius, kBlockedColour);
  }
  if (play.compared) return draw_differences(ui, view, play);
  if (play.is_playing_back()) return;
  const bool is_in_turn = play.timeline().cursor().is_mid_turn() || play.debugger().hit();
  if (is_in_turn && draw_rule_marks(ui, view, play.timeline())) return;
  if (!play.timeline().is_at_end() || play.debugger().hit())
    view.highlight(play.changed_cells(), play.level().size(), with_alpha(kChangedColour, 40), kChangedColour, ui.px(2));
  const Point cursor = play.timeline().cursor();
  const Reasons& blocked = play.debugger().why().blocked;
  if (blocked.empty() || play.timeline().record().is_cancelled || !blocked.front().cell ||
      is_earlier(cursor, blocked.front().point.value_or(cursor)))
    return;
  view.frame({*blocked.front().cell, *blocked.front().cell}, with_alpha(kBlockedColour, 170), ui.px(2));
}

/// Says why the board is not simply the game at the end of a turn. Returns where that ends.
float draw_moment(const Ui& ui, const BoardView& view, PlaySession& play, float top) {
  const Timeline& timeline = play.timeline();
  ImVec2 place(view.list->GetClipRectMin().x + ui.px(8), top + ui.px(6));
  const auto say = [&](const std::string& words, ImU32 colour) {
    const std::string shown = as_line(words);
    const float wrap = std::max(ui.px(60), view.list->GetClipRectMax().x - place.x - ui.px(22));
    const ImVec2 padding(ui.px(7), ui.px(2));
    const ImVec2 size = text_size(shown, wrap) + padding * 2;
    view.list->AddRectFilled(place, place + size, with_alpha(ui.theme.bar, 245), ui.px(4));
    view.list->AddText(nullptr, 0, place + padding, colour, displayed(shown, wrap).c_str(), nullptr, wrap);
    place.y += size.y + ui.px(2);
  };
  if (timeline.cursor().is_mid_turn() && timeline.next_system() > 0) {
    const std::vector<SystemRun>& runs = timeline.record().runs;
    const SystemRun& last = runs[timeline.next_system() - 1];
    const SystemRun& next = runs[timeline.next_system()];
    say(fmt::format("Inside turn {}: {} has {}, {} is next", timeline.cursor().turn, last.system.text(),
                    last.line != 0 ? "fired" : "run", next.system.text()),
        ui.theme.changed);
    if (const int line = last.line != 0 ? last.line : next.line; line != 0 && !play.debugger().hit())
      say(quoted_line(play.state(), line), ui.theme.accent);
  }
  const std::vector<Breakpoint>& breakpoints = play.debugger().breakpoints();
  if (const std::optional<Hit> hit = play.debugger().hit(); hit && hit->breakpoint < breakpoints.size()) {
    Breakpoint sprung = breakpoints[hit->breakpoint];
    sprung.probe.entity = hit->entity;
    say("Stopped: " + breakpoint_text(play.state(), sprung), ui.theme.bad);
  }
  const TurnRecord& record = timeline.record();
  // A cancelled action is part of the game, so plain play says nothing of it.
  if (record.fault != nullptr &&
      (!record.is_cancelled || (play.is_debugging() && (!timeline.is_at_end() || play.debugger().hit()))))
    say("No move: " + failure_text(play.state(), record), record.is_cancelled ? ui.theme.faint : ui.theme.bad);
  if (record.capped_line != 0) say(cap_text(play.state(), record), ui.theme.warning);
  if (play.tick_seconds() && !play.is_ticking() && !play.is_playing_back() &&
      play.state().status() == GameStatus::playing)
    say(play.is_clock_paused ? with_shortcut(ui, "Paused", "play.pause") : "Time stands still until your next move",
        ui.theme.faint);
  if (timeline.is_what_if()) say(std::string(icon::kFlask) + " What-if: earns no stars", ui.theme.changed);
  return place.y;
}

void draw_messages(Ui& ui, const BoardView& view, const std::vector<std::string>& messages, float top) {
  const ImVec2 low = view.list->GetClipRectMin();
  const float room = view.list->GetClipRectMax().x - low.x;
  const ImVec2 padding(ui.px(12), ui.px(6));
  const float wrap = std::max(ui.px(80), std::min(ui.px(480), room - ui.px(60)));
  for (const std::string& message : messages) {
    const std::string words = printable(shortened(message, 600));
    const ImVec2 size = text_size(words, wrap) + padding * 2;
    const ImVec2 first(std::floor(low.x + (room - size.x) / 2), top);
    view.list->AddRectFilled(first, first + size, with_alpha(ui.theme.bar, 245), ui.px(6));
    view.list->AddRect(first, first + size, ui.theme.accent, ui.px(6), 0, ui.px(1.5F));
    view.list->AddText(nullptr, 0, first + padding, ImGui::GetColorU32(ImGuiCol_Text), displayed(words, wrap).c_str(),
                       nullptr, wrap);
    ui.keep_clear(first, first + size);
    if (ui.is_reporting) ui.report.set("message", message);
    top += size.y + ui.px(4);
  }
}

}  // namespace

void draw_play(Ui& ui, const BoardView& view, bool is_hovered) {
  PlaySession& play = *ui.tab().play;
  if (play.is_debugging()) {
    if (is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      mark_at(play, ui.hovered_cell.value_or(Cell{-1, -1}));
    draw_debugging(ui, view, play);
    draw_marked(ui, view, play);
  }
  // Otherwise the Play panel has them.
  const bool shows_figures = play.is_debugging() || ui.editor.panels_hidden;
  const float top = shows_figures ? draw_figures(ui, view) : view.list->GetClipRectMin().y;
  draw_messages(ui, view, messages_in_play(ui.editor), draw_moment(ui, view, play, top));
  if (!play.is_showing_rounds()) draw_ending(ui, view, play.timeline());
  draw_cell_menu(ui, is_hovered);
  ui.wants_frame = ui.wants_frame || play.is_moving();
}

}  // namespace gridwright::editor
