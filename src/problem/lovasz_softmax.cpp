// Jaccard's loss is a coverage function (lemma `jaccard-coverage`), so its extension is a sum of maxima of errors, with
// positive weights. In that form it is plainly convex, and the labels share their maxima.
#include "lovasz/problem/lovasz_softmax.hpp"

#include "lovasz/problem/packed.hpp"

namespace lovasz::piecewise {
namespace {

/// For a class that is true at the sites `positives`. Put the sites in a random order: the weight of a positive site i
/// with a set T of negative ones is the chance that T is exactly what comes before i.
Expression jaccard_extension(const std::vector<Expression>& errors, Subset positives, Tops& tops) {
  if (positives == 0) return tops.max(errors);
  const auto k = static_cast<int>(errors.size());
  Expression sum;
  for (Subset before = 0; before < single(k); ++before) {
    if ((before & positives) != 0) continue;
    const Rational weight = ratio(1, k * binomial(k - 1, size(before)));
    for_each_element(positives, [&](int i) {
      std::vector<Expression> covered{errors[i]};
      for_each_element(before, [&](int j) { covered.push_back(errors[j]); });
      sum += weight * tops.max(std::move(covered));
    });
  }
  return sum;
}

Expression softmax_loss_at(const std::vector<int>& y, int n, MeanOver mean, Tops& tops) {
  Expression sum;
  int classes = 0;
  for (int c = 1; c <= n; ++c) {
    std::vector<Expression> errors;
    Subset positives = 0;
    for (int i = 0; i < std::ssize(y); ++i) {
      const Expression probability = coordinate(i * n + c);
      errors.push_back(y[i] == c ? Expression(1) - probability : probability);
      if (y[i] == c) positives |= single(i);
    }
    if (positives == 0 && mean == MeanOver::present) continue;
    sum += jaccard_extension(errors, positives, tops);
    ++classes;
  }
  return ratio(1, classes) * sum;
}

std::vector<Expression> simplex_at_each_site(int k, int n) {
  std::vector<Expression> walls;
  for (int i = 0; i < k; ++i) {
    Expression excess(-1);
    for (int c = 1; c <= n; ++c) excess += walls.emplace_back(coordinate(i * n + c));
    walls.insert(walls.end(), {excess, -excess});
  }
  return walls;
}

}  // namespace

Surrogate lovasz_softmax(int k, int n, MeanOver mean) {
  const LabelShape shape = LabelShape::sites(k, n);
  const Names labels = shape.labels();
  require_small_dimension(shape.usual_dimension());
  Tops tops(shape.usual_dimension());
  std::vector<Expression> losses;
  for (const std::string& y : labels) losses.push_back(softmax_loss_at(shape.entries(y), n, mean, tops));
  Surrogate surrogate(labels, std::move(tops), std::move(losses), simplex_at_each_site(k, n));
  surrogate.shape = shape;
  return surrogate;
}

}  // namespace lovasz::piecewise
