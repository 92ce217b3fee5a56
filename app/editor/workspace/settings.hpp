#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/editor/jobs/search_settings.hpp"
#include "engine/base/cell.hpp"
#include "engine/base/result.hpp"

namespace gridwright::editor {

/// The sizes of the panels round the canvas, in pixels at a scale of 1.
struct Layout {
  double left = 252;
  double right = 320;
  double bottom = 140;
  double bottom_in_play = 176;
  double rules = 300;
  double left_lower = 208;
  double right_lower = 176;
  double right_lower_in_play = 320;
  std::map<std::string, std::string> open_tabs;  ///< By dock.

  bool operator==(const Layout&) const = default;
};

inline constexpr double kSmallestScale = 0.75;
inline constexpr double kLargestScale = 3;

struct Settings : SearchSettings {
  bool light_theme = false;
  double scale = 0;  ///< 0 follows the screen.
  bool touchpad = false;
  bool animate = true;
  bool guide_seen = false;
  std::string textures = "workshop";
  std::set<std::string> overlays{"grid", "links"};
  std::vector<std::string> hidden_prefabs;  ///< The built-in ones that the palette leaves out, outside a project.
  std::vector<std::string> recent;
  std::map<std::string, std::vector<std::string>> shortcuts;  ///< By command, where they differ from its own.
  std::map<std::string, int> campaign_stars;  ///< The most earned on each level won, by its file's stem.
  Layout layout;
  Size window;

  void remember_file(const std::string& path);
  bool operator==(const Settings&) const = default;
};

/// Never fails: whatever is missing, damaged or out of range keeps its default.
Settings load_settings(const std::string& path);
/// Why the file is not read in full: it is damaged, or from a newer Gridwright. Nothing if there is no file.
std::optional<Error> settings_problem(const std::string& path);
/// Never replaces a newer Gridwright's file, and keeps a damaged one as PATH.damaged.
Result<Done> save_settings(const Settings& settings, const std::string& path);
/// Saves what has changed from `base` to `mine`, on top of whatever other editors have saved meanwhile. Returns what
/// the file then holds.
Result<Settings> save_changed_settings(const Settings& base, const Settings& mine, const std::string& path);

}  // namespace gridwright::editor
