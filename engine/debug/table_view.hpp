#pragma once

#include "engine/debug/timeline.hpp"

namespace gridwright {

struct TableQuery {
  std::vector<std::string> components;  ///< A row is an entity that has them all.
  std::string filter{};
  std::size_t sort_column = 0;  ///< Column 0 is the entity, in entity order.
  bool descending = false;
  /// What changes are marked against. Nothing means the state before what just changed.
  std::optional<Point> against{};
  /// Leaves out what no system can change, such as floors and walls, but for `kept`.
  bool hides_scenery = false;
  Entity kept{};

  bool operator==(const TableQuery&) const = default;
};

enum class RowChange : std::uint8_t { none, changed, added, removed };

/// A component, or a join of several, at the cursor. It lists entities only and makes text for the cells asked for.
class TableView {
 public:
  struct Column {
    std::string title;
    FieldPath path{};  ///< Empty for the entity's own column.
  };
  struct Row {
    Entity entity;
    RowChange change = RowChange::none;
  };
  struct Entry {
    std::string text;                       ///< In a removed row, the last that it had.
    std::optional<std::string> old_text{};  ///< If it has changed.
  };

  /// Call it every frame: it works only when the query or the timeline has changed.
  void update(const Timeline& timeline, const TableQuery& query);

  /// A bad filter leaves the rows unfiltered, so that the table stays while it is being typed.
  const std::optional<Error>& error() const { return error_; }
  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<Row>& rows() const { return rows_; }
  /// How many rows `hides_scenery` has left out, or would.
  std::size_t scenery_rows() const { return scenery_rows_; }
  Entry entry(std::size_t row, std::size_t column) const;
  Value value(std::size_t row, std::size_t column) const;
  /// For a watch, a history, a breakpoint or a what-if. Column 0 gives the entity's position.
  Probe probe(std::size_t row, std::size_t column) const;

  /// The rows that exist now, as RFC 4180 has it. Text that a spreadsheet would take for a formula, number or date
  /// gets an apostrophe before it.
  std::string csv() const;

 private:
  void list_rows(const Schemas& joined);
  void sort_rows();
  const State& state_of(const Row& row) const { return row.change == RowChange::removed ? *earlier_ : *now_; }

  std::uint64_t revision_ = 0;
  TableQuery query_;
  std::optional<State> now_;
  std::optional<State> earlier_;
  std::optional<Error> error_;
  std::vector<Column> columns_;
  std::vector<Row> rows_;
  std::size_t scenery_rows_ = 0;
};

/// The components that anything has had in this play so far, by name: one table for each.
Schemas components_in_use(const Timeline& timeline);

}  // namespace gridwright
