#include "engine/language/game_forks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace gridwright::language {
namespace {

// PuzzleScript Next took in the syntax of the other two.
constexpr std::string_view kPlus = "the forks PuzzleScript Plus and PuzzleScript Next";
constexpr std::string_view kPattern = "the forks Pattern:Script and PuzzleScript Next";
constexpr std::string_view kNext = "the fork PuzzleScript Next";

struct ForkWords {
  Section section;
  std::string_view fork;
  std::string_view words;  ///< One that ends in "*" is the start of a word.
};

constexpr auto kForkWords = std::to_array<ForkWords>(
    {{Section::prelude, kPlus,
      "case_sensitive sprite_size mouse_* tween_* level_select* smoothscreen* runtime_metadata_* text_controls "
      "text_message_continue message_text_align custom_font font_size skip_title_screen continue_is_level_select "
      "nokeyboard local_radius sitelock_* title_color author_color keyhint_color status_line"},
     {Section::prelude, kPattern,
      "tags mappings level_title_style hide_level_title_in_menu show_level_title_in_menu auto_level_titles"},
     {Section::prelude, kNext,
      "allow_undo_level animate_interval debug_switch enable_pause export_options game_uri load_images "
      "puzzlescript_next_version"},
     {Section::objects, kPlus, "copy:*"},
     {Section::objects, kPattern, "rot:* shift:* flip:* translate:* :*"},
     {Section::objects, kNext, "scale:* canvas:* text:* ;"},
     {Section::legend, kPattern, "tags mappings"},
     {Section::sounds, kPattern, "mappings"},
     {Section::layers, kPattern, "--* ->"},
     {Section::rules, kPlus,
      "global goto undo quit nosave status realtime_interval again_interval key_repeat_interval flickscreen zoomscreen "
      "smoothscreen background_color text_color color_palette tween_* noundo norestart noaction"},
     {Section::rules, kNext, "once gosub subroutine link log lclick rclick mclick reaction"},
     {Section::levels, kPlus, "section goto"},
     {Section::levels, kPattern, "level title"},
     {Section::levels, kNext, "link input"}});

bool is_among_fork_words(std::string_view word, std::string_view words) {
  return std::ranges::any_of(split(words, ' '), [word](std::string_view each) {
    return each.ends_with('*') ? word.starts_with(each.substr(0, each.size() - 1)) : word == each;
  });
}

}  // namespace

std::optional<std::string> fork_refusal(std::string_view word, std::optional<Section> section) {
  const auto refusal = [](std::string_view what, std::string_view fork) {
    return fmt::format("{} belongs to {}; only plain PuzzleScript can be read", what, fork);
  };
  if (word.starts_with("//")) return refusal("a comment after //", kNext);
  for (const ForkWords& each : kForkWords) {
    if (each.section == section && is_among_fork_words(word, each.words))
      return refusal(fmt::format("\"{}\"", word), each.fork);
  }
  return std::nullopt;
}

}  // namespace gridwright::language
