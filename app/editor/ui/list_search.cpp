#include "app/editor/ui/list_search.hpp"

#include <algorithm>

#include "app/editor/platform/imgui_compat.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostRowsUnsearched = 10;
constexpr std::size_t kMostRowsMeasured = 300;

/// The best first: the very name, then names that start so, names that have it, and help that does.
std::vector<std::size_t> options_found(const std::vector<Option>& options, const ListSearch& search) {
  const std::string typed = lower_case(trim(search.query));
  std::array<std::vector<std::size_t>, 4> ranks;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (typed.empty()) {
      ranks[0].push_back(i);
    } else if (const std::string label = lower_case(options[i].label); label.starts_with(typed)) {
      ranks.at(label == typed ? 0 : 1).push_back(i);
    } else if (search.matches(label + " " + options[i].help)) {
      ranks.at(search.matches(label) ? 2 : 3).push_back(i);
    }
  }
  for (std::size_t i = 1; i < ranks.size(); ++i)
    ranks[0].insert(ranks[0].end(), ranks.at(i).begin(), ranks.at(i).end());
  return std::move(ranks[0]);
}

float options_width(const Ui& ui, const std::vector<Option>& options) {
  float width = 0;
  for (const Option& option : std::span(options).first(std::min(options.size(), kMostRowsMeasured)))
    width = std::max(width, text_size(as_line(option.label)).x + (option.piece != nullptr ? ui.px(34) : 1));
  return std::min(width, std::min(ui.px(560), ImGui::GetIO().DisplaySize.x * 0.7F));
}

bool option_row(Ui& ui, const std::string& list, const Option& option, const Tip& help, bool is_lit, ImVec2 size) {
  const std::string name = list + ":" + (option.name.empty() ? option.label : option.name);
  const std::string& about = option.help.empty() ? help.words : option.help;
  if (option.piece != nullptr) return piece_row(ui, name, *option.piece, option.label, about, is_lit, size.x);
  const std::string shown = cut_to_width(option.label, size.x);
  ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, ImVec2(0, 0.5F));
  const bool clicked = list_row(ui, name, shown, shown == option.label ? about : as_line(option.label) + "\n" + about,
                                is_lit, 0, {0, size.y});
  ImGui::PopStyleVar();
  return clicked;
}

}  // namespace

bool ListSearch::matches(std::string_view text) const {
  return std::ranges::all_of(split(query, ' '),
                             [&](std::string_view word) { return contains_ignoring_case(text, word); });
}

std::optional<std::size_t> ListSearch::steer(std::size_t rows) {
  if (rows == 0) return std::nullopt;
  highlighted = std::min(highlighted, rows - 1);
  if (step != 0) highlighted = (highlighted + (step > 0 ? 1 : rows - 1)) % rows;
  return is_entered ? std::optional(highlighted) : std::nullopt;
}

void search_field(Ui& ui, const std::string& name, ListSearch& search, const char* hint) {
  const std::string before = search.query;
  search.is_entered = text_input(ui, name, "Type to search. Up and Down choose, and Enter takes it.", search.query,
                                 hint, ImGuiInputTextFlags_EnterReturnsTrue);
  const bool is_active = ImGui::IsItemActive();
  if ((is_active || ImGui::IsItemDeactivated()) && compat::key_pressed(ImGuiKey_Escape)) search.query.clear();
  // In a dialog or a list the arrows have no other use, wherever the cursor is.
  const bool has_keys = is_active || (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && !ImGui::IsAnyItemActive() &&
                                      ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows));
  search.step = static_cast<int>(has_keys && compat::key_pressed(ImGuiKey_DownArrow)) -
                static_cast<int>(has_keys && compat::key_pressed(ImGuiKey_UpArrow));
  if (search.query != before) search.highlighted = 0;
  search.has_moved = search.step != 0 || search.query != before;
}

const ListSearch& popup_search(Ui& ui, const std::string& name) {
  static ListSearch search;
  if (ImGui::IsWindowAppearing()) {
    search = {};
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(std::max(ui.px(150), ImGui::GetContentRegionAvail().x));
  search_field(ui, name + ".search", search);
  if (compat::key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  return search;
}

std::optional<std::size_t> pick_option(Ui& ui, const std::string& name, const Tip& help,
                                       const std::vector<Option>& options) {
  // Only one list can be open.
  static ListSearch search;
  static int frames_open = 0;
  if (ImGui::IsWindowAppearing()) {
    const auto current = std::ranges::find(options, true, &Option::is_current);
    search = {.query = "",
              .highlighted = current == options.end() ? 0 : static_cast<std::size_t>(current - options.begin())};
    frames_open = 0;
  }
  const bool is_new = frames_open < 2;
  if (is_new) ++frames_open;
  const bool is_long = options.size() > kMostRowsUnsearched;
  const bool has_pictures = std::ranges::any_of(options, [](const Option& each) { return each.piece != nullptr; });
  const float bar = is_long ? ImGui::GetStyle().ScrollbarSize : 0;
  const ImVec2 row(
      std::max({options_width(ui, options), ImGui::GetContentRegionAvail().x - bar, is_long ? ui.px(150) : 1}),
      has_pictures ? ImGui::GetFrameHeight() - ui.px(3) : ImGui::GetTextLineHeight());
  const float pitch = row.y + ImGui::GetStyle().ItemSpacing.y;
  if (is_long) {
    if (is_new) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(row.x + bar);
    search_field(ui, name + ".search", search);
  }
  const std::vector<std::size_t> found = options_found(options, search);
  std::optional<std::size_t> chosen = is_long ? search.steer(found.size()) : std::nullopt;
  if (is_long) {
    const float most = std::min(ImGui::GetTextLineHeightWithSpacing() * 16, ImGui::GetIO().DisplaySize.y * 0.45F);
    const float height = std::min(most, pitch * static_cast<float>(options.size()));
    ImGui::BeginChild("options", {row.x + bar, height});
    const float top = pitch * static_cast<float>(search.highlighted);
    if (is_new || search.has_moved) ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + pitch - height, top));
  } else {
    // Rows take the list's width and give it none.
    ImGui::Dummy({options_width(ui, options), 0});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  }
  const auto draw = [&](std::size_t i) {
    const Option& option = options[found[i]];
    if (option_row(ui, name, option, help, is_long ? i == search.highlighted : option.is_current, row)) chosen = i;
  };
  if (is_long) {
    clipped_rows(found.size(), draw, pitch);
    if (found.empty()) faint(ui, "Nothing has those words.");
    ImGui::EndChild();
  }
  for (std::size_t i = 0; !is_long && i < found.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    draw(i);
    ImGui::PopID();
  }
  if (chosen || (is_long && (search.is_entered || compat::key_pressed(ImGuiKey_Escape)))) ImGui::CloseCurrentPopup();
  return chosen ? std::optional(found[*chosen]) : std::nullopt;
}

std::optional<std::size_t> choose(Ui& ui, const std::string& name, const Tip& help, const std::string& shown,
                                  const std::vector<std::string>& options,
                                  const std::vector<std::string>& option_help) {
  if (!begin_choice(ui, name, help, shown)) return std::nullopt;
  std::vector<Option> rows;
  for (std::size_t i = 0; i < options.size(); ++i)
    rows.push_back({options[i], i < option_help.size() ? option_help[i] : "", nullptr, "", options[i] == shown});
  const std::optional<std::size_t> chosen = pick_option(ui, name, help, rows);
  ImGui::EndCombo();
  return chosen;
}

}  // namespace gridwright::editor
