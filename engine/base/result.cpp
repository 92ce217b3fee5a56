#include "engine/base/result.hpp"

#include "engine/base/text.hpp"

namespace gridwright {

std::string Error::text() const {
  return printable((file.empty() ? "" : file + ": ") + (place.empty() ? "" : place + ": ") + message);
}

}  // namespace gridwright
