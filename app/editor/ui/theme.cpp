#include "app/editor/ui/theme.hpp"

#include <cmath>
#include <initializer_list>
#include <string>

#include "app/editor/platform/imgui_compat.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 rgb(unsigned hex) { return IM_COL32(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU, 255); }

std::string find_font(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    for (const std::string& folder : font_folders()) {
      if (file_stamp(folder + name) != 0) return folder + name;
    }
  }
  return "";
}

std::string find_roboto(const char* weight) {
  return find_font({(std::string("truetype/roboto/unhinted/RobotoTTF/Roboto-") + weight + ".ttf").c_str()});
}

/// The first font that has a character draws it, so DejaVu fills in what that lacks, and the system's fonts the rest.
ImFont* load_font(const std::string& preferred, float size) {
  // Latin, Greek, Cyrillic, Vietnamese, punctuation and arrows.
  static const ImWchar kText[] = {0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x2000, 0x206F,
                                  0x20AC, 0x20AC, 0x2190, 0x2193, 0xFFFD, 0xFFFD, 0};
  static const ImWchar kIcons[] = {0xF000, 0xF2E0, 0};
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(size);
  config.OversampleH = 2;
  compat::exclude_glyphs(config, kIcons);  // DejaVu has signs of its own there.
  ImFont* font = nullptr;
  for (const std::string& path : {preferred, find_font({"truetype/dejavu/DejaVuSans.ttf", "TTF/DejaVuSans.ttf",
                                                        "dejavu-sans-fonts/DejaVuSans.ttf"})}) {
    if (path.empty()) continue;
    font = fonts.AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, kText);
    config.MergeMode = true;
  }
  if (font == nullptr) font = fonts.AddFontDefault(&config);
  config.MergeMode = true;
  config.GlyphMinAdvanceX = config.SizePixels;
  compat::exclude_glyphs(config, nullptr);
  const std::string icons =
      find_font({"truetype/font-awesome/fontawesome-webfont.ttf", "fontawesome/fontawesome-webfont.ttf"});
  if (!icons.empty()) fonts.AddFontFromFileTTF(icons.c_str(), std::round(size * 0.9F), &config, kIcons);
  compat::add_system_glyphs(*font);
  return font;
}

void set_sizes(ImGuiStyle& style, float scale) {
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {7, 5};
  style.ItemInnerSpacing = {5, 4};
  style.CellPadding = {4, 2};
  style.ScrollbarSize = 11;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.ScaleAllSizes(scale);
}

void set_colours(ImGuiStyle& style, const Theme& theme, bool light) {
  const auto pick = [&](unsigned dark_hex, unsigned light_hex) { return rgb(light ? light_hex : dark_hex); };
  const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(pick(0xE3E6EC, 0x1E232C), {ImGuiCol_Text});
  set(theme.faint, {ImGuiCol_TextDisabled});
  set(pick(0x24272F, 0xF4F5F7), {ImGuiCol_WindowBg});
  set(pick(0x2A2E37, 0xFFFFFF), {ImGuiCol_PopupBg});
  set(theme.bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  set(pick(0x3A3F4B, 0xCDD1D9),
      {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(pick(0x191B21, 0xE3E6EB), {ImGuiCol_FrameBg});
  set(pick(0x363B47, 0xDDE1E8), {ImGuiCol_Button});
  set(pick(0x444B5A, 0xCDD4E0), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_TabHovered});
  set(pick(0x36435C, 0xCFDDF5),
      {ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive, ImGuiCol_FrameBgActive});
  set(pick(0x3F4E6B, 0xBED1F2), {ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
  set(theme.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
                     ImGuiCol_SeparatorActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget});
  set(with_alpha(pick(0xFFFFFF, 0x000000), 8), {ImGuiCol_TableRowBgAlt});
  set(IM_COL32_BLACK, {ImGuiCol_ModalWindowDimBg});
  compat::derive_colours(style);
}

}  // namespace

Theme apply_theme(bool light, float scale) {
  Theme theme = light ? Theme{rgb(0x2563D9), rgb(0x17803D), rgb(0xA86200), rgb(0xC92A2A), rgb(0xC98A00),
                              rgb(0xB35900), rgb(0x667080), rgb(0xD3D7DE), rgb(0xE6E8EC), rgb(0xD9480F)}
                      : Theme{rgb(0x5B9CFF), rgb(0x5FD08A), rgb(0xF2B84B), rgb(0xFF6B6B), rgb(0xFFD24D),
                              rgb(0xFFB35C), rgb(0x939BAB), rgb(0x14161B), rgb(0x1C1E25), rgb(0xFFC933)};
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  if (light) ImGui::StyleColorsLight();
  set_sizes(style, scale);
  set_colours(style, theme, light);

  ImGui::GetIO().Fonts->Clear();
  load_font(find_roboto("Regular"), 15 * scale);
  theme.bold = load_font(find_roboto("Medium"), 15 * scale);
  theme.large = load_font(find_roboto("Medium"), 24 * scale);
  theme.code = load_font(find_font({"truetype/dejavu/DejaVuSansMono.ttf", "TTF/DejaVuSansMono.ttf",
                                    "dejavu-sans-mono-fonts/DejaVuSansMono.ttf"}),
                         15 * scale);
  compat::upload_fonts();
  return theme;
}

}  // namespace gridwright::editor
