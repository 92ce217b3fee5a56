#pragma once

#include <string>
#include <vector>

#include "engine/interchange/puzzlescript/game.hpp"

// A game's file as lines that can be put together again byte for byte.
namespace gridwright::puzzlescript {

struct SourceLine {
  enum class Kind { blank, equals, comment, message, content };

  std::string text{};
  std::string ending{};  ///< Empty for the file's usual one.
  Kind kind = Kind::blank;
  std::size_t begin = 0;  ///< With `end`: a row, or the words of a message, without comments and spaces.
  std::size_t end = 0;
  int depth = 0;  ///< How many comments are open after it.

  std::string_view content() const { return std::string_view(text).substr(begin, end - begin); }
  /// The same line with this in place of its content.
  SourceLine with_content(std::string_view other) const;
};
using SourceLines = std::vector<SourceLine>;

/// `depth` is how many comments are open before it.
SourceLine scanned_line(std::string text, int depth = 0);

/// A map, and the lines that go where it goes.
struct MapLines {
  SourceLines lead{};  ///< Its messages, and the comments before it.
  SourceLines rows{};  ///< With the comments between them, and those right after them.
  SourceLines gap{};   ///< Blank lines. The last map's are part of the `tail`.
};

struct SourceText {
  explicit SourceText(const Game& game);

  /// With the file's byte-order mark, and a final line end if it had one.
  std::string bytes_of(const SourceLines& lines) const;

  SourceLines head;     ///< Up to and with the LEVELS heading.
  SourceLines opening;  ///< The line of "=" and the blank ones after that.
  std::vector<MapLines> maps;
  SourceLines tail;  ///< All after the last map.

 private:
  std::string mark_;
  std::string usual_ending_ = "\n";
  bool has_final_ending_ = true;
};

}  // namespace gridwright::puzzlescript
