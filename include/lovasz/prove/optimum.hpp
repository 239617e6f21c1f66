// The least risks at one distribution: of the hinge, which is that of the abstain loss, and of the binary loss.
#pragma once

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

/// f is a polymatroid. The binary risk is left out if there are too many labels to try.
SolveClaim prove_optimum(const SetFunction& f, const Distribution& p);

/// The hinge's minimum without listing the reports (lemma `gradient-bound`).
Floor find_floor(const SetFunction& f, const Distribution& p);

}  // namespace lovasz
