// A link laid out as cells: systems of linear conditions, each with an outcome. Together they cover each simplex, and
// they overlap where a tie may fall either way.
#pragma once

#include <vector>

#include "lovasz/model/link.hpp"

namespace lovasz {

using Cell = Rule;

/// The cells in which a built-in link keeps j signs. Some may be empty.
std::vector<Cell> cells_keeping(const Link& link, int j);

/// Whether the link has a choice at this point, so that its report depends on how a tie is broken.
bool has_tie(const Link& link, const Simplex& simplex, const Magnitudes& m);

}  // namespace lovasz
