// Which reports are essential: at some distribution they alone, with their duplicates, are optimal.
#pragma once

#include <functional>

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

struct Essentials {
  ReportsClaim claim;
  /// Whether a representative report is essential.
  std::function<bool(const Report&)> contains;
};

/// f is a polymatroid.
Essentials prove_essentials(const SetFunction& f);

/// For a plain f, with no linear program (lemma `plain-rule`).
Essentials essentials_by_rule(const SetFunction& f);
/// For any f, with a witness for each representative (lemma `essential-witness`).
Essentials essentials_by_witnesses(const SetFunction& f);

}  // namespace lovasz
