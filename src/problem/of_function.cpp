// Each surrogate is its definition, written out over all sets or all orders.
#include "lovasz/problem/of_function.hpp"

#include <algorithm>
#include <numeric>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"

namespace lovasz::piecewise {
namespace {

/// The loss at one label.
class AtLabel {
 public:
  AtLabel(const SetFunction& f, const Label& y, Tops& tops) : tops_(tops) {
    for (Subset set = 0; set < single(f.k()); ++set) f_.push_back(f(set, pack(y).plus));
    for (int i = 0; i < f.k(); ++i) x_.push_back(Expression(1) - Expression(y[i], i + 1));
  }

  Expression unclipped() const {
    std::vector<int> order(x_.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<Expression> sums(1);
    do {
      Expression& sum = sums.emplace_back();
      for (Subset set = 0; const int i : order) {
        sum += Rational(f_[set | single(i)] - f_[set]) * x_[i];
        set |= single(i);
      }
    } while (std::next_permutation(order.begin(), order.end()));
    return tops_.max(std::move(sums));
  }

  /// The sorted sum is Σ_S m(S)·min_{i∈S} x_i, where m is f's Möbius transform. Unlike a list of orders, that is right
  /// for an f that is not submodular, and the labels share its minima.
  Expression sorted_sum(bool clip) const {
    std::vector<Rational> mobius = f_;
    for (int i = 0; i < std::ssize(x_); ++i) {
      for (Subset set = 0; set < mobius.size(); ++set) {
        if ((set & single(i)) != 0) mobius[set] -= mobius[set ^ single(i)];
      }
    }
    Expression sum;
    for (Subset set = 1; set < mobius.size(); ++set) {
      const Expression least = tops_.min(x_on(set));
      sum += mobius[set] * (clip ? tops_.max({Expression(), least}) : least);
    }
    return sum;
  }

 private:
  std::vector<Expression> x_on(Subset set) const {
    std::vector<Expression> part;
    for (int i = 0; i < std::ssize(x_); ++i) {
      if ((set & single(i)) != 0) part.push_back(x_[i]);
    }
    return part;
  }

  Tops& tops_;
  std::vector<Rational> f_;
  std::vector<Expression> x_;
};

Surrogate over_all_labels(const SetFunction& f, const std::function<Expression(const AtLabel&)>& loss,
                          std::vector<Expression> domain = {}) {
  require_fit_to_write_out(f);
  Tops tops(f.k());
  Names labels;
  std::vector<Expression> losses;
  for (const Label& y : all_labels(f.k())) {
    labels.push_back(y.text());
    losses.push_back(loss(AtLabel(f, y, tops)));
  }
  return {std::move(labels), std::move(tops), std::move(losses), std::move(domain)};
}

}  // namespace

void require_fit_to_write_out(const SetFunction& f) {
  if (f.k() > limit::variants)
    throw PastLimit("k = {} is past the limit of {} for a surrogate that is written out from f", f.k(),
                    limit::variants);
  for (const Label& y : all_labels(f.k())) {
    if (const Rational empty = f(Subset{0}, pack(y).plus); empty != 0)
      throw BadInput("f must be 0 on the empty set, and is {}", empty);
  }
}

Surrogate unclipped_hinge(const SetFunction& f) {
  return over_all_labels(f, [](const AtLabel& at) { return at.unclipped(); });
}

Surrogate sorted_hinge(const SetFunction& f) {
  return over_all_labels(f, [](const AtLabel& at) { return at.sorted_sum(true); });
}

Surrogate hinge_on_cube(const SetFunction& f) {
  std::vector<Expression> cube;
  for (int i = 1; i <= std::min(f.k(), limit::variants); ++i)
    cube.insert(cube.end(), {Expression(1) - coordinate(i), Expression(1) + coordinate(i)});
  return over_all_labels(
      f, [](const AtLabel& at) { return at.sorted_sum(false); }, std::move(cube));
}

}  // namespace lovasz::piecewise
