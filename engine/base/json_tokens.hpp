#pragma once

#include <algorithm>
#include <string_view>

namespace gridwright {

inline bool is_json_comment(std::string_view token) { return token.size() > 1 && token.front() == '/'; }

/// Cuts JSON text, sound or not, into comments, strings and single other characters, and calls `visit(offset, token)`
/// for each that is not white space.
template <class Visit>
void each_json_token(std::string_view text, Visit visit) {
  for (std::size_t start = 0; start < text.size();) {
    const char first = text[start];
    std::size_t end = start + 1;
    if (first == '"') {
      while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
      ++end;
    } else if (first == '/' && text.substr(start, 2) == "/*") {
      end = std::min(text.find("*/", start + 2), text.size()) + 2;
    } else if (first == '/') {
      while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    }
    if (static_cast<unsigned char>(first) > ' ') visit(start, text.substr(start, end - start));
    start = end;
  }
}

}  // namespace gridwright
