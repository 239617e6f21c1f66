// The distinct affine pieces of the expected loss at one distribution. This claim needs no witness. If the coordinates
// fall into groups that no top and no condition joins, the pieces are counted for each group, and multiplied (lemma
// `separate-coordinates`).
#include <algorithm>
#include <optional>
#include <unordered_set>

#include "claims.hpp"
#include "corners.hpp"

namespace lovasz::checker::formulas {
namespace {

/// The expected loss on a chamber: its offset, and then its gradient.
Scaled expected_form(const Surrogate& surrogate, const Terms& forms, const Scaled& p) {
  Scaled sum{.numerators = Integers(forms[0].size()), .denominator = surrogate.losses.denominator() * p.denominator};
  const std::vector<Integers> losses = surrogate.losses.at(forms, surrogate.work);
  for (std::size_t y = 0; y < losses.size(); ++y)
    sum.numerators = plus(std::move(sum.numerators), p.numerators[y], losses[y]);
  surrogate.work.spend((losses.size() + forms[0].size()) * forms[0].size(), sum.bits());
  return sum;
}

struct Counts {
  Integer chambers = 1;
  /// Of the distinct affine functions, and of the distinct slopes that they have.
  Integer functions = 1;
  Integer slopes = 1;
};

/// Counts within `scores`. Each distinct function is appended to `pieces`, unless that is null.
Counts count_pieces(const Cone& scores, const Scaled& p, const Surrogate& surrogate, Json* pieces) {
  // On a domain of lower dimension, different gradients can be one function. Its values on a basis tell.
  const std::vector<Integers> basis = scores.basis(surrogate.work);
  const Integers inside = scores.inside();
  std::unordered_set<Integers, IntegersHash> functions;
  std::unordered_set<Integers, IntegersHash> slopes;
  Corners corners(surrogate);
  const std::size_t chambers = corners.for_each_piece(scores, [&](const Cone& chamber, const auto& /*corners*/) {
    const Scaled form = expected_form(surrogate, corners.forms(), p);
    Integers values(basis.size());
    for (std::size_t i = 0; i < basis.size(); ++i) values[i] = inner(form.numerators, basis[i]);
    Work::hold(2 * functions.size() * basis.size(), std::max<std::size_t>(bits(values), 64));
    if (!functions.insert(values).second) return;

    // Less its value at one fixed score, a function is known by its slope alone.
    const Integer at_inside = inner(form.numerators, inside);
    for (std::size_t i = 0; i < basis.size(); ++i) values[i] = values[i] * inside[0] - at_inside * basis[i][0];
    slopes.insert(std::move(values));
    if (pieces == nullptr) return;
    surrogate.work.list(1);
    Json gradient = written(form);
    gradient.erase(0);
    pieces->push_back({{"offset", text(form[0])}, {"gradient", gradient}, {"point", written_score(chamber.inside())}});
  });
  return {chambers, functions.size(), slopes.size()};
}

/// The groups of coordinates, each as a mask with bit i for u_i.
std::vector<unsigned> separate_groups(const Surrogate& surrogate) {
  std::vector<unsigned> reads = {0};  // the coordinates that each term depends on
  for (std::size_t i = 1; i <= surrogate.dimension; ++i) reads.push_back(1U << i);
  const auto read_by = [&](const Expression& expression) {
    unsigned mask = 0;
    for (const auto& entry : expression) mask |= reads[entry.first];
    return mask;
  };
  std::vector<unsigned> groups(reads.begin() + 1, reads.end());
  const auto merge = [&](unsigned joined) {
    for (const unsigned group : groups) joined |= (group & joined) != 0 ? group : 0;
    std::erase_if(groups, [&](unsigned group) { return (group & joined) != 0; });
    if (joined != 0) groups.push_back(joined);
  };

  for (const Top& top : surrogate.tops.list) {
    surrogate.work.spend(64 + top.arguments.size());
    unsigned mask = 0;
    for (const Expression& argument : top.arguments.expressions()) mask |= read_by(argument);
    reads.push_back(mask);
    merge(mask);
  }
  for (const Expression& condition : surrogate.domain.expressions()) merge(read_by(condition));
  return groups;
}

/// The scores of the domain that agree with one fixed score outside the group.
Cone slice_for(unsigned group, const Surrogate& surrogate) {
  Cone slice = surrogate.scores();
  const Integers fixed = slice.inside();
  for (std::size_t i = 1; i <= surrogate.dimension; ++i) {
    if ((group >> i & 1U) != 0) continue;
    Integers offset(fixed.size());
    offset[0] = -fixed[i];
    offset[i] = fixed[0];
    slice = slice.cut(offset, surrogate.work).cut(opposite(offset), surrogate.work);
  }
  return slice;
}

/// Nothing if there is only one group. Nothing, too, if two pieces of one group differ only by a constant, as different
/// choices of pieces could then add up to one function. That cannot happen for a convex loss.
std::optional<Counts> counts_by_groups(const Scaled& p, const Surrogate& surrogate) {
  const std::vector<unsigned> groups = separate_groups(surrogate);
  if (groups.size() == 1) return std::nullopt;
  Counts product;
  for (const unsigned group : groups) {
    const Counts factor = count_pieces(slice_for(group, surrogate), p, surrogate, nullptr);
    if (factor.functions != factor.slopes) return std::nullopt;
    product = {product.chambers * factor.chambers, product.functions * factor.functions,
               product.slopes * factor.slopes};
  }
  return product;
}

}  // namespace

Json check_chambers(const Json& claim, const Surrogate& surrogate) {
  const Scaled p = surrogate.labels.distribution(field(claim, "distribution"), surrogate.work);
  const bool list = as_flag(field(claim, "list"));
  Json finding = new_finding(false);
  std::optional<Counts> counts = list ? std::nullopt : counts_by_groups(p, surrogate);
  if (counts) {
    cite(finding, {"separate-coordinates"});
  } else {
    counts = count_pieces(surrogate.scores(), p, surrogate, list ? &finding["pieces"] : nullptr);
  }
  finding["distribution"] = surrogate.labels.written(p);
  finding["chambers"] = text(counts->chambers);
  finding["count"] = text(counts->functions);
  return finding;
}

}  // namespace lovasz::checker::formulas
