#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/editor/tools/toolbox.hpp"
#include "app/editor/workspace/browser.hpp"
#include "app/editor/workspace/dialogs.hpp"
#include "app/editor/workspace/open_project.hpp"
#include "app/editor/workspace/recovery.hpp"
#include "app/editor/workspace/settings.hpp"
#include "app/editor/workspace/tab.hpp"
#include "app/editor/workspace/textures.hpp"

namespace gridwright::editor {

/// What the editor needs from the machine around it. Tests give it their own.
struct Host {
  std::string config_folder;
  std::string state_folder;
  std::function<std::string()> read_clipboard;
  std::function<void(const std::string&)> write_clipboard;
  /// Called from any thread when the next update has something to do.
  std::function<void()> wake{};
};

struct Notice {
  std::string text;
  double since = 0;
};

/// The open levels and their files, the settings, the tool in hand, and what the designer is being asked or told.
class Workspace {
 public:
  Workspace(Host machine, const Catalog& rules, Style style);

  /// Saves the settings. After a quit that the designer confirmed, also removes the recovery files.
  void shut_down();

  const std::vector<std::unique_ptr<Tab>>& tabs() const { return tabs_; }
  /// Null while the start screen, the browser or a project is showing.
  Tab* tab() const { return active_; }
  Tab* find_tab(std::uint64_t key) const;
  Tab& add_tab(Level level);
  void show(Tab* shown);
  void remove_tab(Tab& closed);
  bool is_playing() const { return active_ != nullptr && active_->play; }
  bool is_editing() const { return active_ != nullptr && !active_->play; }

  const std::vector<std::unique_ptr<OpenProject>>& projects() const { return projects_; }
  /// The one whose own tab is in front, if any.
  OpenProject* shown_project() const { return shown_project_; }
  /// That, or else the one that the level in front is in.
  OpenProject* project() const { return active_ != nullptr ? project_of(*active_) : shown_project_; }
  OpenProject* project_of(const Tab& tab) const;
  OpenProject& add_project(std::shared_ptr<ProjectDocument> document);
  void show_project(OpenProject* shown);
  /// With the tabs of its levels.
  void remove_project(OpenProject& closed);

  /// Starts at turn 0, with any earlier play replayed on the level. Refuses an invalid level, and shows why.
  bool start_play();

  /// Says what replaying a play on the edited level did to it.
  void tell_of(const Debugger::LevelChange& change);

  void notify(std::string text);
  void complain(const std::string& title, const Error& error);
  void ask(Dialog dialog);
  /// Selects an entity and brings it into view.
  void go_to(Spot spot);
  std::vector<Recovery::Unsaved> unsaved() const;

  const Host host;
  const Catalog& catalog;
  Settings settings;
  Textures textures;
  Toolbox toolbox;
  Recovery recovery;
  Worker browsing;  ///< The browser's, kept here so that closing it waits for no search.
  std::unique_ptr<Browser> browser;
  std::deque<Dialog> dialogs;  ///< The first is showing.
  std::deque<Notice> notices;
  std::string panel_to_show;
  bool panels_hidden = false;
  bool quitting = false;
  double now = 0;
  Worker replayer;  ///< Of a parked play, on its edited level.
  Worker exporter;  ///< Of a GIF. Its monitor's depth is the percentage done.
  Worker reviewer;  ///< Of the problems and overlays of the level that is showing.

 protected:
  /// Takes in finished work and changes on disk. Returns whether there is news to draw.
  bool update_workspace(double time);

 private:
  void review_in_background();
  void follow_level();
  bool watch_disk();
  void save_settings_if_changed();

  std::vector<std::unique_ptr<Tab>> tabs_;
  Tab* active_ = nullptr;
  std::vector<std::unique_ptr<OpenProject>> projects_;
  OpenProject* shown_project_ = nullptr;
  Settings saved_settings_;  ///< As this editor had them when it last read or wrote the file.
  Settings tried_settings_;  ///< So that a failure is told of once.
  double next_look_at_disk_ = 0;
  std::pair<std::uint64_t, ReviewWishes> reviewing_;
  std::uint64_t seen_selection_ = 0;
  Selection seen_spots_;
};

}  // namespace gridwright::editor
