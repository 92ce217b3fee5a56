#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/language/game_forks.hpp"
#include "engine/language/game_reader.hpp"

namespace gridwright::language {
namespace {

constexpr std::array<std::string_view, kSectionCount> kHeadings{
    "", "OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"};

/// The prelude for a word that is no heading.
Section section_called(std::string_view word) {
  const auto is_same = [](char letter, char capital) { return letter == capital || letter == capital + ('a' - 'A'); };
  for (std::size_t i = 1; i < kHeadings.size(); ++i) {
    if (std::ranges::equal(word, kHeadings[i], is_same)) return static_cast<Section>(i);
  }
  return Section::prelude;
}

/// Looks for enough headings to tell a game by.
class HeadingFinder {
 public:
  /// True once there is no doubt.
  bool see(std::string_view text) {
    int none = 0;
    GameLine alone(text, 0, none, nullptr);
    const unsigned found = alone.advance() && alone.name().size() > 4 ? bit(section_called(alone.code())) : 0;
    anywhere_ |= found;
    if (open_comments_ == 0) outside_comments_ |= found;
    for (const char letter : text) {
      if (letter == '(') ++open_comments_;
      if (letter == ')' && open_comments_ > 0) --open_comments_;
    }
    return are_enough(outside_comments_);
  }

  /// At the end. A comment that is never closed is a mistake in a game, and does not make it something else.
  bool has_broken_game() const { return open_comments_ > 0 && are_enough(anywhere_); }

 private:
  static unsigned bit(Section section) { return 1U << static_cast<unsigned>(section); }
  static bool are_enough(unsigned found) {
    return std::popcount(found >> 1U) >= 3 && (found & (bit(Section::objects) | bit(Section::legend))) != 0 &&
           (found & (bit(Section::layers) | bit(Section::conditions))) != 0;
  }

  unsigned anywhere_ = 0;
  unsigned outside_comments_ = 0;
  int open_comments_ = 0;
};

/// Sounds are not played, so only a line that could be nothing at all is told of.
void read_sound_line(GameLine& line, const GameDraft& draft) {
  constexpr auto kEvents =
      std::to_array<std::string_view>({"undo", "restart", "titlescreen", "startgame", "cancel", "endgame", "startlevel",
                                       "endlevel", "showmessage", "closemessage"});
  const bool is_name = draft.find(line.word()) != nullptr;
  const Name first = line.take(line.word(), is_name ? Token::Role::name : Token::Role::command);
  const std::string event = lower_case(first.text);
  const bool is_known = is_name || event.starts_with("sfx") || std::ranges::count(kEvents, event) > 0;
  if (is_known ? !line.advance() : !draft.refuses_fork(first, Section::sounds))
    draft.diagnostics->warn(first.span,
                            "a sound is an event or an object's deed, and a number, so this line is left out");
  while (line.advance()) {
    const bool is_seed = line.word().find_first_not_of("0123456789") == std::string_view::npos;
    line.take(line.word(), is_seed ? Token::Role::value : Token::Role::modifier);
  }
}

class GameParser {
 public:
  GameParser(std::span<const std::string> lines, Diagnostics& diagnostics) : lines_(lines), draft_{&diagnostics} {}

  Script run() && {
    draft_.script.tokens.resize(lines_.size());
    draft_.script.settings.as_puzzlescript = true;
    std::size_t bytes = 0;
    std::size_t read = 0;
    for (; read < lines_.size() && section_ != Section::levels; ++read) {
      bytes += lines_[read].size();
      if (!is_within_limits(lines_[read], read, bytes, *draft_.diagnostics)) break;
      read_line(read);
    }
    finish_section();
    if (section_ != Section::levels && open_comments_ > 0)
      draft_.diagnostics->error(comment_start_, "this comment is never closed: it needs a )");
    if (draft_.diagnostics->errors() == 0) finish_names(draft_, {std::max(1, static_cast<int>(read))});
    if (draft_.diagnostics->errors() > 0 || draft_.diagnostics->slips() > kMostSlips || section_ != Section::levels)
      find_misspelt_headings(read);
    draft_.game.open_comments = open_comments_;
    draft_.script.game = std::make_shared<const GameText>(std::move(draft_.game));
    return std::move(draft_.script);
  }

 private:
  void read_line(std::size_t index) {
    const bool was_in_comment = open_comments_ > 0;
    GameLine line(lines_[index], static_cast<int>(index) + 1, open_comments_, &tokens_);
    if (line.advance()) {
      read_code(line);
      line.skip();
    } else if (line.is_blank()) {
      objects_.finish();
    }
    if (line.stray_bracket()) draft_.diagnostics->warn(*line.stray_bracket(), "this ) closes no comment");
    if (open_comments_ > 0 && !tokens_.empty() && (!was_in_comment || tokens_.size() > 1))
      comment_start_ = tokens_.back().span;
    draft_.script.tokens[index].assign(std::make_move_iterator(tokens_.begin()),
                                       std::make_move_iterator(tokens_.end()));
    tokens_.clear();
  }

