// The one inequality behind every bound on a regret (lemma `rivals`). For a score u, a report r and a rival r′,
//
//     ℓ(r,y) − ℓ(r′,y) ≤ Σ_w α_w (L(u,y) − L(w,y))   at every label y.
//
// In expectation no L(u) − L(w) exceeds the surrogate's regret. So if every rival has such multipliers, r's regret is
// at most the largest Σ α_w times the surrogate's, at every distribution.
//
// A claim about the worst regret takes δ off the left side. One with a condition on p may prove each of its cases
// apart: it adds Σ β_i g_i(y) on the left, and needs the inequality only at the case's corners (given.hpp).
//
// Where the surrogate embeds the target, one inequality can stand for those of all the rivals: the one in which the
// score u itself takes the rival's place.
#pragma once

#include "backend.hpp"

namespace lovasz::checker {

/// Multipliers and mixtures are objects whose keys name scores. This gives the surrogate's losses at the score with a
/// name.
using LossesByName = std::function<Scaled(const std::string&)>;

inline LossesByName losses_by_name(const Backend& backend) {
  return [&backend](const std::string& name) { return backend.candidate_losses(name); };
}

/// `sum` is the right side of the inequality at each label, and `total` is Σ α_w. The weights α can also be read as a
/// mixture of scores: its mean loss is at most that of u at exactly the labels where `sum` is not negative.
struct Excess {
  Scaled sum;
  Rational total;
};
Excess excess_over(const Json& alpha, const Scaled& at_u, const LossesByName& losses, Work& work);

/// Checks the inequality for an entry's report, against every report of the target, and returns the largest Σ α_w.
/// If the claim is `pointwise`, a case may have an exclusion instead (strict.cpp), and then adds nothing to the result.
Rational check_rivals(const Json& entry, const Scaled& at_u, const Backend& backend, const Rational& delta,
                      bool pointwise);

}  // namespace lovasz::checker
