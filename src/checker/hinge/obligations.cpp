// A link's obligations (lemma `obligations`): each vertex of each cell in each simplex, with the cell's report. The
// checker lists them itself. It cuts cells in magnitudes, once for all simplices in which the link's inequalities read
// alike, and moves each obligation by a symmetry of f into a representative simplex, where many coincide.
#include <algorithm>
#include <numeric>
#include <set>

#include "calibrate.hpp"
#include "polytope.hpp"
#include "symmetry.hpp"

namespace lovasz::checker {
namespace {

struct Cell {
  Outcome outcome;
  std::vector<Integers> vertices;
  /// So many at the front need more than what they show by themselves of v_keep, where that is the report.
  std::size_t unsettled = 0;
  std::size_t bits = 0;
};

/// Simplices, by their representative.
using Orbits = std::map<Simplex, std::vector<Simplex>>;

/// The simplices to visit, grouped by where they put the scores that the link reads, and with which signs.
std::map<Simplex, Orbits> grouped_simplices(const Question& question) {
  const Symmetry& symmetry = question.assumed.symmetry;
  // For a plain f, tightening commutes with the symmetries (lemma `plain-tightening`).
  const bool symmetric = question.link.is_symmetric() && (!question.tightening || question.problem.f.flips());
  const bool positive = symmetric && symmetry.flips();
  const bool natural = symmetric && symmetry.permutations();
  Integer count = positive ? 1 : bit(symmetry.k);
  for (int n = 2; n <= symmetry.k && !natural; ++n) count *= n;
  limit(count <= 1'000'000, "1,000,000 simplices after symmetry");
  question.problem.work.spend(count * 512);
  const std::vector<bool> read = question.link.scores_read();
  std::map<Simplex, Orbits> groups;
  for (Simplex& simplex : simplices(symmetry.k, positive, natural)) {
    Simplex placement = simplex;
    std::ranges::replace_if(
        placement, [&read](Step step) { return !read[step.coordinate]; }, Step{0, 0});
    std::vector<Simplex>& orbit = groups[placement][representative(symmetry, simplex)];
    orbit.push_back(std::move(simplex));
  }
  return groups;
}

Integer chain_weight(const Integers& m, std::size_t j) { return j + 1 < m.size() ? m[j] - m[j + 1] : m[j]; }

/// What the j-th coordinate allows a report that has the score's sign there (1), abstains (0) or has the other (−1).
/// The least over the coordinates is a share (lemma `modular-share`).
Integer twice_modular_share(const Integers& m, std::size_t j, int agreement) {
  return agreement == 0 ? 2 * (m[0] - m[j]) : m[0] + agreement * m[j];
}

void require_matched(const Polytope& region, const Outcome* outcome, const Simplex& simplex) {
  require(outcome != nullptr, "no rule matches the score ",
          [&] { return written(score_at(region.inner_point(), simplex)); });
}

class Obligations {
 public:
  Obligations(const Json& bound, const Rational& c, const Question& question, const Rational& delta)
      : question_(question),
        work_(question.problem.work),
        evidence_(bound, question.target, question.problem, question.assumed, delta),
        c_(c),
        worth_(c / question.target.per_abstain_regret()),
        worth_above_(worth_.get_num()),
        worth_below_(worth_.get_den()) {}

  /// Checks those of a group of simplices, and counts them.
  Integer check(const Orbits& orbits) const {
    const std::vector<Cell> cells = cells_in(orbits.begin()->second[0]);
    std::vector<const Orbits::value_type*> jobs;
    for (const Orbits::value_type& orbit : orbits) jobs.push_back(&orbit);
    Integers counts(jobs.size());
    const Integer steps = 64 * cells.size() * jobs[0]->second.size() * question_.link.k;
    work_.for_each(jobs.size(), steps, 0, [&](std::size_t i) {
      for (const Cell& cell : cells) {
        for (const Report r : reports_of(cell, jobs[i]->second, jobs[i]->first)) {
          check_cell(cell, jobs[i]->first, r);
          counts[i] += cell.vertices.size();
        }
      }
    });
    return std::accumulate(counts.begin(), counts.end(), Integer());
  }

 private:
  /// Whether a share, given as a fraction, meets an obligation.
  bool is_enough(const Integer& numerator, const Integer& denominator) const {
    return numerator * worth_above_ >= denominator * worth_below_;
  }

  /// Whether the obligation for v_j is met in every simplex.
  bool keeping_is_met(const Integers& m, std::size_t j) const {
    if (!question_.problem.shape.modular) return is_enough(chain_weight(m, j), m[0]);
    return is_enough(twice_modular_share(m, j, 1), 2 * m[0]) &&
           (j + 1 == m.size() || is_enough(twice_modular_share(m, j + 1, 0), 2 * m[0]));
  }

  bool is_met_by_modularity(const Integers& m, const Simplex& simplex, Report r) const {
    const Shape& shape = question_.problem.shape;
    for (std::size_t j = 1; shape.modular && j < m.size(); ++j) {
      const auto [i, sign] = simplex[j - 1];
      const bool is_loop = std::ranges::count(shape.loops, i) > 0;
      if (!is_enough(is_loop ? 2 * m[0] : twice_modular_share(m, j, sign * r[i]), 2 * m[0])) return false;
    }
    return shape.modular;
  }

