// Exact convex polygons, against their definitions.
#include "lovasz/polyhedra/polygon.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "reference/random.hpp"

namespace lovasz::plane {
namespace {

using reference::draw;

Point random_point() { return {ratio(draw(-6, 6), 3), ratio(draw(-6, 6), 3)}; }
Affine random_affine() { return {ratio(draw(-4, 4), 2), draw(-2, 2), draw(-2, 2)}; }

std::vector<Point> random_points(int count) {
  std::vector<Point> points(count);
  std::ranges::generate(points, random_point);
  return points;
}

int turn(const Point& a, const Point& b, const Point& c) {
  return sgn((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
}

/// To the left of each edge, and within the span of the vertices, which matters only if there is no area.
bool lies_in(const Point& p, const Polygon& polygon) {
  const std::vector<Point>& v = polygon.vertices();
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (turn(v[i], v[(i + 1) % v.size()], p) < 0) return false;
  }
  return polygon.has_area() || (!v.empty() && !(p < v.front()) && !(v.back() < p));
}

RC_GTEST_PROP(Polygon, IsTheHullOfItsPoints, ()) {
  const std::vector<Point> points = random_points(draw(0, 8));
  const Polygon hull(points);
  const std::vector<Point>& v = hull.vertices();
  for (const Point& p : points) RC_ASSERT(lies_in(p, hull));
  for (std::size_t i = 0; i < v.size(); ++i) {
    RC_ASSERT(std::count(points.begin(), points.end(), v[i]) > 0);
    if (i > 0) RC_ASSERT(v[0] < v[i]);
    if (hull.has_area()) RC_ASSERT(turn(v[i], v[(i + 1) % v.size()], v[(i + 2) % v.size()]) > 0);
  }
}

RC_GTEST_PROP(Polygon, ClippingKeepsJustThePointsOnOneSide, ()) {
  const Polygon polygon(random_points(draw(0, 6)));
  const Affine h = random_affine();
  const Polygon part = polygon.where(h);
  std::vector<Point> probes = random_points(30);
  probes.insert(probes.end(), polygon.vertices().begin(), polygon.vertices().end());
  probes.insert(probes.end(), part.vertices().begin(), part.vertices().end());
  for (const Point& p : probes) RC_ASSERT(lies_in(p, part) == (lies_in(p, polygon) && sgn(h(p)) >= 0));
}

RC_GTEST_PROP(Polygon, SplittingTilesTheSquare, ()) {
  std::vector<Polygon> pieces{Polygon::square(2)};
  const std::vector<Affine> lines{random_affine(), random_affine(), random_affine()};
  for (const Affine& h : lines) split(pieces, h);
  Rational area;
  for (const Polygon& piece : pieces) {
    RC_ASSERT(piece.has_area());
    for (const Affine& h : lines) RC_ASSERT(!piece.crossed_by(h));
    const auto holds_centre = [&](const Polygon& other) { return lies_in(piece.centre(), other); };
    RC_ASSERT(std::ranges::count_if(pieces, holds_centre) == 1);
    area += piece.area();
  }
  RC_ASSERT(area.get_str() == "16");
}

RC_GTEST_PROP(Polygon, InterpolationRecoversAnAffineFunction, ()) {
  const Polygon polygon(random_points(5));
  RC_PRE(polygon.has_area());
  const Affine h = random_affine();
  RC_ASSERT(polygon.interpolate(h) == h);
}

TEST(Polygon, KeepsASliverThatDoublesWouldLose) {
  const Rational tiny = parse_number("1e-400");
  const Polygon sliver = Polygon::square(1).where({tiny - 1, 1, 0});
  EXPECT_EQ(sliver.area(), 2 * tiny);
}

}  // namespace
}  // namespace lovasz::plane
