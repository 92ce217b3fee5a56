#include <fmt/core.h>

#include <limits>

#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/solving/workbench.hpp"
#include "app/editor/ui/task_view.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kFormWidth = 290;
constexpr float kGenerateHeight = 390;
constexpr float kPictureSide = 128;
constexpr std::size_t kColumns = 4;
constexpr double kMostLevels = 10'000;

template <class Number>
void number_row(Ui& ui, const char* label, const std::string& help, Number& value, double low, double high) {
  form_row(label, help);
  auto typed = static_cast<std::int64_t>(value);
  const std::int64_t step = 1;
  ImGui::InputScalar((std::string("##") + label).c_str(), ImGuiDataType_S64, &typed,
                     high == kMostLevels ? &step : nullptr);
  value = static_cast<Number>(std::clamp(static_cast<double>(typed), low, high));
  ui.mark(std::string("generate.") + label);
  tip(help);
}

void text_row(Ui& ui, const char* label, const std::string& help, std::string& value, const char* hint) {
  form_row(label, help);
  ImGui::InputTextWithHint((std::string("##") + label).c_str(), hint, &value);
  ui.mark(std::string("generate.") + label);
  tip(help);
}

void draw_form(Ui& ui, RecipeForm& form) {
  faint(ui,
        "This level is the template. Pieces are shuffled over the cells that you have painted with the vary brush, or "
        "else over all of its floor.");
  if (!begin_form(ui, "recipe", 70)) return;
  number_row(ui, "Count", "How many levels to make.", form.count, 1, kMostLevels);
  number_row(ui, "Seed", "The same seed gives the same levels.", form.seed, 0,
             std::numeric_limits<std::uint32_t>::max());
  text_row(ui, "Place", "Pieces to add, and how many. Prefabs joined by + come in equal numbers.", form.place,
           "such as wall=3..8 box+exit=2");
  text_row(ui, "Minimum", "Keep only levels whose minimum is in this range: 12, 10..30, 20.. or ..40.", form.minimum,
           "any, or such as 10..30");
  form_row("Maze", "");
  ImGui::Checkbox("Carve a maze first", &form.maze);
  ui.mark("generate.Maze");
  number_row(ui, "Attempts", "The most to make before giving up. With 0, it follows from the count.", form.attempts, 0,
             1e9);
  number_row(ui, "States", "An attempt whose search needs more states than this is dropped.", form.max_states, 1, 1e12);
  ImGui::EndTable();
}

void draw_start(Ui& ui, Generation& generation) {
  if (generation.task.is_busy()) return draw_progress(ui, generation.task);
  const Result<Recipe> recipe = generation.form.recipe();
  ImGui::BeginDisabled(!recipe);
  if (button(ui, "Generate", "Keeps levels that are proved solvable, no two alike", true)) generation.start();
  ImGui::SameLine();
  if (button(ui, "Next seed", "Makes other levels from the same recipe")) {
    ++generation.form.seed;
    generation.start();
  }
  ImGui::EndDisabled();
  if (!recipe) wrapped(recipe.error().text(), ui.theme.bad);
}

void draw_card(Ui& ui, DialogState& state, std::size_t index, float width) {
  Generation& generation = ui.editor.workbench->generation;
  const Level& level = generation.levels()[index];
  const float margin = ui.px(5);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(margin, margin);
  const ImVec2 plate(width - 2 * margin, ui.px(kPictureSide));
  if (ImGui::Button(fmt::format("##card{}", index).c_str(), {width, plate.y + 3 * margin + ImGui::GetFontSize()}))
    state.finish([&generation, index] { generation.open(index); });
  ui.mark("generated:" + std::to_string(index));
  tip(printable(level.name) + "\nClick to open it in a tab.");
  if (!ImGui::IsItemVisible()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(3));
  state.thumbnails.draw(ui, generation.task.subject() << 16U | index, level, corner, plate);
  const bool shows_minimum = level.minimum && !ui.editor.settings.hide_verdicts;
  const std::string words =
      fmt::format("#{}  {}", index + 1, shows_minimum ? fmt::format("Minimum {}", *level.minimum) : "");
  list.AddText(corner + ImVec2(0, plate.y + margin), ImGui::GetColorU32(ImGuiCol_Text), words.c_str());
}

void draw_levels(Ui& ui, DialogState& state, const Generation& generation) {
  const Result<Generated>* result = generation.task.result();
  if (generation.task.is_busy()) return faint(ui, "Making levels. Stop keeps those that are done.");
  if (result == nullptr) return faint(ui, "Choose what to vary, and press Generate. The levels appear here.");
  if (!*result) return wrapped(result->error().text(), ui.theme.bad);
  wrapped(printable((*result)->summary));
  state.thumbnails.follow(ui);
  ImGui::BeginChild("cards");
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x + spacing) / kColumns - spacing);
  for (std::size_t i = 0; i < generation.levels().size(); ++i) {
    if (i % kColumns != 0) ImGui::SameLine();
    draw_card(ui, state, i, width);
  }
  ImGui::EndChild();
}

}  // namespace

void draw_generate_dialog(Ui& ui, DialogState& state) {
  if (ui.editor.tab() == nullptr) return state.finish();
  Generation& generation = ui.editor.workbench->generation;
  const float height = std::min(ui.px(kGenerateHeight), ImGui::GetIO().DisplaySize.y * 0.88F - ui.px(100));
  ImGui::BeginChild("form", {ui.px(kFormWidth), height});
  draw_form(ui, generation.form);
  draw_start(ui, generation);
  ImGui::EndChild();
  ImGui::SameLine(0, ui.px(16));
  ImGui::BeginChild("levels", {0, height});
  draw_levels(ui, state, generation);
  ImGui::EndChild();
  if (accept_or_cancel(ui, state, ""); !generation.levels().empty()) {
    align_right(button_width("Save all in a folder..."));
    if (button(ui, "Save all in a folder...", "", true)) state.finish([&generation] { generation.save_all(); });
  }
  if (state.is_done) generation.task.stop();
}

}  // namespace gridwright::editor
