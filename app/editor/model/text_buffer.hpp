#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace gridwright::editor {

using Lines = std::vector<std::string>;

/// A place between two characters. Both count from 0.
struct TextPlace {
  std::size_t row = 0;
  std::size_t byte = 0;

  auto operator<=>(const TextPlace&) const = default;
};

/// Lines of UTF-8, never fewer than one, with a caret. What lies between the anchor and the caret is selected.
class TextBuffer {
 public:
  enum class Motion { left, right, word_left, word_right, line_start, line_end, text_start, text_end };

  const Lines& lines() const { return lines_; }
  /// Leaves the caret at the end of what has changed.
  void assign(Lines lines);

  TextPlace caret() const { return caret_; }
  TextPlace first() const { return caret_ < anchor_ ? caret_ : anchor_; }
  TextPlace last() const { return caret_ < anchor_ ? anchor_ : caret_; }
  bool has_selection() const { return caret_ != anchor_; }
  std::string selected_text() const;

  /// Goes to the nearest place that exists.
  void place(TextPlace to, bool selects = false);
  void move(Motion motion, bool selects);
  /// Keeps its column through shorter lines.
  void move_rows(int rows, bool selects);
  void select_word();
  /// All of every line that the selection touches, with the last one's line end.
  void select_lines();

  /// In place of the selection. Tabs become spaces, and other control characters are left out.
  void insert(std::string_view text);
  /// The selection or, without one, as far as the motion goes.
  void erase(Motion motion);
  /// Moves the selected lines by one. Returns whether there was room.
  bool shift_lines(bool upwards);

 private:
  TextPlace reached(Motion motion) const;
  TextPlace beside(TextPlace from, bool forwards) const;
  TextPlace word_end(bool forwards) const;
  std::size_t last_selected_row() const;
  void erase_selection();

  Lines lines_{""};
  TextPlace caret_;
  TextPlace anchor_;
  std::size_t column_ = 0;  ///< In characters.
};

/// Letters of any script, digits and "_".
bool is_word_byte(char byte);

}  // namespace gridwright::editor
