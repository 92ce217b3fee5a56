#include "engine/interchange/puzzlescript/game_head.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/interchange/puzzlescript/map_characters.hpp"
#include "engine/interchange/puzzlescript/sprite_text.hpp"
#include "engine/interchange/puzzlescript/statements.hpp"
#include "engine/language/game_line.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::puzzlescript {
namespace {

using namespace language;
using Lines = std::vector<std::string>;

constexpr std::string_view kSoundEvents =
    "undo restart cancel titlescreen startgame endgame startlevel endlevel showmessage closemessage sfx0 sfx1 sfx2 "
    "sfx3 sfx4 sfx5 sfx6 sfx7 sfx8 sfx9 sfx10";
constexpr std::string_view kStrictKeywords =
    "objects legend sounds collisionlayers rules winconditions levels up down left right v horizontal vertical "
    "orthogonal parallel perpendicular moving stationary action random randomdir no startloop endloop";
/// PuzzleScript only warns of names such as these, so a game that came with one keeps it.
constexpr std::string_view kMildKeywords =
    "late rigid any all some on and or again win message move create destroy cantmove";

/// The letters of the common scripts, which leaves out signs and pictures.
bool can_be_in_name(std::string_view character) {
  if (character.size() == 1) return std::isalnum(static_cast<unsigned char>(character[0])) != 0 || character == "_";
  const auto is_within = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return (is_within("\u00C0", "\u02AF") && character != "\u00D7" && character != "\u00F7") ||
         is_within("\u0388", "\u0481") || is_within("\u05D0", "\u05EA") || is_within("\u0620", "\u064A") ||
         is_within("\u3041", "\u3096") || is_within("\u30A1", "\u30FA") || is_within("\u4E00", "\u9FFF") ||
         is_within("\uAC00", "\uD7A3");
}

std::string some_of(const Lines& names) {
  constexpr std::ptrdiff_t kMostNamed = 8;
  if (std::ssize(names) <= kMostNamed) return join(names, ", ");
  return fmt::format("{} and {} more", join({names.begin(), names.begin() + kMostNamed}, ", "),
                     std::ssize(names) - kMostNamed);
}

class HeadWriter {
 public:
  HeadWriter(const PlainGame& game, std::span<const SourceLevel> levels)
      : game_(&game), script_(&game.program->script), has_own_background_(can_keep_background(levels)) {
    for (const std::string_view words : {kStrictKeywords, kSoundEvents, kMildKeywords}) {
      if (words != kStrictKeywords && script_->settings.as_puzzlescript) break;
      for (const std::string_view word : split(words, ' ')) taken_.emplace(word);
    }
    if (!has_own_background_) taken_.emplace("background");
    choose_names();
  }

  GameHead run(const std::string& title, const KeptText& kept, Painter& painter, const Catalog& catalog) && {
    write_prelude(title, kept, painter.map());
    write_objects(painter, catalog);
    write_sounds(kept.sounds);
    if (!has_own_background_) section(Section::layers).emplace_back("Background");
    write_statements();
    constexpr std::array<std::string_view, kSectionCount> kHeadings{
        "", "OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"};
    Lines& lines = head_.lines = std::move(sections_.front());
    for (std::size_t i = 1; i < kSectionCount; ++i) {
      const std::string bar(kHeadings[i].size(), '=');
      add_blank_line(lines);
      lines.insert(lines.end(), {bar, std::string(kHeadings[i])});
      if (i + 1 < kSectionCount) lines.insert(lines.end(), {bar, ""});
      lines.insert(lines.end(), sections_[i].begin(), sections_[i].end());
    }
    if (!renamed_.empty()) head_.notes.push_back("renamed for PuzzleScript: " + some_of(renamed_));
    return std::move(head_);
  }

 private:
  Lines& section(Section which) { return sections_[static_cast<std::size_t>(which)]; }

