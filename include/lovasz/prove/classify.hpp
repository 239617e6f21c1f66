// Is f a polymatroid, and is it modular? The elemental inequalities decide both (lemma `elemental`).
#pragma once

#include "lovasz/certificate/claims.hpp"

namespace lovasz {

struct Classification {
  ClassifyClaim claim;
  /// Every value is 0.
  bool zero = true;
  /// The verdict hangs on a difference below a millionth of f(N), which is how floating-point noise looks.
  bool delicate = false;
};

Classification classification_of(const SetFunction& f);

}  // namespace lovasz
