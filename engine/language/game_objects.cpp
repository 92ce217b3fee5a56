#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_reader.hpp"

namespace gridwright::language {
namespace {

constexpr std::size_t kSpriteSide = 5;
constexpr std::size_t kMostColours = 10;
constexpr std::string_view kSpriteCharacters = ".0123456789";

/// Of the colour that a word in lower case starts with: nothing has to part it from the next. 0 for none.
std::size_t length_of_colour(std::string_view word) {
  if (word.starts_with('#')) {
    const std::size_t digits = std::min(word.find_first_not_of("0123456789abcdef", 1), word.size()) - 1;
    return digits == 3 || digits == 4 || digits == 6 || digits == 8 ? digits + 1 : 0;
  }
  for (const std::string_view name : kColourNames) {
    if (word.starts_with(name)) return name.size();
  }
  for (const std::string_view name : {"transparent", "gray", "darkgray", "lightgray"}) {
    if (word.starts_with(name)) return name.size();
  }
  return 0;
}

/// Any text can be an alias, so only what nobody would choose for one counts as a fork's.
bool may_be_of_a_fork(std::string_view word, bool touches_name) {
  if (word.starts_with(':')) return touches_name && word.size() > 2;
  return word.size() > 2 && word.find(':') != std::string_view::npos;
}

}  // namespace

void ObjectReader::read(GameLine& line) {
  const std::string_view word = line.word();
  if ((word.starts_with("//") || may_be_of_a_fork(word, false)) &&
      draft_->refuses_fork({std::string(word), line.span_of(word)}, Section::objects)) {
    return;
  }
  if (next_ == Next::colours) return read_colours(line);
  if (next_ == Next::sprite && kSpriteCharacters.find(word[0]) != std::string_view::npos) return read_row(line);
  finish();
  read_names(line);
}

void ObjectReader::read_names(GameLine& line) {
  if (line.name().empty()) {
    const Span span = line.take(line.code(), Token::Role::text).span;
    return draft_->diagnostics->warn(
        span, "this is neither an object's name nor one of a sprite's five rows, so it is left out");
  }
  object_ = {line.take(line.name(), Token::Role::name)};
  next_ = Next::colours;
  const std::size_t number = draft_->game.objects.size();
  if (number == kMostObjects)
    return draft_->diagnostics->error(object_.name.span,
                                      fmt::format("a game can have at most {} objects", kMostObjects));
  is_kept_ = draft_->is_free(object_.name);
  if (is_kept_) draft_->add(object_.name, {.objects = {number}});
  while (line.advance()) {
    const Name alias = line.take(line.word(), Token::Role::name);
    const bool touches_name = alias.span.begin == object_.name.span.end;
    const bool goes_on = (alias.text == "//" || (alias.text == ";" && touches_name)) && line.advance();
    if ((goes_on || may_be_of_a_fork(alias.text, touches_name)) && draft_->refuses_fork(alias, Section::objects))
      return;
    if (!is_kept_ || !draft_->is_free(alias)) continue;
    draft_->add(alias, {.objects = {number}});
    draft_->script.definitions.push_back({for_lookup(alias), {for_lookup(object_.name)}});
    object_.aliases.push_back(alias);
  }
}

void ObjectReader::read_colours(GameLine& line) {
  next_ = Next::sprite;
  while (line.advance()) {
    const std::string_view word = line.word();
    const std::string lower = lower_case(word);
    const std::size_t length = length_of_colour(lower);
    if (length == 0) {
      const Name written = line.take(word, Token::Role::text);
      draft_->reject(written, Section::objects,
                     fmt::format("expected a colour for {}, not \"{}\"", object_.name.text, written.text));
      continue;
    }
    const Span span = line.take(word.substr(0, length), Token::Role::value).span;
    if (object_.colours.size() < kMostColours) {
      object_.colours.push_back({lower.substr(0, length), span});
    } else {
      return draft_->diagnostics->slip(span, fmt::format("a sprite can have at most {} colours", kMostColours));
    }
  }
}

void ObjectReader::read_row(GameLine& line) {
  std::string row;
  const Span start = line.span_of(line.word());
  while (line.advance()) {
    const Name part = line.take(line.word(), Token::Role::value, Token::Kind::number);
    if (part.text.find_first_not_of(kSpriteCharacters) != std::string::npos) {
      draft_->reject(part, Section::objects, "a sprite's row has only digits and dots");
      break;
    }
    row += part.text;
  }
  const bool is_last = object_.sprite.size() + 1 >= kSpriteSide && row.size() >= kSpriteSide;
  if (row.size() != kSpriteSide || object_.sprite.size() == kSpriteSide)
    draft_->diagnostics->warn(start, "a sprite is five rows of five, so this one is cut or filled to fit");
  row.resize(kSpriteSide, '.');
  for (char& pixel : row) {
    if (pixel == '.' || std::cmp_less(pixel - '0', object_.colours.size())) continue;
    draft_->diagnostics->slip(start, fmt::format("{} has no colour {}, as they are numbered from 0: it is left clear",
                                                 object_.name.text, pixel));
    pixel = '.';
  }
  if (object_.sprite.size() < kSpriteSide) object_.sprite.push_back(std::move(row));
  if (is_last) finish();
}

void ObjectReader::finish() {
  next_ = Next::name;
  if (!std::exchange(is_kept_, false)) return;
  const Name& name = object_.name;
  if (object_.colours.empty()) {
    draft_->diagnostics->slip(name.span, name.text + " needs a line of colours, and is magenta until it has one");
    object_.colours.push_back({"#ff00ff", name.span});
  }
  if (!object_.sprite.empty() && object_.sprite.size() < kSpriteSide) {
    draft_->diagnostics->warn(name.span, "a sprite is five rows of five, so this one is filled to fit");
    object_.sprite.resize(kSpriteSide, std::string(kSpriteSide, '.'));
  }
  draft_->game.objects.push_back(std::exchange(object_, {}));
}

}  // namespace gridwright::language
