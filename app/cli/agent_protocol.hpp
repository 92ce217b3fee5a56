#pragma once

#include <limits>

#include "app/cli/inputs.hpp"
#include "engine/play/agent_game.hpp"

// The JSON Lines that `env` and `eval` speak with agents.

namespace gridwright::cli {

inline constexpr std::int64_t kLargestSeed = std::numeric_limits<std::uint32_t>::max();

Option max_steps_option(std::optional<std::int64_t>& target);

/// `observation`, `legal_actions`, `reward`, `terminated`, `truncated` and `info`.
Value turn_value(const AgentGame& game, const Input& input);
/// "won", "lost" or "step_limit". Empty while the episode goes on.
std::string_view end_name(EpisodeEnd end);

/// A line that is a JSON object.
Result<Value> parse_message(std::string_view line);
/// Its `action`, by name or number.
Result<Action> action_in(const Value& message, const ActionTable& table);

}  // namespace gridwright::cli
