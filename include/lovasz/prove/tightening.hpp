// Tightening: puts an essential report in the place of each redundant one, so that a link stays calibrated and never
// returns a redundant report (lemma `carriers`).
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "lovasz/model/loss_table.hpp"
#include "lovasz/model/symmetry.hpp"
#include "lovasz/prove/essential.hpp"

namespace lovasz {

/// Safe to share between threads.
class Tightening {
 public:
  /// f is a polymatroid. PastLimit above `limit::tight`.
  explicit Tightening(const SetFunction& f);

  /// What to return in place of r, for a score with these signs. An essential report stays.
  Report replace(const Report& r, const Label& signs) const;
  TighteningProof proof() const;

 private:
  const TighteningProof::Carriers& carriers(const Report& representative) const;

  Symmetry symmetry_;
  LossTable loss_;
  Essentials essentials_;
  std::vector<Report> essential_reports_;
  mutable std::mutex mutex_;
  mutable std::map<Report, TighteningProof::Carriers> known_;
};

}  // namespace lovasz
