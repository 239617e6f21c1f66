#include "plain_candidates.hpp"

#include <set>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/parallel.hpp"
#include "lovasz/polyhedra/covering.hpp"
#include "lovasz/prove/essential.hpp"
#include "plain_tree.hpp"

namespace lovasz::plain {
namespace {

/// The kernel holds each essential candidate against every other.
constexpr std::size_t most_standings = 10'000;

Rational total_of(const general::Weights& weights) {
  Rational total;
  for (const auto& entry : weights) total += entry.second;
  return total;
}

Json distribution_of(const general::Weights& weights, std::size_t labels) {
  const Rational total = total_of(weights);
  std::vector<Rational> p(labels);
  for (const auto& [y, weight] : weights) p.at(y) = weight / total;
  return written(p);
}

/// `positions` says which candidate each weight is for.
Json mixture_of(const general::Weights& weights, const std::vector<std::size_t>& positions) {
  const Rational total = total_of(weights);
  Json all = Json::array();
  for (const auto& [w, weight] : weights) all.push_back({positions[w], Rational(weight / total).get_str()});
  return all;
}

/// Each program finds a mixture with at least one more carrier, until Farkas's lemma shows that there is none.
Json carriers_of(const general::Matrix& loss, std::size_t r, const std::vector<std::size_t>& essential) {
  general::Weights mixture;
  const auto entry = [&](std::size_t y, std::size_t w) -> Integer {
    if (y == loss.labels) return mixture.contains(w) ? 0 : 1;
    return loss.loss(r, y) - loss.loss(essential[w], y);
  };
  std::vector<Integer> one_more(loss.labels + 1);
  one_more.back() = 1;
  const std::vector<Integer> better_everywhere(loss.labels, 1);
  while (true) {
    Cover cover =
        Covering(essential.size(), entry).solve(mixture.size() < essential.size() ? one_more : better_everywhere);
    for (const auto& [w, weight] : cover.alpha) mixture[w] += weight;
    if (cover.feasible) continue;
    cover.prices.erase(loss.labels);
    return {{"mixture", mixture_of(mixture, essential)}, {"distribution", distribution_of(cover.prices, loss.labels)}};
  }
}

}  // namespace

Candidates Candidates::of(const Subject& subject) {
  std::vector<Score> points;
  std::vector<Losses> losses;
  Json tree;
  if (subject.problem.is_hinge()) {
    for (const Report& v : all_reports(subject.problem.dimension()))
      losses.push_back(subject.losses(points.emplace_back(embed(v))));
  } else {
    std::set<Cone::Vector> vertices;
    std::set<Losses> known;
    tree = tree_of_losses(subject, [&](const Cone::Vector& vertex) {
      if (!vertices.insert(vertex).second) return;
      const auto [z, is_new] = known.insert(subject.losses(affine(vertex)));
      if (is_new) points.push_back(affine(vertex));
      if (is_new) losses.push_back(*z);
    });
  }
  std::vector<Rational> columns;
  for (std::size_t y = 0; y < subject.labels.size(); ++y) {
    for (const Losses& z : losses) columns.push_back(z[y]);
  }
  general::Matrix matrix = general::Matrix::of_columns(losses.size(), scale(columns));
  return {std::move(points), std::move(losses), std::move(matrix), std::move(tree)};
}

Json Candidates::scores() const {
  Json all = Json::array();
  for (const Score& point : points) all.push_back(written(point));
  return all;
}

Json Candidates::standings() const {
  if (losses.size() > most_standings)
    throw PastLimit("a plain certificate would have more candidates than the limit of {}", most_standings);
  return parallel_map(losses.size(), [&](std::size_t v) -> Json {
    std::vector<std::size_t> rivals;
    for (std::size_t w = 0; w < losses.size(); ++w) {
      if (losses[w] != losses[v]) rivals.push_back(w);
    }
    const auto advantage = [&](std::size_t w, std::size_t y) -> Integer {
      return matrix.loss(v, y) - matrix.loss(rivals[w], y);
    };
    const auto [essential, weights] =
        general::decide_essential({rivals.size(), matrix.labels, matrix.denominator, advantage});
    if (essential) return {{"distribution", distribution_of(weights, matrix.labels)}};
    return {{"mixture", mixture_of(weights, rivals)}};
  });
}

Json Candidates::carriers(const Json& standings) const {
  std::vector<std::size_t> essential;
  std::vector<std::size_t> redundant;
  for (std::size_t v = 0; v < losses.size(); ++v)
    (standings[v].contains("mixture") ? redundant : essential).push_back(v);
  const std::vector<Report> reports = all_reports(static_cast<int>(points.front().size()));
  return parallel_map(redundant.size(), [&](std::size_t i) {
    Json proof = carriers_of(matrix, redundant[i], essential);
    proof["report"] = reports[redundant[i]].text();
    return proof;
  });
}

}  // namespace lovasz::plain
