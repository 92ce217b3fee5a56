#include "tests/support/strewing.hpp"

namespace gridwright::testing {

void strew_signals(Strewing& /*strewing*/) {}

}  // namespace gridwright::testing
