#include "tests/support/strewing.hpp"

namespace gridwright::testing {

void strew_motion(Strewing& /*strewing*/) {}

}  // namespace gridwright::testing
