// A link, as cells within a simplex: systems of linear inequalities, each with a report ("Links" in
// docs/certificate.md). The checker builds the named links itself.
#pragma once

#include "values.hpp"

namespace lovasz::checker {

/// A multiple of m_index or of u_index, counting from 1. Since m_0 = 1, a constant is a multiple of m_0.
struct Term {
  int index;
  Integer coefficient;
};
using Terms = std::vector<Term>;

/// The terms add up to a positive number if `strict`, and else to one that is not negative.
struct Inequality {
  Terms m, u;
  bool strict = false;

  Inequality negation() const;
  /// The sum of the terms at the point of a simplex with magnitudes proportional to m_0..m_k.
  Integer at(const Integers& magnitudes, const Simplex& simplex) const;
  /// What that costs.
  void charge(Work& work, std::size_t points, std::size_t bits) const;
};

/// What a cell reports: the vertex v_keep of the simplex or, if `keep` is negative, a fixed report.
struct Outcome {
  int keep = -1;
  Signs report;

  Signs in(const Simplex& simplex) const { return keep < 0 ? report : vertex(simplex, keep); }
};

struct Rule {
  std::vector<Inequality> conditions;
  Outcome outcome;
  /// If not empty, the rule is only for simplices whose steps have these coordinates, and these signs.
  std::vector<int> order;
  Signs signs;

  bool is_local() const { return !order.empty() || !signs.empty(); }
  bool applies_in(const Simplex& simplex) const;
};

class Link {
 public:
  /// Writes the link as it was understood into the finding.
  Link(const Json& link, int size, Work& work, Json& finding);

  bool is_inside_envelope() const { return epsilon > 0; }
  /// Whether it is `sign`, or rules that never name an abstention.
  bool never_abstains() const;
  /// Whether it is a named link, or its last rule has no condition and is not local. Then every score is matched.
  bool ends_in_a_match() const;
  bool has_local_rules() const;
  bool is_symmetric() const;
  /// The coordinates whose scores the rules read.
  std::vector<bool> scores_read() const;

  /// Calls visit(region, outcome) on each cell that is not empty, and with a null outcome where no rule matches. A
  /// Region is a value with `bool cut(const Inequality&)`, which narrows it and says whether anything is left.
  template <class Region, class Visit>
  void for_each_cell(const Simplex& simplex, const Region& whole, const Visit& visit) const {
    if (name == "rules") return match_rules(rules_in(simplex), whole, visit);
    for (int j = 0; j <= k; ++j) {
      const Outcome outcome{j, {}};
      Region cell = whole;
      if (!keeps(j, [&cell](const Inequality& inequality) { return cell.cut(inequality); })) continue;
      if (name != "gap-near") {
        visit(cell, &outcome);
        continue;
      }
      nearer_than_next(cell, j, -1, [&](const Region& half) {
        nearer_than_next(half, j, 1, [&](const Region& both) { visit(both, &outcome); });
      });
    }
  }

  const int k;
  const std::string name;
  Rational epsilon;
  Rational tau;

 private:
  /// Passes `cut` each inequality of the cell of a named link that keeps j, up to the first that leaves nothing.
  bool keeps(int j, const std::function<bool(const Inequality&)>& cut) const;
  Inequality wide(int j) const;
  /// The midpoint of gap j is at least as near to τ as that of gap i.
  Inequality nearer(int j, int i) const;
  Terms a(int j) const;
  Terms twice_share(int j) const;
  std::vector<const Rule*> rules_in(const Simplex& simplex) const;

  /// Splits a region by the first gap on one side of j that is not taken to be narrow.
  template <class Region, class Visit>
  void nearer_than_next(Region rest, int j, int side, const Visit& visit) const {
    for (int i = j + side; i >= 0 && i <= k; i += side) {
      if (Region part = rest; part.cut(nearer(j, i))) visit(part);
      if (!rest.cut(wide(i).negation())) return;
    }
    visit(rest);
  }

  template <class Region, class Visit>
  static void match_rules(const std::vector<const Rule*>& rules, const Region& whole, const Visit& visit) {
    std::vector<std::pair<Region, std::size_t>> unmatched = {{whole, 0}};
    while (!unmatched.empty()) {
      auto [region, next] = std::move(unmatched.back());
      unmatched.pop_back();
      bool holds = true;
      for (std::size_t i = 0; holds && next < rules.size() && i < rules[next]->conditions.size(); ++i) {
        const Inequality& condition = rules[next]->conditions[i];
        if (Region fails = region; fails.cut(condition.negation())) unmatched.emplace_back(std::move(fails), next + 1);
        holds = region.cut(condition);
      }
      if (holds) visit(region, next < rules.size() ? &rules[next]->outcome : nullptr);
    }
  }

  Integer one_ = 1, epsilon_, tau_;  // over one denominator
  std::vector<Rule> rules_;
  Work& work_;
};

/// The score in a simplex with magnitudes proportional to m_0..m_k.
Scaled score_at(const Integers& magnitudes, const Simplex& simplex);

}  // namespace lovasz::checker
