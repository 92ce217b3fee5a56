#include "app/editor/model/rule_fixes.hpp"

#include <algorithm>

#include "app/editor/model/rule_names.hpp"
#include "app/editor/model/sharing.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

const language::Token* token_at(const language::Script& script, const language::Span& span) {
  if (span.line < 1 || span.line > std::ssize(script.tokens)) return nullptr;
  const std::vector<language::Token>& line = script.tokens[static_cast<std::size_t>(span.line - 1)];
  const auto found = std::ranges::find(line, span.begin, [](const language::Token& token) { return token.span.begin; });
  return found != line.end() ? &*found : nullptr;
}

std::string nearest_as_typed(const UnknownWord& word) {
  if (word.kind == "word" || word.kind == "prefix" || word.kind == "command") return word.nearest;
  const std::string typed = word.could_be_piece() ? language::spelled(word.nearest) : spelled_in_braces(word.nearest);
  return word.kind == "choice" && !typed.starts_with('"') ? '"' + typed + '"' : typed;
}

}  // namespace

std::optional<UnknownWord> unknown_word(const Document& document, const language::Diagnostic& error) {
  constexpr std::string_view kStart = "unknown ";
  constexpr std::string_view kMiddle = "\"; the nearest is \"";
  const std::string& words = error.message;
  const std::size_t quote = words.find(" \"");
  const language::Token* token = token_at(document.program().script, error.span);
  if (token == nullptr || !words.starts_with(kStart) || quote == std::string::npos) return std::nullopt;
  UnknownWord word{words.substr(kStart.size(), quote - kStart.size()), token->text};
  if (const std::size_t middle = words.rfind(kMiddle); middle != std::string::npos) {
    const std::size_t first = middle + kMiddle.size();
    word.nearest = words.substr(first, words.rfind('"') - first);
  }
  return word;
}

void change_to_nearest(Document& document, const UnknownWord& word) {
  const language::Program& program = document.program();
  const auto is_reported = [&](const language::Token& token) {
    return std::ranges::any_of(program.diagnostics, [&](const language::Diagnostic& error) {
      if (error.span.line != token.span.line || error.span.begin != token.span.begin) return false;
      const std::optional<UnknownWord> other = unknown_word(document, error);
      return other && other->kind == word.kind;
    });
  };
  std::vector<std::string> lines = document.level().rules;
  for (std::size_t row = 0; row < program.script.tokens.size(); ++row) {
    const std::vector<language::Token>& tokens = program.script.tokens[row];
    for (std::size_t i = tokens.size(); i-- > 0;) {
      const language::Token& token = tokens[i];
      // A line's first error may hide the rest, so a name is changed even where none is reported.
      const bool is_term = word.could_be_piece() && token.role == language::Token::Role::name;
      if (token.text == word.text && (is_term || is_reported(token)))
        lines[row].replace(token.span.begin, token.span.end - token.span.begin, nearest_as_typed(word));
    }
  }
  document.edit("Correct " + word.text, [&](Draft& draft) { draft.level.rules = lines; });
}

EntitySpec plain_piece(const std::string& name, bool is_solid) {
  // Drawn as high as a box is, or else just over an exit.
  EntitySpec spec;
  spec.set("appearance", "name", name).set("appearance", "priority", is_solid ? 2 : 8);
  if (is_solid) spec.add("blocking").add("collidable");
  return spec;
}

Refusal add_plain_piece(Document& document, const std::string& name, bool is_solid) {
  if (trim(name).empty() || document.resolver().prefab(name) != nullptr) return "A new piece needs a name of its own.";
  document.edit("New piece", [&](Draft& draft) {
    draft.level.prefabs.push_back({name, plain_piece(name, is_solid)});
    mark_shared(draft.level, {.prefab = name});
  });
  return std::nullopt;
}

}  // namespace gridwright::editor
