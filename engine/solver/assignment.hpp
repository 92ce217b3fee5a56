#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace gridwright {

/// The cheapest way to give each row a column of its own, by the Hungarian method. It keeps its last answer, so a
/// question that differs in one row costs one augmenting path.
class Assignment {
 public:
  /// There are at least as many columns as rows.
  explicit Assignment(std::size_t columns)
      : size_(columns),
        free_row_(columns),
        rows_(columns, nullptr),
        row_price_(columns),
        column_price_(columns + 1),
        owner_(columns + 1, kNobody),
        slack_(columns),
        came_from_(columns),
        is_visited_(columns + 1) {}

  /// Each row points to its costs, which must not change while the pointer is in use.
  std::int64_t cheapest(std::span<const std::uint16_t* const> rows) {
    changed_.clear();
    for (std::size_t row = 0; row < size_; ++row) {
      // Null stands for a row that takes any column for nothing.
      const std::uint16_t* costs = row < rows.size() ? rows[row] : nullptr;
      if (is_started_ && rows_[row] == costs) continue;
      rows_[row] = costs;
      changed_.push_back(row);
      std::ranges::replace(owner_, row, kNobody);
    }
    is_started_ = true;
    for (const std::size_t row : changed_) augment(row);
    std::int64_t total = 0;
    for (std::size_t column = 0; column < size_; ++column) total += costs_of(owner_[column])[column];
    return total;
  }

 private:
  static constexpr std::size_t kNobody = ~std::size_t{0};
  static constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max() / 2;

  const std::uint16_t* costs_of(std::size_t row) const { return rows_[row] != nullptr ? rows_[row] : free_row_.data(); }

  void augment(std::size_t row) {
    std::ranges::fill(slack_, kUnbounded);
    std::ranges::fill(is_visited_, 0);
    row_price_[row] = 0;
    std::size_t column = size_;
    for (owner_[column] = row; owner_[column] != kNobody;) column = grow_tree(column);
    for (; column != size_; column = came_from_[column]) owner_[column] = owner_[came_from_[column]];
    column_price_[size_] = 0;
  }

  /// Adds a column to the tree of tight edges, moves the prices until another is tight, and returns that one.
  std::size_t grow_tree(std::size_t added) {
    is_visited_[added] = 1;
    const std::uint16_t* costs = costs_of(owner_[added]);
    const std::int64_t price = row_price_[owner_[added]];
    std::int64_t least = kUnbounded;
    std::size_t nearest = 0;
    for (std::size_t column = 0; column < size_; ++column) {
      if (is_visited_[column] != 0) continue;
      const std::int64_t reduced = costs[column] - price - column_price_[column];
      if (reduced < slack_[column]) {
        slack_[column] = reduced;
        came_from_[column] = added;
      }
      if (slack_[column] < least || (slack_[column] == least && owner_[column] == kNobody)) {
        least = slack_[column];
        nearest = column;
      }
    }
    for (std::size_t column = 0; least != 0 && column <= size_; ++column) {
      if (is_visited_[column] != 0) {
        row_price_[owner_[column]] += least;
        column_price_[column] -= least;
      } else {
        slack_[column] -= least;
      }
    }
    return nearest;
  }

  std::size_t size_;
  bool is_started_ = false;
  std::vector<std::uint16_t> free_row_;
  std::vector<const std::uint16_t*> rows_;
  std::vector<std::int64_t> row_price_;
  std::vector<std::int64_t> column_price_;
  std::vector<std::size_t> owner_;  ///< By column. The one past the last holds the row that is being placed.
  std::vector<std::int64_t> slack_;
  std::vector<std::size_t> came_from_;
  std::vector<std::uint8_t> is_visited_;
  std::vector<std::size_t> changed_;
};

}  // namespace gridwright
