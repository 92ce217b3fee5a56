#pragma once

#include <string>
#include <vector>

#include "app/editor/model/document.hpp"
#include "app/editor/model/text_buffer.hpp"

namespace gridwright::editor {

struct Completion {
  std::string text;  ///< As a rule spells it.
  std::string kind;  ///< Such as "prefab" or "command".
  std::string help{};
  std::string prefab{};  ///< To draw it by, if there is one.
};

struct Completions {
  std::size_t begin = 0;  ///< Each replaces the line from this byte to the caret.
  std::vector<Completion> items{};
  bool is_due = false;  ///< They are worth showing unasked.
};

/// The words that can stand at a place in the document's rules, and that have what is typed there. Best first.
Completions complete_rule(const Document& document, TextPlace caret);

}  // namespace gridwright::editor
