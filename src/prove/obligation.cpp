// Both kinds of proof are covering programs on one matrix, L(u,y) − ℓ_abs(w,y), whose expectations are at most the
// hinge's regret at u. The share must cover ℓ_abs(r,y) − L(u,y); a rival r′ must cover ℓ(r,y) − ℓ(r′,y).
#include "lovasz/prove/obligation.hpp"

#include <algorithm>

#include "lovasz/polyhedra/covering.hpp"

namespace lovasz {

/// The losses of u and of r at each label, as integers. One unit of the loss table is `unit` of these.
class ObligationSolver::Program {
 public:
  Program(const ObligationSolver& solver, const Score& u, const std::vector<Rational>& r)
      : loss_(solver.loss_), reports_(solver.reports_) {
    const int k = loss_.k();
    const Simplex simplex = Simplex::around(u);
    const Magnitudes m = simplex.magnitudes(u);
    std::vector<Rational> numbers;
    numbers.reserve(r.size() + k + 1);
    for (const Rational& value : r) numbers.emplace_back(value * loss_.denominator().mpz());
    for (int j = 0; j <= k; ++j) numbers.push_back(chain_weight(m, j));
    const Scaled scaled = scale(numbers);

    unit_ = scaled.denominator;
    own_.assign(scaled.numerators.begin(), scaled.numerators.begin() + std::ssize(r));
    hinge_.resize(r.size());
    for (int j = 0; j <= k; ++j) {
      const PackedReport v = pack(simplex.vertex(j));
      for (Subset y = 0; y < r.size(); ++y) hinge_[y] += scaled.numerators[r.size() + j] * loss_.abstain(v, y);
    }
  }

  Integer gain(Subset y, PackedReport w) const { return hinge_[y] - unit_ * loss_.abstain(w, y); }
  /// In the abstain loss, which is twice the binary loss.
  Integer lead(Subset y, PackedReport rival) const { return own_[y] - unit_ * loss_.abstain(rival, y); }

  Covering covering() const {
    return {reports_.size(), [this](std::size_t y, std::size_t w) { return gain(y, reports_[w]); }};
  }

  std::vector<Integer> share_demand() const {
    std::vector<Integer> demand(own_.size());
    for (Subset y = 0; y < demand.size(); ++y) demand[y] = own_[y] - hinge_[y];
    return demand;
  }

  std::vector<Integer> rival_demand(PackedReport rival) const {
    std::vector<Integer> demand(own_.size());
    for (Subset y = 0; y < demand.size(); ++y) demand[y] = lead(y, rival);
    return demand;
  }

  Weights on_reports(const Cover& cover, const Rational& factor) const {
    Weights weights;
    for (const auto& [w, alpha] : cover.alpha) weights[unpack(reports_[w], loss_.k())] = alpha * factor;
    return weights;
  }

  Weights on_labels(const Cover& cover) const {
    Weights weights;
    for (const auto& [y, price] : cover.prices) weights[unpack_label(y, loss_.k())] = ratio(price);
    return weights;
  }

