// The paper's results, proved for every f at once and checked (docs/paper.md).
#pragma once

#include <optional>
#include <string>

#include "lovasz/answer/answer.hpp"

namespace lovasz {

struct PaperOptions {
  /// Every k from 1 to this is covered.
  int k = 3;
  /// One result, named in any letter case and with any spacing: `Lemma 7`, `lemma-7`.
  std::optional<std::string> only;
  // The hypotheses on f. Without one, some results are refuted.
  bool monotonicity = true;
  bool submodularity = true;
  /// Has Lemma 21 say that the envelope is nowhere empty at this ε.
  std::optional<Rational> epsilon;
  /// A polymatroid on at most k elements, for which each result's numbers are worked out.
  std::optional<SetFunction> function;
};

/// The fields are the checker's findings. `results` has those asked for, and `prerequisites` the others that they use.
/// A result whose proof needs a refuted one has `holds` null and `undecided`. Throws BadInput and PastLimit.
Answer paper(const PaperOptions& options = {});

}  // namespace lovasz
