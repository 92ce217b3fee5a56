#include "app/editor/shell/start_screen.hpp"

#include <fmt/core.h>

#include "app/editor/ui/command_controls.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/project_starter.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/traits.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

constexpr float kSideWidth = 290;
constexpr float kLeastCardWidth = 132;
constexpr float kCardPicture = 64;
constexpr std::size_t kMostRecentShown = 6;
constexpr std::size_t kPicturesAFrame = 6;

void draw_welcome(Ui& ui) {
  static const Resolver built_ins(Level{}, standard_catalog());
  for (int shown = 0; const std::string& name : built_ins.prefab_names()) {
    if (layer_of(*built_ins.prefab(name)) == Layer::terrain || ++shown > 6) continue;
    piece_picture(ui, *built_ins.prefab(name), ui.px(40));
    ImGui::SameLine();
  }
  ImGui::NewLine();
  ImGui::PushFont(ui.theme.large);
  text("Gridwright");
  ImGui::PopFont();
  faint(ui, "Paint a level, play it at once, and learn the fewest actions that win it.");
  ImGui::Spacing();
  command_button(ui, "file.new_project", "New project...", true);
  ImGui::SameLine();
  command_button(ui, "file.open_project", "Open project...");
  command_button(ui, "file.new", "New level");
  ImGui::SameLine();
  command_button(ui, "file.open", "Open...");
  ImGui::SameLine();
  command_button(ui, "file.open_folder", "Open folder...");
}

void draw_piece_examples(Ui& ui) {
  if (piece_examples().empty()) return;
  heading(ui, "One piece at a time");
  if (!ImGui::BeginTable("examples", 2)) return;
  for (const BundledLevel& example : piece_examples()) {
    ImGui::TableNextColumn();
    if (list_row(ui, "example:" + example.stem, cut_to_width(example.level.name, ImGui::GetContentRegionAvail().x),
                 as_line(example.level.message) + "\nClick to open a copy."))
      ui.later([&ui, &example] { open_example(ui.editor, example.path); });
  }
  ImGui::EndTable();
}

}  // namespace

void StartScreen::draw_recent(Ui& ui) {
  std::vector<std::string> recent = ui.editor.settings.recent;
  heading(ui, "Recent");
  if (recent.empty())
    faint(ui,
          "What you open is listed here. You can also drop a file, a folder or a PuzzleScript game on this window.");
  for (const std::string& path : recent) {
    if (project_names_.contains(path)) continue;
    project_names_[path] = is_project(path) ? name_of_folder(project_folder(path)) : "";
  }
  std::stable_partition(recent.begin(), recent.end(),
                        [&](const std::string& path) { return !project_names_[path].empty(); });
  recent.resize(std::min(recent.size(), kMostRecentShown));
  for (const std::string& path : recent) {
    const std::string& project = project_names_[path];
    const std::string name =
        project.empty() ? fs::path(path).filename().string() : std::string(icon::kGem) + " " + project;
    if (list_row(ui, "recent:" + path, cut_to_width(name, ImGui::GetContentRegionAvail().x), as_line(path)))
      ui.later([&ui, path] { open_path(ui.editor, path); });
  }
}

void StartScreen::draw_example_game(Ui& ui) {
  const ShownTemplate* game = example_game();
  if (game == nullptr) return;
  const ImVec2 plate(std::floor(std::min(ui.px(230), ImGui::GetContentRegionAvail().x / 2)), std::floor(ui.px(150)));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (hot_area(ui, "example_game", "Click to play it.", plate)) ui.run_later("file.play_example");
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(4));
  example_picture_.follow(ui);
  if (game->picture) example_picture_.draw(ui, 0, *game->picture, corner, plate);
  ImGui::SameLine(0, ui.px(16));
  ImGui::BeginGroup();
  ImGui::Dummy({0, ui.px(6)});
  text("An example game, with " + counted(static_cast<long long>(game->levels), "level"), ui.theme.faint);
  ImGui::PushFont(ui.theme.large);
  text(as_line(game->about.title));
  ImGui::PopFont();
  wrapped(game->about.description);
  ImGui::Spacing();
  command_button(ui, "file.play_example", std::string(icon::kPlay) + " Play it", true);
  ImGui::SameLine();
  command_button(ui, "file.copy_example", "Start a copy...");
  ImGui::EndGroup();
  ImGui::Dummy({0, ui.px(10)});
}

