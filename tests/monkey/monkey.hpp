#pragma once

#include <map>
#include <set>

#include "engine/mechanisms/random.hpp"
#include "tests/monkey/rig.hpp"
#include "tests/monkey/undo_check.hpp"

namespace gridwright::testing {

/// Works the editor at random, leaning towards the controls and commands that it has tried least. The seed fixes its
/// choices; what the editor offers also depends on how far a search in the background has got. For use in a Sandbox.
class Monkey {
 public:
  explicit Monkey(std::uint32_t seed);

  /// Makes at least so many inputs, or stops at the first failed expectation. Then checks undo and redo.
  void play(int inputs);

 private:
  struct Habit {
    int weight;
    void (Monkey::*act)();
  };

  bool chance(int percent) { return static_cast<int>(random_.below(100)) < percent; }
  float between(float low, float high) { return low + static_cast<float>(random_.fraction()) * (high - low); }
  /// Likelier to be one that has been chosen seldom.
  std::string fresh_one(const std::vector<std::string>& names);
  void follow_one(std::initializer_list<Habit> habits);

  void act();
  bool get_unstuck();
  void let_searches_run();
  void look();
  void restart();

  void use_control();
  void open_panel();
  void use_popup();
  void click_anywhere();
  void use_board();
  void run_command();
  void run(const std::string& command_id);
  void make_moves();
  void switch_mode();
  void fill_field();
  std::string words_for_field();
  void press_any_key();
  void press_and_forget();
  void turn_wheel();
  void resize_window();
  void drop_file();
  void disturb();
  void work(ImVec2 place);
  ImVec2 anywhere();

  Mulberry32 random_;
  std::vector<std::string> sample_inputs_;
  Rig rig_;
  UndoCheck undo_;
  std::map<std::string, int> tries_;
  std::set<std::string> seen_;
  std::string dialog_;
  std::string last_control_;
  Value under_popups_;  ///< The controls that there were before a popup came over them.
  bool is_holding_ = false;
};

}  // namespace gridwright::testing
