#include "app/editor/dialogs/dialog_view.hpp"

#include "app/editor/dialogs/import_dialog.hpp"
#include "app/editor/dialogs/new_project_dialog.hpp"
#include "app/editor/dialogs/paint_rule_dialog.hpp"
#include "app/editor/dialogs/sheet_dialog.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr const char* kPopup = "###dialog";
constexpr double kFadeSeconds = 0.2;  ///< How long ImGui takes to dim what is behind.

/// A notice that came just before its dialog belongs to it.
constexpr double kNoticeLeadSeconds = 0.3;

constexpr std::size_t kLongestQuestion = 1200;

struct Frame {
  std::string title;
  float width;  ///< Zero for one that fills the window.
};

Frame frame_of(const Dialog& dialog) {
  if (const auto* question = std::get_if<Question>(&dialog)) return {question->title, 440};
  if (const auto* prompt = std::get_if<Prompt>(&dialog)) return {prompt->title, 360};
  if (const auto* request = std::get_if<FileRequest>(&dialog)) return {request->title, 700};
  if (std::holds_alternative<ResizePlan>(dialog)) return {"Resize", 280};
  if (std::holds_alternative<std::shared_ptr<Importer>>(dialog)) return {"Import", 1040};
  if (std::holds_alternative<std::shared_ptr<RulePainter>>(dialog)) return {"Paint a rule", 800};
  if (std::holds_alternative<std::shared_ptr<ProjectStarter>>(dialog)) return {"New project", 680};
  if (std::holds_alternative<std::shared_ptr<SheetEditor>>(dialog)) return {"Sheets and pictures", 0};
  const std::array<Frame, 6> sheets{{{"Commands", 520},
                                     {"Shortcuts", 620},
                                     {"Preferences", 460},
                                     {"Generate levels", 940},
                                     {"Export", 640},
                                     {"Library of mechanics", 1040}}};
  return sheets.at(static_cast<std::size_t>(std::get<DialogId>(dialog)));
}

const char* keys_of_answer(bool is_first, bool is_last) {
  if (is_first) return is_last ? "  (Enter or Escape)" : "  (Enter)";
  return is_last ? "  (Escape)" : "";
}

void draw_question(Ui& ui, DialogState& state, const Question& question) {
  wrapped(shortened(question.text, kLongestQuestion));
  ImGui::Spacing();
  for (const Question::Choice& choice : question.choices) {
    const bool is_first = &choice == &question.choices.front();
    const bool is_last = &choice == &question.choices.back();
    if (!is_first) same_line_if_fits(button_width(choice.label));
    const bool by_key =
        !state.is_new && ((is_first && enter_pressed()) || (is_last && compat::key_pressed(ImGuiKey_Escape)));
    const std::string help = choice.label + keys_of_answer(is_first, is_last);
    if (button(ui, choice.label, help, is_first) || by_key) state.finish(choice.run);
  }
}

void draw_prompt(Ui& ui, DialogState& state, Prompt& prompt) {
  text(prompt.label);
  if (state.is_new) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered = text_input(ui, "prompt", "Enter accepts it.", prompt.text, "",
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

  if (!prompt.complaint.empty()) wrapped(prompt.complaint, ui.theme.bad);
  if (!accept_or_cancel(ui, state, "OK", "Accept the name  (Enter)") && !entered) return;
  const std::optional<std::string> refusal = prompt.accept(prompt.text);
  prompt.complaint = refusal.value_or("");
  if (!refusal) state.finish();
}

void draw_contents(Ui& ui, DialogState& state, Dialog& dialog) {
  if (const auto* question = std::get_if<Question>(&dialog)) return draw_question(ui, state, *question);
  if (auto* prompt = std::get_if<Prompt>(&dialog)) return draw_prompt(ui, state, *prompt);
  if (const auto* request = std::get_if<FileRequest>(&dialog)) return draw_file_dialog(ui, state, *request);
  if (auto* plan = std::get_if<ResizePlan>(&dialog)) return draw_resize_dialog(ui, state, *plan);
  if (const auto* importer = std::get_if<std::shared_ptr<Importer>>(&dialog))
    return draw_import_dialog(ui, state, *importer);
  if (const auto* painter = std::get_if<std::shared_ptr<RulePainter>>(&dialog))
    return draw_paint_rule_dialog(ui, state, *painter);
  if (const auto* starter = std::get_if<std::shared_ptr<ProjectStarter>>(&dialog))
    return draw_new_project_dialog(ui, state, *starter);
  if (const auto* sheets = std::get_if<std::shared_ptr<SheetEditor>>(&dialog))
    return draw_sheet_dialog(ui, state, *sheets);
  switch (std::get<DialogId>(dialog)) {
    case DialogId::commands: return draw_command_palette(ui, state);
    case DialogId::shortcuts: return draw_shortcuts(ui, state);
    case DialogId::preferences: return draw_preferences(ui, state);
    case DialogId::generate: return draw_generate_dialog(ui, state);
    case DialogId::export_levels: return draw_export_dialog(ui, state);
    case DialogId::library: return draw_library_dialog(ui, state);
  }
}

/// Under the buttons, which so stay where they are.
void draw_notices_since(Ui& ui, double time) {
  for (const Notice& notice : ui.editor.notices) {
    if (notice.since < time) continue;
    wrapped(printable(shortened(notice.text, 400)), ui.theme.accent);
    ui.mark("notice:" + notice.text);
  }
}

}  // namespace