  /// PuzzleScript wants its background alone on a layer, and fills that layer on every cell.
  bool can_keep_background(std::span<const SourceLevel> levels) const {
    const Name name{"background", {}};
    const std::set<std::string> members = game_->members_of(name);
    const int layer = members.empty() ? -1 : game_->layer_of(*members.begin());
    const auto is_on_layer = [&](const std::string& prefab) { return game_->layer_of(prefab) == layer; };
    if (layer < 0 || !std::ranges::all_of(members, is_on_layer)) return false;
    const std::vector<Name>& line = script_->layers[static_cast<std::size_t>(layer)];
    if (line.size() > 1 &&
        std::ranges::count(line, name.text, [](const Name& each) { return lower_case(each.text); }) > 0)
      return false;
    bool is_full = true;
    for (const SourceLevel& source : levels) {
      const Board& board = source.level.board;
      for (unsigned i = 0; is_full && i < board.size().area(); ++i)
        is_full = std::ranges::any_of(board.at(board.size().cell(i)), is_on_layer, &EntitySpec::prefab);
    }
    const auto tells_it = [&](const Selector& selector) {
      return std::ranges::any_of(game_->objects, [&](const std::string& object) {
        return is_on_layer(object) && selector.matches({game_->program->kind_named(Symbol(object))});
      });
    };
    return is_full || std::ranges::none_of(game_->program->selectors, tells_it);
  }

  std::string free_name(const std::string& wanted) {
    std::string stem;
    for (const std::string_view character : characters(wanted)) stem += can_be_in_name(character) ? character : "_";
    if (stem != wanted && stem.find_first_not_of('_') == std::string::npos) stem = "name";
    std::string name = stem;
    for (int& number = numbers_[stem]; !taken_.insert(folded(name)).second;)
      name = fmt::format("{}_{}", stem, ++number + 1);
    if (name != wanted) renamed_.push_back(fmt::format("{} to {}", wanted, name));
    return name;
  }

  /// Groups come first, as one hides a prefab of its name. An object is spelt as the rules first spell it.
  void choose_names() {
    for (const Definition& group : script_->definitions) group_names_[&group] = free_name(group.name.text);
    std::map<std::string, std::string> spellings;
    const auto see = [&](const Name& name) {
      const std::string* object = game_->group_named(name) == nullptr ? game_->object_named(name) : nullptr;
      if (object != nullptr) spellings.emplace(*object, name.text);
    };
    for (const Definition& group : script_->definitions) std::ranges::for_each(group.members, see);
    each_used_name(*script_, see);
    for (const std::string& object : game_->objects) {
      object_names_[object] = free_name(spellings.emplace(object, object).first->second);
      head_.renaming[object] = folded(object_names_[object]);
    }
  }

  /// Empty if it means nothing.
  std::string spelling_of(const Name& name) const {
    if (const Definition* group = game_->group_named(name)) return group_names_.at(group);
    const std::string* object = game_->object_named(name);
    return object != nullptr && object_names_.contains(*object) ? object_names_.at(*object) : "";
  }

  void write_prelude(const std::string& title, const KeptText& kept, const TextureMap& art) {
    Lines& lines = section(Section::prelude);
    std::string plain(trim(printable(title)));
    std::ranges::replace(plain, '(', '[');
    std::ranges::replace(plain, ')', ']');
    if (!plain.empty()) lines.push_back("title " + plain);
    lines.insert(lines.end(), kept.prelude.begin(), kept.prelude.end());
    const auto sets_background = [](const std::string& line) {
      return lower_case(line).starts_with("background_color");
    };
    if (Rgba colour = art.background.value_or(Rgba{0, 0, 0});
        colour != Rgba{0, 0, 0} && std::ranges::none_of(lines, sets_background)) {
      colour.alpha = 255;
      lines.push_back("background_color " + colour_text(colour));
    }
    std::ranges::move(setting_lines(script_->settings), std::back_inserter(lines));
  }

