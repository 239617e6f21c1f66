// Whoever finds a fault in the input knows its cause, and the callers know its place. Each adds what it knows.
#pragma once

#include <string>
#include <type_traits>

#include "lovasz/support/errors.hpp"

namespace lovasz {

/// The result of `work()`, with `place` before the message of a refusal. A place that takes time to word may be a
/// function, which is called only then.
template <class Place, class Work>
auto at_place(const Place& place, const Work& work) {
  const auto worded = [&]() -> std::string {
    if constexpr (std::is_invocable_v<Place>) {
      return place();
    } else {
      return place;
    }
  };
  try {
    return work();
  } catch (const BadInput& error) {
    throw BadInput("{}: {}", worded(), error.what());
  } catch (const PastLimit& error) {
    throw PastLimit("{}: {}", worded(), error.what());
  }
}

}  // namespace lovasz