void StartScreen::draw_card(Ui& ui, std::size_t place, ImVec2 size) {
  const BundledLevel& shown = campaign_levels()[place];
  const std::string title = fmt::format("{}  {}", place + 1, shown.level.name);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  if (sized_button(ui, fmt::format("campaign:{}", place + 1), "", as_line(title) + "\n" + as_line(shown.level.message),
                   size))
    ui.later([&ui, place] { play_campaign_level(ui.editor, place); });
  if (!ImGui::IsItemVisible()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float margin = ui.px(4);
  const ImVec2 corner = first + ImVec2(margin, margin);
  const ImVec2 plate(size.x - 2 * margin, ui.px(kCardPicture));
  list.AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(3));
  if (place < pictures_shown_) thumbnails_.draw(ui, place, shown.level, corner, plate);
  list.AddText(corner + ImVec2(ui.px(2), plate.y + ui.px(3)), ImGui::GetColorU32(ImGuiCol_Text),
               displayed(cut_to_width(title, plate.x - ui.px(2))).c_str());
  if (const int earned = stars_earned(ui.editor.settings, shown); earned > 0) {
    const std::string stars = stars_text(earned);
    const ImVec2 extent = ImGui::CalcTextSize(stars.c_str()) + ImVec2(ui.px(4), ui.px(2));
    list.AddRectFilled(corner + plate - extent, corner + plate, with_alpha(ui.theme.bar, 235), ui.px(3));
    list.AddText(corner + plate - extent + ImVec2(ui.px(2), ui.px(1)), ui.theme.star, stars.c_str());
  }
  if (place == campaign_level_to_play(ui.editor.settings))
    list.AddRect(first, first + size, ui.theme.accent, ui.px(4), 0, ui.px(2));
}

void StartScreen::draw_campaign(Ui& ui) {
  const std::vector<BundledLevel>& levels = campaign_levels();
  ImGui::AlignTextToFramePadding();
  heading(ui, "Campaign");
  if (levels.empty())
    return faint(ui, "The bundled levels were not found. Set GRIDWRIGHT_DATA to the folder that has them.");
  const auto won = std::ranges::count_if(
      levels, [&](const BundledLevel& each) { return stars_earned(ui.editor.settings, each) > 0; });
  ImGui::SameLine();
  text(won == 0 ? fmt::format("{} levels that teach every piece", levels.size())
                : fmt::format("{} of {} won", won, levels.size()),
       ui.theme.faint);
  const std::string play = fmt::format("{} Play level {}", icon::kPlay, campaign_level_to_play(ui.editor.settings) + 1);
  align_right(button_width(play));
  command_button(ui, "campaign.continue", play);

  thumbnails_.follow(ui, true);
  ui.wants_frame |= pictures_shown_ < levels.size();
  pictures_shown_ = std::min(levels.size(), pictures_shown_ + kPicturesAFrame);
  ImGui::BeginChild("cards");
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + spacing;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / (ui.px(kLeastCardWidth) + spacing)));
  const ImVec2 size(std::floor(room / static_cast<float>(columns) - spacing), ui.px(kCardPicture + 26));
  for (std::size_t place = 0; place < levels.size(); ++place) {
    if (place % columns != 0) ImGui::SameLine();
    draw_card(ui, place, size);
  }
  ImGui::EndChild();
}

void StartScreen::draw(Ui& ui) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size(std::clamp(room.x - ui.px(32), 1.0F, ui.px(1220)),
                    std::clamp(room.y - ui.px(24), 1.0F, ui.px(700)));
  const ImVec2 spare = (room - size) * 0.5F;
  ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(std::floor(spare.x), std::floor(spare.y)));
  const float side = std::min(ui.px(kSideWidth), size.x / 2);
  ImGui::BeginChild("start", {side, size.y});
  draw_welcome(ui);
  ImGui::Dummy({0, ui.px(10)});
  draw_recent(ui);
  ImGui::Dummy({0, ui.px(10)});
  draw_piece_examples(ui);
  ImGui::EndChild();
  ImGui::SameLine(0, ui.px(30));
  ImGui::BeginChild("campaign", {std::max(1.0F, size.x - side - ui.px(30)), size.y});
  draw_example_game(ui);
  draw_campaign(ui);
  ImGui::EndChild();
}

}  // namespace gridwright::editor
