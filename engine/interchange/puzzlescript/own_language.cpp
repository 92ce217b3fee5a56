#include "engine/interchange/puzzlescript/own_language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/interchange/puzzlescript/same_play.hpp"
#include "engine/interchange/puzzlescript/statements.hpp"
#include "engine/language/game_line.hpp"
#include "engine/language/game_text.hpp"

namespace gridwright::puzzlescript {
namespace {

using namespace language;

class Translator {
 public:
  explicit Translator(const Program& game) : game_(&game), script_(&game.script) {
    for (const Diagnostic& diagnostic : game.diagnostics) {
      faulty_.insert(diagnostic.span.line);
      if (diagnostic.is_slip) slipped_.insert(diagnostic.span.line);
    }
    add_definitions();
    for (const std::vector<Name>& layer : script_->layers) {
      const int line = layer.front().span.line;
      std::string text = "layer " + layer_text(layer, spell_);
      // The last may be for objects that the game put on none.
      const bool is_written = late_layers_.empty() && line > script_->game->heading(Section::layers);
      is_written ? void(texts_[last_layer_ = line] = std::move(text)) : late_layers_.push_back(std::move(text));
    }
    add_rules();
    for (const ConditionSyntax& condition : script_->conditions)
      texts_[condition.whole.span.line] = "win " + condition_text(condition, spell_);
  }

  OwnRules run() && {
    Section section = Section::prelude;
    for (Statement& statement : statements_of(*script_, game_->lines)) {
      const bool is_heading = statement.line == 0 || std::ranges::count(script_->game->headings, statement.line) > 0;
      if (texts_.contains(statement.line) || (section != Section::objects && section != Section::sounds))
        is_heading ? statement.write("", made_.lines) : write(statement, section);
      if (statement.line == last_layer_)
        made_.lines.insert(made_.lines.end(), late_layers_.begin(), late_layers_.end());
      if (!is_heading) continue;
      add_blank_line(made_.lines);
      if (section == Section::prelude) write_settings();
      section = statement.line == 0 ? Section::levels : section_at(statement.line);
    }
    while (made_.lines.back().empty()) made_.lines.pop_back();
    return std::move(made_);
  }

 private:
  Section section_at(int heading) const {
    const auto& headings = script_->game->headings;
    return static_cast<Section>(std::ranges::find(headings, heading) - headings.begin());
  }

  const std::vector<Token>& tokens_on(int line) const { return script_->tokens[static_cast<std::size_t>(line - 1)]; }

  /// A character that only the maps use goes to the levels' legends.
  void add_definitions() {
    std::set<std::string> used;
    each_used_name(*script_, [&](const Name& name) { used.insert(folded(name.text)); });
    const GameText& text = *script_->game;
    for (int line = text.heading(Section::sounds); line > 0 && line < text.heading(Section::layers); ++line) {
      for (const Token& token : tokens_on(line)) used.insert(folded(token.text));
    }
    std::vector<std::string> legend;
    std::set<int, std::greater<>> lines;
    for (std::size_t i = script_->definitions.size(); i-- > 0;) {
      const Definition& definition = script_->definitions[i];
      const int line = definition.name.span.line;
      const std::string name = folded(definition.name.text);
      unused_.insert(line);
      if (!used.contains(name) && std::ranges::count(text.glyphs, name, &Glyph::character) > 0) continue;
      for (const Name& member : definition.members) used.insert(folded(member.text));
      const bool is_alias = std::ranges::count(tokens_on(line), Token::Role::punctuation, &Token::role) == 0;
      (is_alias ? aliases_ : legend).push_back(definition_text(definition, spell_));
      if (!is_alias) lines.insert(line);
    }
    std::ranges::reverse(aliases_);
    // One that uses a later name has to come after that.
    auto next = legend.begin();
    for (const int line : lines) texts_[line] = std::move(*next++);
  }

  /// Only a game can have `no` or `random` before an aggregate. Its other members go at the cell's end.
  void spell_out_aggregates(std::vector<Term>& terms) const {
    for (std::size_t i = 0, written = terms.size(); i < written; ++i) {
      if (terms[i].modifier.text != "no" && terms[i].modifier.text != "random") continue;
      const std::vector<Name> members = members_if_aggregate(terms[i].name);
      for (std::size_t j = 1; j < members.size(); ++j) terms.push_back({terms[i].modifier, members[j]});
      terms[i].name = members.front();
    }
  }

  /// Else just the name.
  std::vector<Name> members_if_aggregate(const Name& name) const {
    std::vector<Name> members;
    for (std::vector<Name> waiting{name}; !waiting.empty();) {
      const Name next = std::move(waiting.back());
      waiting.pop_back();
      const auto found = aggregates_.find(folded(next.text));
      if (found == aggregates_.end()) members.push_back(next);
      if (found != aggregates_.end()) std::ranges::reverse_copy(found->second->members, std::back_inserter(waiting));
    }
    return members;
  }

  /// The rules that PuzzleScript keeps.
  std::vector<RuleSyntax> kept_rules() {
    for (const Definition& each : script_->definitions) {
      if (each.is_aggregate || aggregates_.contains(folded(each.members.front().text)))
        aggregates_[folded(each.name.text)] = &each;
    }
    std::vector<RuleSyntax> rules;
    bool has_lost_leader = false;
    for (std::size_t i = 0; i < script_->rules.size(); ++i) {
      const RuleSyntax& written = script_->rules[i];
      if (game_->rules[i].variants.empty() && slipped_.contains(written.span.line)) {
        has_lost_leader = has_lost_leader || !written.joins;
        continue;
      }
      RuleSyntax& rule = rules.emplace_back(written);
      if (std::exchange(has_lost_leader, false)) rule.joins = false;
      for (std::vector<BracketSyntax>* side : {&rule.left, &rule.right}) {
        for (BracketSyntax& bracket : *side) {
          for (CellSyntax& cell : bracket) spell_out_aggregates(cell.terms);
        }
      }
    }
    return rules;
  }