bool enter_pressed() { return compat::key_pressed(ImGuiKey_Enter) || compat::key_pressed(compat::kKeypadEnter); }

bool accept_or_cancel(Ui& ui, DialogState& state, const std::string& accept, const Tip& help) {
  ImGui::Spacing();
  const bool accepted = button(ui, accept, help, true);
  ImGui::SameLine();
  if (button(ui, "Cancel", "Close this, and change nothing  (Escape)") || compat::key_pressed(ImGuiKey_Escape))
    state.finish();
  return accepted;
}

void close_button(Ui& ui, DialogState& state) {
  ImGui::Spacing();
  if (button(ui, "Close", "Close this  (Escape)") || compat::key_pressed(ImGuiKey_Escape)) state.finish();
}

void DialogView::draw(Ui& ui) {
  std::deque<Dialog>& dialogs = ui.editor.dialogs;
  if (dialogs.empty()) return;
  const Frame frame = frame_of(dialogs.front());
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (ui.is_reporting) ui.report.set("dialog", frame.title);
  if (!ImGui::IsPopupOpen(kPopup)) ImGui::OpenPopup(kPopup);
  // A resize is previewed on the canvas, so its dialog keeps out of the way.
  const bool is_aside = std::holds_alternative<ResizePlan>(dialogs.front());
  const float top = screen.y * (screen.y < ui.px(700) && !is_aside ? 0.04F : 0.12F);
  ImGui::SetNextWindowPos({is_aside ? screen.x - ui.px(16) : screen.x / 2, top}, ImGuiCond_Always,
                          {is_aside ? 1.0F : 0.5F, 0});
  ImGui::SetNextWindowSize({std::min(ui.px(frame.width), screen.x), 0});
  ImGui::SetNextWindowSizeConstraints({}, {screen.x, screen.y * 0.99F - top});
  if (frame.width == 0) {
    ImGui::SetNextWindowPos(screen * 0.015F);
    ImGui::SetNextWindowSize(screen * 0.97F);
    ImGui::SetNextWindowSizeConstraints({}, screen);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(ui.px(14), ui.px(12)));
  ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg].w = is_aside ? 0 : 0.4F;
  const bool is_shown = ImGui::BeginPopupModal((as_label(frame.title) + kPopup).c_str(), nullptr,
                                               ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_shown) return;
  draw_contents(ui, state_, dialogs.front());
  draw_notices_since(ui,
                     ui.editor.now - (state_.is_new ? 0 : ImGui::GetTime() - state_.opened_at) - kNoticeLeadSeconds);
  if (std::exchange(state_.is_new, false)) state_.opened_at = ImGui::GetTime();
  ui.wants_frame |= ImGui::GetTime() - state_.opened_at < kFadeSeconds;
  if (state_.is_done) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (!state_.is_done) return;
  dialogs.pop_front();
  ui.on_next_chord = nullptr;
  if (state_.then) ui.later(std::move(state_.then));
  state_ = {};
}

}  // namespace gridwright::editor
