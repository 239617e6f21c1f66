// The hinge and its variants as formulas, for any set function f. A label is a string of k signs, and x = 1 − u⊙y.
#pragma once

#include "lovasz/problem/link.hpp"
#include "lovasz/problem/surrogate.hpp"

namespace lovasz::piecewise {

/// BadInput unless f is 0 on the empty set, and PastLimit above `limit::variants`. Each of the rest requires it.
void require_fit_to_write_out(const SetFunction& f);

/// The largest, over orders, of Σ x_i·(f's gain at i); or 0.
Surrogate unclipped_hinge(const SetFunction& f);
/// The sorted sum over the positive part of x, whether or not f is submodular.
Surrogate sorted_hinge(const SetFunction& f);
/// The hinge of a polymatroid on the cube [−1,1]^k, to which its links clip a score (lemma `clipping`).
Surrogate hinge_on_cube(const SetFunction& f);

}  // namespace lovasz::piecewise