  /// Its section is read as part of another, and the errors that follow do not point to it.
  void find_misspelt_headings(std::size_t lines) const {
    for (std::size_t section = 1; section < kSectionCount; ++section) {
      const std::vector<std::string> wanted{std::string(kHeadings[section])};
      for (std::size_t i = lines; draft_.game.headings[section] == 0 && i-- > 0;) {
        const std::string_view word = trim(lines_[i]);
        if (word.size() > 2 * wanted[0].size() || !likely_slip("heading", word, wanted)) continue;
        draft_.diagnostics->error({static_cast<int>(i) + 1},
                                  fmt::format("the heading {} is missing: is \"{}\" meant to be it?", wanted[0], word));
        break;
      }
    }
  }

  void expect_end(GameLine& line, std::string_view what) const {
    if (!line.advance()) return;
    const Name extra = line.take(line.code(), Token::Role::text);
    draft_.reject(extra, std::nullopt, fmt::format("only a comment can follow {}, so this is left out", what));
  }

  void read_code(GameLine& line) {
    if (const std::string_view word = line.word(); word.starts_with('=')) {
      line.take(word.substr(0, word.find_first_not_of('=')), Token::Role::comment, Token::Kind::comment);
      return expect_end(line, "a row of =");
    }
    if (const Section section = section_called(line.name()); section != Section::prelude) {
      start_section(section, line.take(line.name(), Token::Role::keyword).span);
      return expect_end(line, "a heading");
    }
    switch (section_) {
      case Section::prelude: return read_prelude_line(line, draft_);
      case Section::objects: return objects_.read(line);
      case Section::legend: return legend_.read(line);
      case Section::sounds: return read_sound_line(line, draft_);
      case Section::layers: return read_layer_line(line, draft_);
      case Section::rules: return rules_.read(line);
      case Section::conditions: return read_condition_line(line, draft_);
      case Section::levels: return;
    }
  }

  void finish_section() {
    objects_.finish();
    legend_.finish();
    rules_.finish();
  }

  void start_section(Section section, Span span) {
    finish_section();
    const auto number = static_cast<std::size_t>(section);
    std::array<int, kSectionCount>& headings = draft_.game.headings;
    if (headings[number] != 0) {
      draft_.diagnostics->slip(
          span, fmt::format("there is already a {} heading, on line {}", kHeadings[number], headings[number]));
    } else {
      if (number > 1 && headings[number - 1] == 0)
        draft_.diagnostics->slip(span, fmt::format("the heading {} must come before this one", kHeadings[number - 1]));
      headings[number] = span.line;
    }
    section_ = section;
  }

  std::span<const std::string> lines_;
  GameDraft draft_;
  ObjectReader objects_{draft_};
  LegendReader legend_{draft_};
  GameRuleReader rules_{draft_};
  Section section_ = Section::prelude;
  std::vector<Token> tokens_;  ///< Of the current line.
  int open_comments_ = 0;
  Span comment_start_{1};
};

}  // namespace

const GameName* GameDraft::find(std::string_view name) const {
  const auto found = names.find(folded(name));
  return found != names.end() ? &found->second : nullptr;
}

bool GameDraft::is_free(const Name& name) const {
  const GameName* taken = find(name.text);
  if (taken != nullptr) {
    diagnostics->slip(name.span,
                      fmt::format("{} is already defined on line {}, and keeps that meaning", name.text, taken->line));
  }
  return taken == nullptr;
}

void GameDraft::add(const Name& name, GameName meaning) {
  meaning.line = name.span.line;
  names.emplace(game.names.emplace_back(folded(name.text)), std::move(meaning));
}

bool GameDraft::refuses_fork(const Name& word, std::optional<Section> section) const {
  if (diagnostics->is_full()) return true;
  std::optional<std::string> refusal = fork_refusal(folded(word.text), section);
  if (refusal) diagnostics->error(word.span, *refusal);
  return refusal.has_value();
}

void GameDraft::reject(const Name& word, std::optional<Section> section, std::string complaint) const {
  if (!refuses_fork(word, section)) diagnostics->slip(word.span, std::move(complaint));
}

bool GameDraft::has_room(const GameName& used, Span where) {
  if (members > kMostLegendMembers) return false;
  members += used.objects.size();
  if (members <= kMostLegendMembers) return true;
  diagnostics->error(where,
                     fmt::format("with their names written out, the legend and the layers can list at most {} objects",
                                 kMostLegendMembers));
  return false;
}

std::string GameDraft::unknown(const Name& name) const {
  // A suggestion costs a pass over all names.
  static const std::vector<std::string> none;
  return unknown_name("name", name.text,
                      diagnostics->slips() <= kMostSlips && !diagnostics->is_full() ? game.names : none);
}

Name for_lookup(Name name) {
  if (std::ranges::any_of(name.text, [](unsigned char byte) { return byte >= 0x80; })) name.text = folded(name.text);
  return name;
}

bool has_game_headings(std::span<const std::string> lines) {
  HeadingFinder finder;
  return std::ranges::any_of(lines, [&](const std::string& line) { return finder.see(line); }) ||
         finder.has_broken_game();
}

bool has_game_headings(std::string_view text) {
  HeadingFinder finder;
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::find_if(at, text.end(), [](char letter) { return letter == '\n' || letter == '\r'; });
    if (finder.see({at, end})) return true;
    at = end != text.end() ? end + 1 : end;
  }
  return finder.has_broken_game();
}

Script parse_game(std::span<const std::string> lines, Diagnostics& diagnostics) {
  return GameParser(lines, diagnostics).run();
}

}  // namespace gridwright::language
