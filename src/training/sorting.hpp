// Coordinates in the order of their doubles. A mask has so many that they are sorted by digits, in linear time.
#pragma once

#include <vector>

namespace lovasz {

struct Keyed {
  double key;
  int coordinate;
};

/// The keys are finite, and equal ones keep their order.
void sort_upwards(std::vector<Keyed>& entries);

}  // namespace lovasz
