#pragma once

#include <optional>
#include <string>

#include "app/editor/model/definitions.hpp"
#include "engine/language/syntax.hpp"

/// What can be done in one click about a word that the rules do not know.
namespace gridwright::editor {

struct UnknownWord {
  std::string kind;  ///< As errors word it: "name", "command", "health field".
  std::string text;
  std::string nearest{};  ///< Empty if nothing is near.

  bool could_be_piece() const { return kind == "name"; }
};

/// Nothing if the error is of another sort. It must be one of the document's program.
std::optional<UnknownWord> unknown_word(const Document& document, const language::Diagnostic& error);
/// Wherever the rules have the same mistake, as one undo step.
void change_to_nearest(Document& document, const UnknownWord& word);
/// A piece that is drawn by its name, and does nothing until rules say so.
EntitySpec plain_piece(const std::string& name, bool is_solid);
/// Adds one as a prefab, as one undo step.
Refusal add_plain_piece(Document& document, const std::string& name, bool is_solid);

}  // namespace gridwright::editor
