#include "engine/mechanisms/recheck.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace gridwright {
namespace {

constexpr std::string_view kLabelPrefix = "Action ";

bool is_good_permutation(const std::vector<std::int64_t>& entries) {
  std::vector<bool> seen(entries.size());
  for (const std::int64_t entry : entries) {
    if (entry < 0 || entry >= std::ssize(seen) || seen[static_cast<std::size_t>(entry)]) return false;
    seen[static_cast<std::size_t>(entry)] = true;
  }
  return true;
}

void check_labels(const ClaimedPlay& play, std::size_t i, bool can_map, std::vector<RecheckProblem>& problems) {
  const ClaimedPlay::Entry& entry = play.entries[i];
  const auto read = [&](const std::string& label, RecheckCode code) {
    const std::size_t count = play.permutation.size();
    const std::optional<std::size_t> index = action_label_index(label, count);
    if (!index) problems.push_back({code, i, fmt::format("\"{}\" is not one of Action 1 to Action {}", label, count)});
    return index;
  };
  const auto wire = read(entry.wire_id, RecheckCode::bad_wire_id);
  const auto canonical = read(entry.action.id, RecheckCode::bad_canonical_id);
  if (!can_map || !wire || !canonical) return;
  const auto meant = static_cast<std::size_t>(play.permutation[*wire]);
  if (meant == *canonical) return;
  problems.push_back({RecheckCode::permutation_mismatch, i,
                      fmt::format("{} stands for {}, not {}", entry.wire_id, action_label(meant), entry.action.id)});
}

std::string stars_text(std::optional<std::int64_t> stars) { return stars ? std::to_string(*stars) : "none"; }

}  // namespace

std::string action_label(std::size_t index) { return std::string(kLabelPrefix) + std::to_string(index + 1); }

std::optional<std::size_t> action_label_index(std::string_view label, std::size_t count) {
  if (!label.starts_with(kLabelPrefix)) return std::nullopt;
  label.remove_prefix(kLabelPrefix.size());
  std::size_t number = 0;
  const char* const last = label.data() + label.size();
  const auto [end, error] = std::from_chars(label.data(), last, number);
  if (error != std::errc() || end != last || label.front() == '0' || number > count) return std::nullopt;
  return number - 1;
}

std::string_view recheck_code_name(RecheckCode code) {
  static constexpr std::array kNames{
      "bad_seed",    "bad_permutation",  "bad_first_number",     "bad_number",
      "bad_wire_id", "bad_canonical_id", "permutation_mismatch", "after_end",
      "rejected",    "status_mismatch",  "stars_mismatch",       "actions_used_mismatch"};
  return kNames.at(static_cast<std::size_t>(code));
}

namespace detail {

std::vector<RecheckProblem> problems_of_form(const ClaimedPlay& play) {
  std::vector<RecheckProblem> problems;
  if (!std::in_range<std::uint32_t>(play.seed)) {
    problems.push_back({RecheckCode::bad_seed, {}, fmt::format("the seed {} is not from 0 to 4294967295", play.seed)});
  }
  const bool can_map = is_good_permutation(play.permutation);
  if (!can_map) {
    problems.push_back(
        {RecheckCode::bad_permutation,
         {},
         fmt::format("the permutation does not hold each of 0 to {} once", play.permutation.size() - 1)});
  }
  const std::int64_t first = play.entries.empty() ? 0 : play.entries.front().n;
  const bool starts_well = first == 0 || first == 1;
  if (!starts_well) {
    problems.push_back({RecheckCode::bad_first_number, 0, fmt::format("the first number is {}, not 0 or 1", first)});
  }
  for (std::size_t i = 0; i < play.entries.size(); ++i) {
    const std::int64_t n = play.entries[i].n;
    if (!starts_well) {
      problems.push_back({RecheckCode::bad_number, i, fmt::format("the number {} counts from a wrong start", n)});
    } else if (const std::int64_t due = first + static_cast<std::int64_t>(i); n != due) {
      problems.push_back({RecheckCode::bad_number, i, fmt::format("the number is {}, not {}", n, due)});
    }
    check_labels(play, i, can_map, problems);
  }
  return problems;
}

std::uint32_t seed_to_replay(const ClaimedPlay& play) {
  return std::in_range<std::uint32_t>(play.seed) ? static_cast<std::uint32_t>(play.seed) : 0;
}

bool has_good_labels(const ClaimedPlay& play, const ClaimedPlay::Entry& entry) {
  const std::size_t count = play.permutation.size();
  return action_label_index(entry.wire_id, count) && action_label_index(entry.action.id, count);
}

Recheck compare_results(std::vector<RecheckProblem> problems, const GameResult& claimed, const ReducerView& view) {
  const GameResult replayed{view.status, view.stars, view.actions_used};
  const auto compare = [&](RecheckCode code, const char* what, const auto& claim, const auto& found) {
    if (claim == found) return;
    problems.push_back({code, {}, fmt::format("{}: the record says {}, and the replay {}", what, claim, found)});
  };
  compare(RecheckCode::status_mismatch, "status", episode_status_name(claimed.status),
          episode_status_name(view.status));
  compare(RecheckCode::stars_mismatch, "stars", stars_text(claimed.stars), stars_text(replayed.stars));
  compare(RecheckCode::actions_used_mismatch, "actions used", claimed.actions_used, replayed.actions_used);
  return {std::move(problems), replayed};
}

}  // namespace detail
}  // namespace gridwright
