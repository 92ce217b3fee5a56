#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kNameWidth = 104;
constexpr float kLaneHeight = 20;
/// So that a short play does not stretch, and its turns stay put as it grows.
constexpr int kLeastTurnsShown = 20;

struct MarkLook {
  const char* glyph;
  const char* name;
  ImU32 Theme::*colour;
};

/// In the order of Mark, which puts the ending on top.
constexpr std::array<MarkLook, kMarkCount> kMarkLooks{
    {{icon::kGem, "pick-up", &Theme::star},
     {icon::kBolt, "damage", &Theme::bad},
     {icon::kPortal, "teleport", &Theme::accent},
     {icon::kTrophy, "win", &Theme::good},
     {icon::kError, "loss", &Theme::bad},
     {icon::kUndo, "taken back", &Theme::bad},
     {icon::kClose, "cancelled", &Theme::faint},
     {icon::kFlag, "checkpoint", &Theme::good},
     {icon::kWarning, "a rule was stopped at its cap", &Theme::warning}}};

/// Where the turns are across the screen.
struct Axis {
  float left = 0;
  float pixels_a_turn = 1;
  int turns = 1;

  float at(int turn) const { return std::round(left + pixels_a_turn * static_cast<float>(turn)); }
  int turn_at(float x) const { return std::clamp(static_cast<int>(std::lround((x - left) / pixels_a_turn)), 0, turns); }
};

void draw_glyph(const Ui& ui, ImVec2 middle, const char* glyph, ImU32 colour) {
  const float size = ui.px(13);
  const ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, glyph);
  ImGui::GetWindowDrawList()->AddText(nullptr, size, middle - extent * 0.5F, colour, glyph);
}

/// It goes on to a new line unless it leaves `spare` free at the right.
void draw_stepper(Ui& ui, const std::string& unit, const std::string& label, float spare = 0) {
  same_line_if_fits(2 * ImGui::GetFrameHeight() + ImGui::CalcTextSize(label.c_str()).x + spare);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const ImVec2 size(2 * ImGui::GetFrameHeight() + ImGui::CalcTextSize(label.c_str()).x, ImGui::GetFrameHeight());
  ImGui::GetWindowDrawList()->AddRectFilled(first, first + size, ImGui::GetColorU32(ImGuiCol_FrameBg), ui.px(4));
  command_icon(ui, "debug.previous_" + unit, icon::kPrevious);
  ImGui::SameLine(0, 0);
  text(label);
  ImGui::SameLine(0, 0);
  command_icon(ui, "debug.next_" + unit, icon::kNext);
}

void draw_speed(Ui& ui) {
  constexpr std::array<double, 8> kSpeeds{0.5, 1, 2, 4, 8, 16, 64, 1024};
  Debugger& debugger = play_of(ui).debugger();
  const auto label = [](double speed) { return fmt::format("{:g}/s", speed); };
  std::vector<std::string> labels(kSpeeds.size());
  std::ranges::transform(kSpeeds, labels.begin(), label);
  ImGui::SetNextItemWidth(ui.px(74));
  if (const auto chosen =
          choose(ui, "speed",
                 "Turns a second in a playback or a GIF.\n" + with_shortcut(ui, "Slower", "debug.slower") + ", " +
                     with_shortcut(ui, "faster", "debug.faster"),
                 label(debugger.turns_per_second()), labels))
    debugger.set_turns_per_second(kSpeeds.at(*chosen));
}

