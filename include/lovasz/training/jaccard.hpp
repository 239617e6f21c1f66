// Jaccard's loss is the one that people train with, on doubles by the million. Its values are fractions of counts, so
// its Lovász extension needs no arithmetic but that of `FractionSum`'s words. `hinge_of` gives the same, for every f.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "lovasz/problem/set_function.hpp"
#include "lovasz/training/fraction_sum.hpp"

namespace lovasz {

inline bool is_jaccard(const SetFunction& f) { return f.name && std::string_view(f.name->name) == "jaccard"; }
inline SmallFraction jaccard_loss(Counts c) { return {c.fp + c.fn, std::max(c.fp + c.fn + c.tp, 1)}; }

/// Adds the extension at the errors max(0, 1 − u_i·y_i).
void add_jaccard_of_logits(FractionSum& sum, std::span<const double> u, const Label& y);
/// Adds the extension at the errors 1 − p_i where y_i is +, and p_i where it is −. Each p_i lies in [0, 1].
void add_jaccard_of_probabilities(FractionSum& sum, std::span<const double> p, const Label& y);

}  // namespace lovasz
