// The carriers of a redundant report r are the essential reports that can have weight in a mixture that is never
// worse than r. Each covering program finds at least one more, until Farkas's lemma gives a distribution at which r is
// optimal and none of the others is.
#include "lovasz/prove/tightening.hpp"

#include <algorithm>
#include <tuple>

#include "lovasz/polyhedra/covering.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/support/parallel.hpp"
#include "lovasz/support/progress.hpp"

namespace lovasz {
namespace {

Symmetry symmetry_within_limit(const SetFunction& f) {
  if (f.k() > limit::tight) throw PastLimit("--tight is limited to k <= {}", limit::tight);
  return Symmetry::of(f);
}

TighteningProof::Carriers find_carriers(const LossTable& loss, const Report& r, const std::vector<Report>& essential) {
  std::vector<PackedReport> columns;
  columns.reserve(essential.size());
  for (const Report& w : essential) columns.push_back(pack(w));
  const std::size_t labels = single(loss.k());
  TighteningProof::Carriers found{r, {}, {}};
  std::vector<bool> carries(columns.size());

  // The last row asks for weight on a report that is not yet known to be a carrier.
  const auto entry = [&, redundant = pack(r)](std::size_t y, std::size_t w) -> Integer {
    if (y == labels) return carries[w] ? 0 : 1;
    return loss.abstain(redundant, y) - loss.abstain(columns[w], y);
  };
  const auto covers = [&](const std::vector<Integer>& demand) {
    const Cover cover = Covering(columns.size(), entry).solve(demand);
    for (const auto& [w, weight] : cover.alpha) {
      found.mixture[essential[w]] += weight;
      carries[w] = true;
    }
    if (cover.feasible) return true;
    found.distribution.clear();
    for (const auto& [y, weight] : cover.prices) {
      if (y < labels) found.distribution[unpack_label(y, loss.k())] = ratio(weight);
    }
    return false;
  };

  const bool never_optimal = covers(std::vector<Integer>(labels, 1));
  std::vector<Integer> one_more(labels + 1);
  one_more[labels] = 1;
  while (!never_optimal && found.mixture.size() < columns.size() && covers(one_more)) {
  }
  return found;
}

}  // namespace

Tightening::Tightening(const SetFunction& f)
    : symmetry_(symmetry_within_limit(f)), loss_(f), essentials_(prove_essentials(f)) {
  for (Report& v : all_reports(f.k())) {
    if (essentials_.contains(symmetry_.to_representative(embed(v), v)(v))) essential_reports_.push_back(std::move(v));
  }
}

const TighteningProof::Carriers& Tightening::carriers(const Report& representative) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = known_.find(representative); found != known_.end()) return found->second;
  }
  TighteningProof::Carriers found = find_carriers(loss_, representative, essential_reports_);
  const std::lock_guard lock(mutex_);
  return known_.try_emplace(representative, std::move(found)).first->second;
}

Report Tightening::replace(const Report& r, const Label& signs) const {
  if (std::binary_search(essential_reports_.begin(), essential_reports_.end(), r)) return r;
  const Relabelling there = symmetry_.to_representative(embed(r), r);
  const Relabelling back = there.inverse();
  const TighteningProof::Carriers& found = carriers(there(r));

  std::optional<std::tuple<int, int, Report>> best;
  const auto consider = [&, y = pack(signs).plus](const Report& w) {
    std::tuple rank{size(pack(w).disagreements(y)), -w.count(0), w};
    if (!best || rank < *best) best = std::move(rank);
  };
  if (found.distribution.empty()) {
    std::ranges::for_each(essential_reports_, consider);
  } else {
    for (const auto& [w, weight] : found.mixture) consider(back(w));
  }
  return std::get<Report>(best.value());
}

TighteningProof Tightening::proof() const {
  std::vector<Report> redundant = symmetry_.reports();
  std::erase_if(redundant, essentials_.contains);
  Stage stage("replacing redundant reports", redundant.size());
  return {essentials_.claim, parallel_map(redundant.size(), [&](std::size_t i) {
            stage.advance();
            return carriers(redundant[i]);
          })};
}

}  // namespace lovasz
