// The filter of tables and breakpoints: what parses is tried on every entity, and the table saved as CSV.

#include <algorithm>
#include <array>

#include "engine/debug/breakpoints.hpp"
#include "engine/debug/filter.hpp"
#include "engine/debug/table_view.hpp"
#include "tests/fuzz/support/busy_level.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {
namespace {

Timeline busy_play() {
  Timeline timeline(*Recording::of(busy_level(), standard_catalog()));
  for (const Action action : {Action::pick_up, Action::down}) timeline.act(action);
  return timeline;
}

void read_filter(const std::string& text) {
  static const Timeline timeline = busy_play();
  const Schemas& known = timeline.recording().components();
  TableView table;
  table.update(timeline, {{"sign", "position"}, text});
  if (const std::optional<Error>& error = table.error())
    return require(error->place.starts_with("column "), "an error gives its column");
  require(std::ranges::count(table.csv(), '\n') <= 1 + std::ssize(table.rows()), "the CSV has a line a row at most");

  const Result<Filter> filter = Filter::parse(text, known);
  const Result<Filter> opposite = Filter::parse("not (" + text + ")", known);
  if (!filter || !opposite) return;
  for (const Entity entity : timeline.state().world().live_entities()) {
    require(filter->matches(timeline.state(), entity) != opposite->matches(timeline.state(), entity),
            "an entity passes a filter or its opposite");
  }
  const std::array<Breakpoint, 1> breakpoints{{{Breakpoint::Kind::condition, {}, text}}};
  next_hit(timeline.recording(), breakpoints, {}, Heading::forwards);
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_filter(std::string(gridwright::testing::as_text(data, size)));
  return 0;
}