  void write_objects(Painter& painter, const Catalog& catalog) {
    const Resolver resolver(game_->model->level, catalog);
    Lines& lines = section(Section::objects);
    Lines reduced;
    const auto write = [&](const std::string& name, const Piece* piece) {
      const SpriteText sprite = piece != nullptr ? sprite_text(*piece, painter) : SpriteText{{"transparent"}};
      add_blank_line(lines);
      lines.push_back(name);
      lines.insert(lines.end(), sprite.lines.begin(), sprite.lines.end());
      if (sprite.is_reduced) reduced.push_back(name);
    };
    if (!has_own_background_) write("Background", resolver.prefab(game_->ground));
    for (const std::string& object : game_->objects) write(object_names_.at(object), resolver.prefab(object));
    if (!reduced.empty()) head_.notes.push_back("reduced to 5 by 5 pixels and ten colours: " + some_of(reduced));
  }

  /// The project may have lost or renamed an object since.
  void write_sounds(const Lines& sounds) {
    const std::vector<std::string_view> events = split(kSoundEvents, ' ');
    Lines lost;
    int depth = 0;
    for (const std::string& text : sounds) {
      SourceLine line = scanned_line(text, depth);
      depth = line.depth;
      const std::string words(line.content());
      const std::string first = words.substr(0, words.find_first_of(" \t"));
      if (line.kind == SourceLine::Kind::content && std::ranges::count(events, lower_case(first)) == 0) {
        const std::string name = spelling_of({folded(first), {}});
        if (name.empty()) lost.push_back(first);
        if (folded(name) != folded(first))
          line = line.with_content(name.empty() ? "(" + as_comment(words) + ")" : name + words.substr(first.size()));
      }
      section(Section::sounds).push_back(line.text);
    }
    if (depth > 0) section(Section::sounds).emplace_back(static_cast<std::size_t>(depth), ')');
    if (!lost.empty()) head_.notes.push_back("sounds of what the game no longer has are comments: " + some_of(lost));
  }

  std::map<int, std::pair<Section, std::string>> statement_texts() const {
    const Speller spell = [&](const Name& name) { return spelling_of(name); };
    std::map<int, std::pair<Section, std::string>> texts;
    for (const Definition& group : script_->definitions)
      texts[group.name.span.line] = {Section::legend, definition_text(group, spell)};
    for (const std::vector<Name>& layer : script_->layers)
      texts[layer.front().span.line] = {Section::layers, layer_text(layer, spell)};
    for (const RuleSyntax& rule : script_->rules) {
      const std::vector<Token>& tokens = script_->tokens[static_cast<std::size_t>(rule.span.line - 1)];
      texts[rule.span.line] = {Section::rules, rule_text(rule, tokens, spell)};
    }
    for (const ConditionSyntax& condition : script_->conditions)
      texts[condition.whole.span.line] = {Section::conditions, condition_text(condition, spell)};
    for (const std::vector<Token>& tokens : script_->tokens) {
      for (const Token& token : tokens) {
        const std::string word = token.role == Token::Role::keyword ? lower_case(token.text) : "";
        if (word == "startloop" || word == "endloop") texts[token.span.line] = {Section::rules, word};
      }
    }
    return texts;
  }

  /// Each goes to its section with its comments. Those of settings go to the prelude.
  void write_statements() {
    const auto texts = statement_texts();
    Section last = Section::rules;
    for (Statement& statement : statements_of(*script_, game_->program->lines)) {
      const auto found = texts.find(statement.line);
      if (found != texts.end()) {
        statement.write(found->second.second, section(last = found->second.first));
        continue;
      }
      statement.above.insert(statement.above.end(), statement.after.begin(), statement.after.end());
      Lines& lines = section(statement.line == 0 ? last : Section::prelude);
      if (!statement.above.empty()) add_blank_line(lines);
      statement.write("", lines);
    }
  }

  const PlainGame* game_;
  const Script* script_;
  bool has_own_background_;
  std::set<std::string> taken_;
  std::map<std::string, int> numbers_;
  std::map<const Definition*, std::string> group_names_;
  std::map<std::string, std::string> object_names_;
  Lines renamed_;
  std::array<Lines, kSectionCount> sections_;
  GameHead head_;
};

}  // namespace

GameHead head_of(const PlainGame& game, std::span<const SourceLevel> levels, const std::string& title,
                 const KeptText& kept, Painter& painter, const Catalog& catalog) {
  return HeadWriter(game, levels).run(title, kept, painter, catalog);
}

}  // namespace gridwright::puzzlescript
