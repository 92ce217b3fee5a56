#include "engine/base/symbol.hpp"

#include <unordered_set>

#include "engine/base/mutex.hpp"

namespace gridwright {

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  static Mutex mutex;
  // Never destroyed, so that symbols in other static objects stay valid to the end.
  static auto* const texts = new std::unordered_set<std::string>();
  const std::lock_guard lock(mutex);
  text_ = &*texts->insert(std::string(text)).first;
}

const std::string& Symbol::text() const {
  static const std::string nothing;
  return text_ != nullptr ? *text_ : nothing;
}

}  // namespace gridwright
