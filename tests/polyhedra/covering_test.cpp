// Each answer of the covering program proves itself, by duality or by Farkas's lemma.
#include "lovasz/polyhedra/covering.hpp"

#include <algorithm>

#include "lovasz/polyhedra/cone.hpp"
#include "reference/property.hpp"

namespace lovasz {
namespace {

using reference::draw;

TEST(Covering, GivesAnOptimumOrFarkasProofAtAnyScale) {
  reference::for_random_cases(300, [] {
    // Some scales hide the small parts from doubles, and some are past their range.
    const std::vector<Integer> scales{1, 1, Integer(mpz_class(1) << 70), Integer(mpz_class(1) << 1200)};
    const Integer& unit = scales[draw(0, 3)];
    const auto number = [&] { return draw(-2, 2) * unit + draw(-1, 1); };
    const std::size_t columns = draw(0, 14);
    std::vector<std::vector<Integer>> matrix(draw(1, 12), std::vector<Integer>(columns));
    std::vector<Integer> demand(matrix.size());
    std::ranges::generate(demand, number);
    for (auto& row : matrix) std::ranges::generate(row, number);
    const Cover cover = Covering(columns, [&](std::size_t y, std::size_t w) { return matrix[y][w]; }).solve(demand);

    Rational worth;
    for (const auto& [y, price] : cover.prices) worth += price * ratio(demand[y]);
    for (std::size_t w = 0; w < columns; ++w) {
      Rational gain;
      for (const auto& [y, price] : cover.prices) gain += price * ratio(matrix[y][w]);
      EXPECT_LE(gain * (cover.feasible ? cover.cost : 1), cover.feasible ? worth : 0);
    }
    EXPECT_TRUE(worth > 0 || (cover.feasible && cover.cost == 0));
    for (std::size_t y = 0; cover.feasible && y < matrix.size(); ++y) {
      Rational supply;
      for (const auto& [w, alpha] : cover.alpha) supply += alpha * ratio(matrix[y][w]);
      EXPECT_GE(supply, ratio(demand[y]));
    }
  });
}

TEST(Cone, KeepsThinCellsAndDropsEmptyOnes) {
  Cone triangle = Cone::simplex(3);
  triangle.cut({1, -1, 0}, false);
  triangle.cut({-1, 1, 0}, false);
  std::vector<Cone::Vector> vertices{triangle.generators().front().at, triangle.generators().back().at};
  EXPECT_EQ(triangle.generators().size(), 2);
  std::sort(vertices.begin(), vertices.end());
  EXPECT_EQ(vertices, (std::vector<Cone::Vector>{{0, 0, 1}, {1, 1, 0}}));
  triangle.cut({1, -1, 0}, true);
  EXPECT_TRUE(triangle.empty());
}

TEST(Cone, ALaterCutCanEmptyAnEarlierStrictOne) {
  Cone segment = Cone::simplex(2);
  segment.cut({1, -1}, true);
  EXPECT_FALSE(segment.empty());
  segment.cut({-1, 1}, false);
  EXPECT_TRUE(segment.empty());
}

TEST(Cone, FindsTheVerticesOfACubeAndNoOtherPoint) {
  Cone cell = Cone::simplex(6);
  for (int i = 1; i < 6; ++i) {
    Cone::Vector first_is_larger{1, 0, 0, 0, 0, 0};
    first_is_larger[i] = -1;
    cell.cut(first_is_larger, false);
  }
  EXPECT_EQ(cell.generators().size(), 32);
}

}  // namespace
}  // namespace lovasz
