// The largest constant over all of a link's obligations on one face (lemma `obligations`).
#pragma once

#include <optional>

#include "lovasz/certificate/claims.hpp"
#include "lovasz/prove/layout.hpp"

namespace lovasz {

/// How far the search for a link's constant has come.
struct Standing {
  /// The largest ratio of regrets so far. Obligations that are known to be no worse are skipped.
  Rational constant;
  /// Attains the constant, or refutes the link.
  std::optional<Witness> witness;
  bool refuted = false;

  /// A counterexample that depends on a tie is kept only until one turns up that does not.
  bool final() const { return refuted && !witness->ties; }
};

struct SearchProblem {
  const SetFunction& f;
  const Link& link;
  Target target;
  bool tight;
};

/// Raises the standing by each obligation of the layout. On the whole cube, unless the link is refuted, the result
/// proves the constant.
Bound search_obligations(const SearchProblem& problem, const Face& face, const Layout& layout, Standing& standing);

/// The largest bound that a chain weight gives for any of the layout's obligations, with no look at f.
Rational largest_chain_bound(const Layout& layout, Target target);

}  // namespace lovasz
