#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/ui/controls.hpp"

/// The search of a long list.
namespace gridwright::editor {

/// What has been typed, and the row that Enter would take.
struct ListSearch {
  std::string query;
  std::size_t highlighted = 0;
  bool has_moved = false;   ///< By a key in this frame, so the list should scroll to it.
  bool is_entered = false;  ///< Enter was pressed in this frame.
  int step = 0;             ///< 1 for Down in this frame, and -1 for Up.

  /// Whether the text has every word of the query.
  bool matches(std::string_view text) const;
  /// Call once a frame, after `search_field`. Up and Down go round the rows, and this returns the one that Enter took.
  std::optional<std::size_t> steer(std::size_t rows);
};

/// It is as wide as the next item would be. Escape empties it.
void search_field(Ui& ui, const std::string& name, ListSearch& search, const char* hint = "Search");

/// Starts a drop-down list whose rows are controls of their own, such as check boxes, and takes the keyboard.
const ListSearch& popup_search(Ui& ui, const std::string& name);

struct Option {
  std::string label;
  std::string help{};            ///< The search looks here too.
  const Piece* piece = nullptr;  ///< Drawn before the label.
  std::string name{};            ///< For `Ui::mark`, if that is not the label.
  bool is_current = false;
};

/// Fills a drop-down list or a popup, and closes it on a choice. A long list gets a search, which has the keyboard.
/// `help` is for options that have none.
std::optional<std::size_t> pick_option(Ui& ui, const std::string& name, const Tip& help,
                                       const std::vector<Option>& options);

}  // namespace gridwright::editor
