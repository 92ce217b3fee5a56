#include "engine/debug/table_view.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/debug/filter.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

bool has_all(const World& world, Entity entity, const Schemas& schemas) {
  return std::ranges::all_of(schemas, [&](const Schema* schema) { return world.row(entity, schema->id) != nullptr; });
}

bool differs(const State& earlier, const State& now, Entity entity, const Schema& schema) {
  const Word* before = earlier.world().row(entity, schema.id);
  const Word* after = now.world().row(entity, schema.id);
  if (before == after) return false;
  if (!schema.equal(before, after)) return true;
  return std::ranges::count(schema.fields, FieldType::held, &Field::type) > 0 &&
         value_at(earlier, entity, {&schema}) != value_at(now, entity, {&schema});
}

std::string csv_text(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  const std::string lower = lower_case(trim(text));
  const bool misread = lower == "true" || lower == "false" ||
                       (first != std::string::npos &&
                        std::string_view("=+-@\t\r\n'.0123456789").find(text[first]) != std::string_view::npos);
  std::string quoted = misread ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

void TableView::update(const Timeline& timeline, const TableQuery& query) {
  if (revision_ == timeline.revision() && query_ == query) return;
  revision_ = timeline.revision();
  query_ = query;
  now_ = timeline.state();
  earlier_ = timeline.recording().state_at(query.against.value_or(timeline.before_just_changed()));
  error_.reset();
  rows_.clear();
  scenery_rows_ = 0;
  columns_ = {{"entity"}};

  const Schemas& known = timeline.recording().components();
  Schemas joined;
  for (const std::string& name : query.components) {
    const Result<const Schema*> schema = find_component(known, name);
    if (!schema) {
      error_ = schema.error();
      return;
    }
    joined.push_back(*schema);
    for (const Field& field : (*schema)->fields) {
      columns_.push_back({query.components.size() > 1 ? name + "." + field.name : field.name, {*schema, &field}});
    }
  }
  if (joined.empty()) return;
  list_rows(joined);
  if (const Result<Filter> filter = Filter::parse(query.filter, known, joined)) {
    std::erase_if(rows_, [&](const Row& row) { return !filter->matches(state_of(row), row.entity); });
  } else {
    error_ = filter.error();
  }
  // A what-if can change even scenery.
  const auto is_scenery = [](const Row& row) { return row.entity.is_scenery() && row.change == RowChange::none; };
  scenery_rows_ = static_cast<std::size_t>(std::ranges::count_if(rows_, is_scenery));
  if (query.hides_scenery)
    std::erase_if(rows_, [&](const Row& row) { return is_scenery(row) && row.entity != query.kept; });
  sort_rows();
}

void TableView::list_rows(const Schemas& joined) {
  const auto rows_in = [&](const Schema* schema) { return now_->world().count(schema->id); };
  const ComponentId rarest = std::ranges::min(joined, {}, rows_in)->id;
  for (const Entity entity : now_->world().entities_with(rarest)) {
    if (!has_all(now_->world(), entity, joined)) continue;
    const auto is_changed = [&](const Schema* schema) { return differs(*earlier_, *now_, entity, *schema); };
    if (!has_all(earlier_->world(), entity, joined)) {
      rows_.push_back({entity, RowChange::added});
    } else {
      rows_.push_back({entity, std::ranges::any_of(joined, is_changed) ? RowChange::changed : RowChange::none});
    }
  }
  for (const Entity entity : earlier_->world().live_entities()) {
    if (has_all(earlier_->world(), entity, joined) && !has_all(now_->world(), entity, joined)) {
      rows_.push_back({entity, RowChange::removed});
    }
  }
}

void TableView::sort_rows() {
  struct Key {
    double number = 0;
    std::string text;
    std::uint32_t order = 0;
    Row row;
  };
  const bool by_field = query_.sort_column > 0 && query_.sort_column < columns_.size();
  std::vector<Key> keys;
  keys.reserve(rows_.size());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::uint32_t order = now_->order(rows_[row].entity);
    const Value key = by_field ? value(row, query_.sort_column) : Value(order);
    keys.push_back({key.number(), key.is_number() ? "" : lower_case(value_text(key)), order, rows_[row]});
  }
  std::ranges::stable_sort(keys, [this](const Key& a, const Key& b) {
    const std::partial_ordering rank = a.number != b.number ? a.number <=> b.number : a.text <=> b.text;
    if (std::is_eq(rank)) return a.order < b.order;
    return query_.descending ? std::is_gt(rank) : std::is_lt(rank);
  });
  std::ranges::transform(keys, rows_.begin(), &Key::row);
}

Value TableView::value(std::size_t row, std::size_t column) const {
  const Row& shown = rows_.at(row);
  if (column == 0) return entity_label(state_of(shown), shown.entity);
  return value_at(state_of(shown), shown.entity, columns_.at(column).path);
}

TableView::Entry TableView::entry(std::size_t row, std::size_t column) const {
  const Value now = value(row, column);
  if (column == 0 || rows_[row].change != RowChange::changed) return {value_text(now)};
  const Value before = value_at(*earlier_, rows_[row].entity, columns_[column].path);
  return {value_text(now), before == now ? std::nullopt : std::optional(value_text(before))};
}

Probe TableView::probe(std::size_t row, std::size_t column) const {
  if (column == 0) return {rows_.at(row).entity, schema_of<Position>().name};
  const FieldPath path = columns_.at(column).path;
  return {rows_.at(row).entity, path.schema->name, path.field->name};
}

std::string TableView::csv() const {
  std::vector<std::string> cells;
  for (const Column& column : columns_) cells.push_back(csv_text(column.title));
  std::string text = join(cells, ",") + "\r\n";
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (rows_[row].change == RowChange::removed) continue;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const Value cell = value(row, column);
      cells[column] =
          cell.is_number() || cell.is_bool() || cell.is_null() ? value_text(cell) : csv_text(value_text(cell));
    }
    text += join(cells, ",") + "\r\n";
  }
  return text;
}

Schemas components_in_use(const Timeline& timeline) {
  Schemas used = timeline.recording().components();
  std::erase_if(used, [&](const Schema* schema) { return timeline.state().world().schema(schema->id) == nullptr; });
  return used;
}

}  // namespace gridwright