 private:
  const LossTable& loss_;
  const std::vector<PackedReport>& reports_;
  Integer unit_;
  std::vector<Integer> hinge_;
  std::vector<Integer> own_;
};

Rational bound_from_share(const Rational& share, Target target) {
  return 1 / (share * (target == Target::binary ? 2 : 1));
}

void record(Bound& bound, const Score& u, const Report& r, const Settlement& settlement) {
  if (!settlement.rest_of_mixture) {
    bound.rivals.push_back({u, r, settlement.multipliers});
    return;
  }
  bound.shares.push_back({u, r, *settlement.rest_of_mixture});
  bound.shares.back().mixture[r] += 1;
}

ObligationSolver::ObligationSolver(const SetFunction& f) : loss_(f) {
  for (const Report& v : all_reports(f.k())) {
    reports_.push_back(pack(v));
    if (!v.abstains()) labels_.push_back(reports_.back());
  }
}

std::vector<Rational> ObligationSolver::losses(const Report& r) const {
  std::vector<Rational> values;
  values.reserve(labels_.size());
  const PackedReport packed = pack(r);
  for (Subset y = 0; y < labels_.size(); ++y) values.push_back(ratio(loss_.abstain(packed, y), loss_.denominator()));
  return values;
}

Settlement ObligationSolver::settle(const Score& u, const std::vector<Rational>& r, Target target,
                                    const std::optional<Rational>& enough) const {
  const Program program(*this, u, r);
  Covering covering = program.covering();

  const Cover share = covering.solve(program.share_demand());
  if (share.feasible) {
    const Rational bound = bound_from_share(1 / (1 + share.cost), target);
    if (!enough || bound <= *enough) return {bound, {}, program.on_reports(share, 1), {}};
    if (target == Target::abstain && share.cost > 0)
      return {bound, program.on_labels(share), program.on_reports(share, 1), {}};
  } else if (target == Target::abstain) {
    return {{}, program.on_labels(share), {}, {}};
  }

  const Rational to_target = bound_from_share(1, target);
  Settlement settlement{0, {}, {}, {}};
  for (const PackedReport rival : candidates(target)) {
    const Cover cover = covering.solve(program.rival_demand(rival));
    if (!cover.feasible) return {{}, program.on_labels(cover), {}, {}};
    if (cover.cost == 0) continue;
    settlement.multipliers[unpack(rival, loss_.k())] = program.on_reports(cover, to_target);
    if (cover.cost * to_target <= *settlement.constant) continue;
    settlement.constant = cover.cost * to_target;
    settlement.distribution = program.on_labels(cover);
  }
  return settlement;
}

std::vector<Integer> ObligationSolver::risks(Target target, const Distribution& p) const {
  const PackedDistribution packed = pack(p);
  std::vector<Integer> sums;
  for (const PackedReport v : candidates(target)) {
    Integer& sum = sums.emplace_back();
    for (std::size_t i = 0; i < packed.labels.size(); ++i)
      sum += packed.weights[i] * loss_.abstain(v, packed.labels[i]);
  }
  return sums;
}

Report ObligationSolver::best(Target target, const Distribution& p) const {
  const std::vector<Integer> sums = risks(target, p);
  return unpack(candidates(target)[std::min_element(sums.begin(), sums.end()) - sums.begin()], loss_.k());
}

std::optional<Weights> ObligationSolver::simplest_refutation(const Score& u, const std::vector<Rational>& r,
                                                             Target target) const {
  constexpr int heaviest = 6;
  const Program program(*this, u, r);
  std::vector<std::pair<Subset, int>> p;
  const auto ever_positive = [&](const std::vector<PackedReport>& reports,
                                 Integer (Program::*term)(Subset, PackedReport) const) {
    return std::ranges::any_of(reports, [&](PackedReport w) {
      Integer sum = 0;
      for (const auto& [y, weight] : p) sum += weight * (program.*term)(y, w);
      return sum > 0;
    });
  };
  // Spreads `total` over `count` more labels, from `from` on, until the result refutes.
  const std::function<bool(Subset, int, int)> spread = [&](Subset from, int count, int total) {
    if (count == 0)
      return total == 0 && !ever_positive(reports_, &Program::gain) &&
             ever_positive(candidates(target), &Program::lead);
    for (Subset y = from; y < labels_.size(); ++y) {
      for (int weight = 1; weight <= total; ++weight) {
        p.emplace_back(y, weight);
        if (spread(y + 1, count - 1, total - weight)) return true;
        p.pop_back();
      }
    }
    return false;
  };
  for (int count = 1; count <= loss_.k() + 1; ++count) {
    for (int total = count; total <= heaviest; ++total) {
      if (!spread(0, count, total)) continue;
      Weights weights;
      for (const auto& [y, weight] : p) weights[unpack_label(y, loss_.k())] = weight;
      return weights;
    }
  }
  return std::nullopt;
}

}  // namespace lovasz
