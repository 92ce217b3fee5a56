#pragma once

#include <string_view>
#include <type_traits>

#include "engine/base/throw_or_abort.hpp"

// What the mechanisms share in taking their arguments.

namespace gridwright {

/// Refuses an invalid call.
constexpr void require_argument(bool holds, const char* complaint) {
  if (!holds) throw_or_abort(std::invalid_argument(complaint));
}

/// Whether an id is text with nothing but white space in it. Ids of other types are never blank.
template <class Id>
constexpr bool is_blank_id([[maybe_unused]] const Id& id) {
  if constexpr (std::is_convertible_v<const Id&, std::string_view>) {
    return std::string_view(id).find_first_not_of(" \t\n\v\f\r") == std::string_view::npos;
  } else {
    return false;
  }
}

/// Stands in for an optional callback that is left out.
template <bool Answer>
struct ConstantPredicate {
  template <class... Arguments>
  constexpr bool operator()(const Arguments&... /*arguments*/) const {
    return Answer;
  }
};
using AlwaysTrue = ConstantPredicate<true>;
using AlwaysFalse = ConstantPredicate<false>;

}  // namespace gridwright