  /// The loops are as the rules are in them, whatever the text's own markers were like.
  void add_rules() {
    const std::vector<RuleSyntax> rules = kept_rules();
    for (std::size_t i = 0; i < rules.size(); ++i) {
      const RuleSyntax& rule = rules[i];
      const int line = rule.span.line;
      texts_[line] = rule_text(rule, tokens_on(line), spell_);
      if (rule.loop < 0) continue;
      if (i == 0 || rules[i - 1].loop != rule.loop) loop_starts_.insert(line);
      if (i + 1 == rules.size() || rules[i + 1].loop != rule.loop) loop_ends_.insert(line);
    }
  }

  void write_settings() {
    made_.lines.emplace_back("as_puzzlescript");
    std::ranges::move(setting_lines(script_->settings), std::back_inserter(made_.lines));
    add_blank_line(made_.lines);
    made_.lines.insert(made_.lines.end(), aliases_.begin(), aliases_.end());
  }

  std::string written_words(int line) const {
    std::string words;
    std::size_t end = 0;
    for (const Token& token : tokens_on(line)) {
      if (token.kind == Token::Kind::comment) continue;
      if (!words.empty() && token.span.begin > end) words += ' ';
      end = token.span.end;
      words += game_->lines[static_cast<std::size_t>(line - 1)].substr(token.span.begin, end - token.span.begin);
    }
    return words;
  }

  void write(Statement& statement, Section section) {
    const int line = statement.line;
    const auto text = texts_.find(line);
    const std::string words = written_words(line);
    const bool is_marker = lower_case(words) == "startloop" || lower_case(words) == "endloop";
    if (text == texts_.end() && (section == Section::prelude || unused_.contains(line) || is_marker)) {
      if (is_marker) statement.above.insert(statement.above.end(), statement.after.begin(), statement.after.end());
      return statement.write("", made_.lines);
    }
    if (text == texts_.end()) {
      made_.dropped.push_back(line);
      return statement.write(fmt::format("( PuzzleScript drops this: {} )", as_comment(words)), made_.lines);
    }
    if (loop_starts_.contains(line)) {
      if (!statement.above.empty() && statement.above.front().empty()) {
        add_blank_line(made_.lines);
        statement.above.erase(statement.above.begin());
      }
      made_.lines.emplace_back("startloop");
    }
    if (faulty_.contains(line) && lost_words(words, text->second)) {
      made_.dropped.push_back(line);
      statement.above.push_back(fmt::format("( PuzzleScript drops a part of this: {} )", as_comment(words)));
    }
    statement.write(text->second, made_.lines);
    if (loop_ends_.contains(line)) made_.lines.emplace_back("endloop");
  }

  /// Whether the line had a word or a sign more often than its new text has.
  static bool lost_words(const std::string& words, const std::string& text) {
    std::map<char, int> balance;
    for (const char letter : folded(words)) ++balance[letter];
    for (const char letter : folded(text)) --balance[letter];
    return std::ranges::any_of(
        balance, [](const auto& each) { return each.second > 0 && each.first > ' ' && each.first != ','; });
  }

  const Program* game_;
  const Script* script_;
  /// An action's name is a modifier in our own language.
  Speller spell_ = [this](const Name& name) {
    const std::string text = spelled(name.text);
    return text == name.text && game_->vocabulary.actions.parse(lower_case(text)) ? '"' + text + '"' : text;
  };
  std::map<std::string, const Definition*> aggregates_;
  std::map<int, std::string> texts_;  ///< By the game's line, as are the next five.
  std::set<int> faulty_;
  std::set<int> slipped_;
  std::set<int> unused_;
  std::set<int> loop_starts_;
  std::set<int> loop_ends_;
  std::vector<std::string> aliases_;
  std::vector<std::string> late_layers_;
  int last_layer_ = 0;
  OwnRules made_;
};

}  // namespace

Result<OwnRules> in_own_language(const Program& game) {
  const auto refusal = [](int line, const std::string& cause) {
    return Error{"", line > 0 ? fmt::format("line {}", line) : "", cause, Error::Kind::invalid};
  };
  const auto first_error = [](const Program& program) {
    return *std::ranges::find(program.diagnostics, true, &Diagnostic::is_error);
  };
  if (game.has_errors) return refusal(first_error(game).span.line, first_error(game).message);
  OwnRules rules = Translator(game).run();
  const std::shared_ptr<const Program> own = compile(rules.lines, game.vocabulary);
  if (own->has_errors) {
    const Diagnostic error = first_error(*own);
    return refusal(0, fmt::format("Gridwright's own language cannot say \"{}\": {}",
                                  rules.lines[static_cast<std::size_t>(error.span.line - 1)], error.message));
  }
  Renaming same;
  for (const GameObject& object : game.script.game->objects) same[folded(object.name.text)] = folded(object.name.text);
  if (const std::optional<int> line = first_difference(game, *own, same))
    return refusal(*line, "a project would not play this the same");
  return rules;
}

}  // namespace gridwright::puzzlescript