void draw_bookmarks(Ui& ui) {
  if (icon_button(ui, icon::kBookmark, "bookmarks",
                  with_shortcut(ui, "Go to a bookmark, or add one", "debug.bookmark")))
    ImGui::OpenPopup("bookmarks");
  if (!ImGui::BeginPopup("bookmarks")) return;
  command_item(ui, "debug.bookmark");
  std::vector<Bookmark>& bookmarks = play_of(ui).timeline().bookmarks();
  if (!bookmarks.empty()) ImGui::Separator();
  for (std::size_t i = 0; i < bookmarks.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (icon_button(ui, icon::kClose, "remove_bookmark", "Remove this bookmark"))
      ui.later([&bookmarks, i] { bookmarks.erase(bookmarks.begin() + static_cast<std::ptrdiff_t>(i)); });
    ImGui::SameLine();
    if (list_row(
            ui, "bookmark:" + bookmarks[i].name,
            shortened(bookmarks[i].name, 48) + "  (" + point_text(play_of(ui).recording(), bookmarks[i].point) + ")",
            "Click to go there."))
      go_to_later(ui, bookmarks[i].point);

    ImGui::PopID();
  }
  ImGui::EndPopup();
}

void draw_controls(Ui& ui) {
  for (const auto& [id, glyph] :
       {std::pair("debug.start", icon::kRestart), std::pair("debug.run_back", icon::kRunBack),
        std::pair("debug.playback", play_of(ui).is_playing_back() ? icon::kPause : icon::kPlay),
        std::pair("debug.run", icon::kRunOn), std::pair("debug.end", icon::kEnd)}) {
    command_icon(ui, id, glyph);
    ImGui::SameLine(0, ui.px(2));
  }
  draw_speed(ui);
  draw_stepper(ui, "turn", "Turn");
  if (play_of(ui).start().setup().program) {
    draw_stepper(ui, "rule", "Rule");
    draw_stepper(ui, "match", "Match");
  }
  draw_stepper(ui, "submove", "Submove");
  if (play_of(ui).state().lifecycle().settles()) draw_stepper(ui, "wave", "Wave");
  const float icons_width = 3 * ImGui::GetFrameHeight() + ui.px(4);
  draw_stepper(ui, "system", "System", icons_width + ImGui::GetStyle().ItemSpacing.x);
  align_right(icons_width);
  command_icon(ui, "debug.compare", icon::kCompare);
  ImGui::SameLine(0, ui.px(2));
  draw_bookmarks(ui);
  ImGui::SameLine(0, ui.px(2));
  if (icon_button(ui, icon::kMore, "more", "Save the play, export a GIF, and more")) ImGui::OpenPopup("more");
  if (!ImGui::BeginPopup("more")) return;
  for (const char* id : {"debug.save_play", "debug.save_transcript", "debug.export_gif", "debug.to_level",
                         "debug.rename_branch", "debug.forget", "debug.animate"})
    command_item(ui, id);
  ImGui::EndPopup();
}

void draw_export(Ui& ui) {
  const SearchMonitor* progress = ui.editor.exporter.monitor();
  if (progress == nullptr) return;
  const int percent = progress->depth;
  ImGui::ProgressBar(static_cast<float>(percent) / 100, {ui.px(220), 0},
                     fmt::format("Writing the GIF: {}%", percent).c_str());
  ImGui::SameLine();
  if (button(ui, "Cancel", "Stops, and writes no GIF.")) ui.editor.exporter.cancel();
}

std::string turn_tip(const Ui& ui, std::size_t index, int turn) {
  const Recording& recording = play_of(ui).recording();
  const Branch& owner = recording.branch(recording.owner(index, turn));
  std::vector<std::string> parts;
  if (turn > owner.fork)
    parts.emplace_back(
        recording.start().actions().name(owner.actions[static_cast<std::size_t>(turn - owner.fork - 1)]));
  if (turn == owner.fork && owner.starts_with_edits) parts.emplace_back("what-if");
  for (std::size_t mark = 0; mark < kMarkCount; ++mark) {
    if (recording.last_marked(index, turn, static_cast<Mark>(mark)) == turn)
      parts.emplace_back(kMarkLooks.at(mark).name);
  }
  for (const Bookmark& bookmark : recording.bookmarks()) {
    if (bookmark.point.turn == turn && &recording.branch(recording.owner(bookmark.point.branch, turn)) == &owner)
      parts.push_back('"' + printable(bookmark.name) + '"');
  }
  if (play_of(ui).first_difference() == Point{index, turn}) parts.emplace_back("the first to differ since the edit");
  return fmt::format("Turn {}{}{}", turn, parts.empty() ? "" : ": ", join(parts, ", "));
}

