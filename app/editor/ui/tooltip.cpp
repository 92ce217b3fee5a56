#include "app/editor/ui/tooltip.hpp"

#include "app/editor/ui/widgets.hpp"

namespace gridwright::editor {
namespace {

constexpr float kRestSeconds = 0.35F;
/// So that the next tip comes at once when the pointer crosses the gap between two controls.
constexpr double kGraceSeconds = 0.15;
constexpr std::size_t kLongestTip = 700;

/// ImGui has one pointer, and so one of these.
struct HoverState {
  std::string words{};
  double moved_at = 0;
  double shown_at = -1;
  bool was_shown = false;
  bool is_dismissed = false;  ///< By a click, until the pointer moves.
};

HoverState& hovering() {
  static HoverState state;
  return state;
}

}  // namespace

void tip(const std::string& words) {
  if (words.empty() || ImGui::IsItemActive() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  hovering().words = shortened(words, kLongestTip);
}

void draw_tooltip(Ui& ui) {
  HoverState& state = hovering();
  const std::string words = std::exchange(state.words, "");
  const ImGuiIO& io = ImGui::GetIO();
  const double now = ImGui::GetTime();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || now < state.moved_at) {
    state.moved_at = now;
    state.is_dismissed = false;
  }
  if (std::exchange(state.was_shown, false)) state.shown_at = now;
  if (ImGui::IsAnyMouseDown()) state = {.moved_at = now, .is_dismissed = true};
  if (words.empty() || state.is_dismissed) return;
  if (std::abs(now - state.shown_at) > kGraceSeconds && now - state.moved_at < kRestSeconds) {
    ui.wants_frame = true;
    return;
  }
  state.was_shown = true;
  if (ui.is_reporting) ui.report.set("tip", words);
  const std::size_t first_line = words.find('\n');
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
  text(words.substr(0, first_line));
  if (first_line != std::string::npos) text(words.substr(first_line + 1), ui.theme.faint);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

}  // namespace gridwright::editor
