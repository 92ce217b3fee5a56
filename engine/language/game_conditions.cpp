#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/language/game_reader.hpp"

namespace gridwright::language {

void read_condition_line(GameLine& line, GameDraft& draft) {
  using enum ConditionSyntax::Quantifier;
  ConditionSyntax condition{{std::string(line.code()), line.span_of(line.code())}};
  std::vector<Name> words;
  do {
    words.push_back(line.take(line.word(), words.size() % 2 == 0 ? Token::Role::keyword : Token::Role::name));
  } while (line.advance() && !line.passed_comment());
  const auto reject = [&](const Name& word, std::string complaint) {
    draft.reject(word, std::nullopt, std::move(complaint));
  };
  const std::string first = lower_case(words[0].text);
  const bool is_known = first == "all" || first == "no" || first == "some" || first == "any";
  if (words.size() == 1) return reject(words[0], "a condition is all, some or no and a name, so this one is left out");
  if (!is_known)
    reject(words[0], fmt::format("expected all, some or no, not \"{}\"; it counts as some", words[0].text));
  if (first != "all") condition.quantifier = first == "no" ? no : some;
  if (words.size() == 3 || words.size() > 4) {
    reject(words[2], "only on and one name can follow here, so the rest of the line is left out");
    words.resize(2);
  } else if (words.size() == 4 && lower_case(words[2].text) != "on") {
    reject(words[2], fmt::format("expected on, not \"{}\"; it counts as on", words[2].text));
  }
  for (std::size_t i = 1; i < words.size(); i += 2) {
    if (draft.find(words[i].text) == nullptr)
      return reject(words[i], draft.unknown(words[i]) + "; the condition is left out");
    (i == 1 ? condition.subject : condition.ground).push_back({{}, for_lookup(words[i])});
  }
  draft.script.conditions.push_back(std::move(condition));
}

}  // namespace gridwright::language
