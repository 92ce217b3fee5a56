#include "engine/play/prelude.hpp"

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/language/game_text.hpp"
#include "engine/language/program.hpp"

namespace gridwright {

std::string prelude_setting(const language::Program& program, const std::string& name) {
  if (!program.script.game) return "";
  const auto setting = program.script.game->prelude.find(name);
  return setting != program.script.game->prelude.end() ? setting->second.text : "";
}

double again_seconds(const std::string& written) {
  constexpr double kUsual = 0.15;
  const Result<Value> seconds = parse_json((written.starts_with('.') ? "0" : "") + written);
  return seconds && seconds->is_number() ? std::clamp(seconds->number(), 0.001, 2.0) : kUsual;
}

}  // namespace gridwright