  std::vector<Cell> cells_in(const Simplex& simplex) const {
    std::vector<Cell> cells;
    question_.link.for_each_cell(
        simplex, Polytope(simplex, work_), [&](const Polytope& region, const Outcome* outcome) {
          require_matched(region, outcome, simplex);
          limit(cells.size() < 100'000, "100,000 cells in a simplex");
          Cell cell{*outcome, region.vertices()};
          for (const Integers& m : cell.vertices) cell.bits = std::max(cell.bits, m[0].bits());
          cell.bits += evidence_.bits() + bits(worth_);
          work_.spend(cell.vertices.size() * 64, cell.bits);
          const auto settled = std::stable_partition(
              cell.vertices.begin(), cell.vertices.end(),
              [&](const Integers& m) { return outcome->keep < 0 || !keeping_is_met(m, outcome->keep); });
          cell.unsettled = settled - cell.vertices.begin();
          cells.push_back(std::move(cell));
        });
    return cells;
  }

  /// The cell's report in each of some simplices, as their representative sees it.
  std::set<Report> reports_of(const Cell& cell, const std::vector<Simplex>& orbit,
                              const Simplex& representative) const {
    std::set<Report> reports;
    for (const Simplex& simplex : orbit) {
      Report r = pack(cell.outcome.in(simplex));
      if (question_.tightening) r = question_.tightening->replacement(r, simplex);
      require(question_.target.abstains() || r.zero == 0, "the link reports ", r,
              ", which the binary loss does not allow");
      reports.insert(carried(r, simplex, representative));
    }
    return reports;
  }

  /// share(v_j, r) for each vertex of a simplex.
  Scaled chain_shares(const Simplex& simplex, Report r) const {
    Scaled shares;
    Report v{0, everything(r.k), r.k};
    for (int j = 0; j <= r.k; ++j) {
      if (j > 0) v = v.with(simplex[j - 1].coordinate, simplex[j - 1].sign);
      const Rational& share = evidence_.share(v, r);
      Integer own(share.get_den());
      Integer others = shares.denominator;
      const Integer common = gcd(own, others);
      own /= common;
      others /= common;
      for (Integer& numerator : shares.numerators) numerator *= own;
      shares.numerators.push_back(Integer(share.get_num()) * others);
      shares.denominator *= own;
    }
    return shares;
  }

  bool is_met(const Integers& m, const Simplex& simplex, Report r, const Scaled& shares) const {
    Integer mixed;
    for (std::size_t j = 0; j < m.size(); ++j) mixed.add_product(chain_weight(m, j), shares.numerators[j]);
    if (is_enough(mixed, m[0] * shares.denominator) || is_met_by_modularity(m, simplex, r)) return true;
    const Evidence::Shown& shown = evidence_.about(score_at(m, simplex), r);
    return is_enough(Integer(shown.share.get_num()), Integer(shown.share.get_den())) ||
           (shown.constant && *shown.constant <= c_);
  }

  void check_cell(const Cell& cell, const Simplex& simplex, Report r) const {
    const bool keeps = cell.outcome.keep >= 0 && r == pack(vertex(simplex, cell.outcome.keep));
    const std::size_t count = keeps ? cell.unsettled : cell.vertices.size();
    if (count == 0) return;
    const Scaled shares = chain_shares(simplex, r);
    work_.spend((count + r.k) * 8 * r.k, cell.bits + shares.denominator.bits());
    for (std::size_t i = 0; i < count; ++i) {
      const Integers& m = cell.vertices[i];
      require(
          is_met(m, simplex, r, shares), "the obligation for the report ", r, " at the score ",
          [&] { return written(score_at(m, simplex)); }, " is not met");
    }
  }

  const Question& question_;
  Work& work_;
  Evidence evidence_;
  Rational c_;
  Rational worth_;  // a share s meets an obligation if worth · s ≥ 1
  Integer worth_above_, worth_below_;
};

}  // namespace

void require_every_score_matched(const Question& question, Json& finding) {
  if (question.link.ends_in_a_match()) return;
  limit(question.problem.f.k <= 10, "k = 10 for rules whose last one has a condition");
  for (const auto& [placement, orbits] : grouped_simplices(question)) {
    const Simplex& simplex = orbits.begin()->second[0];
    question.link.for_each_cell(
        simplex, Polytope(simplex, question.problem.work),
        [&](const Polytope& region, const Outcome* outcome) { require_matched(region, outcome, simplex); });
  }
  cite(finding, {"link-cells", "vertices"});
}

Integer check_obligations(const Json& bound, const Rational& c, const Question& question, const Rational& delta) {
  limit(question.problem.f.k <= 10, "k = 10 for obligations");
  const std::map<Simplex, Orbits> groups = grouped_simplices(question);
  const Obligations obligations(bound, c, question, delta);
  Integer count;
  for (const auto& group : groups) count += obligations.check(group.second);
  return count;
}

}  // namespace lovasz::checker
