// Cutting scores into a link's cells: convex sets on which one rule is used, and one of its options is allowed.
#pragma once

#include <functional>
#include <string>

#include "lovasz/polyhedra/cone.hpp"
#include "lovasz/problem/link_formulas.hpp"

namespace lovasz::piecewise {

/// Visits each cell of the link in `whole` that is not empty, with its report. BadInput if a score is in none.
void for_each_cell(const Cone& whole, const LinkFormulas& link,
                   const std::function<void(const Cone&, const std::string& report)>& visit);

}  // namespace lovasz::piecewise
