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
  CodeLine(const std::string& text, std::span<const language::Token> tokens);

  /// Of a caret before this byte, from the line's start.
  float x_of(std::size_t byte) const;
  std::size_t byte_at(float x) const;
  /// The left and right edges of some bytes.
  std::pair<float, float> extent(std::size_t begin, std::size_t end) const;
  void draw(const Ui& ui, ImVec2 corner) const;

 private:
  struct Glyph {
    std::size_t byte = 0;
    std::string shown{};
    language::Token::Role role = language::Token::Role::name;
    float x = 0;
    float width = 0;
    bool is_reversed = false;
  };

  void add(std::string_view text, std::size_t byte, language::Token::Role role);

  std::vector<Glyph> glyphs_;
  std::size_t size_ = 0;
  float width_ = 0;
};

}  // namespace gridwright::editor
