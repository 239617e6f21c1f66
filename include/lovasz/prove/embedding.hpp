// The hinge embeds the abstain loss, for every polymatroid (lemma `embedding`).
#pragma once

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

EmbeddingClaim prove_embedding(const SetFunction& f);

}  // namespace lovasz
