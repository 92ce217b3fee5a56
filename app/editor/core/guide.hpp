#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gridwright::editor {

class Editor;
struct Settings;
struct Tab;

/// The tour for a new user. It has a level of its own, and moves on when it sees that each step has been done there.
class Guide {
 public:
  enum class Step { closed, offered, agent, exit, walls, play, solve, watch, rewind, inside, ship, finished };

  struct Advice {
    /// A command's id in braces stands for its shortcut, in brackets, or for nothing if it has none.
    std::string words;
    std::vector<std::string> controls{};  ///< To point at, by the names that `Ui::mark` gives them.
    bool is_elsewhere = false;            ///< Another tab is in front of the guide's.
  };

  /// Invites someone who has neither taken nor refused it.
  void offer(const Settings& settings);
  /// From the first step, on a new level.
  void begin(Editor& editor);
  void close(Editor& editor);
  void show_its_level(Editor& editor) const;
  /// Returns whether it has moved on.
  bool update(Editor& editor);

  Step step() const { return step_; }
  const char* step_name() const;
  Advice advice(const Editor& editor) const;

 private:
  bool is_done(const Editor& editor, const Tab& tab) const;
  Advice advice_on(const Editor& editor, const Tab& tab) const;

  Step step_ = Step::closed;
  std::uint64_t tab_key_ = 0;
  int last_turn_seen_ = 0;
  bool has_seen_export_unwritten_ = false;
};

}  // namespace gridwright::editor
