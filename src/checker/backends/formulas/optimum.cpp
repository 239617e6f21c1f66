// The least risk at one distribution, and the corners that have it. They come from all the candidates or, for a convex
// surrogate, from a floor and the chambers that touch the optimum.
#include <algorithm>
#include <limits>

#include "candidates.hpp"
#include "claims.hpp"
#include "floor.hpp"

namespace lovasz::checker::formulas {
namespace {

struct Optimal {
  std::vector<Candidates::Candidate> scores;
  /// They are all the optimal corners, one for each vector of losses.
  bool complete = true;
};

Optimal optimal_by_candidates(const Json& claim, const Scaled& p, const Surrogate& surrogate, Json& finding) {
  const Symmetries symmetries = as_symmetries(claim, surrogate);
  finding = new_finding(!symmetries.empty());
  cite(finding, {"candidates"});
  return {Candidates(surrogate, symmetries).optimal(p)};
}

Optimal optimal_by_floor(const Json& claim, const Scaled& p, const Surrogate& surrogate, Json& finding) {
  const Score u = surrogate.score_named(as_text(field(claim, "optimal")));
  const Floor floor = within("floor", [&] { return Floor(field(claim, "floor"), p, u, surrogate); });
  Optimal optimal{.scores = {}, .complete = as_flag(field(claim, "complete"))};
  if (optimal.complete) finding = new_finding(false);
  cite(finding, {"convex-floor"});
  if (!optimal.complete) return {.scores = {{surrogate.at(u), u}}, .complete = false};

  Corners corners(surrogate);
  corners.for_each_piece(floor.around_the_optimum(), [](const Cone&, const std::vector<std::uint32_t>&) {});
  for (const auto& [losses, point] : corners.list()) {
    surrogate.work.spend(64 + surrogate.labels.size(), losses->bits() + p.bits());
    if (risk(*losses, p) == floor.least_risk()) optimal.scores.push_back({*losses, point});
  }
  return optimal;
}

}  // namespace

Json check_optimum(const Json& claim, const Surrogate& surrogate) {
  const Scaled p = surrogate.labels.distribution(field(claim, "distribution"), surrogate.work);
  const std::size_t max_list = as_integer(field(claim, "max_list"), 0, std::numeric_limits<long>::max());
  Json finding;
  auto [optimal, complete] =
      (find(claim, "floor") != nullptr ? optimal_by_floor : optimal_by_candidates)(claim, p, surrogate, finding);
  const Rational least = risk(optimal.at(0).losses, p);

  finding["distribution"] = surrogate.labels.written(p);
  finding["surrogate"] = {{"risk", text(least)}, {"optimal", Json::array()}};
  if (complete) finding["surrogate"]["optimal_count"] = std::to_string(optimal.size());
  sort_by_losses(optimal, surrogate.work);
  optimal.resize(std::min(optimal.size(), max_list));
  surrogate.work.list(optimal.size());
  for (const auto& candidate : optimal) finding["surrogate"]["optimal"].push_back(written_score(candidate.point));
  if (find(claim, "target") != nullptr) finding["target"] = optimum_of(target_of(claim, surrogate), p, surrogate.work);
  if (const Json* point = find(claim, "point")) {
    const Score u = surrogate.score_named(as_text(*point));
    const Rational at_u = risk(surrogate.at(u), p);
    finding["at_point"] = {{"point", written_score(u)}, {"risk", text(at_u)}, {"regret", text(Rational(at_u - least))}};
  }
  return finding;
}

}  // namespace lovasz::checker::formulas
