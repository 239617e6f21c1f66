// Wolfe's minimum-norm-point method, in doubles. It keeps a corral: a few vertices whose hull holds the current point.
// Each round adds the vertex that lies furthest towards 0, moves to the nearest point of the corral's affine hull, and
// drops the vertices that the move leaves behind.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "lovasz/polyhedra/guess.hpp"

namespace lovasz {
namespace {

using Corral = std::vector<WeightedVertex>;

/// The weights of the affine hull's nearest point, by Gram-Schmidt on the edges from the first vertex. Each vector
/// carries its weights along.
Doubles affine_weights(const Corral& corral) {
  struct Combination {
    Doubles vector;
    Doubles weights;
    void remove_part_along(const Combination& edge) {
      const double part = inner(vector, edge.vector) / inner(edge.vector, edge.vector);
      add_multiple(vector, -part, edge.vector);
      add_multiple(weights, -part, edge.weights);
    }
  };
  Combination nearest{corral[0].vertex, Doubles(corral.size())};
  nearest.weights[0] = 1;
  std::vector<Combination> edges;
  for (std::size_t i = 1; i < corral.size(); ++i) {
    Combination edge{corral[i].vertex, Doubles(corral.size())};
    add_multiple(edge.vector, -1, corral[0].vertex);
    edge.weights[i] = 1;
    edge.weights[0] = -1;
    for (const Combination& earlier : edges) edge.remove_part_along(earlier);
    nearest.remove_part_along(edge);
    edges.push_back(std::move(edge));
  }
  return nearest.weights;
}

/// Moves towards the affine hull's nearest point until it lies inside the corral. False if rounding has taken over.
bool settle_corral(Corral& corral) {
  while (true) {
    const Doubles goal = affine_weights(corral);
    if (!std::ranges::all_of(goal, [](double x) { return std::isfinite(x); })) return false;
    double step = 1;
    for (std::size_t i = 0; i < corral.size(); ++i) {
      if (goal[i] < 0) step = std::min(step, corral[i].weight / (corral[i].weight - goal[i]));
    }
    for (std::size_t i = 0; i < corral.size(); ++i) corral[i].weight += step * (goal[i] - corral[i].weight);
    if (std::erase_if(corral, [](const WeightedVertex& member) { return member.weight < 1e-14; }) == 0) return true;
  }
}

}  // namespace

Doubles average_of(const std::vector<WeightedVertex>& vertices) {
  Doubles point(vertices.front().vertex.size());
  for (const WeightedVertex& member : vertices) add_multiple(point, member.weight, member.vertex);
  return point;
}

double largest_entry(const std::vector<WeightedVertex>& vertices) {
  double largest = 0;
  for (const WeightedVertex& member : vertices) {
    for (const double entry : member.vertex) largest = std::max(largest, std::abs(entry));
  }
  return largest;
}

std::vector<WeightedVertex> guess_nearest_face(int dimension, const std::function<Doubles(const Doubles&)>& lowest) {
  Doubles point = lowest(Doubles(dimension));
  Corral corral{{0, point, 1}};
  const auto most_calls = static_cast<std::size_t>(100 + 5 * dimension * dimension);
  for (std::size_t call = 1; call < most_calls && std::ssize(corral) <= dimension; ++call) {
    const Doubles vertex = lowest(point);
    const double norm = inner(point, point);
    const bool gains = norm - inner(point, vertex) > 1e-13 * std::sqrt(norm * inner(vertex, vertex));
    if (!gains || norm < 1e-26 * inner(vertex, vertex)) break;
    corral.push_back({call, vertex, 0});
    if (!settle_corral(corral)) break;
    point = average_of(corral);
    if (!(inner(point, point) < norm)) break;
  }
  return corral;
}

}  // namespace lovasz
