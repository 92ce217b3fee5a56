#include "engine/playtest/collection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <memory>

#include "engine/base/text.hpp"

namespace gridwright::playtest {
namespace {

std::string first_characters(std::string_view text, std::size_t most) {
  std::string kept;
  for (const std::string_view character : characters(text)) {
    if (most-- == 0) break;
    kept += character;
  }
  return printable(kept);
}

}  // namespace

std::size_t Collection::add(Reading reading) {
  std::ranges::move(reading.problems, std::back_inserter(problems_));
  const auto length = [](const Attempt& attempt) { return std::pair(input_count(attempt), attempt.duration); };
  std::size_t news = 0;
  for (Attempt& attempt : reading.attempts) {
    name_player(attempt);
    const auto [place, is_new] = places_.try_emplace({attempt.player_id, attempt.id}, attempts_.size());
    if (is_new) attempts_.emplace_back();
    if (!is_new) ++duplicates_;
    SharedAttempt& kept = attempts_[place->second];
    if (kept && length(*kept) >= length(attempt)) continue;
    kept = std::make_shared<const Attempt>(std::move(attempt));
    ++news;
  }
  return news;
}

std::string Collection::player_label(const std::string& player_id) const {
  const auto found = players_.find(player_id);
  return found != players_.end() ? found->second.label : "";
}

void Collection::name_player(const Attempt& attempt) {
  constexpr std::size_t kLongestName = 40;
  const auto [player, is_new] = players_.try_emplace(attempt.player_id);
  const std::string name(trim(first_characters(trim(attempt.player_name), kLongestName)));
  if (!is_new && (name.empty() || !player->second.name.empty())) return;
  const std::string wanted = name.empty() ? "Player " + first_characters(attempt.player_id, 4) : name;
  std::string label = wanted;
  while (!label_uses_.try_emplace(label, 1).second) label = fmt::format("{} ({})", wanted, ++label_uses_[wanted]);
  player->second = {name, label};
}

}  // namespace gridwright::playtest
