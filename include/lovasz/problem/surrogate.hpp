// A surrogate as a paper gives it: a formula in the scores for each label, and a domain. Whatever has a name, such as
// `weston-watkins`, is only a way to write one of these down.
#pragma once

#include <string>
#include <string_view>

#include "lovasz/problem/circuit.hpp"
#include "lovasz/problem/given.hpp"
#include "lovasz/problem/label_shape.hpp"
#include "lovasz/problem/target.hpp"

namespace lovasz::piecewise {

/// PastLimit above `limit::dimension`.
void require_small_dimension(std::size_t dimension);

class Surrogate {
 public:
  /// BadInput unless each label has one loss and the domain is linear. PastLimit above `limit::labels`.
  Surrogate(Names labels, Tops tops, std::vector<Expression> losses, std::vector<Expression> domain = {});

  const Names& labels() const { return labels_; }
  std::size_t dimension() const { return tops_.dimension(); }
  const Tops& tops() const { return tops_; }
  const std::vector<Expression>& losses() const { return losses_; }
  /// The scores are those at which each of these is at least 0.
  const std::vector<Expression>& domain() const { return domain_; }

  /// BadInput unless u is one of its scores.
  void require_score(const Score& u) const;

  /// What answers call it, and its formula as the user wrote it. No verdict rests on these.
  std::string title;
  std::optional<std::string> formula;
  /// The structure that its labels were declared with, and whether it was written with `u[y]`. They say what a target's
  /// formula and the link `argmax` mean.
  LabelShape shape;
  bool has_score_for_each_label = false;

 private:
  Names labels_;
  Tops tops_;
  std::vector<Expression> losses_;
  std::vector<Expression> domain_;
};

/// left > 0, or left ≥ 0.
struct Inequality {
  Expression left;
  bool strict = false;
  /// If `left` is a number plus a weighted sum of the surrogate's losses, the weights. They only make it easier to
  /// read.
  general::Weights losses = {};

  friend bool operator==(const Inequality&, const Inequality&) = default;
  friend bool operator<(const Inequality& a, const Inequality& b) {
    return std::tie(a.left, a.strict) < std::tie(b.left, b.strict);
  }
};
using Inequalities = std::vector<Inequality>;

/// Systems with no maximum, of which one holds exactly where this one does. Nothing if they would be more than
/// `limit::rule_cases`, or too long.
std::optional<std::vector<Inequalities>> linear_cases(Inequalities system, const Tops& tops);

/// `1,0,-1/2`: a score as the name of a report, and in a certificate.
std::string score_name(const Score& u);

}  // namespace lovasz::piecewise
