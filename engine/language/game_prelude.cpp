#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_reader.hpp"
#include "engine/language/settings.hpp"

namespace gridwright::language {
namespace {

constexpr auto kWithValue = std::to_array<std::string_view>(
    {"title", "author", "homepage", "youtube", "color_palette", "background_color", "text_color", "key_repeat_interval",
     "again_interval", "realtime_interval", "flickscreen", "zoomscreen"});
constexpr auto kWithoutValue = std::to_array<std::string_view>(
    {"run_rules_on_level_start", "require_player_movement", "noundo", "norestart", "noaction", "norepeat_action",
     "throttle_movement", "debug", "verbose_logging", "scanline"});

std::string unknown_setting(const Name& name, const GameDraft& draft) {
  std::vector<std::string> valid;
  if (draft.diagnostics->slips() <= kMostSlips) {
    valid.assign(kWithValue.begin(), kWithValue.end());
    valid.insert(valid.end(), kWithoutValue.begin(), kWithoutValue.end());
  }
  return unknown_name("setting", name.text, valid);
}

}  // namespace

void read_prelude_line(GameLine& line, GameDraft& draft) {
  const std::string key = lower_case(line.name());
  const bool has_value = std::ranges::count(kWithValue, key) > 0;
  if (!has_value && std::ranges::count(kWithoutValue, key) == 0) {
    const Name word = line.take(line.word(), Token::Role::text);
    return draft.reject(word, Section::prelude, unknown_setting(word, draft));
  }
  const Name setting = line.take(line.name(), Token::Role::keyword);
  Name value{"", setting.span};
  const bool is_text = key == "title" || key == "author" || key == "homepage";
  if (line.advance()) value = line.take(line.code(), is_text ? Token::Role::text : Token::Role::value);
  if (has_value && value.text.empty()) return draft.diagnostics->slip(setting.span, key + " needs a value");
  if (!has_value && !value.text.empty()) {
    if (!value.text.starts_with("//") || !draft.refuses_fork(value, Section::prelude))
      draft.diagnostics->warn(value.span, fmt::format("{} takes no value, and is on whatever follows it", key));
    value.text.clear();
  }
  if (!is_text) value.text = lower_case(value.text);
  if (const auto complaint = apply_setting(key, value.text, setting.span.line, draft.script.settings))
    draft.diagnostics->warn_of_drop(value.span, *complaint + ", so this line is left out");
  draft.game.prelude[key] = std::move(value);
}

}  // namespace gridwright::language
