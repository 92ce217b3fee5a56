#include "tests/support/strewing.hpp"

namespace gridwright::testing {

void strew_guards(Strewing& /*strewing*/) {}

}  // namespace gridwright::testing
