// A link, as cells within a simplex: systems of linear inequalities, each with a report ("Links" in
// docs/certificate.md). The checker builds the named links itself.
#pragma once

#include <optional>

#include "core/region.hpp"
#include "values.hpp"

namespace lovasz::checker {

/// A multiple of m_index or of u_index, counting from 1. Since m_0 = 1, a constant is a multiple of m_0.
struct Term {
  int index;
  Integer coefficient;
};
using SparseForm = std::vector<Term>;

/// The terms add up to a positive number if `strict`, and else to one that is not negative.
struct Inequality {
  SparseForm m, u;
  bool strict = false;

  Inequality negation() const;
  /// The sum of the terms at the point of a simplex with magnitudes proportional to m_0..m_k.
  Integer at(const Integers& magnitudes, const Simplex& simplex) const;
  /// The same inequality within one simplex, with a coefficient for each of m_0..m_k.
  Halfspace in(const Simplex& simplex) const;
  /// Charges the budget for evaluating the inequality at this many points, whose numbers have `bits` bits.
  void charge(Work& work, std::size_t points, std::size_t bits) const;
};

/// What a cell reports: the vertex v_keep of the simplex or, if `keep` is negative, a fixed report.
struct Outcome {
  int keep = -1;
  Signs report;
  /// The name of a fixed report that is not made of k signs, such as `reject`. Symmetries leave such a report alone, as
  /// they do the report of k zeros, so `report` then holds k zeros in its place.
  std::optional<std::string> other_name = {};

  Signs in(const Simplex& simplex) const { return keep < 0 ? report : vertex(simplex, keep); }
};

struct MagnitudeRule {
  std::vector<Inequality> conditions;
  Outcome outcome;
  /// A local rule counts only in some simplices. If `order` is not empty, the simplex must have these coordinates in
  /// turn, and if `signs` is not empty, these signs.
  std::vector<int> order;
  Signs signs;

  bool is_local() const { return !order.empty() || !signs.empty(); }
  bool applies_in(const Simplex& simplex) const;
};

class MagnitudeLink {
 public:
  /// Writes the link as it was understood into the finding.
  MagnitudeLink(const Json& link, int size, Work& work, Json& finding);

  /// Whether it is one of the five links that have an ε. Each of them reports a v_j whose gap is wide.
  bool is_inside_envelope() const { return epsilon > 0; }
  /// Whether it is `sign`, or rules that never name an abstention.
  bool never_abstains() const;
  /// Whether it is a named link, or its last rule has no condition and is not local. Then every score is matched.
  bool ends_in_a_match() const;
  bool has_local_rules() const;
  bool reports_only_signs() const;
  /// Whether it has the same cells in every simplex, so that every signed permutation takes its cells to its cells.
  bool is_symmetric() const;
  /// What the rules can tell about a simplex, besides its magnitudes.
  struct View {
    /// For each coordinate, whether the cells depend on where it stands in the simplex, and on its sign.
    std::vector<bool> place, sign;
    /// The simplex with k for each coordinate, and 0 for each sign, that the rules do not read. Two simplices that give
    /// the same result have the same cells.
    Simplex of(Simplex simplex) const;
  };
  View view() const;

  /// Calls visit(part, outcome) on each cell of the simplex that is not empty. The outcome is null for a part that no
  /// rule matches. Part is any copyable type with `bool narrow(const Inequality&)`, which cuts the part down and says
  /// whether anything is left of it.
  template <class Part, class Visit>
  void for_each_cell(const Simplex& simplex, const Part& whole, const Visit& visit) const {
    if (name == "rules") {
      const std::vector<const MagnitudeRule*> rules = rules_in(simplex);
      const auto conditions_of = [&](std::size_t i) -> const std::vector<Inequality>& { return rules[i]->conditions; };
      return split_by_first_match(whole, rules.size(), conditions_of, [&](const Part& part, std::size_t i) {
        visit(part, i < rules.size() ? &rules[i]->outcome : nullptr);
      });
    }
    for (int j = 0; j <= k; ++j) {
      const Outcome outcome{j, {}};
      Part cell = whole;
      if (!keeps(j, [&cell](const Inequality& inequality) { return cell.narrow(inequality); })) continue;
      if (name != "gap-near") {
        visit(cell, &outcome);
        continue;
      }
      nearer_than_next(cell, j, -1, [&](const Part& half) {
        nearer_than_next(half, j, 1, [&](const Part& both) { visit(both, &outcome); });
      });
    }
  }

  const int k;
  const std::string name;
  Rational epsilon;
  Rational tau;

 private:
  /// For a named link, passes to `cut` each inequality of the cell with the report v_j. Stops and returns false as soon
  /// as `cut` says that nothing is left.
  bool keeps(int j, const std::function<bool(const Inequality&)>& cut) const;
  Inequality wide(int j) const;
  /// The midpoint of gap j is at least as near to τ as that of gap i.
  Inequality nearer(int j, int i) const;
  SparseForm a(int j) const;
  /// 2φ_j, for the link `largest-share`.
  SparseForm twice_share(int j) const;
  std::vector<const MagnitudeRule*> rules_in(const Simplex& simplex) const;

  /// For `gap-near`, gap j must be at least as near to τ as the next wide gap on each side. Goes outwards from j on one
  /// side, and for each gap i visits the part where j is as near as i, and all gaps between them are narrow. Last it
  /// visits the part where every gap on that side is narrow.
  template <class Part, class Visit>
  void nearer_than_next(Part rest, int j, int side, const Visit& visit) const {
    for (int i = j + side; i >= 0 && i <= k; i += side) {
      if (Part part = rest; part.narrow(nearer(j, i))) visit(part);
      if (!rest.narrow(wide(i).negation())) return;
    }
    visit(rest);
  }

  Integer one_ = 1, epsilon_, tau_;  // 1, ε and τ, times their common denominator
  std::vector<MagnitudeRule> rules_;
  Work& work_;
};

/// The score in a simplex with magnitudes proportional to m_0..m_k.
Scaled score_at(const Integers& magnitudes, const Simplex& simplex);

}  // namespace lovasz::checker
