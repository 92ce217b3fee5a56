#include <fmt/core.h>

#include <limits>

#include "app/editor/core/searches.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/ui/task_view.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kFormWidth = 290;
constexpr float kGenerateHeight = 390;
constexpr float kPictureSide = 128;
constexpr std::size_t kColumns = 4;
constexpr std::int64_t kMostLevels = 10'000;

template <class Number>
void number_row(Ui& ui, const std::string& label, const Tip& help, Number& value, std::int64_t low, std::int64_t high) {
  value = static_cast<Number>(number_input(ui, "generate." + label, form_row(label, help),
                                           static_cast<std::int64_t>(value), low, high, high == kMostLevels ? 1 : 0));
}

void text_row(Ui& ui, const std::string& label, const Tip& help, std::string& value, const char* hint) {
  text_input(ui, "generate." + label, form_row(label, help), value, hint);
}

void draw_form(Ui& ui, RecipeForm& form) {
  const bool is_game = ui.document().is_in_game();
  faint(ui, is_game ? "This level is the template. Objects are shuffled over the cells that you have selected, or else "
                      "over all that are free."
                    : "This level is the template. Pieces are shuffled over the cells that you have painted with the "
                      "vary brush, or "
                      "else over all of its floor.");
  if (!begin_form(ui, "recipe", 70)) return;
  number_row(ui, "Count", "How many levels to make.", form.count, 1, kMostLevels);
  number_row(ui, "Seed", "The same seed gives the same levels.", form.seed, 0,
             std::numeric_limits<std::uint32_t>::max());
  text_row(ui, "Place", "Pieces to add, and how many. Prefabs joined by + come in equal numbers.", form.place,
           is_game ? "such as wall=3..8 crate+target=2" : "such as wall=3..8 box+exit=2");
  text_row(ui, "Minimum", "Keep only levels whose minimum is in this range: 12, 10..30, 20.. or ..40.", form.minimum,
           "any, or such as 10..30");
  check_box(ui, "generate.Solvable", "Solvable is enough",
            form_row("Proof",
                     "Ends each search at its first win, so a level may get no minimum. A range is still proved: "
                     "a win is found below its top, and none is possible below its bottom."),
            form.any_win);
  check_box(ui, "generate.Maze", "Carve a maze first",
            form_row("Maze", "Fills the cells that vary with corridors, before pieces are placed."), form.maze);
  number_row(ui, "Attempts", "The most to make before giving up. With 0, it follows from the count.", form.attempts, 0,
             1'000'000'000);
  number_row(ui, "States", "An attempt whose search needs more states than this is dropped.", form.max_states, 1,
             1'000'000'000'000);
  ImGui::EndTable();
}

void draw_start(Ui& ui, Generation& generation) {
  if (generation.task.is_busy()) return draw_progress(ui, generation.task);
  const Result<Recipe> recipe = generation.form.recipe();
  ImGui::BeginDisabled(!recipe);
  if (button(ui, "Generate", "Keeps levels that are proved solvable, no two alike", true))
    ui.editor.searches->generate();
  ImGui::SameLine();
  if (button(ui, "Next seed", "Makes other levels from the same recipe")) {
    ++generation.form.seed;
    ui.editor.searches->generate();
  }
  ImGui::EndDisabled();
  if (!recipe) wrapped(recipe.error().text(), ui.theme.bad);
}

void draw_card(Ui& ui, DialogState& state, std::size_t index, float width) {
  Generation& generation = ui.editor.searches->generation;
  const Level& level = generation.levels()[index];
  const float margin = ui.px(5);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(margin, margin);
  const ImVec2 plate(width - 2 * margin, ui.px(kPictureSide));
  if (sized_button(ui, "generated:" + std::to_string(index), "",
                   as_line(level.name) +
                       (ui.document().is_in_game() ? "\nClick to add it to the game." : "\nClick to open it in a tab."),
                   {width, plate.y + 3 * margin + ImGui::GetFontSize()}))
    state.finish([&ui, index] { ui.editor.searches->open_generated(index); });

  if (!ImGui::IsItemVisible()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(3));
  state.thumbnails.draw(ui, generation.task.subject() << 16U | index, level, corner, plate);
  std::string words = fmt::format("#{}  ", index + 1);
  if (!ui.editor.settings.hide_verdicts)
    words += fmt::format("{} {}", level.minimum ? "Minimum" : "Solvable in", level.solution->size());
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
  Generation& generation = ui.editor.searches->generation;
  const float height = std::min(ui.px(kGenerateHeight), ImGui::GetIO().DisplaySize.y * 0.88F - ui.px(100));
  ImGui::BeginChild("form", {ui.px(kFormWidth), height});
  draw_form(ui, generation.form);
  draw_start(ui, generation);
  ImGui::EndChild();
  ImGui::SameLine(0, ui.px(16));
  ImGui::BeginChild("levels", {0, height});
  draw_levels(ui, state, generation);
  ImGui::EndChild();
  if (close_button(ui, state); !generation.levels().empty()) {
    const bool is_game = ui.document().is_in_game();
    const char* label = is_game ? "Add all to the game" : "Save all in a folder...";
    align_right(button_width(label));
    if (button(ui, label, is_game ? "They follow this level." : "Writes each as a level file.", true))
      state.finish([&ui] { ui.editor.searches->save_generated(); });
  }
  if (state.is_done) generation.task.stop();
}

}  // namespace gridwright::editor
