// Counts the linearity regions of the expected hinge without listing them (lemma `region-count`).
#pragma once

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

/// f is a polymatroid.
RegionsClaim count_regions(const SetFunction& f, const Distribution& p);

}  // namespace lovasz
