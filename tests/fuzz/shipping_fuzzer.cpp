#include "engine/formats/level_json.hpp"
#include "engine/level/validate.hpp"
#include "engine/publish/shipping_form.hpp"
#include "tests/fuzz/support/exercise.hpp"

using namespace gridwright;
using namespace gridwright::testing;

/// Takes a level or an export, exports it and reads that back.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr unsigned kMostCells = 256;
  Result<Level> level = parse_level(as_text(data, size));
  if (!level || level->size().area() > kMostCells) return 0;
  level->solution.reset();
  const bool is_valid = !first_error(validate(*level, standard_catalog()));
  const Result<std::string> exported = write_shipping_form(*level, standard_catalog());
  require(exported || !is_valid, "a valid level can be exported: " + exported.error().text());
  if (!exported) return 0;
  const Result<Level> shipped = parse_level(*exported);
  require(static_cast<bool>(shipped), "an export can be read");
  if (is_valid) {
    const std::optional<Error> error = first_error(validate(*shipped, standard_catalog()));
    require(!error, "a valid level's export is valid: " + error.value_or(Error{}).text());
  }
  exercise(*shipped);
  return 0;
}
