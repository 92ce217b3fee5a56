#pragma once

#include <concepts>
#include <string>

namespace gridwright::editor {

class Ui;

/// What a control says of itself under the pointer. An empty literal does not compile, and a control whose tip turns
/// out empty is listed in the report, which fails any window test that draws it.
class Tip {
 public:
  template <std::size_t kSize>
  Tip(const char (&literal)[kSize]) : words(literal) {
    static_assert(kSize > 1, "every control needs a tooltip");
  }
  template <std::same_as<const char*> Pointer>
  Tip(const Pointer& text) : words(text) {}
  Tip(std::string text) : words(std::move(text)) {}

  std::string words;
};

/// For what was just drawn, even if it is disabled. A later tip for the same thing replaces an earlier one.
void tip(const std::string& words);
/// Shows the frame's tip once the pointer has rested. Call after all else is drawn.
void draw_tooltip(Ui& ui);

}  // namespace gridwright::editor
