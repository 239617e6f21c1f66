// Guesses in floating point. They decide nothing: a bad guess only costs the exact solver more rounds.
#pragma once

#include <functional>
#include <numeric>
#include <vector>

namespace lovasz {

using Doubles = std::vector<double>;

inline double inner(const Doubles& a, const Doubles& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

inline void add_multiple(Doubles& a, double factor, const Doubles& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += factor * b[i];
}

/// A vertex, the call of `lowest` that gave it, counted from 0, and its weight in an average.
struct WeightedVertex {
  std::size_t call;
  Doubles vertex;
  double weight;
};

/// Wolfe's method for the point of a polytope that is nearest to 0. `lowest(x)` gives a vertex that minimises x·vertex.
/// That point is the average of the result.
std::vector<WeightedVertex> guess_nearest_face(int dimension, const std::function<Doubles(const Doubles&)>& lowest);

/// For a polytope that holds 0: an average of vertices that is 0, and that starts with a basis of the smallest face
/// that holds 0. The basis has weights far above the rounding error, so they can take an exact correction.
std::vector<WeightedVertex> guess_spanning_average(int dimension, const std::function<Doubles(const Doubles&)>& lowest);

Doubles average_of(const std::vector<WeightedVertex>& vertices);
/// Of any of the vertices, in size.
double largest_entry(const std::vector<WeightedVertex>& vertices);

}  // namespace lovasz
