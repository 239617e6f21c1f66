// The lemma needs no witness. At small k the whole loss table goes along, for the checker to hold against the hinge.
#include "lovasz/prove/embedding.hpp"

#include "lovasz/support/limits.hpp"

namespace lovasz {

EmbeddingClaim prove_embedding(const SetFunction& f) {
  EmbeddingClaim claim;
  if (f.k() > limit::case_by_case) return claim;
  const std::vector<Label> labels = all_labels(f.k());
  for (const Report& v : all_reports(f.k())) {
    for (const Label& y : labels) claim.losses[v].push_back(abstain_loss(f, v, y));
  }
  return claim;
}

}  // namespace lovasz
