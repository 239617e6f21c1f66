// Tightening: puts an essential report in the place of each redundant one, so that a link stays calibrated and never
// returns a redundant report (lemma `carriers`).
#pragma once

#include <vector>

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

class Tightening {
 public:
  /// f is a polymatroid. PastLimit above `limit::tight`.
  explicit Tightening(const SetFunction& f);

  /// What to return in place of r, for a score with these signs. An essential report stays.
  Report replace(const Report& r, const Label& signs) const;
  const TighteningProof& proof() const { return proof_; }

 private:
  bool flips_;
  bool permutations_;
  TighteningProof proof_;
  std::vector<PackedReport> essential_;
  /// For each redundant representative. No entry in the list means that every essential report is a carrier.
  std::map<PackedReport, std::vector<PackedReport>> carriers_;
};

}  // namespace lovasz
