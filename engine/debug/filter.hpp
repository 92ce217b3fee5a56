#pragma once

#include <memory>

#include "engine/debug/probe.hpp"

namespace gridwright {

/// A test of an entity, such as `health.current < 3 and not dead`. docs/debugger.md gives the language.
/// It points at the schemas that it was parsed with. A default one passes everything.
class Filter {
 public:
  struct Node;

  /// A field of the `preferred` components needs no component before it. An error's place is a column.
  static Result<Filter> parse(std::string_view text, const Schemas& known, const Schemas& preferred = {});

  bool matches(const State& state, Entity entity) const;

 private:
  std::shared_ptr<const Node> root_;
};

}  // namespace gridwright
