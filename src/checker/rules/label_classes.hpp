// If each symmetry exchanges two labels or none, the labels that they join form classes, and the images of a vector of
// losses are all of its arrangements within those. The one with the least risk puts the least losses on the likeliest
// labels (lemma `reflections`, part 5), so no orbit need be walked.
#pragma once

#include <cstddef>
#include <vector>

#include "core/integer.hpp"
#include "symmetries.hpp"

namespace lovasz::checker::piecewise {

class LabelClasses {
 public:
  /// There are none if some symmetry moves more than two labels. The functions below then rearrange nothing.
  LabelClasses(const Symmetries& symmetries, std::size_t labels);

  bool empty() const { return classes_.empty(); }
  /// The numbers, sorted within each class.
  Scaled rising(Scaled numbers) const { return sorted(std::move(numbers), false); }
  Scaled falling(Scaled numbers) const { return sorted(std::move(numbers), true); }
  /// How many distinct ones there are.
  Integer arrangements(const Scaled& losses) const;
  /// Whether, of two labels in a class, one with a smaller loss is always strictly likelier.
  bool opposed(const Scaled& losses, const Scaled& p) const;

 private:
  Scaled sorted(Scaled numbers, bool downwards) const;

  /// Each has at least two labels.
  std::vector<std::vector<std::size_t>> classes_;
};

}  // namespace lovasz::checker::piecewise