/// Makes the item just drawn move the cursor along a branch.
void scrub(Ui& ui, const Axis& axis, std::size_t branch) {
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const Point point = play_of(ui).recording().clamped({branch, axis.turn_at(ImGui::GetMousePos().x)});
  tip(turn_tip(ui, branch, point.turn));
  if (ImGui::IsItemActive() && point != play_of(ui).timeline().cursor()) go_to_later(ui, point);
}

float cursor_x(const Timeline& timeline, const Axis& axis) {
  const Point cursor = timeline.cursor();
  if (!cursor.is_mid_turn() || cursor.turn == 0) return axis.at(cursor.turn);
  const float done = static_cast<float>(cursor.systems) / static_cast<float>(timeline.record().runs.size());
  return std::round(axis.at(cursor.turn - 1) + done * axis.pixels_a_turn);
}

void draw_ruler(Ui& ui, const Axis& axis) {
  const Timeline& timeline = play_of(ui).timeline();
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetTextLineHeight();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(first, ui.theme.faint, fmt::format("{} of {}", timeline.cursor().turn, timeline.last_turn()).c_str());
  ImGui::SetCursorScreenPos({axis.left - ui.px(8), first.y});
  hot_area(ui, "ruler", "Drag to go to a turn.", {ImGui::GetContentRegionAvail().x, height});
  scrub(ui, axis, timeline.cursor().branch);
  int step = 1;
  for (int i = 0; axis.pixels_a_turn * static_cast<float>(step) < ui.px(step < 1000 ? 40 : 60); ++i)
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  for (int turn = 0; turn <= axis.turns; turn += step) {
    const std::string number = std::to_string(turn);
    list.AddText({axis.at(turn) - std::floor(ImGui::CalcTextSize(number.c_str()).x / 2), first.y}, ui.theme.faint,
                 number.c_str());
  }
}

/// The branches as a tree that reads like a map of tracks: each lane leaves its parent's at the turn where they part.
class Lanes {
 public:
  void draw(Ui& ui, const Axis& axis) {
    const Recording& recording = play_of(ui).recording();
    const Point cursor = play_of(ui).timeline().cursor();
    if (std::exchange(ordered_, {recording.identity(), recording.branches().size()}) !=
        std::pair(recording.identity(), recording.branches().size()))
      put_in_order(recording);
    height_ = std::floor(ui.px(kLaneHeight));
    top_ = ImGui::GetCursorScreenPos().y;
    if (std::exchange(followed_, cursor.branch) != cursor.branch) scroll_to_row(lane_of_[cursor.branch], height_);
    draw_tracks(ui, axis);
    const std::optional<FatalTurn> fatal = ui.editor.searches->hints.fatal_turn();
    // Its button goes before the lanes', so that it gets the click, and its badge after them, so that it is on top.
    if (fatal) fatal_turn_button(ui, place_of(ui, axis, fatal->point), *fatal);
    clipped_rows(
        order_.size(), [&](std::size_t lane) { draw_lane(ui, axis, order_[lane]); }, height_);
    if (fatal) draw_badge(ui, place_of(ui, axis, fatal->point), icon::kBan, ui.theme.bad);
    draw_points(ui, axis);
  }

