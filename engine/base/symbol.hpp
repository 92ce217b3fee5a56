#pragma once

#include <string>
#include <string_view>

namespace gridwright {

/// Interned text: one word to copy and compare. The text lives as long as the program. Safe across threads.
class Symbol {
 public:
  constexpr Symbol() = default;
  explicit Symbol(std::string_view text);

  const std::string& text() const;
  bool empty() const { return text_ == nullptr; }
  friend bool operator==(Symbol, Symbol) = default;

 private:
  const std::string* text_ = nullptr;
};

}  // namespace gridwright
