// One obligation: a score u and a report r. How large can r's regret be, against the hinge's regret at u?
// The answer comes from the share of r in u (lemma `share`) or, where that is not sharp, from each rival in turn
// (lemma `rivals`).
#pragma once

#include <optional>
#include <vector>

#include "lovasz/certificate/claims.hpp"
#include "lovasz/model/loss_table.hpp"

namespace lovasz {

struct Settlement {
  /// An upper bound on the obligation's constant. Nothing if there is none, so that the link is not calibrated.
  std::optional<Rational> constant;
  /// A distribution that attains the constant, or refutes. Empty if the bound was good enough as it was.
  Weights distribution;
  /// The proof: the rest of a mixture in which r has weight 1, or else multipliers for each rival.
  std::optional<Weights> rest_of_mixture;
  std::map<Report, Weights> multipliers;
};

/// The bound on an obligation's constant that a positive share gives.
Rational bound_from_share(const Rational& share, Target target);

/// Adds the settlement's proof to the bound.
void record(Bound& bound, const Score& u, const Report& r, const Settlement& settlement);

class ObligationSolver {
 public:
  explicit ObligationSolver(const SetFunction& f);

  /// r's abstain loss at each label, in the form that `settle` takes.
  std::vector<Rational> losses(const Report& r) const;

  /// The sharp constant, unless a bound of at most `enough` turns up first; with no `enough`, any bound will do.
  /// r is given by its losses, as it may come from a larger problem of which this is a face.
  Settlement settle(const Score& u, const std::vector<Rational>& r, Target target,
                    const std::optional<Rational>& enough) const;

  /// The risk of each of `candidates(target)`, up to a common factor.
  std::vector<Integer> risks(Target target, const Distribution& p) const;
  const std::vector<PackedReport>& candidates(Target target) const {
    return target == Target::binary ? labels_ : reports_;
  }
  /// The first optimal report.
  Report best(Target target, const Distribution& p) const;

  /// The simplest distribution, of a few small weights, at which u is optimal and r is not. Only for k ≤ 3.
  std::optional<Weights> simplest_refutation(const Score& u, const std::vector<Rational>& r, Target target) const;

 private:
  class Program;

  LossTable loss_;
  std::vector<PackedReport> reports_;
  std::vector<PackedReport> labels_;
};

}  // namespace lovasz