 private:
  /// Each branch is followed by its descendants, the latest fork first, so that no two lines cross.
  void put_in_order(const Recording& recording) {
    const std::vector<Branch>& branches = recording.branches();
    std::vector<std::vector<std::size_t>> children(branches.size());
    for (std::size_t i = 1; i < branches.size(); ++i) children[branches[i].parent].push_back(i);
    order_.clear();
    lane_of_.assign(branches.size(), 0);
    for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
      const std::size_t branch = waiting.back();
      waiting.pop_back();
      lane_of_[branch] = order_.size();
      order_.push_back(branch);
      std::ranges::sort(children[branch], [&](std::size_t a, std::size_t b) {
        return std::pair(branches[a].fork, b) < std::pair(branches[b].fork, a);
      });
      waiting.insert(waiting.end(), children[branch].begin(), children[branch].end());
    }
  }

  float y_of(std::size_t branch) const {
    return top_ + height_ * static_cast<float>(lane_of_[branch]) + std::floor(height_ / 2);
  }

  void draw_track(const Ui& ui, const Axis& axis, std::size_t index, int last_turn, ImU32 colour) const {
    const Branch& branch = play_of(ui).recording().branch(index);
    const ImVec2 half(std::floor(ui.px(1.4F)), std::floor(ui.px(1.4F)));
    const ImVec2 corner(axis.at(branch.fork), y_of(index));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImVec2(corner.x, y_of(branch.parent)) - half, corner + half, colour);
    list.AddRectFilled(corner - half, ImVec2(axis.at(last_turn), corner.y) + half, colour);
    if (axis.pixels_a_turn < ui.px(9) || !ImGui::IsRectVisible(corner - half, corner + half)) return;
    for (int turn = branch.fork; turn <= last_turn; ++turn)
      list.AddCircleFilled({axis.at(turn), corner.y}, ui.px(3), colour);
  }

  /// All in grey, and over them the way to the end of the cursor's branch.
  void draw_tracks(const Ui& ui, const Axis& axis) const {
    const Recording& recording = play_of(ui).recording();
    for (const std::size_t index : order_)
      draw_track(ui, axis, index, recording.branch(index).last_turn(), with_alpha(ui.theme.faint, 150));
    int last_turn = play_of(ui).timeline().last_turn();
    for (std::size_t index = play_of(ui).timeline().cursor().branch;; index = recording.branch(index).parent) {
      const Branch& branch = recording.branch(index);
      draw_track(ui, axis, index, last_turn, branch.what_if ? ui.theme.warning : ui.theme.accent);
      last_turn = branch.fork;
      if (index == 0) break;
    }
  }

  void draw_lane(Ui& ui, const Axis& axis, std::size_t index) const {
    const Branch& branch = play_of(ui).recording().branch(index);
    const Point cursor = play_of(ui).timeline().cursor();
    const ImVec2 first = ImGui::GetCursorScreenPos();
    const ImVec2 name_size(ui.px(kNameWidth - 12), height_);
    const Tip help =
        fmt::format("{}, {}.{}\nClick to switch to it, and double-click to rename it.", as_line(branch.name),
                    counted(branch.last_turn(), "turn"), branch.what_if ? " A what-if earns no stars." : "");
    if (hot_area(ui, "branch:" + std::to_string(index), help, name_size)) go_to_later(ui, {index, cursor.turn});
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      ui.run_later("debug.rename_branch");

    const ImU32 colour = branch.what_if ? ui.theme.warning : text_colour();
    ImGui::PushClipRect(first, first + name_size, true);
    ImGui::GetWindowDrawList()->AddText(first + ImVec2(0, std::floor((height_ - ImGui::GetFontSize()) / 2)),
                                        with_alpha(colour, index == cursor.branch ? 255 : 140),
                                        displayed(cut_to_width(branch.name, name_size.x)).c_str());
    ImGui::PopClipRect();
    ImGui::SameLine();
    hot_area(ui, "lane:" + std::to_string(index), "Drag to go to a turn.", {ImGui::GetContentRegionAvail().x, height_});
    scrub(ui, axis, index);
    draw_marks(ui, axis, index);
  }

  void draw_badge(const Ui& ui, ImVec2 middle, const char* glyph, ImU32 colour) const {
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, height_ * 0.4F, ImGui::GetColorU32(ImGuiCol_WindowBg));
    draw_glyph(ui, middle, glyph, colour);
  }

  void draw_marks(const Ui& ui, const Axis& axis, std::size_t index) const {
    const Branch& branch = play_of(ui).recording().branch(index);
    // Of marks that would hide one another, only the first is drawn.
    const int apart = std::max(1, static_cast<int>(ui.px(8) / axis.pixels_a_turn));
    for (std::size_t mark = 0; mark < kMarkCount; ++mark) {
      const std::vector<int>& turns = branch.marked_turns.at(mark);
      for (auto turn = turns.begin(); turn != turns.end(); turn = std::lower_bound(turn, turns.end(), *turn + apart))
        draw_badge(ui, {axis.at(*turn), y_of(index)}, kMarkLooks.at(mark).glyph, ui.theme.*kMarkLooks.at(mark).colour);
    }
    if (branch.starts_with_edits) draw_badge(ui, {axis.at(branch.fork), y_of(index)}, icon::kFlask, ui.theme.warning);
  }

  ImVec2 place_of(const Ui& ui, const Axis& axis, Point point) const {
    const Recording& recording = play_of(ui).recording();
    point = recording.clamped(point);
    return {axis.at(point.turn), y_of(recording.owner(point.branch, point.turn))};
  }

  void fatal_turn_button(Ui& ui, ImVec2 middle, const FatalTurn& fatal) const {
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const ImVec2 size(height_, height_);
    ImGui::SetCursorScreenPos(middle - size * 0.5F);
    if (hot_area(ui, "fatal_turn",
                 fatal_turn_text(fatal) + "\n" + with_shortcut(ui, "Click to go there", "hint.fatal_turn"), size))
      ui.run_later("hint.fatal_turn");
    ImGui::SetCursorScreenPos(cursor);
  }

  void draw_points(const Ui& ui, const Axis& axis) const {
    const PlaySession& play = play_of(ui);
    const auto place = [&](Point point) { return place_of(ui, axis, point); };
    const ImVec2 aside(ui.px(9), -ui.px(4));
    for (const Bookmark& bookmark : play.recording().bookmarks())
      draw_glyph(ui, place(bookmark.point) + aside, icon::kBookmark, text_colour());
    if (const std::optional<Point> point = play.first_difference())
      draw_glyph(ui, place(*point) + ImVec2(-ui.px(11), aside.y), icon::kWarning, ui.theme.warning);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (play.compared) list.AddCircle(place(*play.compared), height_ * 0.42F, ui.theme.changed, 0, ui.px(2));
    const ImVec2 cursor(cursor_x(play.timeline(), axis), place(play.timeline().cursor()).y);
    list.AddLine({cursor.x, top_}, {cursor.x, top_ + height_ * static_cast<float>(order_.size())},
                 with_alpha(text_colour(), 70));
    list.AddCircle(cursor, height_ * 0.42F, text_colour(), 0, ui.px(2));
  }

  std::pair<std::uint64_t, std::size_t> ordered_;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> lane_of_;  ///< By branch.
  std::size_t followed_ = 0;
  float top_ = 0;
  float height_ = 1;
};

