#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/publish/level_diff.hpp"
#include "engine/render/painter.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::cli {

struct Version {
  const Level* level = nullptr;        ///< Null on the side that lacks it.
  std::optional<Solution> solution{};  ///< Nothing if it is invalid.
  ActionTable actions{};

  /// The minimum, or why there is none.
  std::string minimum_text() const;
};

struct Comparison {
  std::string name;
  Version before;
  Version after;
  std::vector<LevelChange> changes{};
  bool is_affected = false;     ///< By a change to its project, and with none of its own.
  bool loses_solution = false;  ///< If so, whether its stored solution won before and does not now.

  /// Whether the searches tell the two versions apart, or cannot say.
  bool has_other_result() const;
};

/// How a pack's order has changed.
struct OrderChange {
  struct Move {
    std::string name;
    std::size_t from = 0;  ///< Counting from 1, as does the next. 0 on a side whose index does not list it.
    std::size_t to = 0;
  };

  std::vector<std::string> before;
  std::vector<std::string> after;
  std::vector<Move> moves{};  ///< The fewest that explain it, so none if levels only came and went.
};

std::string project_text(const std::vector<LevelChange>& changes, const std::string& name = "project");
std::string project_json(const std::vector<LevelChange>& changes);
/// One line for the affected levels whose minimum is the same.
std::string affected_text(const std::vector<std::string>& names);
std::string order_text(const OrderChange& order);
std::string order_json(const OrderChange& order);
std::string diff_text(const Comparison& comparison);
std::string diff_json(const Comparison& comparison);
/// The two versions side by side, with the changes marked.
/// Each version that there is needs its painter.
Image diff_picture(const Comparison& comparison, Painter* before, Painter* after, const Catalog& catalog);

}  // namespace gridwright::cli
