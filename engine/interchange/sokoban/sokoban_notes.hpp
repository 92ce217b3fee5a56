#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Which board each line of text in a Sokoban file is about.
namespace gridwright::sokoban {

/// A line that is neither part of a board nor a move list.
struct Note {
  /// Of a field, which is a line such as "Author: Ann".
  enum class Key : char { none, title, author, variant, collection, comment, comment_end, other };

  /// `line` is trimmed, and must outlive the note.
  explicit Note(std::string_view line, bool follows_blank = false);
  std::string_view value() const;

  std::string_view text;
  Key key = Key::none;
  bool after_blank;
};

/// The notes between two neighbours, each of which is a board, a move list or an end of the file.
struct Gap {
  std::vector<Note> notes;
  bool ends_blank = false;
  std::optional<std::size_t> board_above;
  std::optional<std::size_t> board_below;
};

/// What the notes say of a board.
struct Labels {
  std::string_view heading;  ///< Its title line, unless it has a `Title:` field.
  std::string_view title;
  std::string_view author;
  std::string_view variant;  ///< Such as "Hexoban".

  std::string name() const;
};

/// The labels of each board, given a file's gaps in order, from the one ahead of the first board.
std::vector<Labels> label_boards(const std::vector<Gap>& gaps, std::size_t boards);

}  // namespace gridwright::sokoban
