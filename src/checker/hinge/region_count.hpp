// Counts the linearity regions of the expected hinge without listing them.
#pragma once

#include "risks.hpp"

namespace lovasz::checker {

struct RegionCounts {
  Integer all, cube;
};

/// Cites the lemmas that it uses.
RegionCounts count_regions(const Risks& risks, Json& finding);

}  // namespace lovasz::checker
