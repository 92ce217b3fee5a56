#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/editor/ui/ui.hpp"
#include "engine/language/syntax.hpp"

namespace gridwright::editor {

/// One line of rules, set in the current font. Hebrew and Arabic run from right to left within a token, but tokens
/// keep their order, which is that of the rule's cells.
class CodeLine {
 public:
  /// A stretch of one row.
  struct Extent {
    float left = 0;
    float right = 0;
    float y = 0;
  };

  /// Past `wrap_width` it goes on in further rows, unless it has text that runs from right to left.
  CodeLine(const std::string& text, std::span<const language::Token> tokens, float wrap_width);

  /// Of a caret before this byte, from the line's start.
  ImVec2 place_of(std::size_t byte) const;
  std::size_t byte_at(ImVec2 place) const;
  /// Of some bytes, row by row. Never empty.
  std::vector<Extent> extents(std::size_t begin, std::size_t end) const;
  float width() const { return width_; }
  /// How far its last row is below its first.
  float drop() const { return end_.y; }
  void draw(const Ui& ui, ImVec2 corner) const;

 private:
  struct Glyph {
    std::size_t byte = 0;
    std::string shown{};
    language::Token::Role role = language::Token::Role::name;
    float x = 0;
    float y = 0;
    float width = 0;
    bool is_reversed = false;
  };

  void add(std::string_view text, std::size_t byte, language::Token::Role role);

  void wrap(float width);

  std::vector<Glyph> glyphs_;
  std::size_t size_ = 0;
  float width_ = 0;
  float pitch_ = ImGui::GetFontSize() * 1.2F;
  ImVec2 end_;
};

}  // namespace gridwright::editor
