#pragma once

#include "app/editor/rules/code_layout.hpp"
#include "app/editor/rules/code_line.hpp"
#include "app/editor/rules/rule_margin.hpp"

namespace gridwright::editor {

/// The text of the rules with its margin and pictures, scrolled and worked by the pointer. It takes typed characters;
/// other keys reach the tab's RuleEditor from the application.
class CodeView {
 public:
  /// Fills the room left in the window.
  void draw(Ui& ui);

 private:
  void use_pointer(Ui& ui);
  void draw_rows(Ui& ui, RuleMargin& margin);
  void draw_text(Ui& ui, std::size_t row);
  void draw_asides(Ui& ui, const CodeLayout::Row& row) const;
  void scroll_to(std::size_t row, std::optional<float> x);
  void follow_caret(Ui& ui, int debugged_line);
  ImVec2 text_corner(std::size_t row) const;

  CodeLayout layout_;
  // On the screen, in this frame.
  ImVec2 origin_;  ///< Of the text, which may be scrolled out of view.
  ImVec2 first_;   ///< The corners of the text's part of the window.
  ImVec2 last_;
  std::pair<std::uint64_t, std::uint64_t> shown_caret_;  ///< The tab, and its editor's moves.
  int shown_line_ = 0;
  int frames_to_follow_ = 0;
  bool is_dragging_ = false;
};

}  // namespace gridwright::editor