class TimelinePanel {
 public:
  void operator()(Ui& ui) {
    draw_controls(ui);
    draw_export(ui);
    const std::vector<Branch>& branches = play_of(ui).recording().branches();
    const int longest = std::ranges::max_element(branches, {}, &Branch::last_turn)->last_turn();
    const int turns = std::max(kLeastTurnsShown, (longest + 9) / 10 * 10);
    const float width = std::max(ui.px(40), ImGui::GetContentRegionAvail().x - ui.px(kNameWidth + 28));
    const Axis axis{ImGui::GetCursorScreenPos().x + ui.px(kNameWidth), width / static_cast<float>(turns), turns};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
    draw_ruler(ui, axis);
    ImGui::BeginChild("lanes");
    lanes_.draw(ui, axis);
    const char* advice = longest == 0 ? "Every move is recorded here. Drag along the line to go back in time."
                                      : "Go back and make another move to start a branch. This one is kept.";
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (branches.size() == 1 && text_size(advice, room.x).y + ui.px(8) <= room.y) {
      ImGui::Dummy({0, ui.px(8)});
      faint(ui, advice);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
  }

 private:
  Lanes lanes_;
};

}  // namespace

Panel timeline_panel() {
  return {"Timeline", Dock::bottom, Scope::playing, "Every turn and branch of the play.", TimelinePanel()};
}

}  // namespace gridwright::editor
