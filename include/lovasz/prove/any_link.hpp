// Can any link at all make the hinge calibrated for the binary loss? Exactly when each report has a label that is
// optimal wherever that report is (lemma `any-link`).
#pragma once

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

/// f is a polymatroid.
AnyLinkClaim prove_any_link(const SetFunction& f);

}  // namespace lovasz
