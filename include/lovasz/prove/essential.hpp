// Which reports are essential: at some distribution they alone, with their duplicates, are optimal.
#pragma once

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

/// f is a polymatroid. By the rule if it is plain, and else, or if k is small, with a witness for each representative.
ReportsClaim prove_essentials(const SetFunction& f);

}  // namespace lovasz
