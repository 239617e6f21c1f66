// Decides whether a link is calibrated: the sharp regret constant with a distribution that attains it, or a
// counterexample.
#pragma once

#include <optional>

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

struct CalibrationOptions {
  /// By default binary if the link never abstains, and else abstain.
  std::optional<Target> target;
  /// Replace each redundant report by an essential one.
  bool tight = false;
  /// Any upper bound on the constant will do.
  bool bound_only = false;
};

/// f is a polymatroid. BadInput if rules leave a score unmatched, or if the target is binary and the link abstains.
CalibrationClaim prove_calibration(const SetFunction& f, const Link& link, const CalibrationOptions& options);
/// The loss that `prove_calibration` would judge the link by, with the same refusals and without the search.
Target target_of(const SetFunction& f, const Link& link, const CalibrationOptions& options);

}  // namespace lovasz
